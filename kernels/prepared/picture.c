#include "picture.h"

#include "simd/bytes.h"

#include <stdlib.h>
#include <string.h>

/* As many 32-byte stores as one mispredicted branch costs. */
enum { CHEAP_STORES = 8 };

/* Copies one plane, whose pixels are `step` bytes apart in the image. */
static void copy_plane(uint8_t *to, const uint8_t *from, int step, const BlitImage *image, int flip,
                       int pixel) {
    const size_t row_bytes = (size_t)image->width * (size_t)pixel;
    const int first = flip & BLIT_FLIP_H ? (image->width - 1) * step : 0;
    const ptrdiff_t next = flip & BLIT_FLIP_H ? -step : step, width = image->width;
    for (int y = 0; y < image->height; y++, to += row_bytes) {
        const uint8_t *const row =
            from + (flip & BLIT_FLIP_V ? image->height - 1 - y : y) * image->stride + first;
        if (next == pixel)
            memcpy(to, row, row_bytes);
        else
            for (ptrdiff_t x = 0; x < width; x++)
                bytes_store(to + x * pixel, bytes_load(row + x * next, pixel), pixel);
    }
}

INLINE void find_keyed_effects(uint8_t *restrict effects, const uint8_t *restrict pixels,
                               size_t count, uint32_t key, int pixel) {
    for (size_t i = 0; i < count; i++)
        effects[i] =
            (uint32_t)bytes_load(pixels + i * (size_t)pixel, pixel) == key ? SHOWS_THROUGH : DRAWS;
}

static void find_masked_effects(uint8_t *restrict effects, const uint8_t *restrict sprite,
                                const uint8_t *restrict mask, size_t count) {
    for (size_t i = 0; i < count; i++)
        effects[i] =
            (uint8_t)((mask[i] ? SHOWS_THROUGH : 0) | ((uint8_t)~mask[i] | sprite[i] ? DRAWS : 0));
}

/* A mask of whole bytes says no more than a key would, in twice the memory. */
static void try_a_key(Picture *picture, size_t count) {
    uint8_t *restrict const sprite = picture->sprite;
    const uint8_t *restrict const mask = picture->mask;
    if (memchr(picture->effects, DRAWS | SHOWS_THROUGH, count))
        return;
    uint8_t clashes = 0;
    for (size_t i = 0; i < count; i++)
        clashes |= (sprite[i] | mask[i]) == 0;
    bool used[256] = {clashes};
    for (size_t i = 0; clashes && i < count; i++)
        used[sprite[i]] = true;
    const bool *const unused = memchr(used, false, sizeof used);
    if (!unused)
        return;
    const uint8_t key = (uint8_t)(unused - used);
    for (size_t i = 0; key && i < count; i++)
        sprite[i] |= mask[i] & key;
    picture->edge_kind = TILE_KEYED8;
    picture->key = key;
}

static void measure(Picture *picture) {
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *const effects = picture->effects + (size_t)y * (size_t)picture->width;
        uint16_t solid = 0;
        uint8_t any = 0;
        for (int x = 0; x < picture->width; x++) {
            solid = (uint16_t)(solid + (effects[x] == DRAWS));
            any |= effects[x];
        }
        picture->solid_pixels += solid;
        if (any & DRAWS) {
            picture->top = picture->bottom ? picture->top : y;
            picture->bottom = y + 1;
        }
    }
    /* The frames of an animation share a height, and a loop of constant length is predicted. */
    const int blank_rows = picture->height - (picture->bottom - picture->top);
    if (picture->bottom &&
        (int64_t)blank_rows * ((picture->width * picture->pixel + 31) / 32) <= CHEAP_STORES) {
        picture->top = 0;
        picture->bottom = picture->height;
    }
}

bool blit_picture_open(Picture *picture, const BlitImage *image, int flip) {
    const bool pairs = image->format == BLIT_INTERLEAVED,
               masked = pairs || image->format == BLIT_MASKED;
    const int pixel = image->format == BLIT_KEYED32 ? 4 : image->format == BLIT_KEYED16 ? 2 : 1;
    const size_t count = (size_t)image->width * (size_t)image->height;
    const uint64_t bytes = (uint64_t)count * (uint64_t)(1 + (pixel << masked));
    const uint8_t *const pixels = image->pixels;
    *picture = (Picture){pixel, image->width, image->height,
                         .edge_kind = masked ? TILE_MASKED : (TileKind)(TILE_KEYED8 + pixel / 2),
                         .key = image->key & UINT32_MAX >> (32 - 8 * pixel)};
    if (count == 0)
        return true;
    if (bytes > PTRDIFF_MAX || !(picture->sprite = calloc((size_t)bytes, 1)))
        return false;
    picture->effects = picture->sprite + bytes - count;
    copy_plane(picture->sprite, pixels + pairs, pixel + pairs, image, flip, pixel);
    if (masked) {
        picture->mask = picture->sprite + count;
        copy_plane(picture->mask, pairs ? pixels : image->mask, 1 + pairs, image, flip, 1);
        find_masked_effects(picture->effects, picture->sprite, picture->mask, count);
        try_a_key(picture, count);
    } else if (pixel == 1) {
        find_keyed_effects(picture->effects, picture->sprite, count, picture->key, 1);
    } else if (pixel == 2) {
        find_keyed_effects(picture->effects, picture->sprite, count, picture->key, 2);
    } else {
        find_keyed_effects(picture->effects, picture->sprite, count, picture->key, 4);
    }
    measure(picture);
    return true;
}

void blit_picture_close(const Picture *picture) {
    free(picture->sprite);
}

int blit_stretch_end(const uint8_t *effects, int start, int width) {
    const uint64_t same = effects[start] * 0x0101010101010101ULL;
    int end = start + 1;
    while (end + 8 <= width && bytes_load(effects + end, 8) == same)
        end += 8;
    while (end < width && effects[end] == effects[start])
        end++;
    return end;
}
