/* Loads, bounds and outcomes for a whole crowd of sprites. */
#include "crowd.h"

static void add_run(Long *changes, int from, int to, uint32_t amount) {
    changes[from] += amount;
    changes[to] -= amount;
}

Load blit_load_of(Arena *arena, const BlitCrowd *crowd, const Short *list, int count) {
    const int length = crowd->lines + 1;
    Long *const both = new_longs(arena, 2 * length);
    const Load load = {both, both + length};
    memset(both, 0, 2 * (size_t)length * sizeof *both);
    uint32_t sprites = 0, slices = 0;
    for (int i = 0; i < count; i++) {
        const int sprite = list ? list[i] : i, top = crowd->top[sprite];
        const int wrapped = wrapped_lines(crowd, sprite);
        const int bottom = wrapped ? wrapped : top + crowd->height[sprite];
        add_run(load.sprites, top, bottom, 1);
        add_run(load.slices, top, bottom, crowd->cost[sprite]);
        sprites += wrapped != 0;
        slices += wrapped ? crowd->cost[sprite] : 0;
    }
    for (int line = 0; line < crowd->lines; line++) {
        load.sprites[line] = sprites += load.sprites[line];
        load.slices[line] = slices += load.slices[line];
    }
    return load;
}

Census blit_take_census(const BlitCrowd *crowd, Room room, Short *list) {
    Census census = {0, 0};
    for (int i = 0; i < crowd->count; i++) {
        if (crowd->pinned[i]) {
            list[census.pins++] = (Short)i;
            take(crowd, room, i);
        }
    }
    int last = crowd->count;
    for (int i = 0; i < crowd->count; i++) {
        if (!crowd->pinned[i])
            list[fits(crowd, room, i) ? census.pins + census.showable++ : --last] = (Short)i;
    }
    return census;
}

void blit_sort_by(Arena arena, Short *list, int count, const Short *keys, int bound) {
    Short *const unsorted = new_shorts(&arena, count), *const places = new_shorts(&arena, bound);
    copy_shorts(unsorted, list, count);
    fill_shorts(places, bound, 0);
    for (int i = 0; i < count; i++)
        places[keys[list[i]]]++;
    for (int key = 0, total = 0; key < bound; key++) {
        const int same = places[key];
        places[key] = (Short)total;
        total += same;
    }
    for (int i = 0; i < count; i++)
        list[places[keys[unsorted[i]]]++] = unsorted[i];
}

/* Coming from the back, a line's first sprites are those past its limit, which fetch nothing. */
INLINE bool take_run_backwards(Short *excess, Short *slices, int length, int cost) {
    Shorts missed = {0};
    for (int at = 0; at < length; at += LINE_LANES) {
        const Shorts within = (Shorts)(lane_numbers() < (uint16_t)(length - at));
        const Shorts kept = take_step((Shorts *)(excess + at), within & 1);
        missed |= (within ^ kept) | take_step((Shorts *)(slices + at), kept & (uint16_t)cost);
    }
    return !any_lane(missed);
}

static void hide_backwards(Arena arena, const BlitCrowd *crowd, const Short *order, Room room,
                           uint8_t *hidden) {
    const Load load = blit_load_of(&arena, crowd, order, crowd->count);
    Short *const excess = room.places;
    for (int line = 0; line < crowd->lines; line++)
        excess[line] = (Short)greatest((int)load.sprites[line] - crowd->limit, 0);
    for (int place = crowd->count; place-- > 0;) {
        const int sprite = order[place], top = crowd->top[sprite], cost = crowd->cost[sprite];
        const int wrapped = wrapped_lines(crowd, sprite);
        const bool upper = take_run_backwards(excess + top, room.slices + top,
                                              crowd->height[sprite] - wrapped, cost);
        hidden[sprite] = !take_run_backwards(excess, room.slices, wrapped, cost) || !upper;
    }
}

void blit_hidden(const BlitCrowd *crowd, const uint16_t *order, uint32_t *scratch,
                 uint8_t *hidden) {
    Arena arena = arena_in(scratch);
    const Room room = new_room(&arena, crowd);
    if (spends_backwards(crowd)) {
        hide_backwards(arena, crowd, order, room, hidden);
        return;
    }
    for (int place = 0; place < crowd->count; place++)
        hidden[order[place]] = !take(crowd, room, order[place]);
}

void blit_gap_bounds(const BlitCrowd *crowd, uint32_t *scratch, int *bounds) {
    Arena arena = arena_in(scratch);
    const Room room = new_room(&arena, crowd);
    Short *const list = new_shorts(&arena, crowd->count);
    const Census census = blit_take_census(crowd, room, list);
    const Load load = blit_load_of(&arena, crowd, list + census.pins, census.showable);
    Long *const frames = new_longs(&arena, crowd->lines);
    for (int line = 0; line < crowd->lines; line++)
        frames[line] = frames_needed(crowd, load, room, line);
    for (int place = 0; place < crowd->count; place++) {
        const int sprite = list[place];
        const bool showable = place < census.pins + census.showable;
        int bound = showable ? 0 : BLIT_NEVER;
        for (int row = 0; showable && place >= census.pins && row < crowd->height[sprite]; row++)
            bound = greatest(bound, (int)frames[line_of(crowd, sprite, row)] - 1);
        bounds[sprite] = bound;
    }
}
