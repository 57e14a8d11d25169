/* Tiny digits and capitals, for labels in pictures. */
#ifndef FORMATS_LETTERING_H
#define FORMATS_LETTERING_H

#include "png.h"

enum { GLYPH_WIDTH = 3, GLYPH_HEIGHT = 5 };

/* Whatever these draw must lie inside the image. */
void image_fill_square(Image *image, int left, int top, int size, Rgba colour);
/* Each dot is a square of `dot` pixels. A character with no glyph leaves a space. */
void image_draw_glyph(Image *image, int left, int top, char character, int dot, Rgba colour);

#endif
