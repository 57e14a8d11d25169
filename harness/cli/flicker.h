/* Plays a list of sprites for many frames under a policy, and measures how they flicker. */
#ifndef CLI_FLICKER_H
#define CLI_FLICKER_H

#include "chip_view.h"

typedef struct {
    ChipList list; /* as it stands in the frame last sought */
    BlitCrowd crowd;
    int frames;
    int sway; /* how many lines a sprite may move either way */
    uint64_t seed;

    const BlitSprite *homes;
    uint16_t *top, *height;
    uint8_t *cost, *pinned;
    int *bounds; /* see blit_gap_bounds; they hold only while nothing sways */
    int bound;   /* the greatest */
} Play;

/* `sprites` must outlive the play. `pinned` is by position in the list, and is taken over. */
Play play_new(const BlitMachine *machine, const BlitSprite *sprites, int count, uint8_t *pinned,
              int sway, uint64_t seed);
void play_clear(Play *play);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Play, play_clear)

void play_seek(Play *play, int frame);

/* A zeroed state for a scheduler. Free it with g_free. */
uint32_t *play_new_state(const Play *play);

/* The orders of all frames, one after another. */
size_t play_order_bytes(const Play *play);
void play_policy(Play *play, BlitPolicy policy, uint16_t *orders);

typedef struct {
    int frames_shown, longest_gap;
} Record;

/* The totals leave out sprites that are off the screen, or that no order could show. */
typedef struct {
    const char *name;
    Record *records; /* by position in the list */
    int longest_gap, never_shown, pins_hidden;
    double least_share, mean_share;
} Flicker;

/* Is told who is hidden in each frame. */
typedef void FrameWatcher(const Play *play, const uint16_t *order, const uint8_t *hidden,
                          void *context);

Flicker flicker_measure(Play *play, const char *name, const uint16_t *orders, FrameWatcher *watch,
                        void *context);
void flicker_clear(void *flicker);

/* Sorts the least flicker first. */
int flicker_compare(const void *a, const void *b);

#endif
