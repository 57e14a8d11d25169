/* The cases in vectors/, for the tests that run them. */
#ifndef TESTS_LINES_VECTORS_H
#define TESTS_LINES_VECTORS_H

#include "support/run.h"

static inline json_t *vectors_of(const char *machine) {
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/tests/lines/vectors/%s.jsonl", machine);
    g_auto(GStrv) lines = g_strsplit(read_text(path), "\n", 0);
    json_t *const cases = json_array();
    for (char **line = lines; *line && **line; line++)
        json_array_append_new(cases, json_loads(*line, 0, NULL));
    cr_assert_eq(json_array_size(cases), 20);
    return cases;
}

static inline GBytes *vector_table(const json_t *vector) {
    const char *hex = json_string_value(json_object_get(vector, "table"));
    GByteArray *const table = g_byte_array_new();
    for (; *hex; hex += 2) {
        const int byte = g_ascii_xdigit_value(hex[0]) * 16 + g_ascii_xdigit_value(hex[1]);
        g_byte_array_append(table, &(uint8_t){(uint8_t)byte}, 1);
    }
    return g_byte_array_free_to_bytes(table);
}

static inline const char *table_file(GBytes *table) {
    return scratch_bytes("table.bin", g_bytes_get_data(table, NULL), g_bytes_get_size(table));
}

/* Runs a command with --json and the vector's machine and options. */
static inline const json_t *run_vector(const char *command, const json_t *vector,
                                       const char *path) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, BUILD_DIR "/blitbench", command, "--json", path, "--machine",
                            json_string_value(json_object_get(vector, "machine")), NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(vector, "options"), key, value) {
        g_autofree char *option =
            json_is_boolean(value) ? g_strdup_printf("--%s", key)
            : json_is_string(value)
                ? g_strdup_printf("--%s=%s", key, json_string_value(value))
                : g_strdup_printf("--%s=%d", key, (int)json_integer_value(value));
        if (!json_is_false(value))
            g_strv_builder_add(words, option);
    }
    g_auto(GStrv) argv = g_strv_builder_end(words);
    const Run run = run_program((const char *const *)argv);
    assert_status(run, 0);
    return run_json(run);
}

/* `expected` is JSON with ' for ". */
static inline void assert_field(const json_t *object, const char *key, const char *expected) {
    g_autofree char *text = g_strdelimit(g_strdup(expected), "'", '"');
    g_autoptr(json_t) wanted = json_loads(text, JSON_DECODE_ANY, NULL);
    g_autofree char *found = json_dumps(json_object_get(object, key), JSON_ENCODE_ANY);
    cr_assert(json_equal(json_object_get(object, key), wanted), "%s is %s, not %s", key, found,
              text);
}

#endif
