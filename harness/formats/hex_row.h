/* One line of a hex dump: perhaps an address, then numbers, then perhaps the same bytes as text. */
#ifndef FORMATS_HEX_ROW_H
#define FORMATS_HEX_ROW_H

#include "error.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

typedef struct {
    int line; /* from 1 */
    enum { ROW_BLANK, ROW_DATA, ROW_REPEAT, ROW_OTHER } kind;
    char *complaint; /* for a ROW_OTHER that seems meant as data */

    bool labelled;                   /* starts with something that is not data */
    bool has_address, plain_address; /* plain: a bare number, with no colon */
    uint64_t address;
    int address_digits;

    GByteArray *bytes; /* digits in the order written */
    size_t group;      /* bytes in each number */
    bool are_values;   /* the numbers have a prefix or a directive, as in source code */
    enum { GUTTER_SILENT, GUTTER_AS_WRITTEN, GUTTER_SWAPPED } gutter; /* what its text confirms */
} HexRow;

/* `in_source` is whether the file is source code, where a number with no prefix is decimal. */
HexRow hex_row_parse(const char *text, int line, bool in_source);
void hex_row_clear(void *row);

/* Reverses the bytes of each group. */
void swap_groups(uint8_t *bytes, size_t count, size_t group);

#endif
