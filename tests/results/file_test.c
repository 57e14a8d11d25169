#include "engine/random.h"
#include "support/sample_results.h"

#include <string.h>

static char *full_text(void) {
    Results *const results = sample_run("büro");
    results->seed = UINT64_MAX;
    Verification *const failure = sample_verification(results, "bad.c", KIND_USER, STATUS_FAILED);
    failure->picture = g_bytes_new("\x89PNG\0\1", 6);
    ((WorkloadResult *)results->workloads->pdata[0])->digest = UINT64_MAX;
    return results_text(results);
}

Test(results_file, what_is_written_reads_back_the_same) {
    g_autofree char *text = full_text();
    g_autoptr(Results) read = results_read(scratch_file("run.json", text), NULL);
    cr_assert_eq(read->seed, UINT64_MAX);
    g_autofree char *again = results_text(read);
    cr_assert_str_eq(again, text);
    assert_contains(text, "\"passed\":false");
}

static Run report_with(const char *from, const char *to) {
    g_autofree char *original = full_text();
    g_autoptr(GString) text = g_string_new(original);
    cr_assert_eq(g_string_replace(text, from, to, 1), 1, "%s", from);
    scratch_file("edited.json", text->str);
    return BLITBENCH("report", "edited.json");
}

Test(results_file, damage_is_refused_by_file_and_field) {
    const char *const edits[][3] = {
        {"\"format_version\":1", "\"format_version\":2",
         "edited.json: results format version 2 is newer"},
        {"blitbench-results", "other", "edited.json: not a blitbench results file"},
        {"\"samples\":[", "\"samples\":[0,",
         "edited.json: .workloads[0].timings[0].samples: expected"},
        {"\"samples\":[", "\"samples\":[1e300,", ".samples: expected"},
        {"\"samples\":[", "\"samples\":[],\"x\":[", ".samples: expected"},
        {"\"timings\":[", "\"timings\":[],\"x\":[", "workload masked/8 has no timings"},
        {"2027-01-01T", "01/02/2027 ", ".date: expected a date"},
        {"\"cpu\"", "\"cpv\"", ".cpu: missing"},
        {"\"status\":\"failed\"", "\"status\":\"fine\"",
         ".verifications[2].status: expected passed"},
        {"\"shard\":1", "\"shard\":2", "there is no shard 2 of 1"},
        {"\"name\":\"16\"", "\"name\":\"8\"", "workload masked/8 appears twice"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_refused(report_with(edits[i][0], edits[i][1]), edits[i][2]);
    assert_refused(BLITBENCH("report", "absent.json"), "absent.json: No such file");
}

Test(results_file, unknown_fields_and_a_byte_order_mark_are_accepted) {
    assert_status(report_with("{", "\xEF\xBB\xBF\r\n{\"later\":[1],\r\n"), 0);
}

Test(results_file, a_date_in_another_zone_becomes_utc) {
    assert_contains(report_with("00:00:00Z", "00:00:00+05:30").out, "2026-12-31T18:30:00Z");
}

Test(results_file, every_truncation_is_refused) {
    g_autofree char *text = full_text();
    for (size_t size = 0; size < strlen(text) - 1; size += 7) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(results_read(scratch_bytes("cut.json", text, size), &error));
        assert_contains(error->message, "cut.json");
    }
}

/* Written by the first release. It is never regenerated: old files must stay readable. */
Test(results_file, a_version_1_file_is_still_read) {
    const char *const path = SOURCE_DIR "/tests/results/version1.json";
    g_autoptr(Results) results = results_read(path, NULL);
    cr_assert_not_null(results);
    g_autofree char *again = results_text(results);
    cr_assert_str_eq(again, read_text(path));
    assert_contains(BLITBENCH("report", path).out, "FAILED masked: wrong.c");
    assert_contains(BLITBENCH("report", path, "--format=csv").out, ",masked,up-to-32,mine.c,user,");
}
