#include "dispatch/entry.h"
#include "tiling.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

static uint64_t round_up(uint64_t bytes, uint64_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

static TileList describe_list(const Picture *picture, const Tiling *tiling, int index,
                              const Target *target) {
    const TileKind kind = index == LIST_EDGES ? picture->edge_kind : TILE_SOLID;
    const int length = tiling->lengths[index];
    return (TileList){.draw = target->loops[kind][blit_tile_shape(length, tiling->rows)],
                      .draw_part = target->part_loops[kind],
                      .count = tiling->counts[index],
                      .key = picture->key,
                      .length = length,
                      .pitch = length << (kind == TILE_MASKED),
                      .rows = (uint16_t)tiling->rows,
                      .pixel_shift = (uint8_t)(picture->pixel / 2)};
}

static void fill_list(TileList *list, const Picture *picture, const Place *places, uint8_t *data) {
    const size_t row_bytes = (size_t)picture->width * (size_t)picture->pixel,
                 length = (size_t)list->length;
    list->places = places;
    list->data = data;
    for (const Place *place = places; place < places + list->count; place++) {
        size_t at = place->y * row_bytes + ((size_t)place->x << list->pixel_shift);
        for (int row = 0; row < list->rows; row++, at += row_bytes, data += list->pitch) {
            memcpy(data, picture->sprite + at, length);
            if (list->pitch > list->length)
                memcpy(data + length, picture->mask + at, length);
        }
    }
}

static size_t shade_count(const Picture *picture, const Tiling *tiling) {
    const bool large = picture->solid_pixels >= (uint32_t)(LARGE_SPRITE_BYTES / picture->pixel);
    return large && blit_tile_count(tiling) > 1 && picture->height >= SHADE_ROWS
               ? (size_t)picture->height / SHADE_ROWS * SHADE_ROWS
               : 0;
}

/* One block holds the header, each list's places, the shades and each list's data. */
static BlitPrepared *encode(const Picture *picture, const Bands *bands, Tiling tiling,
                            const Target *target) {
    const size_t shades = shade_count(picture, &tiling);
    TileList lists[MAX_LISTS];
    uint64_t header = sizeof(BlitPrepared), bytes = shades * sizeof(Shade), data_starts[MAX_LISTS];
    for (int i = 0; i < MAX_LISTS; i++) {
        lists[i] = describe_list(picture, &tiling, i, target);
        header += lists[i].count ? sizeof(TileList) : 0;
        bytes += (uint64_t)lists[i].count * sizeof(Place);
    }
    bytes += header;
    for (int i = 0; i < MAX_LISTS; i++) {
        const uint64_t alignment =
            lists[i].count ? (uint64_t)(lists[i].length & -lists[i].length) : 1;
        data_starts[i] = round_up(bytes, alignment < CACHE_LINE ? alignment : CACHE_LINE);
        bytes =
            data_starts[i] + (uint64_t)lists[i].count * lists[i].rows * (uint64_t)lists[i].pitch;
    }
    bytes = round_up(bytes, CACHE_LINE);
    uint8_t *const block = bytes <= PTRDIFF_MAX ? aligned_alloc(CACHE_LINE, (size_t)bytes) : NULL;
    if (!block)
        return NULL;

    BlitPrepared *const sprite = (BlitPrepared *)block;
    *sprite = (BlitPrepared){(int16_t)picture->width, (int16_t)picture->height,
                             (uint8_t)picture->pixel, .bytes = (size_t)bytes};
    Place *places[MAX_LISTS + 1] = {(Place *)(block + header)};
    for (int i = 0; i < MAX_LISTS; i++)
        places[i + 1] = places[i] + lists[i].count;
    blit_lay_tiles(bands, &tiling, places);
    for (int i = 0; i < MAX_LISTS; i++) {
        if (lists[i].count) {
            fill_list(&lists[i], picture, places[i], block + data_starts[i]);
            sprite->lists[sprite->list_count++] = lists[i];
        }
    }
    sprite->lone = blit_tile_count(&tiling) == 1;
    if (sprite->lone)
        sprite->inset = *places[0];
    if (shades) {
        blit_find_shades(picture, (Shade *)places[MAX_LISTS]);
        sprite->shades = (Shade *)places[MAX_LISTS];
        sprite->solid_pixels = picture->solid_pixels;
        for (int i = 0; i < MAX_LISTS; i++)
            sprite->groups += (lists[i].count + TILE_GROUP - 1) / TILE_GROUP;
    }
    return sprite;
}

BlitPrepared *blit_encode(const BlitImage *image, int flip, const Target *target) {
    if ((unsigned)image->format > BLIT_KEYED32 || (unsigned)image->width > BLIT_MAX_SIZE ||
        (unsigned)image->height > BLIT_MAX_SIZE)
        return NULL;
    Picture picture;
    Bands bands = {.runs = NULL};
    Tiling tiling;
    const bool planned = blit_picture_open(&picture, image, flip) &&
                         blit_choose_tiling(&picture, target, &bands, &tiling);
    BlitPrepared *const sprite = planned ? encode(&picture, &bands, tiling, target) : NULL;
    free(bands.runs);
    blit_picture_close(&picture);
    return sprite;
}

DISPATCH(prepare);
BlitPrepared *blit_prepare(const BlitImage *image, int flip) {
    return chosen_prepare(image, flip);
}

void blit_prepared_free(BlitPrepared *sprite) {
    free(sprite);
}

size_t blit_prepared_bytes(const BlitPrepared *sprite) {
    return sprite->bytes;
}
