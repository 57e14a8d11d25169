#include "json.h"

#include "files.h"

#include <errno.h>

/* Two bytes of text can become 200 of tree, so a limit on the file's size is not enough. */
static bool check_size(const char *text, const char *path, GError **error) {
    size_t containers = 0, values = 0;
    for (const char *c = text; *c; c++) {
        containers += *c == '{' || *c == '[';
        values += *c == ',';
    }
    return (containers <= JSON_MAX_CONTAINERS && values < JSON_MAX_VALUES) ||
           fail(error, "%s: past the limit of %d objects and lists, or of %d values", path,
                JSON_MAX_CONTAINERS, JSON_MAX_VALUES);
}

json_t *json_parse(const char *text, const char *path, GError **error) {
    if (!check_size(text, path, error))
        return NULL;
    json_error_t problem;
    errno = 0;
    json_t *const document = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!document && errno == ENOMEM)
        (void)fail(error, "%s: not enough memory to read it", path);
    else if (!document)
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
