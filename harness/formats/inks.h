/* Which of the CPC's pens draws each colour of a set of pictures. */
#ifndef FORMATS_INKS_H
#define FORMATS_INKS_H

#include "png.h"

enum { MAX_PENS = 16 };

typedef enum {
    PEN_FREE,
    PEN_COLOUR,   /* draws exactly its colour */
    PEN_FIRMWARE, /* draws any colour that is nearest to the same one of the CPC's 27 */
} PenUse;

typedef struct {
    int mode;
    /* Sprites may use pen `first` and every `step`th after it. */
    int first, step;
    bool fixed; /* no pen is given to a new colour */
    PenUse uses[MAX_PENS];
    Rgba colours[MAX_PENS];
} Inks;

/* Fixes the pens from a list of colours and firmware ink numbers, or from a PNG's colours. */
bool inks_fix(Inks *inks, const char *palette, GError **error);

/* Gives each new colour a pen: its index if `path` is an indexed PNG and that pen is free,
 * otherwise the lowest free one. An error names the first pixel that gets none. */
bool inks_learn(Inks *inks, const Image *image, const char *path, GError **error);

void inks_assign(Inks *inks, int pen, Rgba colour);

/* The pen of an opaque colour, or -1. */
int inks_pen(const Inks *inks, Rgba colour);

/* The nearest of the CPC's 27 colours, by the firmware's number. */
int firmware_ink(Rgba colour);

#endif
