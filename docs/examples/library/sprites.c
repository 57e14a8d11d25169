/* Draws one arrow three ways and prints the frame. */
#include <blit/blit.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 24, HEIGHT = 4 };

int main(void) {
    static const uint8_t arrow[3][4] = {{'#', '#', 0, 0}, {'#', '#', '#', '#'}, {'#', '#', 0, 0}};
    uint8_t screen[HEIGHT][WIDTH];
    memset(screen, '.', sizeof screen);

    /* A rectangle that is known to fit. */
    blit_keyed8(&screen[0][1], WIDTH, *arrow, 4, 4, 3, 0);

    /* Flipped, and clipped at the bottom edge. */
    blit_place_keyed8(*screen, WIDTH, WIDTH, HEIGHT, *arrow, 4, 4, 3, 7, 2, BLIT_FLIP_H, 0);

    /* Encoded once, then drawn a frame at a time. */
    const BlitImage image = {BLIT_KEYED8, arrow, .stride = 4, .width = 4, .height = 3, .key = 0};
    BlitPrepared *const sprite = blit_prepare(&image, 0);
    if (!sprite)
        return 1;
    const BlitFrame frame = {screen, WIDTH, WIDTH, HEIGHT};
    const BlitPlacement placements[] = {{sprite, 14, 0}, {sprite, 21, 1}};
    blit_draw_batch(&frame, placements, 2);
    blit_prepared_free(sprite);

    for (int y = 0; y < HEIGHT; y++)
        printf("%.*s\n", WIDTH, (const char *)screen[y]);
    return 0;
}
