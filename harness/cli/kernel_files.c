#include "kernel_files.h"

#include "command.h"
#include "compiler.h"
#include "engine/isolate.h"
#include "formats/files.h"
#include "ops/operations.h"

#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define SANITISER_ADVICE                                                                           \
    "a kernel built with that sanitiser cannot be loaded; --deep checks bounds to the byte"

static char *cflags, *symbol_option, *operation_option;

const GOptionEntry kernel_file_options[] = {
    {"cflags", 0, 0, G_OPTION_ARG_FILENAME, &cflags, "More flags for the compiler, which $CC names",
     "FLAGS"},
    {"symbol", 0, 0, G_OPTION_ARG_FILENAME, &symbol_option,
     "The kernel's function, if it is not blit_OPERATION", "[OPERATION=]NAME"},
    {"operation", 0, 0, G_OPTION_ARG_FILENAME, &operation_option,
     "Take only this operation from kernel files", "NAME"},
    G_OPTION_ENTRY_NULL};

char *kernel_file_options_text(void) {
    GString *const text = g_string_new("");
    for (const GOptionEntry *entry = kernel_file_options; entry->long_name; entry++) {
        const char *const value = *(char **)entry->arg_data;
        g_autofree char *quoted = value ? shell_word(value) : NULL;
        if (quoted)
            g_string_append_printf(text, " --%s=%s", entry->long_name, quoted);
    }
    return g_string_free(text, FALSE);
}

GArray *kernel_list_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Kernel));
}

void kernel_list_add_built_ins(GArray *kernels, const Operation *operation) {
    Kernel built_in[MAX_BUILT_INS];
    g_array_append_vals(kernels, built_in, (guint)built_in_kernels(operation, built_in));
}

const Operation *operation_named(const char *name, GError **error) {
    const Operation *const operation = operations[operation_index(name)];
    if (!operation)
        fail_unknown(error, "operation", name, operation_names);
    return operation;
}

static bool is_source(const char *path) {
    return g_regex_match_simple("\\.[cs]$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool is_kernel_file(const char *path) {
    return is_source(path) ||
           g_regex_match_simple("\\.so(\\.[0-9]+)*$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool kernel_is_c_source(const Kernel *kernel) {
    return kernel->library &&
           g_regex_match_simple("\\.c$", kernel->name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Interned, so that kernels stay plain data with nothing to free. */
static const char *library_of(const char *path, BuildKind kind, GError **error) {
    const int cause = access(path, R_OK) != 0                 ? errno
                      : g_file_test(path, G_FILE_TEST_IS_DIR) ? EISDIR
                                                              : 0;
    if (cause || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        (void)fail(error, "%s: %s", path, cause ? g_strerror(cause) : "not a regular file");
        return NULL;
    }
    if (is_source(path) && cflags &&
        g_regex_match_simple("-fsanitize=\\S*(address|thread|memory)", cflags, G_REGEX_RAW, 0)) {
        (void)fail(error, "--cflags: %s", SANITISER_ADVICE);
        return NULL;
    }
    g_autofree char *library = is_source(path)
                                   ? compile_library(&(Build){path, NULL, cflags, kind}, error)
                                   : g_canonicalize_filename(path, NULL);
    return g_intern_string(library);
}

bool kernel_rebuild(Kernel *kernel, BuildKind kind, GError **error) {
    /* A file's kernels come one after another. */
    static struct { const char *name, *library; } last[BUILD_FOR_VALGRIND + 1];
    if (kernel->name != last[kind].name || (!last[kind].library && error))
        last[kind].library = library_of(kernel->name, kind, error);
    last[kind].name = kernel->name;
    kernel->library = last[kind].library ? last[kind].library : kernel->library;
    return last[kind].library != NULL;
}

static char *file_word(const char *path) {
    g_autofree char *plain =
        g_strconcat(strchr(path, '/') && !strchr("-@", *path) ? "" : "./", path, NULL);
    return shell_word(plain);
}

char *kernel_link_command(const Kernel *kernel, const char *path) {
    g_autofree char *compiler = compiler_words();
    g_autofree char *program = file_word(path);
    g_autofree char *own = kernel->library ? file_word(kernel->name) : g_strdup("-lblit");
    const bool capital = g_str_has_suffix(kernel->name, ".C");
    return g_strdup_printf("%s %s %s%s -lm -pthread%s%s", compiler, program, capital ? "-x c " : "",
                           own, cflags ? " " : "", cflags ? cflags : "");
}

/* Which of some symbols a library defines. Loading it runs its constructors, so a child looks. */
typedef struct {
    const char *library;
    const char *const *symbols;
    char problem[400];
    bool defined[];
} Survey;

static void take_survey(void *context) {
    Survey *const survey = context;
    void *const library = dlopen(survey->library, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *const problem = dlerror();
        g_strlcpy(survey->problem,
                  g_str_has_prefix(problem, survey->library) ? problem + strlen(survey->library) + 2
                                                             : problem,
                  sizeof survey->problem);
    }
    for (size_t i = 0; library && survey->symbols[i]; i++)
        survey->defined[i] = dlsym(library, survey->symbols[i]) != NULL;
}

/* The operation that a function's name ends in or contains, such as my_keyed32_avx2. */
static const Operation *operation_in_name(const char *symbol, GError **error) {
    g_autofree char *words = g_strdup_printf("_%s_", symbol);
    const Operation *found = NULL;
    for (size_t i = 0; operations[i]; i++) {
        g_autofree char *word = g_strdup_printf("_%s_", operation_names[i]);
        if (strcasestr(words, word) && (!found || strlen(operation_names[i]) > strlen(found->name)))
            found = operations[i];
    }
    if (!found)
        (void)fail(error, "--symbol %s: say which operation it is, as in --symbol masked=%s",
                   symbol, symbol);
    return found;
}

/* What --operation and --symbol ask for; both stay NULL where every operation is wanted. */
static bool requested(const Operation **operation, const char **symbol, GError **error) {
    const char *const equals = symbol_option ? strchr(symbol_option, '=') : NULL;
    g_autofree char *name = equals ? g_strndup(symbol_option, (size_t)(equals - symbol_option))
                                   : g_strdup(operation_option);
    if (!name && !symbol_option)
        return true;
    *operation = name ? operation_named(name, error) : operation_in_name(symbol_option, error);
    if (*operation)
        *symbol = equals          ? equals + 1
                  : symbol_option ? symbol_option
                                  : operation_symbols[operation_index(name)];
    return *operation != NULL;
}

static bool library_mentions(const char *library, const char *text) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(library, FALSE, NULL);
    return file && g_mapped_file_get_length(file) &&
           memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), text,
                  strlen(text));
}

/* The loader's own word for this is that the file does not exist. */
static bool is_for_another_cpu(const char *library) {
    Elf32_Ehdr headers[2];
    const char *const paths[] = {library, "/proc/self/exe"};
    for (size_t i = 0; i < 2; i++) {
        FILE *const file = fopen(paths[i], "rb");
        const bool whole = file && fread(&headers[i], sizeof *headers, 1, file) == 1;
        if (file)
            fclose(file);
        if (!whole || memcmp(headers[i].e_ident, ELFMAG, SELFMAG) != 0)
            return false;
    }
    return headers[0].e_machine != headers[1].e_machine;
}

static bool fail_to_load(const char *path, const char *problem, GError **error) {
    if (is_for_another_cpu(path))
        return fail(
            error,
            "%s: needs instructions that this CPU lacks: it was built for another architecture",
            path);
    return fail(error, "%s: cannot be loaded: %s%s", path, problem,
                is_source(path)
                    ? ""
                    : "\nExpected a .c, .s or .S file, or a shared library for this architecture.");
}

static bool fail_for_no_kernel(const char *path, const char *library, const char *const symbols[],
                               GError **error) {
    for (size_t i = 0; symbols[i]; i++) {
        g_autofree char *mangled = g_strdup_printf("_Z%zu%s", strlen(symbols[i]), symbols[i]);
        if (library_mentions(library, mangled))
            return fail(error, "%s: %s has a C++ name; declare it extern \"C\"", path, symbols[i]);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)symbols);
    return fail(
        error,
        "%s: defines no known function. Expected, and exported (not static; .globl in assembly): "
        "%s\n"
        "Use --symbol OPERATION=NAME for another name; 'blitbench new masked' writes a starter.",
        path, list);
}

bool kernel_list_add_file(GArray *kernels, const char *path, GError **error) {
    const Operation *only = NULL;
    const char *one_symbol[] = {NULL, NULL};
    const char *const library =
        requested(&only, one_symbol, error) ? library_of(path, BUILD_PLAIN, error) : NULL;
    if (!library)
        return false;
    const char *const *const symbols = only ? one_symbol : operation_symbols;
    const size_t bytes = sizeof(Survey) + g_strv_length((char **)symbols);
    Survey *const survey = shared_allocate(bytes);
    survey->library = library;
    survey->symbols = symbols;
    Job job = {take_survey, survey, DEFAULT_PATIENCE, .silent = true};
    isolate_run(&job, 1, NULL);

    const guint before = kernels->len;
    /* If loading it crashes or hangs, verifying any one kernel will say so. */
    survey->defined[0] |= job.ending.kind != ENDED_WELL;
    for (size_t i = 0; symbols[i]; i++) {
        const Kernel kernel = {only ? only : operations[i], g_intern_string(path), KIND_USER,
                               .library = library, .symbol = symbols[i]};
        if (survey->defined[i])
            g_array_append_val(kernels, kernel);
    }
    const bool sanitised =
        (job.ending.kind != ENDED_WELL || survey->problem[0]) &&
        (library_mentions(library, "__asan_init") || library_mentions(library, "__tsan_init"));
    const bool found = sanitised            ? fail(error, "%s: %s", path, SANITISER_ADVICE)
                       : survey->problem[0] ? fail_to_load(path, survey->problem, error)
                                            : kernels->len > before ||
                                                  fail_for_no_kernel(path, library, symbols, error);
    shared_free(survey, bytes);
    return found;
}
