#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include "error.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { JSON_MAX_CONTAINERS = 1 << 21, JSON_MAX_VALUES = 1 << 24 };

/* Errors give the line and column. A repeated key is an error, as is nesting past 2048. */
json_t *json_parse(const char *text, const char *path, GError **error);
json_t *json_read(const char *path, size_t limit, GError **error);

/* A string from any bytes, such as a file's name; null from NULL. */
json_t *json_text(const char *bytes);

/* Prints one document on standard output. */
void json_print(const json_t *document);

#endif
