#include "tiling.h"

INLINE void add_tile(Tiling *tiling, Place *const places[], int shift, int list, int x, int y) {
    if (places)
        places[list][tiling->counts[list]] = (Place){(uint16_t)(x >> shift), (uint16_t)y};
    tiling->counts[list]++;
}

void blit_lay_tiles(const Bands *bands, Tiling *tiling, Place *const places[MAX_LISTS]) {
    const int solid = tiling->lengths[LIST_SOLID], edge = tiling->lengths[LIST_EDGES];
    tiling->counts[LIST_SOLID] = tiling->counts[LIST_EDGES] = 0;
    int covered = 0;
    for (size_t i = 0; i < bands->count; i++) {
        const Run *const run = &bands->runs[i];
        const bool last_of_band = i + 1 == bands->count || run[1].y != run->y;
        const bool copies = run->solid && solid && run->end - run->start >= solid;
        int x = run->start > covered ? run->start : covered;
        for (; copies && x + solid <= run->end; x += solid)
            add_tile(tiling, places, bands->pixel / 2, LIST_SOLID, x, run->y);
        /* What is left of a solid run may fit in the edge tile that the next run needs anyway. */
        if (copies && x < run->end && (last_of_band || run[1].end - x > edge)) {
            add_tile(tiling, places, bands->pixel / 2, LIST_SOLID, run->end - solid, run->y);
            x = run->end;
        }
        for (; x < run->end; x += edge)
            add_tile(tiling, places, bands->pixel / 2, LIST_EDGES,
                     x + edge <= bands->row_bytes ? x : bands->row_bytes - edge, run->y);
        covered = last_of_band ? 0 : x;
    }
}

TileShape blit_tile_shape(int length, int rows) {
#define MATCH(shape_length, shape_rows, unused)                                                    \
    if (length == (shape_length) && rows == (shape_rows))                                          \
        return SHAPE_##shape_length##x##shape_rows;
    TILE_SHAPES(MATCH, 0)
    return SHAPE_LONE;
}

/* Costs are in tenths of a cycle, fitted on Zen 5. Halving or doubling any moves the speed by only
 * a few per cent. Starting a list costs a mispredicted branch. */
enum {
    LIST_COST = 300,
    TILE_COST = 20,
    ROW_COST = 4,
    STORE_COST = 10,
    BLEND_COST = 18,
    LINE_COST = 16
};

static uint64_t tiling_cost(const Tiling *tiling, TileKind edge_kind, const Target *target) {
    const bool blends = !target->masks_stores || edge_kind == TILE_MASKED;
    uint64_t cost = 0;
    for (int list = 0; list < MAX_LISTS; list++) {
        const int length = tiling->lengths[list], width = target->register_bytes;
        if (tiling->counts[list] == 0)
            continue;
        if (blit_tile_count(tiling) > 1 && blit_tile_shape(length, tiling->rows) == SHAPE_LONE)
            return UINT64_MAX;
        const bool two_pieces = !target->masks_stores && length < width && (length & (length - 1));
        const int accesses = (length + width - 1) / width + two_pieces;
        const int row = ROW_COST +
                        accesses * (list == LIST_EDGES && blends ? BLEND_COST : STORE_COST) +
                        length * LINE_COST / 64;
        cost +=
            LIST_COST + tiling->counts[list] * (TILE_COST + (uint64_t)tiling->rows * (uint64_t)row);
    }
    return cost;
}

enum { NARROW_BYTES = 32, SHORT_ROWS = 32 };

typedef struct {
    Tiling tiling;
    uint64_t cost;
} Choice;

static void consider(Choice *best, Tiling tiling, const Bands *bands, TileKind edge_kind,
                     const Target *target) {
    blit_lay_tiles(bands, &tiling, NULL);
    const uint64_t cost = tiling_cost(&tiling, edge_kind, target);
    if (cost < best->cost)
        *best = (Choice){tiling, cost};
}

/* Masked stores are as fast as copies, so a set that has them needs no list of solid tiles. */
static void consider_lengths(Choice *best, const int lengths[], size_t count, const Bands *bands,
                             TileKind edge_kind, const Target *target) {
    const bool wants_solid = !target->masks_stores || edge_kind == TILE_MASKED;
    for (size_t edge = 0; edge < count && lengths[edge] <= bands->row_bytes; edge++) {
        consider(best, (Tiling){bands->rows, {0, lengths[edge]}, {0}}, bands, edge_kind, target);
        for (size_t solid = 0; wants_solid && solid < count && lengths[solid] <= bands->row_bytes;
             solid++)
            consider(best, (Tiling){bands->rows, {lengths[solid], lengths[edge]}, {0}}, bands,
                     edge_kind, target);
    }
}

bool blit_choose_tiling(const Picture *picture, const Target *target, Bands *bands,
                        Tiling *tiling) {
    static const int lengths[] = {16, 32, 64, 128};
    const int tall = picture->bottom - picture->top;
    Choice best = {.cost = UINT64_MAX};
    /* Whatever tiles would spare so small a sprite, a second kind of loop loses in mispredicts. */
    const bool tiny = picture->width * picture->pixel <= NARROW_BYTES && tall <= SHORT_ROWS;
    for (int rows = 4; !tiny && rows <= SHADE_ROWS && rows <= tall; rows *= 2) {
        if (!blit_cut_bands(picture, rows, bands))
            return false;
        consider_lengths(&best, lengths, sizeof lengths / sizeof *lengths, bands,
                         picture->edge_kind, target);
    }
    /* One tile round all that draws suits small sprites, and fits any. */
    if (tall && (best.cost == UINT64_MAX ||
                 picture->solid_pixels < (uint32_t)(LARGE_SPRITE_BYTES / picture->pixel))) {
        if (!blit_cut_bands(picture, tall, bands))
            return false;
        /* Trimming a narrow row saves no store, and makes the width class harder to predict. */
        const int wide = bands->row_bytes <= NARROW_BYTES
                             ? bands->row_bytes
                             : bands->runs[bands->count - 1].end - bands->runs[0].start;
        consider_lengths(&best, &wide, 1, bands, picture->edge_kind, target);
    }
    *tiling = best.tiling;
    return tiling->rows == bands->rows || blit_cut_bands(picture, tiling->rows, bands);
}
