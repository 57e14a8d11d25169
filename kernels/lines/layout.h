/* Where a chip's table keeps each property of a sprite. */
#ifndef BLIT_LAYOUT_H
#define BLIT_LAYOUT_H

#include <blit/lines.h>

/* Entry i's value starts `shift + i * stride` bits after byte `base`. A field of no bits is 0. */
typedef struct {
    int base, stride, shift, bits;
} Field;

typedef enum {
    FLAG_NONE,
    FLAG_EXACT,
    FLAG_WITH_NUMBER, /* also latches the first sprite that it refused */
    FLAG_DIAGONAL,    /* once a line is full, takes other bytes for y */
} FlagKind;

struct BlitTableLayout {
    Field y, x, width, height, link;
    int y_origin, x_origin;
    Field leftwards; /* a bit that moves the sprite left by `leftwards_by` */
    int leftwards_by;
    int terminator; /* the y that ends the list, or 0 */
    FlagKind flag;
};

#endif
