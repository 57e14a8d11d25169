#include "command.h"

#include "formats/spelling.h"

#include <string.h>

#define COMMAND(name) extern const Command name##_command;
#include "commands.def"
#undef COMMAND

const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.def"
    NULL};

GPtrArray *command_options(const Command *command) {
    GPtrArray *const options = g_ptr_array_new();
    for (size_t group = 0; command->options[group]; group++) {
        for (const GOptionEntry *entry = command->options[group]; entry->long_name; entry++) {
            if (!(entry->flags & G_OPTION_FLAG_HIDDEN))
                g_ptr_array_add(options, (GOptionEntry *)entry);
        }
    }
    return options;
}

gboolean json_wanted;
const GOptionEntry json_options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &json_wanted, "Print one JSON document", NULL},
    G_OPTION_ENTRY_NULL};

bool parse_integer(const char *text, const char *what, int64_t min, int64_t max, int64_t *value,
                   GError **error) {
    return g_ascii_string_to_signed(text, 10, min, max, value, NULL) ||
           fail(error,
                "%s: expected a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT
                ", found '%s'",
                what, min, max, text);
}

bool fail_unknown(GError **error, const char *what, const char *name, const char *const known[]) {
    const char *const nearest = nearest_spelling(name, known);
    g_autofree char *hint = nearest ? g_strdup_printf("; did you mean '%s'?", nearest) : NULL;
    g_autofree char *list = g_strjoinv(", ", (char **)known);
    return fail(error, "unknown %s '%s'%s\nChoose from: %s", what, name, hint ? hint : "", list);
}

char *shell_word(const char *text) {
    const char *const safe = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./,:=";
    return *text && !text[strspn(text, safe)] ? g_strdup(text) : g_shell_quote(text);
}

bool is_repeated(char *const operands[], size_t index) {
    for (size_t i = 0; i < index; i++)
        if (strcmp(operands[i], operands[index]) == 0)
            return true;
    return false;
}

char *companion_path(const char *name) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : ".");
    return g_build_filename(folder, name, NULL);
}
