#ifndef BLIT_DRAW_H
#define BLIT_DRAW_H

#include "rect/clip.h"
#include "sprite.h"

INLINE bool lies_inside(const BlitFrame *frame, const BlitPrepared *sprite, int x, int y) {
    return (x | y) >= 0 && x <= frame->width - sprite->width && y <= frame->height - sprite->height;
}

INLINE bool touches(const BlitFrame *frame, const BlitPrepared *sprite, int x, int y) {
    return clip(x, sprite->width, frame->width).length > 0 &&
           clip(y, sprite->height, frame->height).length > 0;
}

INLINE uint8_t *pixel_address(const BlitFrame *frame, const BlitPrepared *sprite, ptrdiff_t x,
                              ptrdiff_t y) {
    return (uint8_t *)frame->pixels + (y * frame->stride + x * sprite->pixel);
}

INLINE uint32_t group_size(const TileList *list, uint32_t first) {
    return list->count - first < TILE_GROUP ? list->count - first : TILE_GROUP;
}

INLINE uint64_t whole_group(const TileList *list, uint32_t first) {
    return ~0ULL >> (TILE_GROUP - group_size(list, first));
}

/* For a sprite inside the frame. `wanted` has a word for each group of tiles, or is NULL for all.
 * Returns the words that follow. */
const uint64_t *blit_draw_groups(uint8_t *corner, ptrdiff_t stride, const BlitPrepared *sprite,
                                 const uint64_t *wanted);

void blit_draw_clipped(const BlitFrame *frame, const BlitPrepared *sprite, int x, int y);

/* Where the sprite's inset lands, or NULL if the sprite is not wholly inside the frame. */
INLINE uint8_t *start_address(const BlitFrame *frame, const BlitPrepared *sprite, int x, int y) {
    return lies_inside(frame, sprite, x, y)
               ? pixel_address(frame, sprite, x + sprite->inset.x, y + sprite->inset.y)
               : NULL;
}

INLINE void draw(const BlitFrame *frame, const BlitPrepared *sprite, int x, int y, uint8_t *start) {
    const TileList *const list = sprite->lists;
    if (!start)
        blit_draw_clipped(frame, sprite, x, y);
    else if (sprite->lone)
        list->draw_part(start, frame->stride, list, list->data, list->length, list->rows);
    else if (sprite->list_count == 1 && list->count <= TILE_GROUP)
        list->draw(start, frame->stride, list, 0, whole_group(list, 0));
    else
        blit_draw_groups(start, frame->stride, sprite, NULL);
}

#endif
