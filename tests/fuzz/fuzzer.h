#ifndef FUZZ_FUZZER_H
#define FUZZ_FUZZER_H

#include <glib.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file in memory that holds the input until the next call. */
static inline const char *as_file(const uint8_t *data, size_t size) {
    static int file;
    static char *path;
    if (!path) {
        file = memfd_create("input", 0);
        path = g_strdup_printf("/proc/self/fd/%d", file);
    }
    g_assert_true(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    return path;
}

/* A reader gives either a result or an error that names the file. */
static inline void check_outcome(const void *result, const GError *error, const char *path) {
    g_assert_true(!result != !error);
    g_assert_true(!error || g_str_has_prefix(error->message, path));
}

#endif
