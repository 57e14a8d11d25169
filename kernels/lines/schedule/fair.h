/* The fair policy: admit sprites while they fit, those that have waited longest first.
 *
 * Sprites that have waited equally long were last shown in one frame, so while the scene is still
 * they all fit again, and no wait grows past the longest of the first round. That round is as
 * short as it can be under a count limit k, because admitting from the top of the screen down
 * takes exactly the first k colours of a first-fit colouring of the sprites' intervals, and that
 * colouring uses no more colours than the fullest line has sprites. */
#ifndef BLIT_FAIR_H
#define BLIT_FAIR_H

#include "crowd.h"

/* Sets `refused` for each listed sprite, and returns how many were. */
static int admit(const BlitCrowd *crowd, Room room, const Short *list, int count,
                 uint8_t *refused) {
    const BlitCrowd local = *crowd; /* which the stores below cannot alias */
    int total = 0;
    for (int i = 0; i < count; i++) {
        const int sprite = list[i];
        const bool room_for_it = fits(&local, room, sprite);
        if (room_for_it)
            take(&local, room, sprite);
        total += refused[sprite] = !room_for_it;
    }
    return total;
}

static int select_sprites(Short *to, const Short *from, int count, const uint8_t *refused,
                          bool wanted) {
    int total = 0;
    for (int i = 0; i < count; i++) {
        const Short sprite = from[i];
        to[total] = sprite;
        total += refused[sprite] == wanted;
    }
    return total;
}

/* With pins or a budget, top down is not always the best way through equal waits. */
typedef enum { TOP_DOWN, BY_INDEX, BOTTOM_UP, COSTLIEST, TIGHTEST, TIE_BREAKS } TieBreak;

static int tie_key(const BlitCrowd *crowd, TieBreak tie_break, int sprite, const Short *pressure) {
    int worst = 0;
    switch (tie_break) {
    case BY_INDEX:
        return sprite;
    case BOTTOM_UP:
        return crowd->lines - least(crowd->top[sprite] + crowd->height[sprite], crowd->lines);
    case COSTLIEST:
        return BLIT_MAX_COST - crowd->cost[sprite];
    case TIGHTEST:
        for (int row = 0; row < crowd->height[sprite]; row++)
            worst = greatest(worst, pressure[line_of(crowd, sprite, row)]);
        return crowd->count - worst;
    default:
        return crowd->top[sprite];
    }
}

/* The frames that some sprites need on their worst line, and below that on all lines together. */
static uint64_t backlog(Arena arena, const BlitCrowd *crowd, Room room, const Short *list,
                        int count, Short *pressure) {
    const Load load = blit_load_of(&arena, crowd, list, count);
    uint64_t worst = 0, total = 0;
    for (int line = 0; line < crowd->lines; line++) {
        const uint32_t frames = frames_needed(crowd, load, room, line);
        if (pressure)
            pressure[line] = (Short)frames;
        worst = frames > worst ? frames : worst;
        total += frames;
    }
    return worst << 32 | total;
}

/* Puts the sprites that have waited longest, sorted top down, in the order that leaves the least
 * for later frames. */
static void break_ties(Arena arena, const BlitCrowd *crowd, Room room, Short *oldest, int count,
                       uint8_t *refused) {
    const Room trial_room = new_room(&arena, crowd);
    Short *const trial = new_shorts(&arena, count), *const left = new_shorts(&arena, count);
    Short *const keys = new_shorts(&arena, crowd->count), *const pressure =
                                                              new_shorts(&arena, crowd->lines);
    const uint64_t frames = backlog(arena, crowd, room, oldest, count, pressure) >> 32;
    uint64_t best = UINT64_MAX;
    for (TieBreak tie_break = TOP_DOWN; frames > 1 && tie_break < TIE_BREAKS; tie_break++) {
        copy_shorts(trial, oldest, count);
        for (int i = 0; i < count; i++)
            keys[trial[i]] = (Short)tie_key(crowd, tie_break, trial[i], pressure);
        blit_sort_by(arena, trial, count, keys,
                     1 + greatest(BLIT_MAX_COST, greatest(crowd->count, crowd->lines)));
        copy_room(crowd, trial_room, room);
        admit(crowd, trial_room, trial, count, refused);
        const uint64_t outcome = backlog(arena, crowd, room, left,
                                         select_sprites(left, trial, count, refused, true), NULL);
        if (outcome < best) {
            best = outcome;
            copy_shorts(oldest, trial, count);
        }
    }
}

/* A debt is a fading count of hidden frames. It shares spare places out evenly among equal waits,
 * and in the first round is the same for all that have yet to be shown. */
enum { DEBT_MEMORY = 16, DEBT_EACH = 64, MAX_DEBT = DEBT_MEMORY * DEBT_EACH };

/* Returns how many share the longest wait. */
static int sort_by_need(Arena arena, const BlitCrowd *crowd, const Short *waits, const Short *debts,
                        Short *list, int count) {
    Short *const keys = new_shorts(&arena, crowd->count);
    int longest = 0, oldest = 0;
    for (int i = 0; i < count; i++)
        longest = greatest(longest, waits[list[i]]);
    blit_sort_by(arena, list, count, crowd->top, crowd->lines + 1);
    for (int i = 0; i < count; i++)
        keys[list[i]] = (Short)((MAX_DEBT - debts[list[i]]) / DEBT_MEMORY);
    blit_sort_by(arena, list, count, keys, MAX_DEBT / DEBT_MEMORY + 1);
    for (int i = 0; i < count; i++) {
        keys[list[i]] = (Short)(longest - waits[list[i]]);
        oldest += waits[list[i]] == longest;
    }
    blit_sort_by(arena, list, count, keys, longest + 1);
    return oldest;
}

/* Sprites that all fit do so in any order, so they keep the one that decides who is in front. */
static void write_order(const BlitCrowd *crowd, const uint8_t *refused, int pins, int refusals,
                        bool backwards, Short *order) {
    const int count = crowd->count;
    int next_pin = backwards ? refusals : 0, next_admitted = next_pin + pins;
    int next_refused = backwards ? 0 : count - refusals;
    for (int i = 0; i < count; i++) {
        if (crowd->pinned[i]) {
            order[next_pin++] = (Short)i;
            continue;
        }
        const int mask = -(int)refused[i]; /* no branch: refusals follow no pattern */
        order[(next_refused & mask) | (next_admitted & ~mask)] = (Short)i;
        next_refused -= mask;
        next_admitted += 1 + mask;
    }
}

static void schedule_fairly(const BlitCrowd *crowd, uint32_t *state, uint16_t *order) {
    const int count = crowd->count;
    Arena arena = arena_in(state);
    Short *const waits = new_shorts(&arena, count), *const debts = new_shorts(&arena, count);
    Short *const list = new_shorts(&arena, count), *const ranked = new_shorts(&arena, count);
    uint8_t *const refused = (uint8_t *)new_shorts(&arena, count);
    const Room room = new_room(&arena, crowd);
    const Census census = blit_take_census(crowd, room, list);
    Short *const candidates = list + census.pins;

    const int oldest = sort_by_need(arena, crowd, waits, debts, candidates, census.showable);
    if (census.pins || crowd->budget)
        break_ties(arena, crowd, room, candidates, oldest, refused);
    for (int i = 0; i < count; i++)
        refused[i] = !crowd->pinned[i];
    const int refusals = admit(crowd, room, candidates, census.showable, refused);

    const bool backwards = spends_backwards(crowd);
    if (backwards && blit_passes_limit(arena, crowd)) {
        const int admitted = select_sprites(ranked, list, count, refused, false);
        select_sprites(ranked + admitted, list, count, refused, true);
        blit_fair_backwards(arena, crowd, waits, ranked, census.pins, admitted, order, refused);
    } else {
        write_order(crowd, refused, census.pins, count - census.pins - census.showable + refusals,
                    backwards, order);
    }
    for (int i = 0; i < count; i++) {
        waits[i] = (Short)(refused[i] * least(waits[i] + 1, count));
        debts[i] = (Short)(debts[i] * (DEBT_MEMORY - 1) / DEBT_MEMORY + refused[i] * DEBT_EACH);
    }
}

#define SCHEDULE_KERNEL(name)                                                                      \
    void blit_schedule_##name(uint16_t *order, uint32_t *state, const uint16_t *top,               \
                              const uint16_t *height, const uint8_t *cost, const uint8_t *pinned,  \
                              int count, int lines, int limit, int budget, int frame) {            \
        (void)frame;                                                                               \
        schedule_fairly(                                                                           \
            &(BlitCrowd){top, height, cost, pinned, count, lines, limit, budget, false}, state,    \
            order);                                                                                \
    }

#endif
