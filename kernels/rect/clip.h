#ifndef BLIT_CLIP_H
#define BLIT_CLIP_H

#include "dispatch/kernel.h"

/* What is left, along one axis, of a sprite placed in a frame. */
typedef struct {
    int at;      /* in the frame */
    int skipped; /* of the sprite */
    int length;  /* 0 or less if nothing shows */
} Clipped;

INLINE Clipped clip(int position, int size, int frame_size) {
    if (position <= -size || position >= frame_size)
        return (Clipped){0, 0, 0};
    const int at = position < 0 ? 0 : position;
    const int end = position + size < frame_size ? position + size : frame_size;
    return (Clipped){at, at - position, end - at};
}

#endif
