/* SDL2's colour-key blit, plain and run-length encoded, through its entry that does not clip. */
#include "peer.h"

#include <SDL.h>

static void *open_with(const Scene *scene, bool encoded) {
    Peer *const peer = peer_new(scene);
    const Stage *const stage = peer->stage;
    const uint32_t format = stage->pixel == 1   ? SDL_PIXELFORMAT_INDEX8
                            : stage->pixel == 2 ? SDL_PIXELFORMAT_RGB565
                                                : SDL_PIXELFORMAT_ARGB8888;
    peer->frame = SDL_CreateRGBSurfaceWithFormatFrom(stage->planes[0], stage->width, stage->height,
                                                     0, (int)stage->stride, format);
    for (size_t i = 0; i < stage->sprite_count; i++) {
        SDL_Surface *const sprite = SDL_CreateRGBSurfaceWithFormat(
            0, stage->sprites[i].width, stage->sprites[i].height, 0, format);
        for (int y = 0; y < sprite->h; y++)
            peer_copy_row((uint8_t *)sprite->pixels + (ptrdiff_t)y * sprite->pitch, stage, i, y, 0);
        SDL_SetSurfaceBlendMode(sprite, SDL_BLENDMODE_NONE);
        SDL_SetColorKey(sprite, SDL_TRUE, 0);
        SDL_SetSurfaceRLE(sprite, encoded);
        /* The first blit chooses the loop and encodes the sprite. */
        SDL_BlitSurface(sprite, NULL, peer->frame, NULL);
        peer->sprites[i] = sprite;
    }
    return peer;
}

static void *open_plain(const Kernel *kernel, const Scene *scene) {
    (void)kernel;
    return open_with(scene, false);
}

static void *open_rle(const Kernel *kernel, const Scene *scene) {
    (void)kernel;
    return open_with(scene, true);
}

DEFINE_PEER_RUN(run, {
    SDL_Surface *const sprite = peer->sprites[spot->sprite];
    SDL_LowerBlit(sprite, &(SDL_Rect){0, 0, sprite->w, sprite->h}, peer->frame,
                  &(SDL_Rect){spot->x, spot->y, sprite->w, sprite->h});
})

static void close_peer(void *state) {
    Peer *const peer = state;
    for (size_t i = 0; i < peer->stage->sprite_count; i++)
        SDL_FreeSurface(peer->sprites[i]);
    SDL_FreeSurface(peer->frame);
    free(peer);
}

const Adapter plain_adapter = {.open = open_plain, .run = run, .close = close_peer};
const Adapter rle_adapter = {.open = open_rle, .run = run, .close = close_peer};
