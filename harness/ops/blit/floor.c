#include "floor.h"

#include "engine/platform/platform.h"
#include "stage.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

typedef struct {
    int start, end;
} Run;

typedef struct {
    uint8_t *frame;
    /* By sprite: its opaque runs, with an empty one after each row. Runs closer than a cache line
     * are joined, as no line fits between them. */
    Run *runs[BAND_PICTURES];
    uint32_t *lines; /* offsets into the frame, call after call */
    size_t *starts;  /* of each call's lines */
} Floor;

static Run *find_runs(const Picture *picture, int pixel) {
    const size_t per_row = (size_t)picture->width * (size_t)pixel / CACHE_LINE + 2;
    Run *const runs = platform_allocate(per_row * (size_t)picture->height * sizeof *runs),
               *run = runs;
    for (int y = 0; y < picture->height; y++, run += run->end ? 2 : 1) {
        for (int x = 0; x < picture->width; x++) {
            if (!picture->pixels[y * picture->width + x])
                continue;
            run += run->end && x * pixel - run->end >= CACHE_LINE;
            *run = (Run){run->end ? run->start : x * pixel, (x + 1) * pixel};
        }
    }
    return runs;
}

static void *floor_open(const Kernel *kernel, const Scene *scene) {
    const Stage *const stage = scene->context;
    Floor *const floor = platform_allocate(sizeof *floor);
    size_t most_lines = 0;
    (void)kernel;
    for (size_t i = 0; i < stage->sprite_count; i++) {
        const Picture *const picture = stage->sprites[i].picture;
        floor->runs[i] = find_runs(picture, (int)stage->pixel);
        most_lines +=
            ((size_t)picture->width * stage->pixel / CACHE_LINE + 2) * (size_t)picture->height;
    }
    floor->frame = stage->planes[0];
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a stage has at least one sprite */
    floor->lines = platform_allocate(most_lines * (scene->call_count / stage->sprite_count + 2) *
                                     sizeof(uint32_t));
    floor->starts = platform_allocate((scene->call_count + 1) * sizeof(size_t));
    return floor;
}

static void floor_bind(void *state, const Scene *scene) {
    const Floor *const floor = state;
    const Stage *const stage = scene->context;
    size_t count = 0;
    for (size_t call = 0; call < scene->call_count; call++) {
        const Spot spot = stage->spots[call];
        const Run *run = floor->runs[spot.sprite];
        for (int y = 0; y < stage->sprites[spot.sprite].height; y++, run++) {
            const uint32_t row =
                (uint32_t)((spot.y + y) * stage->stride + spot.x * (ptrdiff_t)stage->pixel);
            for (; run->end; run++)
                for (uint32_t line = (row + (uint32_t)run->start) & ~(CACHE_LINE - 1U);
                     line < row + (uint32_t)run->end; line += CACHE_LINE)
                    floor->lines[count++] = line;
        }
        floor->starts[call + 1] = count;
    }
}

static void floor_run(void *state, size_t first, size_t count) {
    const Floor *const floor = state;
    volatile uint8_t *const frame = floor->frame;
    const uint32_t *const end = floor->lines + floor->starts[first + count];
#pragma GCC unroll 4
    for (const uint32_t *line = floor->lines + floor->starts[first]; line < end; line++)
        frame[*line] = 1;
}

static void floor_close(void *state) {
    Floor *const floor = state;
    for (size_t i = 0; i < BAND_PICTURES; i++)
        free(floor->runs[i]);
    free(floor->lines);
    free(floor->starts);
    free(floor);
}

const Adapter floor_adapter = {.open = floor_open,
                               .bind = floor_bind,
                               .run = floor_run,
                               .close = floor_close,
                               .draws_nothing = true};
