/* The data that rectangle blits are verified on. A pattern gives each pixel a character, the same
 * in every buffer, and each plane turns that into a value. */
#include "engine/platform/platform.h"
#include "pixels.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    SILHOUETTES,
    NOISE,
    ALL_OPAQUE,
    ALL_CLEAR,
    FLAT,
    EXTREMES,
    NEARLY,
    CLEAR_BUT_ONE,
    OPAQUE_BUT_ONE,
    MIXED,
    COUNTING
} Pattern;

const char *const blit_patterns[] = {"silhouettes",    "noise",    "opaque",       "clear",
                                     "flat",           "extremes", "nearly-clear", "clear-but-one",
                                     "opaque-but-one", "mixed",    "counting",     NULL};

typedef enum { CLEAR, OPAQUE, ANYTHING, EXTREME, ODD_ONE, CHARACTERS } Character;

const int64_t blit_constants8[] = {0, 0xFF, 0x80, 0x7F, 1, 0xFE, 0xE3, 0x81};
const int64_t blit_constants16[] = {0, 0xFFFF, 0x8000, 0x7FFF, 0xF81F, 0x00FF, 0xFF00, 0x7E00};
/* As floats these include both zeros, denormals, infinities, and quiet and signalling NaNs. */
const int64_t blit_constants32[] = {
    0,          0xFFFFFFFF, 0x80000000, 0x7FFFFFFF, 0x00FF00FF, 0xFFFF00FF, 0xFF000000, 0x00FFFFFF,
    0x7FC00000, 0x7FA00000, 0x7F800000, 0xFF800000, 1,          0x0000FFFF, 0xFFFF0000, 0xFFC00001};

typedef struct {
    Pattern pattern;
    uint64_t seed; /* of the row */
    uint32_t run_shift, phase, period_mask;
} RowPlan;

static inline Character character_at(const RowPlan *row, size_t x) {
    const uint64_t run = (x + row->phase) >> row->run_shift;
    const bool the_one = ((x + row->phase) & row->period_mask) == 0;
    switch (row->pattern) {
    case SILHOUETTES:
    case FLAT:
        return random_mix(~row->seed, run) & 1 ? CLEAR : OPAQUE;
    case ALL_OPAQUE:
        return OPAQUE;
    case ALL_CLEAR:
        return CLEAR;
    case EXTREMES:
        return EXTREME;
    case NEARLY:
        return random_mix(~row->seed, x) & 3 ? ODD_ONE : CLEAR;
    case CLEAR_BUT_ONE:
        return the_one ? ODD_ONE : CLEAR;
    case OPAQUE_BUT_ONE:
        return the_one ? ODD_ONE : OPAQUE;
    case MIXED:
        return (Character)((uint32_t)random_mix(~row->seed, run) % CHARACTERS);
    default:
        return ANYTHING;
    }
}

static inline uint32_t extreme(size_t bytes, uint64_t dice) {
    return (uint32_t)(bytes == 1   ? blit_constants8[dice % 8]
                      : bytes == 2 ? blit_constants16[dice % 8]
                                   : blit_constants32[dice % 16]);
}

static inline uint32_t masked_value(Plane plane, Character character, uint64_t dice) {
    const uint32_t any = (uint32_t)dice, bit = 1U << (dice >> 32 & 7);
    if (character == ODD_ONE) {
        const uint32_t masks[] = {0xFF, 0xFF, 0xFF ^ bit, bit, 0, 0, 0xFF, any >> 8};
        const uint32_t sprites[] = {0, bit, 0, any, 0, any, any, 0};
        return pixel_of_pair(plane, masks[dice >> 40 & 7], sprites[dice >> 40 & 7]);
    }
    return character == CLEAR     ? pixel_of_pair(plane, 0xFF, 0)
           : character == OPAQUE  ? pixel_of_pair(plane, 0, any)
           : character == EXTREME ? pixel_of_pair(plane, extreme(1, dice), extreme(1, dice >> 8))
                                  : pixel_of_pair(plane, any >> 8, any);
}

static inline uint32_t keyed_value(uint32_t key, size_t bytes, Character character, uint64_t dice) {
    const uint32_t any = (uint32_t)dice, bit = (uint32_t)(dice >> 32) & (8 * (uint32_t)bytes - 1);
    const uint32_t all = UINT32_MAX >> (32 - 8 * bytes);
    if (character == ODD_ONE) {
        const uint32_t byte = 0xFFU << (bit & 24);
        const uint32_t choices[] = {key,
                                    key,
                                    key ^ 1U << bit,
                                    key ^ 1U << bit,
                                    key ^ (any & byte),
                                    key ^ (any & ~byte),
                                    key + 1,
                                    __builtin_bswap32(key) >> (32 - 8 * bytes)};
        return choices[dice >> 40 & 7];
    }
    return character == CLEAR     ? key
           : character == OPAQUE  ? any ^ ((any & all) == key)
           : character == EXTREME ? extreme(bytes, dice)
                                  : any;
}

/* Level with the sprite's depth, a bit away from it, or anywhere. */
static inline uint32_t frame_depth(uint32_t sprite_depth, uint64_t dice) {
    const uint32_t choices[] = {sprite_depth, sprite_depth ^ 1U << (dice >> 32 & 31), UINT32_MAX,
                                (uint32_t)dice};
    return choices[dice >> 40 & 3];
}

/* Each of the first seeds counts through a sixteenth of all (frame, mask, sprite) byte triples.
 * The rest start anywhere. */
static inline __attribute__((always_inline)) void
fill_counting(Plane plane, size_t bytes, uint64_t seed, size_t y, void *row, size_t count) {
    uint32_t n = (uint32_t)(seed < 16 ? seed << 20 : random_mix(seed, 0)) + (uint32_t)(y << 12);
    for (size_t x = 0; x < count; x++, n++)
        pixel_store(row, x,
                    plane == PLANE_FRAME ? n >> 16
                    : plane == PLANE_KEYED || plane == PLANE_DEPTH
                        ? n
                        : pixel_of_pair(plane, n >> 8, n),
                    plane, bytes);
}

/* Any bits, except that about a quarter of the pixels are `clear`. */
static inline __attribute__((always_inline)) void
fill_keyed_noise(size_t bytes, uint32_t clear, uint64_t seed, void *row, size_t count) {
    uint32_t n = (uint32_t)seed;
    for (size_t x = 0; x < count; x++, n += 0x9E3779B9) {
        uint32_t dice = (n ^ n >> 16) * 0x85EBCA6B;
        dice = (dice ^ dice >> 13) * 0xC2B2AE35;
        pixel_store(row, x, (dice * 0x27D4EB2F) >> 30 ? dice ^ dice >> 16 : clear, PLANE_KEYED,
                    bytes);
    }
}

static inline __attribute__((always_inline)) void
fill_row(const RowPlan *plan, Plane plane, size_t bytes, uint32_t key, void *row, size_t count) {
    const uint64_t step = plan->pattern != FLAT;
    for (size_t x = 0; x < count; x++) {
        const Character character = character_at(plan, x);
        const uint64_t dice = random_mix(plan->seed, x * step),
                       own_dice = dice * 0x9E3779B97F4A7C15 >> 16;
        const uint32_t value =
            plane == PLANE_FRAME
                ? keyed_value(key, bytes, character < EXTREME ? ANYTHING : character, own_dice)
            : plane == PLANE_FRAME_DEPTH
                ? frame_depth(keyed_value(UINT32_MAX, 4, character, dice), own_dice)
            : plane == PLANE_KEYED ? keyed_value(key, bytes, character, dice)
            : plane == PLANE_DEPTH ? keyed_value(UINT32_MAX, 4, character, dice)
                                   : masked_value(plane, character, dice);
        pixel_store(row, x, value, plane, bytes);
    }
}

/* Filling takes more of a verification than anything else. With the plane and the pixel size as
 * constants, the compiler drops the other branches and vectorises. */
#define WHERE(plane_value, bytes_value, statement)                                                 \
    if (plane == (plane_value) && pixel == (bytes_value)) {                                        \
        __attribute__((unused)) const Plane known_plane = (plane_value);                           \
        const size_t known_bytes = (bytes_value);                                                  \
        statement;                                                                                 \
        return;                                                                                    \
    }
#define WITH_CONSTANTS(statement)                                                                  \
    WHERE(PLANE_FRAME, 1, statement)                                                               \
    WHERE(PLANE_MASK, 1, statement)                                                                \
    WHERE(PLANE_SPRITE, 1, statement)                                                              \
    WHERE(PLANE_PAIRS, 2, statement)                                                               \
    WHERE(PLANE_KEYED, 1, statement)                                                               \
    WHERE(PLANE_KEYED, 4, statement)                                                               \
    WHERE(plane, pixel, statement)

static void fill_from_the_left(const Operation *operation, const Case *test, size_t buffer,
                               size_t y, void *row, size_t bytes) {
    const Plane plane = blit_style(operation)->planes[buffer];
    const size_t pixel = blit_pixel_bytes(operation, buffer), count = bytes / pixel;
    const uint32_t key = (uint32_t)test->values[blit_constant_index(operation)];
    const uint64_t seed = random_mix(test->seed, y);
    const Pattern pattern = (Pattern)test->pattern;
    const bool keyed = plane == PLANE_KEYED || plane == PLANE_DEPTH;
    if (pattern == COUNTING && plane != PLANE_TABLE) {
        WITH_CONSTANTS(fill_counting(known_plane, known_bytes, test->seed, y, row, count));
    } else if (pattern == NOISE && keyed) {
        WITH_CONSTANTS(fill_keyed_noise(known_bytes, plane == PLANE_DEPTH ? UINT32_MAX : key, seed,
                                        row, count));
    } else if (plane == PLANE_TABLE || pattern == NOISE ||
               (plane == PLANE_FRAME && pattern < EXTREMES)) {
        random_bytes(row, bytes, random_mix(~seed, buffer));
    } else {
        /* In one case of four, rows repeat the outline of the row above, as in real sprites. */
        const uint64_t outline = random_mix(test->seed % 4 ? seed : test->seed, 1);
        const RowPlan plan = {pattern, test->seed % 4 ? seed : random_mix(test->seed, y / 16),
                              (uint32_t)(outline % 8), (uint32_t)(outline >> 8 & 0xFFFF),
                              (32U << (outline >> 32 & 3)) - 1};
        WITH_CONSTANTS(fill_row(&plan, known_plane, known_bytes, key, row, count));
    }
}

void blit_fill(const Operation *operation, const Case *test, size_t buffer, size_t y, void *row,
               size_t bytes) {
    const bool pixels = blit_style(operation)->planes[buffer] != PLANE_TABLE;
    const size_t skipped = pixels ? test->first_column * blit_pixel_bytes(operation, buffer) : 0;
    uint8_t *const longer = skipped ? platform_allocate(skipped + bytes) : row;
    fill_from_the_left(operation, test, buffer, pixels ? y + test->first_row : y, longer,
                       skipped + bytes);
    if (skipped) {
        memcpy(row, longer + skipped, bytes);
        free(longer);
    }
}

bool blit_special_case(const Operation *operation, size_t index, Case *test) {
    const bool masked = blit_style(operation)->planes[1] == PLANE_SPRITE ||
                        blit_style(operation)->planes[1] == PLANE_PAIRS;
    if (blit_clips(operation) || index >= 16)
        return false;
    test->values[BLIT_WIDTH] = 4096;
    test->values[BLIT_HEIGHT] = masked ? 256 : 16;
    test->pattern = COUNTING;
    test->seed = index;
    return true;
}
