#include "files.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

GBytes *file_read(const char *path, size_t limit, GError **error) {
    FILE *const file = fopen(path, "rb");
    if (!file) {
        (void)fail(error, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    struct stat status;
    bool too_large = fstat(fileno(file), &status) == 0 && (uint64_t)status.st_size > limit;
    g_autoptr(GByteArray) content = g_byte_array_new();
    uint8_t block[1 << 16];
    for (size_t count; !too_large && (count = fread(block, 1, sizeof block, file)) > 0;)
        too_large = g_byte_array_append(content, block, (guint)count)->len > limit;
    const int cause = ferror(file) ? errno : 0;
    fclose(file);
    g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    if (cause)
        (void)fail(error, "%s: %s", path, g_strerror(cause));
    else if (too_large)
        (void)fail(error, "%s: larger than the limit of %s", path, most);
    return cause || too_large ? NULL : g_byte_array_free_to_bytes(g_steal_pointer(&content));
}

char *text_decode(GBytes *bytes, const char *path, GError **error) {
    size_t size = 0, length = 0;
    const char *const data = g_bytes_get_data(bytes, &size);
    const bool utf16 = size >= 2 && (!memcmp(data, "\xFF\xFE", 2) || !memcmp(data, "\xFE\xFF", 2));
    g_autofree char *text = g_convert(size ? data : "", (gssize)size, "UTF-8",
                                      utf16 ? "UTF-16" : "UTF-8", NULL, &length, NULL);
    if (!text || strlen(text) != length) {
        (void)fail(error, "%s: not text; save it as UTF-8", path);
        return NULL;
    }
    return g_strdup(g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text);
}

char *file_read_text(const char *path, size_t limit, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, limit, error);
    return bytes ? text_decode(bytes, path, error) : NULL;
}

/* A device or pipe, such as /dev/stdout, is written in place: renaming over it would destroy it. */
static bool is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static bool stream_write(const char *path, const void *data, size_t size, GError **error) {
    FILE *const stream = fopen(path, "wb");
    const bool written = stream && fwrite(data, 1, size, stream) == size;
    return (stream && fclose(stream) == 0 && written) ||
           fail(error, "%s: %s", path, g_strerror(errno));
}

bool file_write(const char *path, const void *data, size_t size, GError **error) {
    if (!file_check_writable(path, error))
        return false;
    if (is_stream(path))
        return stream_write(path, data, size, error);
    /* A symbolic link keeps pointing at the file, and Ctrl-C waits for the temporary to go. */
    g_autofree char *target = realpath(path, NULL);
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const bool written = g_file_set_contents(target ? target : path, data, (gssize)size, error);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (!written)
        g_prefix_error(error, "%s: ", path);
    return written;
}

bool file_check_writable(const char *path, GError **error) {
    if (!*path)
        return fail(error, "the name of the output file is empty");
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "%s: is a folder; name a file to write", path);
    g_autofree char *folder = g_path_get_dirname(path);
    if ((access(path, W_OK) != 0 && errno != ENOENT) ||
        (!is_stream(path) && access(folder, W_OK | X_OK) != 0))
        return fail(error, "%s: cannot be written: %s", path, g_strerror(errno));
    return true;
}

bool file_is_same(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
               first.st_ino == second.st_ino;
    g_autofree char *full_a = g_canonicalize_filename(a, NULL);
    g_autofree char *full_b = g_canonicalize_filename(b, NULL);
    return g_str_equal(full_a, full_b);
}

bool file_check_output(const char *path, const char *const inputs[], GError **error) {
    for (size_t i = 0; inputs[i]; i++)
        if (file_is_same(path, inputs[i]))
            return fail(error, "%s: is an input, and would be overwritten", path);
    return file_check_writable(path, error);
}
