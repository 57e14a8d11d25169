#include "silhouette.h"

/* Shapes are placed in thousandths of the picture. */
enum { WHOLE = 1000 };

static void paint_ellipse(const Picture *picture, int centre_x, int centre_y, int radius_x,
                          int radius_y, uint32_t colour) {
    const int64_t rx2 = (int64_t)radius_x * radius_x, ry2 = (int64_t)radius_y * radius_y;
    for (int y = 0; y < picture->height; y++) {
        const int64_t dy = (2 * y + 1) * WHOLE / (2 * picture->height) - centre_y;
        for (int x = 0; x < picture->width && dy * dy <= ry2; x++) {
            const int64_t dx = (2 * x + 1) * WHOLE / (2 * picture->width) - centre_x;
            const uint32_t shade = (uint32_t)(x * 5 + y * 3) & 0x3F;
            if (dx * dx * ry2 + dy * dy * rx2 <= rx2 * ry2)
                picture->pixels[y * picture->width + x] = colour ? colour ^ shade * 0x010101 : 0;
        }
    }
}

static uint32_t any_colour(Random *random) {
    return 0xFF000000 | random_below(random, 1 << 24);
}

static void scatter(const Picture *picture, Random *random, int count, int margin, int smallest,
                    int largest, bool holes) {
    for (; count > 0; count--) {
        const int x = random_between(random, margin, WHOLE - margin);
        const int y = random_between(random, margin, WHOLE - margin);
        const int radius_x = random_between(random, smallest, largest);
        const int radius_y = random_between(random, smallest, largest);
        paint_ellipse(picture, x, y, radius_x, radius_y, holes ? 0 : any_colour(random));
    }
}

void silhouette_paint(const Picture *picture, Cover cover, uint64_t seed) {
    Random random = {seed};
    switch (cover) {
    case COVER_FIGURE:
        scatter(picture, &random, 1, 450, 260, 460, false);
        scatter(picture, &random, random_between(&random, 4, 8), 110, 60, 230, false);
        scatter(picture, &random, random_between(&random, 0, 2), 250, 30, 110, true);
        break;
    case COVER_SPARSE:
        scatter(picture, &random, 7, 60, 40, 95, false);
        break;
    case COVER_SOLID:
        paint_ellipse(picture, WHOLE / 2, WHOLE / 2, WHOLE, WHOLE, any_colour(&random));
        break;
    case COVER_DITHERED:
        for (int i = 0; i < picture->width * picture->height; i++)
            picture->pixels[i] = random_one_in(&random, 2) ? any_colour(&random) : 0;
        break;
    }
}

void silhouette_fill_art(Art *art) {
    Random random = {0};
    for (size_t band = 0; band < BAND_COUNT - 1; band++) {
        const int shortest = band ? band_limits[band - 1] + 1 : 6;
        for (size_t i = 0; i < BAND_PICTURES; i++) {
            const int longer = random_between(&random, shortest, band_limits[band]);
            const int shorter = random_between(&random, longer * 2 / 5, longer);
            const bool wide = random_one_in(&random, 2);
            const Picture *const picture =
                art_offer(art, wide ? longer : shorter, wide ? shorter : longer);
            silhouette_paint(picture, COVER_FIGURE, random_next(&random));
        }
    }
}
