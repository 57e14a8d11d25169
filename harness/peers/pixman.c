/* pixman has no colour key, but OVER with alpha 0 or 255 draws the same 32-bit picture. */
#include "peer.h"

#include <pixman.h>

static void *open_plain(const Kernel *kernel, const Scene *scene) {
    const Stage *const stage = scene->context;
    (void)kernel;
    if (stage->pixel != 4)
        return NULL;
    Peer *const peer = peer_new(scene);
    peer->frame = pixman_image_create_bits(PIXMAN_a8r8g8b8, stage->width, stage->height,
                                           (uint32_t *)stage->planes[0], (int)stage->stride);
    for (size_t i = 0; i < stage->sprite_count; i++) {
        const StagedSprite *const sprite = &stage->sprites[i];
        peer->sprites[i] =
            pixman_image_create_bits(PIXMAN_a8r8g8b8, sprite->width, sprite->height,
                                     (uint32_t *)sprite->planes[1], (int)sprite->stride);
    }
    return peer;
}

DEFINE_PEER_RUN(run, {
    const StagedSprite *const sprite = &peer->stage->sprites[spot->sprite];
    pixman_image_composite32(PIXMAN_OP_OVER, peer->sprites[spot->sprite], NULL, peer->frame, 0, 0,
                             0, 0, spot->x, spot->y, sprite->width, sprite->height);
})

static void close_peer(void *state) {
    Peer *const peer = state;
    for (size_t i = 0; i < peer->stage->sprite_count; i++)
        pixman_image_unref(peer->sprites[i]);
    pixman_image_unref(peer->frame);
    free(peer);
}

const Adapter plain_adapter = {.open = open_plain, .run = run, .close = close_peer};
