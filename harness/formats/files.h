#ifndef FORMATS_FILES_H
#define FORMATS_FILES_H

#include "error.h"

/* The whole of a file or pipe. More than `limit` bytes is an error, found without reading on. */
GBytes *file_read(const char *path, size_t limit, GError **error);

/* Text as NUL-terminated UTF-8, without its byte-order mark. `path` is for the message. */
char *text_decode(GBytes *bytes, const char *path, GError **error);
char *file_read_text(const char *path, size_t limit, GError **error);

/* Replaces the file atomically: a failure or an interruption leaves what was there. */
bool file_write(const char *path, const void *data, size_t size, GError **error);

/* Whether file_write can be expected to work, so that a long run can fail at its start. */
bool file_check_writable(const char *path, GError **error);

/* The same, and that it is none of `inputs`, which ends with NULL. */
bool file_check_output(const char *path, const char *const inputs[], GError **error);
bool file_is_same(const char *a, const char *b);

#endif
