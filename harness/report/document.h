/* A report's content, free of any markup. Each renderer escapes all of it, so that a name from
 * a user is text everywhere. */
#ifndef REPORT_DOCUMENT_H
#define REPORT_DOCUMENT_H

#include "formats/results.h"

typedef enum { TONE_PLAIN, TONE_STRONG, TONE_FAINT, TONE_GOOD, TONE_WARNING, TONE_BAD } Tone;

typedef struct {
    char *text;
    Tone tone;
} Cell;

typedef struct {
    GByteArray *numeric; /* for each column, whether it is aligned right */
    GPtrArray *cells;    /* of Cell: the titles, then row after row */
} Table;

typedef struct Chart Chart;

typedef enum {
    BLOCK_SECTION, /* a major heading */
    BLOCK_HEADING,
    BLOCK_PARAGRAPH,
    BLOCK_VERBATIM,
    BLOCK_TABLE,
    BLOCK_FOLD, /* what follows, up to its BLOCK_UNFOLD, opens on a click where it can */
    BLOCK_UNFOLD,
    BLOCK_PICTURE, /* only in HTML, like a chart */
    BLOCK_CHART,
} BlockKind;

typedef struct {
    BlockKind kind;
    Tone tone;
    char *text;
    Table *table;
    GBytes *picture;
    Chart *chart;
} Block;

typedef struct {
    GPtrArray *blocks;
} Document;

Document *document_new(void);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

Block *document_add(Document *document, BlockKind kind, Tone tone, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
#define document_section(document, ...)                                                            \
    document_add(document, BLOCK_SECTION, TONE_STRONG, __VA_ARGS__)
#define document_heading(document, ...)                                                            \
    document_add(document, BLOCK_HEADING, TONE_STRONG, __VA_ARGS__)
#define document_say(document, tone, ...) document_add(document, BLOCK_PARAGRAPH, tone, __VA_ARGS__)
#define document_fold(document, ...) document_add(document, BLOCK_FOLD, TONE_STRONG, __VA_ARGS__)
#define document_unfold(document) document_add(document, BLOCK_UNFOLD, TONE_PLAIN, "%s", "")

/* Add every column, then the cells in reading order. A column with no text below its title is
 * not shown. */
Table *document_table(Document *document);
void table_text_column(Table *table, const char *title);
void table_number_column(Table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
void table_put(Table *table, Tone tone, const char *text);
void table_printf(Table *table, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Row 0 holds the titles. */
size_t table_rows(const Table *table);
const Cell *table_cell(const Table *table, size_t row, size_t column);
/* Their indexes, as size_t. */
GArray *table_shown_columns(const Table *table);

/* Valid UTF-8 without control characters, which could drive a terminal and are not valid XML. */
char *printable_text(const char *bytes, bool keep_newlines);

char *document_terminal(const Document *document, bool colour);
char *document_markdown(const Document *document);
char *document_html(const Document *document, const char *title);

/* Escaped for an element or a quoted attribute, in HTML, SVG or XML. */
void html_append_text(GString *html, const char *text);

#endif
