#include "compiler.h"

#include "engine/platform/platform.h"
#include "formats/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SOURCE_BYTES = 1 << 26, MAX_LIBRARY_BYTES = 1 << 28, MAX_MESSAGE_LINES = 30 };

extern const char embedded_report_accesses_c[];

#if defined(__x86_64__)
#define CODE_FLAGS "-O3 -g -march=native"
#define VALGRIND_FLAGS "-mno-avx512f"
#elif defined(__aarch64__)
#define CODE_FLAGS "-O3 -g -mcpu=native"
#define VALGRIND_FLAGS "-mcpu=generic"
#elif defined(__arm__)
#define CODE_FLAGS "-O3 -g -mcpu=native"
#define VALGRIND_FLAGS ""
#else
#define CODE_FLAGS "-O3 -g"
#define VALGRIND_FLAGS ""
#endif
/* Fixed alignment keeps a kernel's time from depending on where its code happens to land. */
#define LIBRARY_FLAGS                                                                              \
    "-fPIC -shared -falign-functions=64 -falign-loops=64 -Wl,-Bsymbolic -Wl,-z,noexecstack"

static bool add_words(GStrvBuilder *command, const char *text, const char *what, GError **error) {
    g_auto(GStrv) words = NULL;
    if (!text || !text[strspn(text, " \t")])
        return true;
    if (!g_shell_parse_argv(text, NULL, &words, error)) {
        g_prefix_error(error, "%s: ", what);
        return false;
    }
    g_strv_builder_addv(command, (const char **)words);
    return true;
}

static const char *compiler_name(void) {
    const char *const name = g_getenv("CC");
    return name && *name ? name : "cc";
}

char *compiler_words(void) {
    return g_strconcat(compiler_name(), " " CODE_FLAGS, NULL);
}

static void unblock_signals(void *unused) {
    (void)unused;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* Runs the command and gives what it printed, on standard error if it failed. */
static bool run(GStrvBuilder *command, char **printed, bool *succeeded, GError **error) {
    g_auto(GStrv) words = g_strv_builder_end(command);
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, unblock_signals, NULL, &out, &err,
                      &status, error)) {
        g_prefix_error(error, "a C compiler is needed; set CC to one: ");
        return false;
    }
    *succeeded = status == 0;
    *printed = *succeeded ? g_steal_pointer(&out) : g_steal_pointer(&err);
    return true;
}

static bool add_access_reporting(GStrvBuilder *command, const char *folder, GError **error) {
    g_autoptr(GStrvBuilder) query = g_strv_builder_new();
    g_autofree char *version = NULL;
    g_autofree char *runtime = g_build_filename(folder, "report_accesses.c", NULL);
    bool answered = false;
    if (!add_words(query, compiler_name(), "CC", error))
        return false;
    g_strv_builder_add(query, "--version");
    if (!run(query, &version, &answered, error) ||
        !g_file_set_contents(runtime, embedded_report_accesses_c, -1, error))
        return false;
    g_strv_builder_add_many(command, "-fsanitize=kernel-address",
                            "-Wl,--wrap=memcpy,--wrap=memmove", runtime, NULL);
    return !strstr(version, "clang") ||
           add_words(command,
                     "-mllvm -asan-instrumentation-with-call-threshold=0 -mllvm -asan-stack=0 "
                     "-mllvm -asan-globals=0",
                     "", error);
}

static bool fail_to_compile(const char *path, const char *messages, GError **error) {
    static const char *const signs_of_another_cpu[] = {"target specific option mismatch",
                                                       "requires target feature",
                                                       "arm_neon.h",
                                                       "arm_sve.h",
                                                       "riscv_vector.h",
                                                       "intrin.h: No such",
                                                       "only meant to be used on x86",
                                                       "NEON intrinsics not available"};
    g_auto(GStrv) lines = g_strsplit(messages, "\n", MAX_MESSAGE_LINES + 1);
    if (g_strv_length(lines) > MAX_MESSAGE_LINES)
        g_clear_pointer(&lines[MAX_MESSAGE_LINES], g_free);
    g_autofree char *shown = g_strjoinv("\n", lines);
    bool foreign = false;
    /* A mistake in calling an intrinsic also names its header, but not on the error's own line. */
    for (char **line = lines; *line; line++)
        for (size_t i = 0; i < G_N_ELEMENTS(signs_of_another_cpu); i++)
            foreign |=
                strstr(*line, "error") && strstr(strstr(*line, "error"), signs_of_another_cpu[i]);
    return fail(
        error, "%s: %s\n%s", path,
        foreign ? "needs instructions that this CPU lacks (scripts/cross verifies for other CPUs)"
                : "does not compile",
        g_strchomp(shown));
}

/* The text of a file that starts with a byte-order mark, which assemblers refuse; otherwise NULL.
 */
static char *cleaned_source(const char *path) {
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, MAX_SOURCE_BYTES, NULL) : NULL;
    const uint8_t *const start =
        bytes && g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : NULL;
    const bool compiler_copes = start && *start == 0xEF && !g_str_has_suffix(path, ".s");
    return start && *start >= 0xEF && !compiler_copes ? text_decode(bytes, path, NULL) : NULL;
}

static bool compile_in(const char *folder, const Build *build, const char *output, GError **error) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_autofree char *cleaned = build->text ? NULL : cleaned_source(build->path);
    const char *const text = build->text ? build->text : cleaned;
    g_autofree char *name = g_path_get_basename(build->path);
    g_autofree char *home = g_path_get_dirname(build->path);
    /* A name that begins with a dash or @ must not be taken for an option. */
    g_autofree char *source =
        text ? g_build_filename(folder, name, NULL)
             : g_strconcat(strchr("-@", *build->path) ? "./" : "", build->path, NULL);
    if ((text && !g_file_set_contents(source, text, -1, error)) ||
        !add_words(command, compiler_name(), "CC", error))
        return false;
    add_words(command, CODE_FLAGS " " LIBRARY_FLAGS, "", NULL);
    add_words(command, build->kind == BUILD_FOR_VALGRIND ? VALGRIND_FLAGS : "", "", NULL);
    if (build->kind == BUILD_REPORTING && !add_access_reporting(command, folder, error))
        return false;
    /* For the assembler's .include, and for a cleaned copy's #include. */
    if (cleaned || g_ascii_tolower(name[strlen(name) - 1]) == 's')
        g_strv_builder_add_many(command, "-I", home, NULL);
    /* To the compiler, a capital .C means C++. */
    if (g_str_has_suffix(source, ".C"))
        g_strv_builder_add_many(command, "-x", "c", NULL);
    g_strv_builder_add_many(command, source, "-x", "none", "-o", output, "-lm", "-pthread", NULL);
    g_autofree char *messages = NULL;
    bool compiled = false;
    return add_words(command, build->flags, "--cflags", error) &&
           run(command, &messages, &compiled, error) &&
           (compiled || fail_to_compile(build->path, messages, error));
}

static char *move_to_memory(const char *path, GError **error) {
    g_autoptr(GBytes) library = file_read(path, MAX_LIBRARY_BYTES, error);
    if (!library)
        return NULL;
    const size_t size = g_bytes_get_size(library);
    const int file = platform_memory_file(size);
    if (write(file, g_bytes_get_data(library, NULL), size) != (ssize_t)size) {
        (void)fail(error, "keeping a compiled kernel: %s", g_strerror(errno));
        return NULL;
    }
    return g_strdup_printf("/proc/self/fd/%d", file);
}

static void remove_folder(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

char *compile_library(const Build *build, GError **error) {
    /* Ctrl-C stops the compiler at once, and this process when the folder is gone. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    g_autofree char *folder = g_dir_make_tmp("blitbench-XXXXXX", error);
    char *library = NULL;
    if (folder) {
        g_autofree char *output = g_build_filename(folder, "kernel.so", NULL);
        if (compile_in(folder, build, output, error))
            library = move_to_memory(output, error);
        remove_folder(folder);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return library;
}

char *source_line_at(const char *library, uintptr_t address) {
    g_autofree char *number = g_strdup_printf("%#jx", (uintmax_t)address);
    const char *const words[] = {"addr2line", "--inlines", "-e", library, number, NULL};
    g_autofree char *printed = NULL;
    if (!g_spawn_sync(NULL, (char **)words, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                          G_SPAWN_STDERR_TO_DEV_NULL,
                      NULL, NULL, &printed, NULL, NULL, NULL))
        return NULL;
    /* The innermost line that is not in an intrinsic or another of the system's inline functions.
     */
    g_auto(GStrv) lines = g_strsplit(printed, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *const colon = strrchr(*line, ':');
        const uint64_t row = colon ? g_ascii_strtoull(colon + 1, NULL, 10) : 0;
        const bool system = g_str_has_prefix(*line, "/usr/") && strstr(*line, "/include/");
        if (row && !system) {
            g_autofree char *path = g_strndup(*line, (size_t)(colon - *line));
            g_autofree char *name = g_path_get_basename(path);
            return g_strdup_printf("%s:%ju", name, (uintmax_t)row);
        }
    }
    return NULL;
}
