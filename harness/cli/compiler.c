#include "compiler.h"

#include "engine/platform/platform.h"
#include "formats/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LIBRARY_BYTES = 1 << 28, MAX_MESSAGE_LINES = 30 };

extern const char embedded_report_accesses_c[];

/* Fixed alignment keeps a kernel's time from depending on where its code happens to land. */
static const char *const standard_flags[] = {"-O3",
                                             "-g",
                                             "-fPIC",
                                             "-shared",
                                             "-falign-functions=64",
                                             "-falign-loops=64",
                                             "-Wl,-Bsymbolic",
                                             "-Wl,-z,noexecstack",
#if defined(__x86_64__)
                                             "-march=native",
#elif defined(__aarch64__) || defined(__arm__)
                                             "-mcpu=native",
#endif
                                             NULL};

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
                                                       "mmintrin.h: No such"};
    g_auto(GStrv) lines = g_strsplit(messages, "\n", MAX_MESSAGE_LINES + 1);
    if (g_strv_length(lines) > MAX_MESSAGE_LINES)
        g_clear_pointer(&lines[MAX_MESSAGE_LINES], g_free);
    g_autofree char *shown = g_strjoinv("\n", lines);
    bool foreign = false;
    for (size_t i = 0; i < G_N_ELEMENTS(signs_of_another_cpu); i++)
        foreign |= strstr(messages, signs_of_another_cpu[i]) != NULL;
    return fail(
        error, "%s: %s\n%s", path,
        foreign ? "needs instructions that this CPU lacks (scripts/cross verifies for other CPUs)"
                : "does not compile",
        g_strchomp(shown));
}

static bool compile_in(const char *folder, const Build *build, const char *output, GError **error) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    /* A name that begins with a dash or @ must not be taken for an option. */
    g_autofree char *source =
        build->text ? g_build_filename(folder, build->path, NULL)
                    : g_strconcat(strchr("-@", *build->path) ? "./" : "", build->path, NULL);
    if ((build->text && !g_file_set_contents(source, build->text, -1, error)) ||
        !add_words(command, compiler_name(), "CC", error))
        return false;
    g_strv_builder_addv(command, (const char **)standard_flags);
    if (build->report_accesses && !add_access_reporting(command, folder, error))
        return false;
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
