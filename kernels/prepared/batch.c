#include "draw.h"
#include "occlusion.h"

/* Testing a tile costs about a quarter of drawing it, so it pays only where solid pixels would
 * cover the frame more than CROWDED_DEPTH times. */
enum { CROWDED_DEPTH = 2, WINDOW_WORDS = 2048, HEADERS_AHEAD = 2 };

/* The words that say which of a placement's tiles show; 0 if it is simply drawn. */
static size_t words_for(const BlitFrame *frame, const BlitPlacement *at) {
    size_t words = 0;
    if (at->sprite->shades && lies_inside(frame, at->sprite, at->x, at->y))
        for (int i = 0; i < at->sprite->list_count; i++)
            words += (at->sprite->lists[i].count + TILE_GROUP - 1) / TILE_GROUP;
    return words <= WINDOW_WORDS ? words : 0;
}

/* Draws as many placements as one buffer of words serves, without their hidden tiles, and counts
 * them. */
static size_t draw_window(const BlitFrame *frame, const BlitPlacement *placements, size_t most) {
    uint64_t visible[WINDOW_WORDS];
    size_t count = 0, words = 0;
    for (; count < most && words + words_for(frame, &placements[count]) <= WINDOW_WORDS; count++)
        words += words_for(frame, &placements[count]);

    Map map;
    map_clear(&map, frame);
    for (size_t i = count; i-- > 0;) {
        const BlitPlacement *const at = &placements[i];
        const size_t own = words_for(frame, at);
        words -= own;
        if (own)
            map_find_visible(&map, at, visible + words);
        if (at->sprite->shades)
            map_add(&map, at);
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
    /* Batches of small sprites never pay for the look at the whole. */
    bool looked = false;
    for (size_t i = 0; i < count; i++) {
        const BlitPlacement *const at = &placements[i];
        if (!looked && at->sprite->shades) {
            looked = true;
            if (is_crowded(frame, at, count - i)) {
                while (i < count)
                    i += draw_window(frame, placements + i, count - i);
                return;
            }
        }
        if (i + HEADERS_AHEAD < count) {
            __builtin_prefetch(at[HEADERS_AHEAD].sprite);
            __builtin_prefetch(at[HEADERS_AHEAD].sprite->lists + 1);
        }
        draw(frame, at->sprite, at->x, at->y);
    }
}
