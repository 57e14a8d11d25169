#include "support/sample_results.h"

#include <glib/gstdio.h>

static Results *shard(int index, int count) {
    Results *const results = sample_results("ci");
    results->shard = index;
    results->shard_count = count;
    sample_verification(results, "scalar", KIND_PLAIN, index == 2 ? STATUS_FAILED : STATUS_PASSED);
    sample_timing(sample_workload(results, "masked", index), "scalar", KIND_PLAIN, NULL, 10);
    return results;
}

Test(merge, shards_become_one_run) {
    assert_status(BLITBENCH("report", sample_save(shard(3, 3), "c.json"),
                            sample_save(shard(1, 3), "a.json"), sample_save(shard(2, 3), "b.json"),
                            "./a.json", "--out", "all.json"),
                  0);
    g_autoptr(Results) merged = results_read(scratch_path("all.json"), NULL);
    cr_assert_eq(merged->shard_count, 1);
    cr_assert_eq(merged->workloads->len, 3);
    cr_assert_eq(((WorkloadResult *)merged->workloads->pdata[2])->size, 3);
    cr_assert_eq(merged->verifications->len, 1);
    cr_assert_not(results_all_passed(merged));
}

Test(merge, missing_shards_are_named) {
    sample_save(shard(1, 6), "a.json");
    sample_save(shard(3, 6), "c.json");
    assert_refused(BLITBENCH("report", "a.json", "c.json", "--json"),
                   "6 shards, missing: 2, 4 to 6");
    assert_contains(BLITBENCH("report", "a.json", "c.json", "--format=html").out,
                    "ci is incomplete");
}

Test(merge, shards_from_different_cpus_stay_apart) {
    Results *const other = shard(2, 2);
    set_text(&other->cpu, "Other CPU");
    assert_refused(BLITBENCH("report", sample_save(shard(1, 2), "a.json"),
                             sample_save(other, "b.json"), "--json"),
                   "they differ in CPU");
    assert_contains(BLITBENCH("report", "a.json", "b.json").out, "ci, Other CPU");
}

Test(merge, a_folder_is_searched_and_only_foreign_files_are_passed_over) {
    g_mkdir_with_parents(scratch_path("all/deep"), 0700);
    assert_refused(BLITBENCH("report", "all"), "all: holds no blitbench results files");
    sample_save(shard(1, 2), "all/a.json");
    sample_save(shard(2, 2), "all/deep/b.JSON");
    scratch_file("all/schema.json", "{}");
    scratch_file("all/notes.txt", "text");
    cr_assert_eq(json_array_size(
                     json_object_get(run_json(BLITBENCH("report", "all", "--json")), "workloads")),
                 2);
    scratch_file("all/cut.json", "{\"format\":");
    assert_refused(BLITBENCH("report", "all"), "all/cut.json:1:");
}
