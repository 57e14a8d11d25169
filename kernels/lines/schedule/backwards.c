/* Orders for a chip that keeps the first sprites on a line and then fetches them last to first.
 *
 * While no line passes the count limit, reversing an order is all that it takes. Past it, a sprite
 * is safe only in the middle: with few enough before it to be kept, and few enough kept after it to
 * leave it slices. Some scenes have no such order, so what follows is a best effort. */
#include "crowd.h"

enum { UNGUARDED = UINT16_MAX };

bool blit_passes_limit(Arena arena, const BlitCrowd *crowd) {
    const Load load = blit_load_of(&arena, crowd, NULL, crowd->count);
    for (int line = 0; line < crowd->lines; line++) {
        if ((int)load.sprites[line] > crowd->limit)
            return true;
    }
    return false;
}

static bool take_place(const BlitCrowd *crowd, Short *places, int sprite) {
    return walk_lines(crowd, sprite, places, 1, compare_step) &&
           walk_lines(crowd, sprite, places, 1, take_step);
}

/* A sprite left behind steals slices on guarded lines that are over budget, and most surely on the
 * emptiest of them, where the count limit is least likely to stop it. `others` is cheapest first.
 */
static void lead_with_thieves(Arena arena, const BlitCrowd *crowd, const Short *others, int count,
                              Load guarded, Short *places, Short *ahead) {
    const Load load = blit_load_of(&arena, crowd, NULL, crowd->count);
    Long *const ranks = new_longs(&arena, crowd->lines);
    Short *const excess = new_shorts(&arena, crowd->lines);
    for (int line = 0; line < crowd->lines; line++) {
        const int over = guarded.sprites[line] ? (int)load.slices[line] - crowd->budget : 0;
        excess[line] = (Short)least(greatest(over, 0), UINT16_MAX);
        ranks[line] = excess[line] ? load.sprites[line] << 16 | (uint32_t)line : UINT32_MAX;
    }
    Short *const thieves = new_shorts(&arena, count);
    Short *const loads = new_shorts(&arena, crowd->count);
    Short *const lines = new_shorts(&arena, crowd->count);
    int thief_count = 0;
    for (int i = count; i-- > 0;) {
        const int sprite = others[i];
        uint32_t rank = UINT32_MAX;
        for (int row = 0; row < crowd->height[sprite]; row++) {
            const uint32_t here = ranks[line_of(crowd, sprite, row)];
            rank = here < rank ? here : rank;
        }
        loads[sprite] = (Short)(rank >> 16);
        lines[sprite] = (Short)rank;
        if (rank != UINT32_MAX)
            thieves[thief_count++] = (Short)sprite;
    }
    blit_sort_by(arena, thieves, thief_count, loads, crowd->count + 1);
    for (int i = 0; i < thief_count; i++) {
        const int sprite = thieves[i], line = lines[sprite];
        const int at_worst = (int)guarded.slices[line] + places[line] * crowd->cost[sprite];
        ahead[sprite] =
            excess[line] && at_worst > crowd->budget && take_place(crowd, places, sprite);
        if (ahead[sprite])
            walk_lines(crowd, sprite, excess, crowd->cost[sprite], take_step);
    }
}

/* `list` starts with `guarded` sprites, the most important first. They go behind as many of the
 * rest as the count limit allows, which otherwise keep their order. If `choosy`, those places go
 * first to the sprites that would do most harm, and the cheapest of the rest follow most closely.
 */
static void arrange(Arena arena, const BlitCrowd *crowd, const Short *list, int guarded,
                    bool choosy, Short *order) {
    const int count = crowd->count - guarded, limit = least(crowd->limit, crowd->count);
    const Load load = blit_load_of(&arena, crowd, list, guarded);
    Short *const places = new_shorts(&arena, crowd->lines);
    for (int line = 0; line < crowd->lines; line++)
        places[line] =
            load.sprites[line] ? (Short)greatest(limit - (int)load.sprites[line], 0) : UNGUARDED;
    Short *const ahead = new_shorts(&arena, crowd->count), *const others =
                                                               new_shorts(&arena, count);
    fill_shorts(ahead, crowd->count, 0);
    copy_shorts(others, list + guarded, count);
    if (choosy) {
        Short *const costs = new_shorts(&arena, crowd->count);
        for (int i = 0; i < crowd->count; i++)
            costs[i] = crowd->cost[i];
        blit_sort_by(arena, others, count, costs, BLIT_MAX_COST + 1);
        lead_with_thieves(arena, crowd, others, count, load, places, ahead);
    }
    for (int i = guarded; i < crowd->count; i++) {
        ahead[list[i]] = ahead[list[i]] || take_place(crowd, places, list[i]);
        if (ahead[list[i]])
            *order++ = list[i];
    }
    for (int i = guarded; i-- > 0;)
        *order++ = list[i];
    for (int i = 0; i < count; i++) {
        if (!ahead[others[i]])
            *order++ = others[i];
    }
}

static int count_hidden(const Short *list, int count, const uint8_t *hidden) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += hidden[list[i]];
    return total;
}

static bool keeps_pins(Arena arena, const BlitCrowd *crowd, const Short *order) {
    uint8_t *const hidden = (uint8_t *)new_shorts(&arena, crowd->count);
    blit_hidden(crowd, order, arena.next, hidden);
    for (int i = 0; i < crowd->count; i++) {
        if (crowd->pinned[i] && hidden[i])
            return false;
    }
    return true;
}

/* The last resort, which leaves `order` alone if it fails. It tries the same orders in every frame,
 * so in a still scene pins that it can save once never flicker. */
static bool rescue_pins(Arena arena, const BlitCrowd *crowd, int pins, Short *order) {
    enum { TURNS = 6 };
    Short *const list = new_shorts(&arena, crowd->count), *const trial =
                                                              new_shorts(&arena, crowd->count);
    for (int attempt = 0; attempt < 2 * TURNS; attempt++) {
        blit_rotate(list, crowd->pinned, crowd->count, attempt / 2 * crowd->count / TURNS, 1);
        arrange(arena, crowd, list, pins, attempt % 2, trial);
        if (keeps_pins(arena, crowd, trial)) {
            copy_shorts(order, trial, crowd->count);
            return true;
        }
    }
    return false;
}

void blit_guard_pins(Arena arena, const BlitCrowd *crowd, Short *order) {
    const int pins = count_pins(crowd);
    if (pins == 0)
        return;
    Short *const list = new_shorts(&arena, crowd->count);
    copy_shorts(list, order, crowd->count);
    for (int choosy = 0; choosy < 2; choosy++) {
        arrange(arena, crowd, list, pins, choosy, order);
        if (keeps_pins(arena, crowd, order))
            return;
    }
    rescue_pins(arena, crowd, pins, order);
}

void blit_order_for_chip(const BlitCrowd *crowd, uint32_t *scratch, uint16_t *order) {
    if (!spends_backwards(crowd))
        return;
    int pins = 0;
    while (pins < crowd->count && crowd->pinned[order[pins]])
        pins++;
    if (pins < count_pins(crowd)) {
        reverse_shorts(order, crowd->count);
        return;
    }
    reverse_shorts(order + pins, crowd->count - pins);
    blit_guard_pins(arena_in(scratch), crowd, order);
}

/* Lower is better: pins lost, then whether the neediest sprite waits, then all the waiting. */
static uint64_t regret(const BlitCrowd *crowd, const Short *ranked, int pins, const Short *waits,
                       const uint8_t *hidden) {
    uint64_t total = 0;
    for (int i = pins; i < crowd->count; i++) {
        const uint64_t wait = (uint64_t)least(waits[ranked[i]] + 1, 1024);
        total += hidden[ranked[i]] * wait * wait * wait;
    }
    const bool neediest = pins < crowd->count && hidden[ranked[pins]];
    return (uint64_t)count_hidden(ranked, pins, hidden) << 48 | (uint64_t)neediest << 47 | total;
}

void blit_fair_backwards(Arena arena, const BlitCrowd *crowd, const Short *waits,
                         const Short *ranked, int pins, int admitted, Short *order,
                         uint8_t *passed_over) {
    const int count = crowd->count;
    Short *const list = new_shorts(&arena, count);
    Short *const trial = new_shorts(&arena, count);
    uint8_t *const hidden = (uint8_t *)new_shorts(&arena, count);
    uint64_t best = UINT64_MAX;
    /* Guarding fewer sprites leaves more places for keeping thieves ahead of them. */
    for (int guarded = admitted;; guarded = pins + (guarded - pins + 1) / 3) {
        copy_shorts(list, ranked, count);
        reverse_shorts(list + guarded, count - guarded);
        arrange(arena, crowd, list, guarded, true, trial);
        blit_hidden(crowd, trial, arena.next, hidden);
        const uint64_t outcome = regret(crowd, ranked, pins, waits, hidden);
        if (outcome < best) {
            best = outcome;
            copy_shorts(order, trial, count);
            memcpy(passed_over, hidden, (size_t)count);
        }
        if (guarded == pins || !count_hidden(ranked, least(guarded, pins + 1), hidden))
            break;
    }
    if (count_hidden(ranked, pins, passed_over) && rescue_pins(arena, crowd, pins, order))
        blit_hidden(crowd, order, arena.next, passed_over);
    /* A sprite that cannot be shown even alone gives up its turn, or it would keep it for ever. */
    if (admitted > pins)
        passed_over[ranked[pins]] = false;
}
