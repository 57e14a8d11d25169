#include "draw.h"
#include "occlusion.h"

/* Testing a tile costs about a quarter of drawing it, so it pays only where solid pixels would
 * cover the frame more than CROWDED_DEPTH times. */
enum { CROWDED_DEPTH = 2, WINDOW_WORDS = 2048 };

/* The words that say which of a placement's tiles show; 0 if it is simply drawn. */
INLINE size_t words_for(const BlitFrame *frame, const BlitPlacement *at) {
    return at->sprite->groups <= WINDOW_WORDS && lies_inside(frame, at->sprite, at->x, at->y)
               ? at->sprite->groups
               : 0;
}

/* Draws as many placements as one buffer of words serves, without their hidden tiles, and counts
 * them. */
static size_t draw_window(const BlitFrame *frame, const BlitPlacement *placements, size_t most) {
    uint64_t visible[WINDOW_WORDS];
    size_t count = 0, words = 0;
    for (; count < most && words + words_for(frame, &placements[count]) <= WINDOW_WORDS; count++) {
        words += words_for(frame, &placements[count]);
        map_prefetch(&placements[count]);
    }

    Map map;
    map_clear(&map, frame);
    for (size_t i = count; i-- > 0;) {
        const BlitPlacement *const at = &placements[i];
        const size_t own = words_for(frame, at);
        words -= own;
        if (own)
            map_find_visible(&map, at, visible + words);
        if (at->sprite->shades)
            map_add(&map, frame, at);
    }

    const uint64_t *next = visible;
    for (const BlitPlacement *at = placements; at < placements + count; at++) {
        if (words_for(frame, at))
            next = blit_draw_groups(pixel_address(frame, at->sprite, at->x, at->y), frame->stride,
                                    at->sprite, next);
        else
            blit_draw(frame, at->sprite, at->x, at->y);
    }
    return count;
}

static bool is_crowded(const BlitFrame *frame, const BlitPlacement *placements, size_t count) {
    uint64_t solid_pixels = 0;
    for (size_t i = 0; i < count; i++)
        solid_pixels += placements[i].sprite->solid_pixels;
    return map_fits(frame) &&
           solid_pixels > CROWDED_DEPTH * (uint64_t)frame->width * (uint64_t)frame->height;
}

void blit_draw_batch(const BlitFrame *frame, const BlitPlacement *placements, size_t count) {
    if (count == 0)
        return;
    const BlitPlacement *const last = placements + count - 1;
    /* Batches of small sprites never pay for the look at the whole. */
    bool looked = false;
    uint8_t *next_start = start_address(frame, placements->sprite, placements->x, placements->y);
    for (const BlitPlacement *at = placements; at <= last; at++) {
        if (!looked && at->sprite->shades) {
            looked = true;
            if (is_crowded(frame, at, (size_t)(last + 1 - at))) {
                while (at <= last)
                    at += draw_window(frame, at, (size_t)(last + 1 - at));
                return;
            }
        }
        /* A sprite ahead, so that its stores do not wait for its header. */
        const BlitPlacement *const next = at + (at < last);
        uint8_t *const start = next_start;
        next_start = start_address(frame, next->sprite, next->x, next->y);
        __builtin_prefetch(next->sprite->lists + 1);
        __builtin_prefetch(next[next < last].sprite);
        draw(frame, at->sprite, at->x, at->y, start);
    }
}
