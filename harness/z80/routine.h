/* A Z80 routine, from source, from a binary or from those that are built in. */
#ifndef Z80_ROUTINE_H
#define Z80_ROUTINE_H

#include "formats/error.h"

enum { ROUTINE_ORIGIN = 0x4000, ROUTINE_MAX_BYTES = 0x7000 };

typedef struct {
    uint8_t code[ROUTINE_MAX_BYTES];
    int size;
    bool separate_data; /* takes the sprite in HL and its mask in IX, not pairs in HL */
} Routine;

/* `name` is the path of a .asm or .bin file, or "z80:" and the name of a built-in routine. */
bool routine_load(Routine *routine, const char *name, GError **error);

#endif
