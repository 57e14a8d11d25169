/* What the schedulers share. */
#ifndef BLIT_CROWD_H
#define BLIT_CROWD_H

#include "room.h"

/* On each line, how many of some sprites there are and what they cost. */
typedef struct {
    Long *sprites, *slices;
} Load;

/* A NULL list is the first `count` sprites. */
Load blit_load_of(Arena *arena, const BlitCrowd *crowd, const Short *list, int count);

/* The fewest frames in which a line with this room could show all of a load that fits it singly. */
static inline uint32_t frames_needed(const BlitCrowd *crowd, Load load, Room room, int line) {
    if (load.sprites[line] == 0)
        return 0;
    const uint32_t by_count = (load.sprites[line] - 1) / room.places[line];
    const uint32_t by_budget = crowd->budget ? (load.slices[line] - 1) / room.slices[line] : 0;
    return 1 + (by_count > by_budget ? by_count : by_budget);
}

/* Lists the pins, then the sprites that fit beside them, then the rest; and takes the pins' share
 * of the room. */
typedef struct {
    int pins, showable;
} Census;

Census blit_take_census(const BlitCrowd *crowd, Room room, Short *list);

/* Sorts sprites stably by keys[sprite], each below `bound`. */
void blit_sort_by(Arena arena, Short *list, int count, const Short *keys, int bound);

/* For a chip that spends its budget backwards: rearranges an order that starts with the pins, so
 * that they are still served first. */
void blit_guard_pins(Arena arena, const BlitCrowd *crowd, Short *order);

/* Whether any line has more sprites than the count limit. */
bool blit_passes_limit(Arena arena, const BlitCrowd *crowd);

/* Fair's last step on such a chip, once a line does. `ranked` is by importance, and its first
 * `admitted` fit. Sets which sprites have not had their turn. */
void blit_fair_backwards(Arena arena, const BlitCrowd *crowd, const Short *waits,
                         const Short *ranked, int pins, int admitted, Short *order,
                         uint8_t *passed_over);

/* The fair policy for any chip, in the instructions that every CPU of the architecture has. */
void blit_fair(const BlitCrowd *crowd, uint32_t *state, uint16_t *order);

static inline bool spends_backwards(const BlitCrowd *crowd) {
    return crowd->backwards && crowd->budget;
}

static inline int count_pins(const BlitCrowd *crowd) {
    int pins = 0;
    for (int i = 0; i < crowd->count; i++)
        pins += crowd->pinned[i] != 0;
    return pins;
}

#endif
