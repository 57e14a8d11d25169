/* GitHub's dialect: pipe tables, and <details> for folds. */
#include "document.h"

#include <string.h>

/* Whether the character could start markup, a link, a mention, an emoji or a list. */
static bool is_markup(const char *text, const char *at) {
    if (*at == '_')
        return at == text || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(at[1]);
    if (*at == ':')
        return at[1] && at[1] != ' ';
    if (*at == '.' || *at == ')')
        return (at - text >= 3 && g_ascii_strncasecmp(at - 3, "www", 3) == 0) ||
               (at[1] == ' ' && text + strspn(text, "0123456789") == at);
    return strchr("\\`*[]<>|&~#$@", *at) ||
           (at == text && strchr("+-=", *at) && !g_ascii_isdigit(at[1]));
}

static void append_text(GString *out, const char *text, Tone tone) {
    text += strspn(text, " ");
    const char *const emphasis = *text && (tone == TONE_STRONG || tone == TONE_BAD) ? "**" : "";
    g_string_append(out, emphasis);
    for (const char *at = text; *at; at++) {
        if (is_markup(text, at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
    g_string_append(out, emphasis);
}

static void append_table(GString *out, const Table *table) {
    g_autoptr(GArray) shown = table_shown_columns(table);
    g_autoptr(GString) rule = g_string_new("|");
    for (guint i = 0; i < shown->len; i++)
        g_string_append(rule,
                        table->numeric->data[g_array_index(shown, size_t, i)] ? "--:|" : "---|");
    for (size_t row = 0; row < table_rows(table) && table_rows(table) > 1; row++) {
        g_string_append(out, row > 0 ? "\n|" : "|");
        for (guint i = 0; i < shown->len; i++) {
            const Cell *const cell = table_cell(table, row, g_array_index(shown, size_t, i));
            g_string_append_c(out, ' ');
            append_text(out, cell->text, cell->tone);
            g_string_append(out, " |");
        }
        if (row == 0)
            g_string_append_printf(out, "\n%s", rule->str);
    }
}

static void append_verbatim(GString *out, const char *text) {
    size_t longest = 2;
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    g_string_append_printf(out, "%stext\n%s\n%s", fence, text, fence);
}

char *document_markdown(const Document *document) {
    GString *const out = g_string_new(NULL);
    FOR_EACH (const Block, block, document->blocks) {
        switch (block->kind) {
        case BLOCK_SECTION:
        case BLOCK_HEADING:
            g_string_append(out, block->kind == BLOCK_SECTION ? "## " : "### ");
            append_text(out, block->text, TONE_PLAIN);
            break;
        case BLOCK_PARAGRAPH:
            append_text(out, block->text, block->tone);
            break;
        case BLOCK_VERBATIM:
            append_verbatim(out, block->text);
            break;
        case BLOCK_TABLE:
            append_table(out, block->table);
            break;
        case BLOCK_FOLD: {
            g_autofree char *html =
                g_markup_printf_escaped("<details><summary>%s</summary>", block->text);
            g_string_append(out, html);
            break;
        }
        case BLOCK_UNFOLD:
            g_string_append(out, "</details>");
            break;
        case BLOCK_PICTURE:
        case BLOCK_CHART:
            continue;
        }
        g_string_append(out, "\n\n");
    }
    return g_string_free(out, FALSE);
}
