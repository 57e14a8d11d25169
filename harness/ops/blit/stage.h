/* The context of a rectangle blit's scene: a frame, sprites, and where each call draws one.
 * Adapters draw from this; plain kernels get the same as argument words. */
#ifndef OPS_BLIT_STAGE_H
#define OPS_BLIT_STAGE_H

#include "../art.h"
#include "family.h"

/* A frame of a game, and the unit that a batch call gets. */
enum { SPRITES_PER_FRAME = 64 };

typedef struct {
    int width, height;
    uint8_t *planes[MAX_BUFFERS]; /* by buffer; only the sources' are set */
    ptrdiff_t stride;
    uint32_t constant;
    const Picture *picture; /* what the planes encode; NULL in a random scene */
} StagedSprite;

typedef struct {
    uint32_t sprite;
    int x, y, flip;
} Spot;

enum { ANY_FLIP = -1 };

typedef struct {
    uint8_t *planes[MAX_BUFFERS]; /* by buffer; the targets' and the table's are set */
    ptrdiff_t stride;
    int width, height;
    size_t pixel; /* bytes */

    StagedSprite sprites[BAND_PICTURES];
    size_t sprite_count;
    Spot *spots; /* one for each call */
    bool over_edges;
    int flip;
} Stage;

/* Makes the scene's stage, with a frame inside a margin of pixels that nothing may touch. */
Stage *stage_new(Scene *scene, int width, int height, int margin, bool bottom_up);
/* Adds a sprite with room for its planes. */
StagedSprite *stage_add_sprite(Scene *scene, int width, int height);
/* Once the sprites are filled in. */
void stage_finish(Scene *scene, size_t warm_frames, size_t timed_frames);

bool stage_workload(const Workload *workload, const Art *art, Scene *scene);
void stage_random_scene(uint64_t seed, Scene *scene);

#endif
