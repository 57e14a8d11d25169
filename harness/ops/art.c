#include "art.h"

#include "engine/platform/platform.h"

#include <stdlib.h>

/* Pictures as large as the frame are kept fewer, to bound time and memory. */
enum { LARGEST_BAND_PICTURES = 16 };

const int band_limits[BAND_COUNT] = {16, 32, 64, 128, 400, FRAME_WIDTH};

Picture *art_offer(Art *art, int width, int height) {
    size_t index = 0;
    while (index < BAND_COUNT - 1 && (width > band_limits[index] || height > band_limits[index]))
        index++;
    Band *const band = &art->bands[index];
    const size_t most = index == BAND_COUNT - 1 ? LARGEST_BAND_PICTURES : BAND_PICTURES;
    band->offered++;
    const uint64_t place =
        band->count < most ? band->count++ : random_mix(0, band->offered) % band->offered;
    if (place >= most)
        return NULL;
    Picture *const picture = &band->pictures[place];
    free(picture->pixels);
    picture->width = width < FRAME_WIDTH ? width : FRAME_WIDTH;
    picture->height = height < FRAME_HEIGHT ? height : FRAME_HEIGHT;
    picture->pixels =
        platform_allocate((size_t)picture->width * (size_t)picture->height * sizeof(uint32_t));
    return picture;
}

void art_free(Art *art) {
    for (size_t band = 0; band < BAND_COUNT; band++)
        for (size_t i = 0; i < art->bands[band].count; i++)
            free(art->bands[band].pictures[i].pixels);
}
