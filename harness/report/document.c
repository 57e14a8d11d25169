#include "document.h"

#include "chart.h"

static void cell_free(void *record) {
    Cell *const cell = record;
    g_free(cell->text);
    g_free(cell);
}

static void block_free(void *record) {
    Block *const block = record;
    if (block->table) {
        g_byte_array_unref(block->table->numeric);
        g_ptr_array_unref(block->table->cells);
        g_free(block->table);
    }
    g_clear_pointer(&block->chart, chart_free);
    g_bytes_unref(block->picture);
    g_free(block->text);
    g_free(block);
}

Document *document_new(void) {
    Document *const document = g_new(Document, 1);
    document->blocks = g_ptr_array_new_with_free_func(block_free);
    return document;
}

void document_free(Document *document) {
    g_ptr_array_unref(document->blocks);
    g_free(document);
}

char *printable_text(const char *bytes, bool keep_newlines) {
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    GString *const text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (c == '\n' || c == '\t' || c == '\r')
            g_string_append_c(text, keep_newlines && c != '\r' ? *at : ' ');
        else if (g_unichar_iscntrl(c) || c == 0xFFFE || c == 0xFFFF)
            g_string_append(text, "\uFFFD");
        else
            g_string_append_unichar(text, c);
    }
    return g_string_free(text, FALSE);
}

/* Sets `text` from the variable arguments after `format`. */
#define FORMAT_INTO(text, format)                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *text = g_strdup_vprintf(format, arguments); /* NOLINT(*-parentheses) */       \
    va_end(arguments)

Block *document_add(Document *document, BlockKind kind, Tone tone, const char *format, ...) {
    FORMAT_INTO(text, format);
    Block *const block = g_new(Block, 1);
    *block = (Block){.kind = kind, .tone = tone};
    block->text = g_strchomp(printable_text(text, kind == BLOCK_VERBATIM));
    g_ptr_array_add(document->blocks, block);
    return block;
}

Table *document_table(Document *document) {
    Table *const table = g_new(Table, 1);
    table->numeric = g_byte_array_new();
    table->cells = g_ptr_array_new_with_free_func(cell_free);
    return document_add(document, BLOCK_TABLE, TONE_PLAIN, "%s", "")->table = table;
}

static void add_column(Table *table, const char *title, guint8 numeric) {
    g_byte_array_append(table->numeric, &numeric, 1);
    table_put(table, TONE_FAINT, title);
}

void table_text_column(Table *table, const char *title) {
    add_column(table, title, false);
}

void table_number_column(Table *table, const char *format, ...) {
    FORMAT_INTO(title, format);
    add_column(table, title, true);
}

void table_put(Table *table, Tone tone, const char *text) {
    Cell *const cell = g_new(Cell, 1);
    *cell = (Cell){printable_text(text ? text : "", false), tone};
    g_ptr_array_add(table->cells, cell);
}

void table_printf(Table *table, Tone tone, const char *format, ...) {
    FORMAT_INTO(text, format);
    table_put(table, tone, text);
}

size_t table_rows(const Table *table) {
    return table->cells->len / table->numeric->len;
}

const Cell *table_cell(const Table *table, size_t row, size_t column) {
    return table->cells->pdata[row * table->numeric->len + column];
}

GArray *table_shown_columns(const Table *table) {
    GArray *const columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t column = 0; column < table->numeric->len; column++) {
        size_t row = 1;
        while (row < table_rows(table) && !*table_cell(table, row, column)->text)
            row++;
        if (row < table_rows(table))
            g_array_append_val(columns, column);
    }
    return columns;
}
