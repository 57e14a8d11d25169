#include "support/sample_results.h"

#include <string.h>

/* Every kernel takes `pace` times as long as usual, and the user's `mine` times that again. */
static Results *run_at(double pace, double mine, const char *name) {
    Results *const results = sample_results(NULL);
    for (int size = 8; size <= 32; size *= 2) {
        WorkloadResult *const workload = sample_workload(results, "masked", size);
        sample_timing(workload, "scalar", KIND_PLAIN, NULL, 100 * pace);
        sample_timing(workload, "sse2", KIND_PLAIN, NULL, 20 * pace);
        sample_timing(workload, "avx2", KIND_PLAIN, NULL, 10 * pace);
        sample_timing(workload, "sdl2", KIND_LIBRARY, NULL, 50 * pace);
        sample_timing(workload, name, KIND_USER, NULL, 30 * pace * mine);
    }
    return results;
}

static Run compare_with(const Results *new, const char *option) {
    return BLITBENCH("compare", sample_save(run_at(1, 1, "mine.c"), "old.json"),
                     sample_save(new, "new.json"), option);
}

static const char *field(Run run, const char *name) {
    return json_string_value(json_object_get(run_json(run), name));
}

Test(compare_runs, a_slower_kernel_fails_and_only_it_is_blamed) {
    const Run run = compare_with(run_at(1, 1.5, "mine.c"), "--json");
    assert_status(run, 1);
    cr_assert_str_eq(field(run, "basis"), "same-machine");
    cr_assert_str_eq(field(run, "verdict"), "slower");
    const json_t *const changes = json_object_get(run_json(run), "changes");
    cr_assert_eq(json_array_size(changes), 3 * 4);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *kernel = NULL, *verdict = NULL;
        double ratio = 0;
        json_unpack(json_array_get(changes, i), "{ss ss sF}", "kernel", &kernel, "verdict",
                    &verdict, "ratio", &ratio);
        cr_assert_eq(g_str_equal(kernel, "mine.c"), g_str_equal(verdict, "slower"));
        cr_assert_float_eq(ratio, g_str_equal(kernel, "mine.c") ? 1.5 : 1, 0.001);
    }
    assert_status(compare_with(run_at(1, 1.5, "mine.c"), "--threshold=60%"), 0);
}

Test(compare_runs, a_faster_kernel_passes) {
    const Run run = compare_with(run_at(1, 0.5, "mine.c"), "--threshold=30");
    assert_status(run, 0);
    assert_contains(run.out, "No slowdown past 30%; faster in 3 of 12.");
}

Test(compare_runs, a_copy_is_unchanged_even_strictly) {
    assert_status(compare_with(run_at(1, 1, "mine.c"), "--strict"), 0);
    assert_status(compare_with(run_at(1.001, 1, "mine.c"), "--strict"), 1);
}

Test(compare_runs, a_slower_machine_is_inconclusive) {
    const Run run = compare_with(run_at(2, 1, "mine.c"), "--json");
    assert_status(run, 0);
    cr_assert_str_eq(field(run, "verdict"), "inconclusive");
    assert_status(compare_with(run_at(2, 1, "mine.c"), "--strict"), 1);
}

Test(compare_runs, other_machines_are_compared_by_ratio_and_never_gated) {
    Results *const new = run_at(5, 2, "mine.c");
    set_text(&new->cpu, "Other CPU");
    const Run run = compare_with(new, "--strict");
    assert_status(run, 0);
    assert_contains(run.out, "different machines");
    assert_contains(squeezed(run.out), "masked/8 mine.c 30.0 ns 300 ns +100.0%");
    assert_contains(squeezed(run.out), "masked/8 avx2 10.0 ns 50.0 ns +0.0%");
}

Test(compare_runs, a_renamed_kernel_is_paired) {
    const Run run = compare_with(run_at(1, 2, "yours.c"), "--format=junit");
    assert_status(run, 1);
    assert_contains(
        run.out, "name=\"8/mine.c → yours.c\" time=\"0.000\"><failure message=\"slower: +100.0%");
}

Test(compare_runs, what_is_missing_or_changed_is_reported) {
    Results *const new = run_at(1, 1, "mine.c");
    set_text(&new->compiler, "GNU 14");
    ((WorkloadResult *)new->workloads->pdata[0])->digest++;
    g_ptr_array_remove_index(((WorkloadResult *)new->workloads->pdata[1])->timings, 2);
    sample_timing(new->workloads->pdata[1], "neon", KIND_PLAIN, NULL, 1);
    g_ptr_array_remove_index(new->workloads, 2);
    sample_timing(sample_workload(new, "keyed8", 8), "scalar", KIND_PLAIN, NULL, 1);
    const Run run = compare_with(new, "--detail");
    assert_status(run, 0);
    assert_contains(run.out, "seed or version): masked/8.");
    assert_contains(run.out, "avx2 is missing from the new run: masked/16.");
    assert_contains(run.out, "neon is missing from the old run: masked/16.");
    assert_contains(run.out, "Workloads missing from the new run: masked/32.");
    assert_contains(run.out, "Workloads missing from the old run: keyed8/8.");
    assert_contains(run.out, "compiler changed from 'GNU 12' to 'GNU 14'");
}

Test(compare_runs, a_kernel_that_became_wrong_fails) {
    Results *const new = sample_results(NULL);
    sample_verification(new, "mine.c", KIND_USER, STATUS_FAILED);
    const Run run = compare_with(new, "--json");
    assert_status(run, 1);
    cr_assert_str_eq(field(run, "verdict"), "wrong");
}

Test(compare_runs, bad_input_is_refused) {
    assert_refused(compare_with(sample_results(NULL), "--json"), "nothing in common");
    assert_refused(compare_with(sample_run(NULL), "--threshold=-1"), "--threshold");
    assert_refused(compare_with(sample_run(NULL), "--threshold=nan"), "--threshold");
    assert_refused(compare_with(sample_run(NULL), "--instructions"), "needs two kernel files");
    assert_refused(compare_with(sample_run(NULL), "--out=old.json"), "is an input");
    assert_refused(BLITBENCH("compare", "old.json", scratch_file("cut.json", "{\"for")),
                   "cut.json");
    assert_refused(BLITBENCH("compare", "old.json", scratch_file("kernel.c", "")),
                   "two kernel files or two results");
}
