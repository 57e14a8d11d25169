#include "support/sample_results.h"

#include <string.h>

static void slow_down(Results *results, double factor) {
    FOR_EACH (WorkloadResult, workload, results->workloads) {
        const GArray *const samples = workload_timing(workload, "avx2")->samples;
        for (guint i = 0; i < samples->len; i++)
            g_array_index(samples, double, i) *= factor;
    }
}

Test(machines, the_matrix_has_a_column_for_each) {
    Results *const arm = sample_results("arm");
    WorkloadResult *const workload = sample_workload(arm, "masked", 32);
    sample_timing(workload, "scalar", KIND_PLAIN, "scalar", 400);
    sample_timing(workload, "neon", KIND_PLAIN, "neon", 100);
    const char *const text = squeezed(
        BLITBENCH("report", sample_save(sample_run("x86"), "a.json"), sample_save(arm, "b.json"))
            .out);
    assert_contains(text, " masked/32 x86 arm\n avx2 10.0× · 320 ns ±6.5% –\n");
    assert_contains(text, " neon – 4.00× · 100 ns ±6.5%\n");
}

Test(machines, names_say_what_sets_two_apart) {
    Results *const results = sample_run(NULL);
    sample_save(results, "a.json");
    set_text(&results->compiler, "Clang 19");
    assert_contains(squeezed(BLITBENCH("report", "a.json", sample_save(results, "b.json")).out),
                    " masked/32 Test CPU, GNU 12 Test CPU, Clang 19\n");
}

Test(machines, the_trend_follows_dates_and_skips_changed_workloads) {
    Results *const results = sample_run(NULL);
    sample_save(results, "z.json");
    set_text(&results->date, "2027-01-02T00:00:00Z");
    set_text(&results->commit, "second");
    slow_down(results, 2);
    WorkloadResult *const changed = results->workloads->pdata[0];
    changed->digest++;
    g_ptr_array_remove_index(changed->timings, 1);
    sample_timing(changed, "avx2", KIND_PLAIN, "avx2", 1);
    const char *const page =
        BLITBENCH("report", sample_save(results, "a.json"), "z.json", "--format=html").out;
    assert_contains(page, "avx2 at first: 0.50×");
    assert_contains(page, "avx2 at second: 1.00×");
    assert_contains(page, "scalar at first: 1.00×");
    assert_contains(page, "avx2 at 32: 156 M");
    cr_assert_null(strstr(BLITBENCH("report", "a.json", "--format=html").out, "Trend"));
}

Test(machines, a_short_axis_has_even_round_labels) {
    Results *const results = sample_run(NULL);
    sample_save(results, "a.json");
    set_text(&results->commit, "second");
    slow_down(results, 1.03);
    const char *const page =
        BLITBENCH("report", "a.json", sample_save(results, "b.json"), "--format=html").out;
    g_autoptr(GRegex) tags = g_regex_new("<[^>]*>", 0, 0, NULL);
    g_autofree char *text = g_regex_replace_literal(tags, page, -1, 0, "", 0, NULL);
    assert_contains(text, "0.94×0.96×0.98×1.00×1.02×1.04×second");
}

Test(machines, runs_of_one_commit_add_up_and_hide_no_failure) {
    Results *const early = sample_results(NULL), *const late = sample_run(NULL);
    sample_timing(sample_workload(early, "keyed8", 32), "scalar", KIND_PLAIN, NULL, 7);
    sample_verification(early, "avx2", KIND_PLAIN, STATUS_FAILED)->picture = g_bytes_new("PNG", 3);
    const char *const page = BLITBENCH("report", sample_save(early, "a.json"),
                                       sample_save(late, "b.json"), "--format=html")
                                 .out;
    assert_contains(page, "keyed8/32");
    assert_contains(page, "masked/32");
    assert_contains(page, "FAILED masked: avx2");
    assert_contains(page, "<img src=\"data:image/png;base64,UE5H\"");
}
