/* Named constants and blocks of bytes, written as a binary file or as C or assembler source. */
#ifndef FORMATS_LISTING_H
#define FORMATS_LISTING_H

#include "error.h"

typedef enum { LISTING_BINARY, LISTING_C, LISTING_ASSEMBLER } ListingFormat;

typedef struct {
    ListingFormat format;
    GString *content;
} Listing;

/* A binary holds only the blocks. Comments are single lines, and names come from listing_name. */
void listing_comment(Listing listing, const char *format, ...) G_GNUC_PRINTF(2, 3);
void listing_constant(Listing listing, const char *name, const char *suffix, int value);
void listing_block(Listing listing, const char *name, const uint8_t *bytes, size_t count,
                   size_t row_bytes);

/* Pads assembler source to a 256-byte page. */
void listing_align_to_page(Listing listing);

/* Any text as a lower-case identifier. Given a suffix, it is no reserved word in either language.
 */
char *listing_name(const char *text);

#endif
