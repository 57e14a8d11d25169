#include "cli/chip_view.h"
#include "engine/random.h"
#include "vectors.h"

#include <string.h>

static void check_vectors(const char *machine) {
    g_autoptr(json_t) cases = vectors_of(machine);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *const vector = json_array_get(cases, i);
        g_autoptr(GBytes) table = vector_table(vector);
        const char *const hex = json_string_value(json_object_get(vector, "table"));
        const char *const paths[] = {table_file(table), scratch_file("table.txt", hex)};
        for (size_t form = 0; form < 2; form++) {
            const json_t *const found = run_vector("lines", vector, paths[form]);
            const char *const keys[] = {"lines", "overflow", "partial"};
            for (size_t k = 0; k < 3; k++) {
                const json_t *const wanted = json_object_get(vector, keys[k]);
                const json_t *const got = json_object_get(found, keys[k]);
                cr_assert(got ? json_equal(got, wanted) : k == 2 && !json_object_size(wanted),
                          "%s case %zu: %s differs", machine, i, keys[k]);
            }
        }
    }
}

#define VECTOR_TEST(machine)                                                                       \
    Test(lines, machine##_matches_the_emulators) {                                                 \
        check_vectors(#machine);                                                                   \
    }
VECTOR_TEST(tms9918)
VECTOR_TEST(sms)
VECTOR_TEST(nes)
VECTOR_TEST(gb)
VECTOR_TEST(megadrive)
VECTOR_TEST(snes)
VECTOR_TEST(pce)

static const json_t *lines_of(const char *machine, const uint8_t *table, size_t size) {
    return run_json(
        BLITBENCH("lines", "--json", "--machine", machine, scratch_bytes("t", table, size)));
}

Test(lines, damecon_loses_the_third_sprite) {
    const char *const table = scratch_file("abc.txt", "10 00 0 0 \n");
    assert_refused(BLITBENCH("lines", "--machine", "damecon", table),
                   "expected a table of 16 bytes");
    const uint8_t abc[16] = {16, 0, 0, 0, 16, 20, 0, 0, 20, 40, 0, 0, 100};
    const json_t *const found = lines_of("damecon", abc, sizeof abc);
    assert_field(found, "overflow", "[20, 21, 22, 23]");
    assert_field(json_object_get(found, "lines"), "20", "[0, 1]");
    assert_field(json_object_get(found, "lines"), "24", "[2]");
    const Run run = BLITBENCH("lines", "--machine", "damecon", "t");
    assert_contains(run.out, "20-23       3  ##x   2\n");
    assert_contains(run.out, "Overflow on 4 of 192 lines, first on line 20.");
}

Test(lines, the_tms9918_latches_the_fifth_sprite_of_the_earliest_line) {
    uint8_t table[128] = {0};
    for (int i = 0; i < 32; i++)
        table[4 * i] = i < 5 ? 100 : i < 11 ? 50 : 0xD0;
    assert_field(lines_of("tms9918", table, 128), "flag", "{'set': true, 'line': 51, 'sprite': 9}");
    table[4 * 3] = 0xD0;
    assert_field(lines_of("tms9918", table, 128), "flag", "{'set': false, 'sprite': 3}");
    memset(table, 0xC8, sizeof table);
    assert_field(lines_of("tms9918", table, 128), "flag", "{'set': false, 'sprite': 31}");
}

Test(lines, the_nes_flag_reads_diagonally) {
    uint8_t table[256];
    memset(table, 0xF8, sizeof table);
    for (int i = 0; i < 8; i++)
        table[4 * i] = 40;
    assert_field(lines_of("nes", table, 256), "flag", "{'set': false}");

    table[4 * 9] = 40; /* a ninth sprite, whose tile is read in place of its y */
    const json_t *const missed = lines_of("nes", table, 256);
    assert_field(missed, "flag", "{'set': false}");
    cr_assert_eq(json_array_size(json_object_get(missed, "overflow")), 8);

    table[4 * 9] = 0xF8;
    table[4 * 10 + 2] = 43; /* attributes that look like a y */
    const json_t *const false_alarm = lines_of("nes", table, 256);
    assert_field(false_alarm, "flag", "{'set': true, 'line': 44}");
    assert_field(false_alarm, "overflow", "[]");
    assert_contains(BLITBENCH("lines", "--machine", "nes", "t").out, "a false alarm");
}

Test(lines, looping_links_end) {
    uint8_t table[640] = {0, 138, 0, 1, 0, 0, 0, 200, 0, 138, 0, 1, 0, 0, 0, 200};
    const json_t *const found = lines_of("megadrive", table, sizeof table);
    assert_field(json_object_get(found, "lines"), "10", "[0, 1]");
    assert_field(found, "overflow", "[10, 11, 12, 13, 14, 15, 16, 17]");
    assert_status(BLITBENCH("rotate", "--machine", "megadrive", "t"), 0);
}

Test(lines, a_table_of_the_wrong_size_is_refused) {
    static const uint8_t zeros[512];
    const char *const path = scratch_bytes("t", zeros, sizeof zeros);
    assert_refused(BLITBENCH("lines", "--machine", "snes", path), "544 bytes for snes, found 512");
    assert_refused(BLITBENCH("lines", "--machine", "megadrive", path), "would suit --width 256");
    assert_refused(BLITBENCH("rotate", "--machine", "gb", scratch_file("e", "")),
                   "160 bytes for gb, found 0");
}

Test(lines, options_that_the_chip_lacks_are_refused) {
    assert_refused(BLITBENCH("lines", "t"), "name a chip with --machine");
    assert_refused(BLITBENCH("lines", "--machine", "nez", "t"), "did you mean 'nes'?");
    assert_refused(BLITBENCH("lines", "--machine", "nes", "--magnify", "t"),
                   "does not apply to nes");
    assert_refused(BLITBENCH("lines", "--machine", "nes", "--size", "16x16", "t"), "8x8, 8x16");
    assert_refused(BLITBENCH("lines", "--machine", "snes", "--first", "128", "t"), "0 to 127");
    assert_refused(BLITBENCH("lines", "--machine", "custom", "t"), "needs --limit");
    assert_refused(BLITBENCH("lines", "--budget", "20", "t"), "whole number of 8-pixel slices");
}

Test(lines, a_scene_has_its_own_screen_and_sizes) {
    g_autoptr(Image) image = image_new(20, 2);
    cr_assert(png_write(scratch_path("a.png"), image, NULL));
    const char *const scene = scratch_file(
        "s.json",
        "{\"width\": 64, \"height\": 600, \"sprites\": ["
        "{\"image\": \"a.png\", \"x\": 0, \"y\": 509}, {\"image\": \"a.png\", \"x\": 9, \"y\": "
        "509},"
        "{\"image\": \"a.png\", \"x\": 0, \"y\": 510}, {\"image\": \"a.png\", \"x\": 0, \"y\": -1},"
        "{\"image\": \"a.png\", \"x\": 0, \"y\": 2000000000}]}");
    const json_t *const found = run_json(BLITBENCH("lines", "--budget", "32", "--json", scene));
    assert_field(found, "lines", "{'0': [3], '509': [0, 1], '510': [0, 1], '511': [2]}");
    assert_field(found, "partial", "{'509': {'1': 8}, '510': {'1': 8}}");
    assert_field(found, "dropped", "{'510': [2]}");
    assert_refused(BLITBENCH("lines", "--machine", "damecon", scene),
                   "5 sprites, but damecon holds 4");
}

/* The schedulers keep their own count of each line, so each checks the other. */
Test(lines, the_evaluators_and_the_schedulers_agree_on_who_is_hidden) {
    enum { MOST = 200, LINES = 700 };
    static uint32_t scratch[BLIT_STATE_WORDS(MOST, LINES)];
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        BlitMachine machine = *blit_machine(round % 2 ? "snes" : "custom", NULL);
        machine.limit = random_between(&random, 1, 40);
        machine.budget = random_one_in(&random, 3) ? 0 : random_between(&random, 1, 60);
        machine.lines = machine.wraps ? 224 : random_between(&random, 1, LINES);
        const int count = random_between(&random, 1, MOST);
        BlitSprite sprites[MOST];
        uint16_t top[MOST], height[MOST], order[MOST];
        uint8_t cost[MOST], pinned[MOST] = {0}, hidden[MOST];
        for (int i = 0; i < count; i++) {
            sprites[i].index = order[i] = (uint16_t)i;
            sprites[i].x = random_between(&random, -256, 255);
            sprites[i].y = machine.wraps ? random_between(&random, 0, 255)
                                         : random_between(&random, -70, machine.lines);
            sprites[i].width = random_between(&random, 1, 64);
            sprites[i].height = random_between(&random, 1, machine.wraps ? 64 : 300);
            const BlitSpan span = blit_span(&machine, &sprites[i]);
            top[i] = (uint16_t)span.top, height[i] = (uint16_t)span.height,
            cost[i] = (uint8_t)span.cost;
        }
        blit_hidden(&(BlitCrowd){top, height, cost, pinned, count, machine.lines, machine.limit,
                                 machine.budget, machine.backwards},
                    order, scratch, hidden);
        g_autoptr(ChipView) view = chip_view_new(&(ChipList){machine, sprites, count});
        for (int i = 0; i < count; i++) {
            bool whole = true;
            for (int row = 0; row < height[i]; row++)
                whole &= chip_slices_fetched(view, i, (top[i] + row) % machine.lines) == cost[i];
            if (whole == hidden[i])
                cr_assert_fail("round %d, sprite %d", round, i);
        }
    }
}

Test(lines, names_and_lists_may_be_typed_loosely) {
    const char *const table = SOURCE_DIR "/docs/examples/megadrive-table.txt";
    const Run tidy = BLITBENCH("rotate", "--machine=megadrive", "--pin=0,2", "--frames=3", table);
    assert_status(tidy, 0);
    cr_assert_str_eq(
        BLITBENCH("rotate", "--machine=Mega Drive", "--pin=0, 2,", "--frames=3", table).out,
        tidy.out);
}
