/* Allegro 4's sprites, plain and run-length encoded, with clipping off. */
#include "peer.h"

#define ALLEGRO_NO_MAGIC_MAIN
#include <allegro.h>

static void *open_plain(const Kernel *kernel, const Scene *scene) {
    (void)kernel;
    if (!system_driver && install_allegro(SYSTEM_NONE, &errno, NULL) != 0)
        return NULL;
    Peer *const peer = peer_new(scene);
    const Stage *const stage = peer->stage;
    const int depth = 8 * (int)stage->pixel;
    /* Allegro draws through a table of row pointers, which can point into our frame. */
    BITMAP *const frame = peer->frame = create_bitmap_ex(depth, stage->width, stage->height);
    for (int y = 0; y < stage->height; y++)
        frame->line[y] = stage->planes[0] + y * stage->stride;
    set_clip_state(frame, FALSE);
    for (size_t i = 0; i < stage->sprite_count; i++) {
        BITMAP *const sprite =
            create_bitmap_ex(depth, stage->sprites[i].width, stage->sprites[i].height);
        for (int y = 0; y < sprite->h; y++)
            peer_copy_row(sprite->line[y], stage, i, y, (uint32_t)bitmap_mask_color(sprite));
        peer->sprites[i] = sprite;
    }
    return peer;
}

static void *open_rle(const Kernel *kernel, const Scene *scene) {
    Peer *const peer = open_plain(kernel, scene);
    for (size_t i = 0; peer && i < peer->stage->sprite_count; i++) {
        BITMAP *const plain = peer->sprites[i];
        peer->sprites[i] = get_rle_sprite(plain);
        destroy_bitmap(plain);
    }
    return peer;
}

DEFINE_PEER_RUN(run_plain, draw_sprite(peer->frame, peer->sprites[spot->sprite], spot->x, spot->y))
DEFINE_PEER_RUN(run_rle,
                draw_rle_sprite(peer->frame, peer->sprites[spot->sprite], spot->x, spot->y))

static void close_with(Peer *peer, bool encoded) {
    for (size_t i = 0; i < peer->stage->sprite_count; i++)
        encoded ? destroy_rle_sprite(peer->sprites[i]) : destroy_bitmap(peer->sprites[i]);
    destroy_bitmap(peer->frame);
    free(peer);
}

static void close_plain(void *state) {
    close_with(state, false);
}

static void close_rle(void *state) {
    close_with(state, true);
}

const Adapter plain_adapter = {.open = open_plain, .run = run_plain, .close = close_plain};
const Adapter rle_adapter = {.open = open_rle, .run = run_rle, .close = close_rle};
