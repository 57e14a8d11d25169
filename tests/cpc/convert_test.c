#include "engine/random.h"
#include "support/pictures.h"
#include "support/run.h"

#include <string.h>

#define REEF SOURCE_DIR "/docs/examples/reef/"
#define CONVERT(...) BLITBENCH("convert", __VA_ARGS__)

static const char *block_hex(Run run, size_t index) {
    const json_t *const block = json_array_get(json_object_get(run_json(run), "blocks"), index);
    cr_assert_not_null(block);
    return json_string_value(json_object_get(block, "hex"));
}

#define HEX(index, ...) block_hex(CONVERT("--json", __VA_ARGS__), index)

Test(convert, gives_pens_in_order_of_appearance_and_gives_up_none) {
    scratch_picture("s.png", "ab. .cd");
    cr_assert_str_eq(HEX(0, "--mode", "0", "s.png"), "0040ff00aa045588");
    cr_assert_str_eq(HEX(0, "--mode", "1", "s.png"), "33409926");
    scratch_picture("t.png", "ab.b");
    cr_assert_str_eq(HEX(0, "--mode", "2", "t.png"), "2f50");
}

Test(convert, layouts) {
    scratch_picture("s.png", "ab.a");
    cr_assert_str_eq(HEX(0, "--mode", "1", "--layout", "separate", "s.png"), "40");
    cr_assert_str_eq(HEX(1, "--mode", "1", "--layout", "separate", "s.png"), "22");
    cr_assert_str_eq(HEX(0, "--mode", "1", "--layout", "Mask", "s.png"), "22");
    cr_assert_str_eq(HEX(1, "--mode", "1", "--layout", "table", "s.png"), "94");
    cr_assert_str_eq(HEX(0, "--mode", "0", "--layout", "bitplanes", "s.png"), "2110");
    assert_contains(CONVERT("--mode", "0", "--layout", "bitplanes", "s.png").out, "s_keep equ 204");
}

Test(convert, a_shift_is_the_same_as_clear_pixels_on_the_left) {
    static const char *const modes[] = {"0", "1", "2"};
    scratch_picture("s.png", "ab.abbaa.ab b..aabab.ba");
    for (int mode = 0; mode < 3; mode++) {
        for (int shift = 1; shift < 2 << mode; shift++) {
            g_autofree char *rows = g_strdup_printf("%.*sab.abbaa.ab %.*sb..aabab.ba", shift,
                                                    ".......", shift, ".......");
            scratch_picture("moved.png", rows);
            const char amount[] = {(char)('0' + shift), '\0'};
            cr_assert_str_eq(HEX(0, "--mode", modes[mode], "--shift", amount, "s.png"),
                             HEX(0, "--mode", modes[mode], "moved.png"));
        }
    }
    cr_assert_str_eq(HEX(3, "--mode", "1", "--shift", "all", "s.png"),
                     HEX(0, "--mode", "1", "--shift", "3", "s.png"));
}

Test(convert, an_indexed_png_keeps_its_indexes_as_pens) {
    /* The bubble starts with a clear pixel and then two of index 11. */
    cr_assert(g_str_has_prefix(HEX(0, "--mode", "0", REEF "bubble.png"), "aa45558a"));
}

Test(convert, a_palette_fixes_the_pens) {
    scratch_picture("s.png", "\x01\x7F");
    scratch_picture("palette.png", "z\x7F\x01");
    cr_assert_str_eq(HEX(0, "--mode", "1", "--palette", "0, 14; 11", "s.png"), "3348");
    cr_assert_str_eq(HEX(0, "--mode", "1", "--palette", "#000,7F80FF,#0180ff", "s.png"), "3348");
    cr_assert_str_eq(HEX(0, "--mode", "1", "--palette", "palette.png", "s.png"), "3348");
    assert_refused(CONVERT("--mode", "1", "--palette", "11,0", "s.png"),
                   "s.png: colour #7f80ff at pixel (1, 0) is not in the palette");
    assert_refused(CONVERT("--mode", "2", "--palette", "1,2,3", "s.png"), "too many inks");
    assert_refused(CONVERT("--mode", "2", "--palette", "27", "s.png"), "'27' is not a colour");
    assert_refused(CONVERT("--mode", "1", "--palette", "palette.png", "s.png", "--format", "bin",
                           "-o", "palette.png"),
                   "is an input");
}

Test(convert, bad_input_is_named_and_loses_nothing) {
    scratch_picture("s.png", "abc dae");
    const char *const kept = scratch_file("out.bin", "kept");
    assert_refused(CONVERT("--mode", "1", "s.png", "-o", "out.bin"),
                   "s.png: colour #6580ff at pixel (2, 1) makes too many inks: mode 1 has 4");
    assert_refused(CONVERT("--mode", "1", "--layout", "table", "s.png"), "pixel (0, 1)");
    assert_refused(CONVERT("--mode", "2", "--layout", "bitplanes", "s.png"), "two bits a pixel");
    assert_refused(CONVERT("s.png"), "--mode");
    assert_refused(CONVERT("--mode", "0", "--shift", "2", "s.png"), "from 0 to 1");
    assert_refused(CONVERT("--mode", "0", "s.png", "./s.png"), "also named 's'");
    assert_refused(CONVERT("--mode", "0", "s.png", "-o", "out.txt"), "--format");
    cr_assert_str_eq(read_text(kept), "kept");
}

/* The name would end a comment, start with a digit and be no identifier. */
static const char *const awkward = "9 *\n;.png";

static void export_as(const char *out) {
    scratch_picture(awkward,
                    "abcdefghijklmnop.abcdefghijklmnop.. ponmlkjihgfedcba...abcdefghijklmnop");
    assert_status(CONVERT("--mode", "0", awkward, "-o", out), 0);
}

Test(convert, c_source_holds_the_same_bytes_as_the_binary) {
    export_as("data.bin");
    export_as("data.h");
    scratch_file("dump.c", "#include \"data.h\"\n#include <stdio.h>\nint main(void) {"
                           "fwrite(sprite_9_____pairs, 2 * SPRITE_9_____WIDTH, SPRITE_9_____HEIGHT,"
                           "fopen(\"dump.bin\", \"wb\")); }");
    assert_status(RUN("cc", "dump.c", "-o", "dump"), 0);
    assert_status(RUN("./dump"), 0);
    assert_status(RUN("cmp", "data.bin", "dump.bin"), 0);
}

Test(convert, assembler_source_holds_the_same_bytes_as_the_binary) {
    g_autofree char *pasmo = g_find_program_in_path("pasmo");
    if (!pasmo)
        cr_skip_test("needs pasmo");
    export_as("data.bin");
    export_as("data.asm");
    assert_status(RUN(pasmo, "data.asm", "dump.bin"), 0);
    assert_status(RUN("cmp", "data.bin", "dump.bin"), 0);
}

Test(cpc_render, draws_the_same_picture_as_the_plain_renderer) {
    static const char *const modes[] = {"0", "1", "2"};
    static const char *const art[] = {"abc.defgh ij..klmn. .o.abcdef",
                                      "abc.abcab .b..cca.. .a.abcbba",
                                      "aaa.a.aaa .a..aaa.. .a.a..aaa"};
    Random random = {1};
    for (int mode = 0; mode < 3; mode++) {
        scratch_picture("s.png", art[mode]);
        g_autoptr(GString) scene = g_string_new(NULL);
        g_string_printf(scene, "{\"width\": %d, \"height\": 200, \"sprites\": [", 160 << mode);
        for (int i = 0; i < 2000; i++) {
            const int x = random_between(&random, -12, 163 << mode);
            g_string_append_printf(
                scene, "%s{\"image\": \"s.png\", \"x\": %d, \"y\": %d, \"flip\": \"%s\"}",
                i ? "," : "", x, random_between(&random, -4, 202),
                (const char *[]){"", "h", "v", "hv"}[i % 4]);
        }
        scratch_file("scene.json", g_string_append(scene, "]}")->str);
        assert_status(BLITBENCH("render", "scene.json", "-o", "plain.png"), 0);
        assert_status(BLITBENCH("render", "scene.json", "--mode", modes[mode], "-o", "cpc.png"), 0);
        assert_status(RUN("cmp", "plain.png", "cpc.png"), 0);
    }
}

Test(cpc_render, writes_screen_memory_and_refuses_what_does_not_fit) {
    scratch_picture("s.png", "a");
    scratch_file("scene.json", "{\"width\": 200, \"height\": 9, \"sprites\": "
                               "[{\"image\": \"s.png\", \"x\": 5, \"y\": 8}]}");
    assert_status(
        BLITBENCH("render", "scene.json", "--mode", "1", "-o", "o.png", "--screen", "o.scr"), 0);
    static char expected[16384] = {[81] = 0x40};
    scratch_bytes("expected.scr", expected, sizeof expected);
    assert_status(RUN("cmp", "o.scr", "expected.scr"), 0);
    assert_refused(BLITBENCH("render", "scene.json", "--mode", "0", "-o", "o.png"),
                   "the screen in mode 0 is 160x200");
    assert_refused(BLITBENCH("render", REEF "scene.json", "--mode", "1", "-o", "o.png"),
                   "too many inks");
}
