/* Finds the tiles that later sprites hide. Going from front to back, a coarse map of the frame
 * records what is still open: one word for each SHADE_ROWS rows, one bit for each column of about
 * a 62nd of the width. The map errs only towards drawing. Tables stand in for multiplies and
 * variable shifts, which cost more. */
#ifndef BLIT_OCCLUSION_H
#define BLIT_OCCLUSION_H

#include "draw.h"

/* Columns 0 and LAST_COLUMN are the pixels just outside the frame. */
enum { LAST_COLUMN = 63, MAP_MAX_SIDE = 4352 };

typedef struct {
    int width, height;
    uint8_t columns[1 + MAP_MAX_SIDE + 1]; /* of pixel x, at x + 1 */
    uint64_t from_column[LAST_COLUMN + 1], to_column[LAST_COLUMN + 1];
    uint64_t open[MAP_MAX_SIDE / SHADE_ROWS];
} Map;

INLINE bool map_fits(const BlitFrame *frame) {
    return frame->width > 0 && frame->width <= MAP_MAX_SIDE && frame->height <= MAP_MAX_SIDE;
}

INLINE void map_clear(Map *map, const BlitFrame *frame) {
    const int width = map->width = frame->width, step = ((LAST_COLUMN - 1) << 16) / width;
    map->height = frame->height;
    map->columns[0] = 0;
    for (int x = 0; x < width; x++)
        map->columns[x + 1] = (uint8_t)(1 + (x * step >> 16));
    map->columns[width + 1] = LAST_COLUMN;
    for (int column = 0; column <= LAST_COLUMN; column++) {
        map->from_column[column] = ~0ULL << column;
        map->to_column[column] = ~0ULL >> (LAST_COLUMN - column);
    }
    for (int row = 0; row * SHADE_ROWS < frame->height; row++)
        map->open[row] = ~0ULL;
}

INLINE int clamp(int value, int low, int high) {
    const int raised = value < low ? low : value;
    return raised > high ? high : raised;
}

INLINE void map_add_shades(Map *map, const BlitPlacement *at, bool inside) {
    const int x = at->x, y = at->y, width = map->width, height = at->sprite->height;
    const int first_row = (clamp(y, 0, map->height) + SHADE_ROWS - 1) / SHADE_ROWS;
    const int end_row = clamp(y + height, 0, map->height) / SHADE_ROWS;
    const Shade *shade = at->sprite->shades + shade_index(first_row * SHADE_ROWS - y, height);
    for (int row = first_row; row < end_row; row++, shade++) {
        /* The columns between those of the pixels on either side are wholly solid. */
        const int start = x + shade->start, end = x + shade->end;
        const uint8_t before = map->columns[inside ? start : clamp(start, 0, width)];
        const uint8_t after = map->columns[1 + (inside ? end : clamp(end, 0, width))];
        map->open[row] &= map->to_column[before] | map->from_column[after];
    }
}

INLINE void map_add(Map *map, const BlitFrame *frame, const BlitPlacement *at) {
    if (lies_inside(frame, at->sprite, at->x, at->y))
        map_add_shades(map, at, true);
    else if (touches(frame, at->sprite, at->x, at->y))
        map_add_shades(map, at, false);
}

/* Asks for the places and shades that the map will need, which have usually left the caches. */
INLINE void map_prefetch(const BlitPlacement *at) {
    const BlitPrepared *const sprite = at->sprite;
    if (!sprite->shades)
        return;
    const int top = (int)(-(unsigned)at->y % SHADE_ROWS);
    const char *const shades = (const char *)(sprite->shades + shade_index(top, sprite->height));
    for (ptrdiff_t line = 1; line < 6; line++)
        __builtin_prefetch((const char *)sprite + 64 * line);
    __builtin_prefetch(shades);
    __builtin_prefetch(shades + 64);
}

/* For a sprite inside the frame: a word for each group of tiles, with the bits of those that show.
 */
INLINE void map_find_visible(const Map *map, const BlitPlacement *at, uint64_t *words) {
    for (const TileList *list = at->sprite->lists, *end = list + at->sprite->list_count; list < end;
         list++) {
        const uint8_t *const left = map->columns + 1 + at->x, *const right = left +
                                                                             (list->length >>
                                                                              list->pixel_shift) -
                                                                             1;
        const size_t top = (size_t)at->y, bottom = top + list->rows - 1;
        for (uint32_t first = 0; first < list->count; first += TILE_GROUP) {
            const Place *const places = list->places + first;
            uint64_t visible = 0;
            for (const Place *place = places + group_size(list, first); place-- != places;) {
                const uint64_t columns =
                    map->from_column[left[place->x]] & map->to_column[right[place->x]];
                const uint64_t open = map->open[(top + place->y) / SHADE_ROWS] |
                                      map->open[(bottom + place->y) / SHADE_ROWS];
                visible = 2 * visible + ((columns & open) != 0);
            }
            *words++ = visible;
        }
    }
}

#endif
