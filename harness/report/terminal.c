#include "document.h"

enum { PARAGRAPH_WIDTH = 100 };

static size_t display_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
    }
    return width;
}

static void append_toned(GString *out, const char *text, Tone tone, bool colour) {
    static const char *const codes[] = {[TONE_STRONG] = "1",
                                        [TONE_FAINT] = "2",
                                        [TONE_GOOD] = "32",
                                        [TONE_WARNING] = "33",
                                        [TONE_BAD] = "1;31"};
    if (colour && codes[tone] && *text)
        g_string_append_printf(out, "\033[%sm%s\033[0m", codes[tone], text);
    else
        g_string_append(out, text);
}

static void end_line(GString *out) {
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void append_table(GString *out, const Table *table, bool colour) {
    const size_t columns = table->numeric->len, rows = table_rows(table);
    g_autofree size_t *widths = g_new0(size_t, columns);
    g_autoptr(GArray) shown = table_shown_columns(table);
    for (guint i = 0; i < shown->len; i++) {
        const size_t column = g_array_index(shown, size_t, i);
        for (size_t row = 0; row < rows; row++)
            widths[column] =
                MAX(widths[column], display_width(table_cell(table, row, column)->text));
    }
    for (size_t row = 0; row < rows && rows > 1; row++) {
        for (guint i = 0; i < shown->len; i++) {
            const size_t column = g_array_index(shown, size_t, i);
            const Cell *const cell = table_cell(table, row, column);
            const int slack = (int)(widths[column] - display_width(cell->text));
            const int before = table->numeric->data[column] ? slack : 0;
            g_string_append_printf(out, "%*s", 2 + before, "");
            append_toned(out, cell->text, cell->tone, colour);
            g_string_append_printf(out, "%*s", slack - before, "");
        }
        end_line(out);
    }
}

static void append_paragraph(GString *out, const Block *block, bool colour) {
    g_auto(GStrv) words = g_strsplit(block->text, " ", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0, column = 0; words[i]; i++) {
        const size_t width = display_width(words[i]);
        const bool wraps = i > 0 && column + 1 + width > PARAGRAPH_WIDTH;
        g_string_append_printf(text, "%s%s", wraps ? "\n  " : i > 0 ? " " : "", words[i]);
        column = (wraps ? 2 : column + (i > 0)) + width;
    }
    append_toned(out, text->str, block->tone, colour);
    end_line(out);
}

char *document_terminal(const Document *document, bool colour) {
    GString *const out = g_string_new(NULL);
    BlockKind previous = BLOCK_PARAGRAPH;
    FOR_EACH (const Block, block, document->blocks) {
        if (block->kind == BLOCK_UNFOLD || block->kind == BLOCK_PICTURE ||
            block->kind == BLOCK_CHART)
            continue;
        const bool titles = block->kind == BLOCK_SECTION || block->kind == BLOCK_HEADING ||
                            block->kind == BLOCK_FOLD;
        const bool apart = titles || previous == BLOCK_VERBATIM ||
                           (previous == BLOCK_TABLE && block->kind == BLOCK_TABLE);
        if (apart && out->len > 0)
            end_line(out);
        if (titles || block->kind == BLOCK_VERBATIM) {
            append_toned(out, block->text, block->tone, colour);
            end_line(out);
        } else if (block->kind == BLOCK_PARAGRAPH) {
            append_paragraph(out, block, colour);
        } else {
            append_table(out, block->table, colour);
        }
        previous = block->kind;
    }
    return g_string_free(out, FALSE);
}
