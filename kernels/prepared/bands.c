#include "bands.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMN_BLOCK = 1024 };

static bool add_run(Bands *bands, Run run) {
    Run *const last = bands->count ? &bands->runs[bands->count - 1] : NULL;
    if (last && last->y == run.y && last->end == run.start && last->solid == run.solid) {
        last->end = run.end;
        return true;
    }
    if (bands->count == bands->capacity) {
        Run *const runs = realloc(bands->runs, (2 * bands->capacity + 64) * sizeof *runs);
        if (!runs)
            return false;
        bands->runs = runs;
        bands->capacity = 2 * bands->capacity + 64;
    }
    bands->runs[bands->count++] = run;
    return true;
}

static bool add_band(const Picture *picture, int y, Bands *bands) {
    for (int left = 0; left < picture->width; left += COLUMN_BLOCK) {
        const int width =
            picture->width - left < COLUMN_BLOCK ? picture->width - left : COLUMN_BLOCK;
        const uint8_t *effects = picture->effects + (size_t)y * (size_t)picture->width + left;
        uint8_t columns[COLUMN_BLOCK];
        memcpy(columns, effects, (size_t)width);
        for (int row = 1; row < bands->rows; row++) {
            effects += picture->width;
            for (int x = 0; x < width; x++)
                columns[x] |= effects[x];
        }
        for (int start = 0, end; start < width; start = end) {
            end = blit_stretch_end(columns, start, width);
            const Run run = {(left + start) * picture->pixel, (left + end) * picture->pixel,
                             (uint16_t)y, columns[start] == DRAWS};
            if (columns[start] & DRAWS && !add_run(bands, run))
                return false;
        }
    }
    return true;
}

bool blit_cut_bands(const Picture *picture, int rows, Bands *bands) {
    bands->rows = rows;
    bands->pixel = picture->pixel;
    bands->row_bytes = picture->width * picture->pixel;
    bands->count = 0;
    for (int y = picture->top; y < picture->bottom; y += rows)
        if (!add_band(picture, y + rows <= picture->height ? y : picture->height - rows, bands))
            return false;
    return true;
}

static Shade longest_solid_run(const Picture *picture, int y) {
    const uint8_t *const effects = picture->effects + (size_t)y * (size_t)picture->width;
    Shade longest = {0, 0};
    for (int start = 0, end; start < picture->width; start = end) {
        end = blit_stretch_end(effects, start, picture->width);
        if (effects[start] == DRAWS && end - start > longest.end - longest.start)
            longest = (Shade){(int16_t)start, (int16_t)end};
    }
    return longest;
}

void blit_find_shades(const Picture *picture, Shade *shades) {
    for (int y = 0; y < picture->height; y++) {
        const Shade run = longest_solid_run(picture, y);
        if (y + SHADE_ROWS <= picture->height)
            shades[shade_index(y, picture->height)] = run;
        for (int top = y < SHADE_ROWS ? 0 : y - SHADE_ROWS + 1;
             top < y && top + SHADE_ROWS <= picture->height; top++) {
            Shade *const shade = &shades[shade_index(top, picture->height)];
            *shade = (Shade){(int16_t)(run.start > shade->start ? run.start : shade->start),
                             (int16_t)(run.end < shade->end ? run.end : shade->end)};
        }
    }
}
