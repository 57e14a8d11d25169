/* One self-contained page with no script, so that it also works where CI viewers forbid them. */
#include "chart.h"

extern const char embedded_page_css[];

void html_append_text(GString *html, const char *text) {
    g_autofree char *printable = printable_text(text, true);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(html, escaped);
}

static void append_element(GString *html, const char *tag, const char *text, Tone tone,
                           bool numeric) {
    static const char *const classes[] = {
        [TONE_PLAIN] = "",    [TONE_STRONG] = "strong",   [TONE_FAINT] = "faint",
        [TONE_GOOD] = "good", [TONE_WARNING] = "warning", [TONE_BAD] = "bad"};
    if (tone != TONE_PLAIN || numeric)
        g_string_append_printf(html, "<%s class=\"%s%s\">", tag, classes[tone],
                               numeric ? " n" : "");
    else
        g_string_append_printf(html, "<%s>", tag);
    html_append_text(html, text);
    g_string_append_printf(html, "</%s>", tag);
}

static void append_table(GString *html, const Table *table) {
    if (table_rows(table) < 2)
        return;
    g_autoptr(GArray) columns = table_shown_columns(table);
    g_string_append(html, "<div class=\"scroll\"><table>");
    for (size_t row = 0; row < table_rows(table); row++) {
        g_string_append(html, "<tr>");
        for (guint i = 0; i < columns->len; i++) {
            const size_t column = g_array_index(columns, size_t, i);
            const Cell *const cell = table_cell(table, row, column);
            append_element(html, row ? "td" : "th", cell->text, cell->tone,
                           table->numeric->data[column]);
        }
        g_string_append(html, "</tr>\n");
    }
    g_string_append(html, "</table></div>");
}

static void append_picture(GString *html, const Block *block) {
    size_t size = 0;
    const void *const data = g_bytes_get_data(block->picture, &size);
    g_autofree char *encoded = g_base64_encode(data, size);
    g_string_append_printf(
        html, "<figure class=\"picture\"><img src=\"data:image/png;base64,%s\" alt=\"", encoded);
    html_append_text(html, block->text);
    g_string_append(html, "\">");
    append_element(html, "figcaption", block->text, TONE_FAINT, false);
    g_string_append(html, "</figure>");
}

static void append_block(GString *html, const Block *block, GHashTable *colours) {
    static const char *const tags[] = {[BLOCK_SECTION] = "h2",
                                       [BLOCK_HEADING] = "h3",
                                       [BLOCK_PARAGRAPH] = "p",
                                       [BLOCK_VERBATIM] = "pre",
                                       [BLOCK_FOLD] = "summary"};
    if (block->kind == BLOCK_FOLD)
        g_string_append(html, "<details>");
    if (block->kind == BLOCK_TABLE)
        append_table(html, block->table);
    else if (block->kind == BLOCK_UNFOLD)
        g_string_append(html, "</details>");
    else if (block->kind == BLOCK_PICTURE)
        append_picture(html, block);
    else if (block->kind == BLOCK_CHART)
        chart_append_html(html, block->chart, block->text, colours);
    else
        append_element(html, tags[block->kind], block->text, block->tone, false);
    g_string_append_c(html, '\n');
}

static void append_contents(GString *html, const Document *document) {
    g_string_append(html, "<nav>");
    size_t section = 0;
    FOR_EACH (const Block, block, document->blocks) {
        if (block->kind == BLOCK_SECTION) {
            g_string_append_printf(html, "<a href=\"#section-%zu\">", ++section);
            html_append_text(html, block->text);
            g_string_append(html, "</a>");
        }
    }
    g_string_append(html, "</nav>\n");
}

char *document_html(const Document *document, const char *title) {
    GString *const html =
        g_string_new("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<meta http-equiv=\"Content-Security-Policy\" "
                     "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
                     "<link rel=\"icon\" href=\"data:,\">\n");
    append_element(html, "title", title, TONE_PLAIN, false);
    g_string_append_printf(html, "\n<style>\n%s</style></head><body>\n", embedded_page_css);
    append_element(html, "h1", title, TONE_PLAIN, false);
    append_contents(html, document);
    g_autoptr(GHashTable) colours = g_hash_table_new(g_str_hash, g_str_equal);
    size_t section = 0;
    bool among_charts = false;
    FOR_EACH (const Block, block, document->blocks) {
        if (among_charts != (block->kind == BLOCK_CHART))
            g_string_append(html, among_charts ? "</div>" : "<div class=\"charts\">");
        among_charts = block->kind == BLOCK_CHART;
        if (block->kind == BLOCK_SECTION)
            g_string_append_printf(html, "<hr id=\"section-%zu\">", ++section);
        append_block(html, block, colours);
    }
    g_string_append_printf(html, "%s</body></html>\n", among_charts ? "</div>" : "");
    return g_string_free(html, FALSE);
}
