/* What the adapters for other libraries share. None has an AND/OR blit, so each draws the same
 * picture by colour key. */
#ifndef PEERS_PEER_H
#define PEERS_PEER_H

#include "engine/kernel.h"
#include "ops/blit/pixels.h"
#include "ops/blit/stage.h"

#include <stdlib.h>

typedef struct {
    const Stage *stage;
    void *frame;
    void *sprites[BAND_PICTURES];
} Peer;

/* Writes one row of a picture at the stage's depth, with `key` where it is clear. */
static inline void peer_copy_row(void *row, const Stage *stage, size_t sprite, int y,
                                 uint32_t key) {
    const Picture *const picture = stage->sprites[sprite].picture;
    for (int x = 0; x < picture->width; x++) {
        const uint32_t pixel = picture->pixels[y * picture->width + x];
        pixel_store(row, (size_t)x, pixel ? art_colour(pixel, stage->pixel) : key, PLANE_KEYED,
                    stage->pixel);
    }
}

static inline Peer *peer_new(const Scene *scene) {
    Peer *const peer = calloc(1, sizeof *peer);
    if (!peer)
        abort();
    peer->stage = scene->context;
    return peer;
}

/* Defines an adapter's `run` from a statement that draws `spot`. */
#define DEFINE_PEER_RUN(name, ...)                                                                 \
    static void name(void *state, size_t first, size_t count) {                                    \
        const Peer *const peer = state;                                                            \
        for (const Spot *spot = peer->stage->spots + first; count > 0; count--, spot++) {          \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    }

#endif
