/* A chip's sprite table, as a debugger saves it (binary) or copies it (hex text). */
#ifndef FORMATS_SPRITE_TABLE_H
#define FORMATS_SPRITE_TABLE_H

#include "error.h"

#include <blit/lines.h>

enum { TABLE_MAX_TEXT_BYTES = 1 << 20 };

/* Which byte comes first in memory, of a number that hex text writes with four digits or more. */
typedef enum { WORDS_DETECT, WORDS_BIG, WORDS_LITTLE } WordOrder;

/* Exactly the machine's table_bytes, or an error that gives the sizes expected and found. */
GBytes *sprite_table_parse(GBytes *content, const BlitMachine *machine, WordOrder words,
                           const char *path, GError **error);

#endif
