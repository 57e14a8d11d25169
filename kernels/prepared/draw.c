#include "draw.h"

const uint64_t *blit_draw_groups(uint8_t *corner, ptrdiff_t stride, const BlitPrepared *sprite,
                                 const uint64_t *wanted) {
    for (const TileList *list = sprite->lists, *end = list + sprite->list_count; list < end;
         list++) {
        for (uint32_t first = 0; first < list->count; first += TILE_GROUP) {
            const uint64_t tiles = wanted ? *wanted++ : whole_group(list, first);
            if (tiles)
                list->draw(corner, stride, list, first, tiles);
        }
    }
    return wanted;
}

static uint32_t first_tile_from_row(const TileList *list, int y) {
    uint32_t low = 0, high = list->count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (list->places[middle].y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void draw_cut_tile(const BlitFrame *frame, const BlitPrepared *sprite, const TileList *list,
                          size_t index, int x, int y) {
    const int shift = list->pixel_shift;
    const Clipped across = clip(x + list->places[index].x, list->length >> shift, frame->width);
    const Clipped down = clip(y + list->places[index].y, list->rows, frame->height);
    const size_t row = index * list->rows + (size_t)down.skipped;
    list->draw_part(pixel_address(frame, sprite, across.at, down.at), frame->stride, list,
                    list->data + row * (size_t)list->pitch + (across.skipped << shift),
                    across.length << shift, down.length);
}

/* Sorts each group into whole and cut tiles without branching, then draws each sort together. */
static void draw_clipped_list(const BlitFrame *frame, const BlitPrepared *sprite,
                              const TileList *list, int x, int y) {
    const int width = list->length >> list->pixel_shift;
    const int last_x = frame->width - width, last_y = frame->height - list->rows;
    const bool few = list->count <= 8;
    const uint32_t end = few ? list->count : first_tile_from_row(list, frame->height - y);
    for (uint32_t first = few ? 0 : first_tile_from_row(list, 1 - y - list->rows); first < end;
         first += TILE_GROUP) {
        uint64_t whole = 0, touching = 0;
        for (uint32_t i = end - first < TILE_GROUP ? end : first + TILE_GROUP; i-- > first;) {
            const int left = x + list->places[i].x, top = y + list->places[i].y;
            whole = 2 * whole + ((left | top | (last_x - left) | (last_y - top)) >= 0);
            touching =
                2 * touching + (((left + width - 1) | (top + list->rows - 1) |
                                 (frame->width - 1 - left) | (frame->height - 1 - top)) >= 0);
        }
        if (whole)
            list->draw(pixel_address(frame, sprite, x, y), frame->stride, list, first, whole);
        for (uint64_t cut = touching & ~whole; cut; cut &= cut - 1)
            draw_cut_tile(frame, sprite, list, first + (size_t)__builtin_ctzll(cut), x, y);
    }
}

void blit_draw_clipped(const BlitFrame *frame, const BlitPrepared *sprite, int x, int y) {
    if (!touches(frame, sprite, x, y))
        return;
    if (sprite->lone)
        draw_cut_tile(frame, sprite, sprite->lists, 0, x, y);
    else
        for (int i = 0; i < sprite->list_count; i++)
            draw_clipped_list(frame, sprite, &sprite->lists[i], x, y);
}

void blit_draw(const BlitFrame *frame, const BlitPrepared *sprite, int x, int y) {
    draw(frame, sprite, x, y, start_address(frame, sprite, x, y));
}
