/* Every chip, as data. docs/lines.md gives the same rules in words. */
#include "layout.h"

#include <strings.h>

static const BlitTableLayout tms9918 = {
    .y = {0, 32, 0, 8},
    .y_origin = -1,
    .x = {1, 32, 0, 8},
    .leftwards = {3, 32, 7, 1},
    .leftwards_by = 32,
    .terminator = 0xD0,
    .flag = FLAG_WITH_NUMBER,
};

static const BlitTableLayout sms = {
    .y = {0, 8, 0, 8},
    .y_origin = -1,
    .x = {128, 16, 0, 8},
    .terminator = 0xD0,
    .flag = FLAG_EXACT,
};

static const BlitTableLayout nes = {
    .y = {0, 32, 0, 8},
    .y_origin = -1,
    .x = {3, 32, 0, 8},
    .flag = FLAG_DIAGONAL,
};

static const BlitTableLayout gb = {
    .y = {0, 32, 0, 8},
    .y_origin = 16,
    .x = {1, 32, 0, 8},
    .x_origin = 8,
};

static const BlitTableLayout megadrive = {
    .y = {0, 64, 0, 9},
    .y_origin = 128,
    .x = {6, 64, 0, 9},
    .x_origin = 128,
    .link = {3, 64, 0, 7},
    .height = {2, 64, 0, 2},
    .width = {2, 64, 2, 2},
};

static const BlitTableLayout snes = {
    .y = {1, 32, 0, 8},
    .x = {0, 32, 0, 8},
    .leftwards = {512, 2, 0, 1},
    .leftwards_by = 256,
    .width = {512, 2, 1, 1},
    .height = {512, 2, 1, 1},
};

static const BlitTableLayout pce = {
    .y = {0, 64, 0, 10},
    .y_origin = 64,
    .x = {2, 64, 0, 10},
    .x_origin = 32,
    .width = {7, 64, 0, 1},
    .height = {7, 64, 4, 2},
};

static const BlitTableLayout damecon = {.y = {0, 32, 0, 8}, .x = {1, 32, 0, 8}};

#define CHIP(chip, entry_count, bytes, screen_width, screen_lines, per_line)                       \
    .name = #chip, .layout = &(chip), .entries = (entry_count), .table_bytes = (bytes),            \
    .width = (screen_width), .lines = (screen_lines), .limit = (per_line)
#define SIZE(w, h) .option = "size", .mode = #w "x" #h, .widths = {w}, .heights = {h}, .slice = 8
#define TEXAS .wraps = true, .can_magnify = true
#define MEGADRIVE(pixels)                                                                          \
    CHIP(megadrive, (pixels) / 4, (pixels)*2, pixels, 224, (pixels) / 16),                         \
        .option = "width", .mode = #pixels, .budget = (pixels) / 8, .slice = 8,                    \
        .widths = {8, 16, 24, 32}, .heights = {8, 16, 24, 32}, .big_endian = true
#define SNES(obsel, small, large)                                                                  \
    CHIP(snes, 128, 544, 256, 224, 32),                                                            \
        .option = "obsel", .mode = #obsel, .budget = 34, .slice = 8, .widths = {small, large},     \
        .heights = {small, large}, .wraps = true, .backwards = true, .clips = true,                \
        .can_start_anywhere = true

static const BlitMachine machines[] = {
    {CHIP(tms9918, 32, 128, 256, 192, 4), SIZE(8, 8), TEXAS},
    {CHIP(tms9918, 32, 128, 256, 192, 4), SIZE(16, 16), TEXAS},
    {CHIP(sms, 64, 256, 256, 192, 8), SIZE(8, 8), TEXAS},
    {CHIP(sms, 64, 256, 256, 192, 8), SIZE(8, 16), TEXAS},
    {CHIP(nes, 64, 256, 256, 240, 8), SIZE(8, 8)},
    {CHIP(nes, 64, 256, 256, 240, 8), SIZE(8, 16)},
    {CHIP(gb, 40, 160, 160, 144, 10), SIZE(8, 8), .leftmost_in_front = true},
    {CHIP(gb, 40, 160, 160, 144, 10), SIZE(8, 16), .leftmost_in_front = true},
    {MEGADRIVE(320)},
    {MEGADRIVE(256)},
    {SNES(0, 8, 16)},
    {SNES(1, 8, 32)},
    {SNES(2, 8, 64)},
    {SNES(3, 16, 32)},
    {SNES(4, 16, 64)},
    {SNES(5, 32, 64)},
    {CHIP(pce, 64, 512, 256, 240, BLIT_NO_LIMIT), .budget = 16, .slice = 16, .widths = {16, 32},
     .heights = {16, 32, 64, 64}},
    {CHIP(damecon, 4, 16, 256, 192, 2), SIZE(8, 8)},
    {CHIP(damecon, 4, 16, 256, 192, 2), SIZE(16, 16)},
    {.name = "custom",
     .entries = BLIT_NO_LIMIT,
     .width = 256,
     .lines = 240,
     .limit = BLIT_NO_LIMIT,
     .slice = 8},
    {.name = NULL},
};

const BlitMachine *blit_machines(void) {
    return machines;
}

const BlitMachine *blit_machine(const char *name, const char *mode) {
    for (const BlitMachine *row = machines; row->name; row++) {
        if (strcasecmp(row->name, name) == 0 &&
            (!mode || (row->mode && strcasecmp(row->mode, mode) == 0)))
            return row;
    }
    return NULL;
}
