#include "kernel_files.h"

#include "command.h"
#include "compiler.h"
#include "engine/isolate.h"
#include "formats/files.h"
#include "ops/operations.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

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
static const char *library_of(const char *path, bool report_accesses, GError **error) {
    if (access(path, R_OK) != 0 || g_file_test(path, G_FILE_TEST_IS_DIR)) {
        (void)fail(error, "%s: %s", path,
                   g_strerror(g_file_test(path, G_FILE_TEST_IS_DIR) ? EISDIR : errno));
        return NULL;
    }
    g_autofree char *library =
        is_source(path) ? compile_library(&(Build){path, NULL, cflags, report_accesses}, error)
                        : g_canonicalize_filename(path, NULL);
    return g_intern_string(library);
}

bool kernel_rebuild_reporting(Kernel *kernel, GError **error) {
    static const char *last_name, *last_library;
    if (kernel->name != last_name || !last_library)
        last_library = library_of(kernel->name, true, error);
    last_name = kernel->name;
    kernel->library = last_library;
    return last_library != NULL;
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

static bool fail_for_no_kernel(const char *path, const char *const symbols[], GError **error) {
    g_autofree char *list = g_strjoinv(", ", (char **)symbols);
    return fail(
        error,
        "%s: defines no known function. Expected, and not static or hidden: %s\n"
        "Use --symbol OPERATION=NAME for another name; 'blitbench new masked' writes a starter.",
        path, list);
}

bool kernel_list_add_file(GArray *kernels, const char *path, GError **error) {
    const Operation *only = NULL;
    const char *one_symbol[] = {NULL, NULL};
    const char *const library =
        requested(&only, one_symbol, error) ? library_of(path, false, error) : NULL;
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
    const bool found = survey->problem[0]
                           ? fail(error, "%s: cannot be loaded: %s%s", path, survey->problem,
                                  is_source(path) ? ""
                                                  : "\nExpected a .c, .s or .S file, or a shared "
                                                    "library for this architecture.")
                           : kernels->len > before || fail_for_no_kernel(path, symbols, error);
    shared_free(survey, bytes);
    return found;
}
