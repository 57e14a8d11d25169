#include "json.h"

#include "files.h"

json_t *json_parse(const char *text, const char *path, GError **error) {
    json_error_t problem;
    json_t *const document = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!document)
        (void)fail(error, "%s:%d:%d: not valid JSON: %s", path, problem.line, problem.column,
                   problem.text);
    return document;
}

json_t *json_read(const char *path, size_t limit, GError **error) {
    g_autofree char *text = file_read_text(path, limit, error);
    return text ? json_parse(text, path, error) : NULL;
}

json_t *json_text(const char *bytes) {
    if (!bytes)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    return json_string(valid);
}

void json_print(const json_t *document) {
    json_dumpf(document, stdout, JSON_COMPACT | JSON_REAL_PRECISION(7));
    putchar('\n');
}
