/* What is left of each line's limit and budget, as sprites are given to a chip. */
#ifndef BLIT_ROOM_H
#define BLIT_ROOM_H

#include "lines/common.h"

/* Lines handled at once. A file built for an instruction set defines its own. */
#ifndef LINE_LANES
#define LINE_LANES 8
#endif

typedef uint16_t Short __attribute__((may_alias));
typedef uint32_t Long __attribute__((may_alias));
typedef uint16_t Shorts __attribute__((vector_size(2 * LINE_LANES), aligned(2), may_alias));

INLINE Shorts lane_numbers(void) {
    static const uint16_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const Shorts *)numbers;
}

/* The unused part of a state. It is passed by value, so a function's arrays end with its call. */
typedef struct {
    uint32_t *next;
} Arena;

INLINE Arena arena_in(uint32_t *state) {
    Arena arena;
    arena.next = state;
    return arena;
}

INLINE Long *new_longs(Arena *arena, int count) {
    arena->next += count;
    return arena->next - count;
}

/* With spare elements, so that a vector may start at any of the others. */
INLINE Short *new_shorts(Arena *arena, int count) {
    return (Short *)new_longs(arena, (count + LINE_LANES + 1) / 2);
}

INLINE void fill_shorts(Short *values, int count, int value) {
    for (int i = 0; i < count; i += LINE_LANES)
        *(Shorts *)(values + i) = (Shorts){0} + (uint16_t)least(value, UINT16_MAX);
}

INLINE void copy_shorts(Short *to, const Short *from, int count) {
    if (count > 0)
        memcpy(to, from, (size_t)count * sizeof *to);
}

INLINE void reverse_shorts(Short *values, int count) {
    for (int low = 0, high = count - 1; low < high; low++, high--) {
        const Short value = values[low];
        values[low] = values[high];
        values[high] = value;
    }
}

/* `amounts` is 0 in the lanes past the sprite's last line. Returns the lanes that fall short. */
typedef Shorts LineStep(Shorts *values, Shorts amounts);

INLINE Shorts compare_step(Shorts *values, Shorts amounts) {
    return (Shorts)(*values < amounts);
}

INLINE Shorts take_step(Shorts *values, Shorts amounts) {
    const Shorts short_of = compare_step(values, amounts);
    *values = (*values - amounts) & ~short_of;
    return short_of;
}

INLINE Shorts walk_run(Short *values, int length, int amount, LineStep *step) {
    Shorts short_of = {0};
    for (; length > 0; length -= LINE_LANES, values += LINE_LANES) {
        const Shorts within = (Shorts)(lane_numbers() < (uint16_t)length);
        short_of |= step((Shorts *)values, within & (uint16_t)amount);
    }
    return short_of;
}

INLINE bool any_lane(Shorts lanes) {
    uint64_t words[(LINE_LANES + 3) / 4] = {0}, any = 0;
    memcpy(words, &lanes, sizeof lanes);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        any |= words[i];
    return any != 0;
}

/* How many of a sprite's lines continue at the top of the screen. */
INLINE int wrapped_lines(const BlitCrowd *crowd, int sprite) {
    return greatest(crowd->top[sprite] + crowd->height[sprite] - crowd->lines, 0);
}

INLINE int line_of(const BlitCrowd *crowd, int sprite, int row) {
    const int line = crowd->top[sprite] + row;
    return line < crowd->lines ? line : line - crowd->lines;
}

/* Whether every one of the sprite's lines has `amount`. */
INLINE bool walk_lines(const BlitCrowd *crowd, int sprite, Short *values, int amount,
                       LineStep *step) {
    const int wrapped = wrapped_lines(crowd, sprite);
    return !any_lane(
        walk_run(values + crowd->top[sprite], crowd->height[sprite] - wrapped, amount, step) |
        walk_run(values, wrapped, amount, step));
}

typedef struct {
    Short *places, *slices;
} Room;

INLINE Room new_room(Arena *arena, const BlitCrowd *crowd) {
    Room room;
    room.places = new_shorts(arena, crowd->lines);
    room.slices = new_shorts(arena, crowd->lines);
    fill_shorts(room.places, crowd->lines, crowd->limit);
    fill_shorts(room.slices, crowd->lines, crowd->budget);
    return room;
}

INLINE void copy_room(const BlitCrowd *crowd, Room to, Room from) {
    copy_shorts(to.places, from.places, crowd->lines);
    copy_shorts(to.slices, from.slices, crowd->lines);
}

INLINE bool fits(const BlitCrowd *crowd, Room room, int sprite) {
    return (!crowd->budget ||
            walk_lines(crowd, sprite, room.slices, crowd->cost[sprite], compare_step)) &&
           walk_lines(crowd, sprite, room.places, 1, compare_step);
}

/* Takes what the sprite needs, or what is left. Returns whether that was all of it. */
INLINE bool take(const BlitCrowd *crowd, Room room, int sprite) {
    const bool placed = walk_lines(crowd, sprite, room.places, 1, take_step);
    const bool fetched =
        !crowd->budget || walk_lines(crowd, sprite, room.slices, crowd->cost[sprite], take_step);
    return placed && fetched;
}

#endif
