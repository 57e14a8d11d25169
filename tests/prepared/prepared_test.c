/* The verifier tries one prepared sprite at a time on random data. These tests add what it lacks:
 * large solid sprites that hide each other, long batches, and the library's edges. */
#include "ops/operations.h"
#include "ops/silhouette.h"

#include <blit/blit.h>
#include <catalogue.h>
#include <criterion/criterion.h>
#include <glib.h>
#include <string.h>

enum { SPRITES = 12 };

typedef __typeof__(blit_prepare) Prepare;

static BlitImage make_image(Random *random, size_t pixel, int largest) {
    Picture picture = {.width = random_between(random, 1, largest)};
    picture.height = random_between(random, 1, largest);
    const size_t count = (size_t)picture.width * (size_t)picture.height;
    g_autofree uint32_t *colours = picture.pixels = g_new0(uint32_t, count);
    const Cover cover = random_one_in(random, 3) ? COVER_SOLID : COVER_FIGURE;
    silhouette_paint(&picture, cover, random_next(random));
    void *const pixels = g_malloc(count * pixel);
    for (size_t i = 0; i < count; i++) {
        if (pixel == 1)
            ((uint8_t *)pixels)[i] = (uint8_t)art_colour(colours[i], 1);
        else
            ((uint32_t *)pixels)[i] = colours[i];
    }
    return (BlitImage){pixel == 1 ? BLIT_KEYED8 : BLIT_KEYED32,
                       pixels,
                       NULL,
                       picture.width * (ptrdiff_t)pixel,
                       picture.width,
                       picture.height,
                       0};
}

static void draw_by_reference(const BlitFrame *frame, const BlitImage *image, int x, int y) {
    const Operation *const operation =
        image->format == BLIT_KEYED8 ? &place_keyed8_operation : &place_keyed32_operation;
    const Word words[] = {(Word)frame->pixels,
                          frame->stride,
                          frame->width,
                          frame->height,
                          (Word)image->pixels,
                          image->stride,
                          image->width,
                          image->height,
                          x,
                          y,
                          0,
                          0};
    operation->run(operation->reference, words, 1);
}

static void check_batch(Prepare *prepare, uint64_t seed, size_t count, int largest) {
    Random random = {seed};
    const size_t pixel = seed % 2 ? 1 : 4;
    BlitFrame frame = {.width = random_between(&random, 50, 3 * largest)};
    frame.height = random_between(&random, 30, 2 * largest);
    frame.stride = frame.width * (ptrdiff_t)pixel;
    const size_t bytes = (size_t)(frame.stride * frame.height);
    g_autofree void *actual = frame.pixels = g_malloc0(bytes);
    BlitFrame model = frame;
    g_autofree void *expected = model.pixels = g_malloc0(bytes);

    BlitImage images[SPRITES];
    BlitPrepared *sprites[SPRITES];
    for (size_t i = 0; i < SPRITES; i++) {
        images[i] = make_image(&random, pixel, largest);
        sprites[i] = prepare(&images[i], 0);
    }
    g_autofree BlitPlacement *placements = g_new(BlitPlacement, count);
    for (size_t i = 0; i < count; i++) {
        const size_t which = random_below(&random, SPRITES);
        const BlitImage *const image = &images[which];
        const int overhang = random_one_in(&random, 4) ? largest : 0;
        const int x =
            random_between(&random, -overhang, MAX(frame.width - image->width, 0) + overhang);
        const int y =
            random_between(&random, -overhang, MAX(frame.height - image->height, 0) + overhang);
        placements[i] =
            (BlitPlacement){sprites[which], x, random_one_in(&random, 50) ? INT32_MAX : y};
        draw_by_reference(&model, image, x, placements[i].y);
    }
    blit_draw_batch(&frame, placements, count);
    cr_assert(memcmp(actual, expected, bytes) == 0, "seed %d", (int)seed);
    for (size_t i = 0; i < SPRITES; i++) {
        blit_prepared_free(sprites[i]);
        g_free((void *)images[i].pixels);
    }
}

Test(prepared, a_crowded_batch_draws_what_the_reference_does) {
    for (size_t i = 0; i < blit_kernel_count; i++)
        if (strcmp(blit_kernels[i].operation, "prepare") == 0 &&
            blit_cpu_supports(blit_kernels[i].isa))
            for (uint64_t seed = 0; seed < 24; seed++)
                check_batch((Prepare *)blit_kernels[i].function, 100 * i + seed, 8 + 6 * seed, 220);
}

Test(prepared, a_batch_longer_than_one_window_keeps_its_order) {
    for (uint64_t seed = 0; seed < 4; seed++)
        check_batch(blit_prepare, seed, 9000, 110);
}

Test(prepared, a_bad_size_or_format_gives_null) {
    const uint8_t pixel = 1;
    cr_assert_null(blit_prepare(&(BlitImage){BLIT_KEYED8, &pixel, .width = -1, .height = 1}, 0));
    cr_assert_null(blit_prepare(
        &(BlitImage){BLIT_KEYED8, &pixel, .width = 1, .height = BLIT_MAX_SIZE + 1}, 0));
    cr_assert_null(blit_prepare(&(BlitImage){(BlitFormat)5, &pixel, .width = 1, .height = 1}, 0));
}

Test(prepared, a_masked_sprite_that_uses_every_byte_value_loses_none) {
    uint8_t sprite[257] = {0}, mask[257] = {[256] = 0xFF}, screen[257];
    for (int i = 0; i < 256; i++)
        sprite[i] = (uint8_t)i;
    memset(screen, 0x5A, sizeof screen);
    BlitPrepared *const prepared =
        blit_prepare(&(BlitImage){BLIT_MASKED, sprite, mask, 257, 257, 1, 0}, BLIT_FLIP_H);
    blit_draw(&(BlitFrame){screen, 257, 257, 1}, prepared, 0, 0);
    cr_assert_eq(screen[0], 0x5A);
    for (int i = 0; i < 256; i++)
        cr_assert_eq(screen[256 - i], i);
    blit_prepared_free(prepared);
}

Test(prepared, clear_areas_take_no_memory) {
    enum { SIDE = 1000 };
    g_autofree uint8_t *pixels = g_malloc0((size_t)SIDE * SIDE);
    pixels[0] = pixels[SIDE * SIDE - 1] = 1;
    BlitPrepared *const prepared =
        blit_prepare(&(BlitImage){BLIT_KEYED8, pixels, NULL, SIDE, SIDE, SIDE, 0}, 0);
    cr_assert_lt(blit_prepared_bytes(prepared), 1024);
    blit_prepared_free(prepared);
}
