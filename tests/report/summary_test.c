#include "support/sample_results.h"

#include <string.h>

static const char *summary_of(const Results *results) {
    const Run run = BLITBENCH("report", sample_save(results, "run.json"));
    assert_status(run, 0);
    return squeezed(run.out);
}

Test(summary, kernels_are_ranked_with_their_figures) {
    Results *const results = sample_results(NULL);
    WorkloadResult *const workload = sample_workload(results, "masked", 32);
    sample_timing(workload, "floor", KIND_FLOOR, NULL, 5);
    sample_timing(workload, "scalar", KIND_PLAIN, "scalar", 200);
    sample_timing(workload, "twin", KIND_PLAIN, "avx2", 20);
    sample_timing(workload, "avx2", KIND_PLAIN, "avx2", 20);
    sample_timing(workload, "buckets", KIND_PLAIN, "scalar", 50);
    const char *const text = summary_of(results);
    assert_contains(text, "\n 1 avx2 20.0 ns ±6.5% 5.00 G 10.0× 2.50×\n =2 twin 20.0 ns");
    assert_contains(text, "\n 4 scalar 200 ns ±6.5% 500 M 1.00× 0.25×\n floor 5.00 ns");
    cr_assert_null(strchr(text, '\033'));
}

Test(summary, a_large_run_stays_short_but_shows_the_users_kernel) {
    Results *const results = sample_results(NULL);
    for (int operation = 0; operation < 20; operation++) {
        for (int size = 8; size <= 256; size *= 2) {
            g_autofree char *name = g_strdup_printf("op%d", operation);
            WorkloadResult *const workload = sample_workload(results, name, size);
            sample_timing(workload, "scalar", KIND_PLAIN, "scalar", 1000);
            sample_timing(workload, "floor", KIND_FLOOR, NULL, 1);
            for (int i = 0; i < 17; i++) {
                g_autofree char *kernel = g_strdup_printf("k%d", i);
                sample_timing(workload, kernel, KIND_PLAIN, NULL,
                              i == 5 && size == 64 ? 50 : 100 + i);
            }
            if (operation == 7)
                sample_timing(workload, "mine.c", KIND_USER, NULL, 500);
        }
    }
    const char *const text = summary_of(results);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    cr_assert_lt(g_strv_length(lines), 90, "%s", text);
    assert_contains(text, " op19 k0 (8, 16, 32), k5 (64), k0 (128, 256)\n");
    assert_contains(text, " op19/32 k0 100 ns ±6.5% 1.00 G pixels 10.0×\n");
    assert_contains(text, "Your kernel for op7: mine.c");
    assert_contains(text, " 64 18 of 19 500 ns ±6.5% 200 M 2.00× k5\n");
    assert_contains(BLITBENCH("report", "run.json", "--detail").out,
                    "op19/256 (100 pixels per sprite)");
}

Test(summary, failures_are_in_full_and_built_in_passes_are_counted) {
    Results *const results = sample_results(NULL);
    sample_verification(results, "scalar", KIND_PLAIN, STATUS_PASSED);
    sample_verification(results, "sse2", KIND_PLAIN, STATUS_PASSED);
    sample_verification(results, "avx512", KIND_PLAIN, STATUS_UNSUPPORTED);
    set_text(&sample_verification(results, "good.c", KIND_USER, STATUS_PASSED)->note,
             "no vzeroupper");
    sample_verification(results, "new.c", KIND_USER, STATUS_UNSUPPORTED);
    sample_verification(results, "bad.c", KIND_USER, STATUS_FAILED);
    const char *const text = summary_of(results);
    assert_contains(text, "passed 2 built-in kernels of 1 operation (2000 cases): scalar, sse2\n");
    assert_contains(text, "not run on this CPU, 1 built-in kernel: avx512\n");
    assert_contains(text, "passed masked: good.c (1000 cases");
    assert_contains(text, "good.c: no vzeroupper");
    assert_contains(text, "NOT RUN masked: new.c");
    assert_contains(text, "FAILED masked: bad.c\npixel (3, 4) differs\nreplay: blitbench verify\n");
}

/* The library takes 120 ns. */
static void add_cell(Results *results, int size, double plain, double batch, double floor,
                     double memory) {
    WorkloadResult *const workload = sample_workload(results, "masked", size);
    sample_timing(workload, "sdl2", KIND_LIBRARY, NULL, 300);
    sample_timing(workload, "sdl2-rle", KIND_LIBRARY, NULL, 120);
    sample_timing(workload, "compiler", KIND_COMPILER, NULL, 100);
    sample_timing(workload, "floor", KIND_FLOOR, NULL, floor);
    sample_timing(workload, "mine.c", KIND_USER, "sse2", 1);
    sample_timing(workload, "libblit", KIND_DISPATCHED, "avx512", plain);
    sample_timing(workload, "avx2", KIND_PLAIN, "avx2", 100);
    sample_timing(workload, "sse2", KIND_PLAIN, "sse2", 75);
    Timing *const timing = sample_timing(workload, "batch-avx512", KIND_BATCH, "avx512", batch);
    timing->prepare_ns = 2000;
    timing->memory_ratio = memory;
}

Test(summary, targets_are_geometric_means_and_short_cells_are_named) {
    Results *const results = sample_results(NULL);
    add_cell(results, 16, 10, 5, 4, 2);
    add_cell(results, 32, 110, 70, 65, 1);
    add_cell(results, 64, 80, 70, 35, 1);
    const char *const text = summary_of(results);
    assert_contains(
        text, " masked/16 sdl2-rle 120 ns 100 ns 4.00 ns 12.0× 24.0× 1.60× 1.60× 2.00 µs 2.00×\n");
    assert_contains(text, "Plain entry points 3 2.70× missed");
    assert_contains(text, "Best of plain, prepared, batch 3 4.13× cells short");
    assert_contains(text, "capped at AVX2 3 1.60× missed");
    assert_contains(text, "capped at SSE2 3 1.60× met");
    assert_contains(text, "memory 3 1.26× cells short");
    assert_contains(text, "loop in: masked/32 (0.91× compiler).\n");
    assert_contains(text, "floor in: masked/64 (1.71×, floor +100.0%).\n");
    assert_contains(text, "memory in: masked/16 (2.00×).\n");
    cr_assert_null(strstr(text, "NEON"));
}

Test(summary, there_are_no_targets_without_a_library) {
    cr_assert_null(strstr(summary_of(sample_run(NULL)), "geomean"));
}
