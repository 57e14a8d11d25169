#include "formats/png.h"
#include "formats/results_file.h"
#include "support/run.h"

#include <catalogue.h>
#include <glib/gstdio.h>

#define BENCH(...) BLITBENCH("bench", "--rounds", "2", "--out", "out.json", __VA_ARGS__)
#define BENCH_ALONE(...) BENCH("--no-peers", __VA_ARGS__)

static Results *stored(void) {
    Results *const results = results_read(scratch_path("out.json"), NULL);
    cr_assert_not_null(results);
    return results;
}

static const WorkloadResult *only_workload(const Results *results) {
    cr_assert_eq(results->workloads->len, 1);
    return results->workloads->pdata[0];
}

/* Opaque in its first `opaque_width` columns. */
static void write_sprite(const char *name, int width, int height, int opaque_width) {
    g_autoptr(Image) image = image_new(width, height);
    for (int i = 0; i < width * height; i++)
        image->pixels[i] = (Rgba){(uint8_t)(i % 3), 0, 0, i % width < opaque_width ? 128 : 127};
    cr_assert(png_write(scratch_path(name), image, NULL));
}

Test(bench, every_kernel_that_runs_here_is_verified_and_timed) {
    assert_status(BENCH("--filter", "keyed32/up-to-16"), 0);
    g_autoptr(Results) results = stored();
    const WorkloadResult *const workload = only_workload(results);
    for (size_t i = 0; i < blit_kernel_count; i++)
        if (g_str_equal(blit_kernels[i].operation, "keyed32"))
            cr_assert_eq(workload_timing(workload, blit_kernels[i].name) != NULL,
                         blit_cpu_supports(blit_kernels[i].isa));
    const char *const others[] = {"libblit", "prepared-swar", "batch-swar", "compiler", "floor"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        cr_assert_not_null(workload_timing(workload, others[i]), "%s", others[i]);
    FOR_EACH (const Timing, timing, workload->timings) {
        cr_assert_eq(timing->samples->len, 2);
        cr_assert_gt(g_array_index(timing->samples, double, 1), 0);
    }
    cr_assert_gt(workload_timing(workload, "prepared-swar")->memory_ratio, 0);
}

Test(bench, each_peer_that_was_built_draws_the_right_picture_even_with_black_pixels) {
    static const char *const peers[][2] = {{"sdl2", "sdl2-rle"}, {"allegro", "allegro-rle"}};
    write_sprite("dark.png", 21, 9, 13);
    assert_status(BENCH("--sprites", "dark.png", "--filter", "up-to-32/sdl*", "--filter",
                        "up-to-32/allegro*", "--filter", "up-to-32/pixman", "--filter",
                        "up-to-32/compiler"),
                  0);
    g_autoptr(Results) results = stored();
    cr_assert_eq(results->workloads->len, 5);
    FOR_EACH (const WorkloadResult, workload, results->workloads) {
        for (size_t i = 0; i < G_N_ELEMENTS(peers); i++) {
            g_autofree char *module =
                g_strdup_printf("%s/blitbench-peer-%s.so", BUILD_DIR, peers[i][0]);
            cr_assert_eq(workload_timing(workload, peers[i][1]) != NULL,
                         g_file_test(module, G_FILE_TEST_EXISTS));
        }
    }
}

Test(bench, a_wrong_kernel_is_not_timed_and_the_right_one_beside_it_is) {
    g_autoptr(GString) wrong = g_string_new(read_text(SOURCE_DIR "/reference/keyed8.c"));
    scratch_file("right.c", wrong->str);
    cr_assert_eq(g_string_replace(wrong, "!= key", "> key", 0), 2);
    scratch_file("wrong.c", wrong->str);
    assert_status(BENCH_ALONE("wrong.c", "right.c", "--filter", "8x8/swar"), 1);
    g_autoptr(Results) results = stored();
    cr_assert_null(workload_timing(only_workload(results), "wrong.c"));
    cr_assert_not_null(workload_timing(only_workload(results), "right.c"));
}

Test(bench, sprites_come_from_files_and_folders) {
    g_mkdir_with_parents(scratch_path("art/deeper"), 0755);
    write_sprite("art/deeper/A.PNG", 10, 10, 5);
    write_sprite("b.png", 6, 10, 5);
    write_sprite("art/blank.png", 16, 16, 0);
    scratch_file("art/notes.txt", "not a picture");
    scratch_file("art/._A.png", "what macOS leaves in archives");
    assert_status(BENCH_ALONE("--sprites", "art", "b.png", "--filter", "masked/up-to-*/swar"), 0);
    g_autoptr(Results) results = stored();
    cr_assert_str_eq(only_workload(results)->name, "up-to-16");
    cr_assert_eq(only_workload(results)->units_per_call, 80);
}

Test(bench, a_sheet_is_cut_into_tiles_and_empty_ones_are_left_out) {
    write_sprite("sheet.png", 100, 48, 45);
    assert_status(
        BENCH_ALONE("--sprites", "sheet.png", "--tile", "20x24", "--filter", "masked/up-to-*/swar"),
        0);
    g_autoptr(Results) results = stored();
    assert_contains(results->art, "6 of 6 sprites");
    cr_assert_eq(only_workload(results)->units_per_call, 20 * 24);
}

static uint64_t digest_with(int opaque_width, const char *seed) {
    write_sprite("a.png", 12, 12, opaque_width);
    assert_status(
        BENCH_ALONE("--sprites", "a.png", "--seed", seed, "--filter", "keyed8/up-to-16/scalar"), 0);
    g_autoptr(Results) results = stored();
    return only_workload(results)->digest;
}

Test(bench, the_digest_follows_the_art_and_not_the_seed) {
    const uint64_t first = digest_with(5, "1");
    cr_assert_eq(digest_with(5, "2"), first);
    cr_assert_neq(digest_with(6, "1"), first);
}

Test(bench, shards_share_out_the_workloads) {
    const char *const shards[] = {"1/2", "2/2"}, *const names[] = {"up-to-32", "up-to-128"};
    for (int i = 0; i < 2; i++) {
        assert_status(BENCH_ALONE("--shard", shards[i], "--filter", "id/*/swar"), 0);
        g_autoptr(Results) results = stored();
        cr_assert_str_eq(only_workload(results)->name, names[i]);
    }
}

Test(bench, bad_input_is_refused_and_leaves_earlier_results) {
    scratch_file("out.json", "earlier");
    scratch_file("broken.png", "no picture");
    g_mkdir(scratch_path("empty"), 0755);
    write_sprite("clear.png", 4, 4, 0);
    write_sprite("small.png", 4, 4, 4);
    assert_refused(BENCH_ALONE("--sprites", "broken.png"), "broken.png: not a readable PNG");
    assert_refused(BENCH_ALONE("--sprites", "absent"), "absent: No such file");
    assert_refused(BENCH_ALONE("--sprites", "empty"), "empty: holds no PNG");
    assert_refused(BENCH_ALONE("--sprites", "clear.png"), "no sprite has an opaque pixel");
    assert_refused(BENCH_ALONE("--sprites", "small.png", "--tile", "0x4"), "--tile");
    assert_refused(BENCH_ALONE("--sprites", "small.png", "--filter", "masked/up-to-400/swar"),
                   "no size");
    assert_refused(BENCH_ALONE("--filter", "nothing*"), "matches nothing");
    assert_refused(BENCH_ALONE("--shard", "3/2"), "--shard");
    assert_refused(BENCH_ALONE("--sprites", "small.png", "--out", "small.png"), "small.png");
    cr_assert_str_eq(read_text(scratch_path("out.json")), "earlier");
}

Test(bench, a_peer_whose_library_is_missing_is_left_out) {
    assert_status(RUN("cp", BUILD_DIR "/blitbench", "."), 0);
    scratch_file("blitbench-peer-sdl2.so", "does not load");
    assert_status(RUN("./blitbench", "bench", "--filter", "keyed8/8x8/sdl2", "--out", "out.json"),
                  0);
    g_autoptr(Results) results = stored();
    cr_assert_null(workload_timing(only_workload(results), "sdl2"));
    cr_assert_eq(results->verifications->len, 1);
}
