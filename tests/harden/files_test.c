/* Awkward disks, names and streams. */
#include "harden.h"

#include <glib/gstdio.h>

/* To a writer, a limit on the size of files is a full disk. */
#define ON_FULL_DISK(...) AFTER("trap '' XFSZ && ulimit -f 1", __VA_ARGS__)

Test(awkward, a_full_disk_leaves_the_earlier_file_and_no_other) {
    const char *const png = scratch_file("a.png", "earlier"),
                      *page = scratch_file("a.html", "earlier");
    assert_refused(ON_FULL_DISK("render", example_scene, "--out", png), "a.png: ");
    assert_refused(ON_FULL_DISK("report", stored_results, "--out", page), "a.html: ");
    cr_assert_str_eq(read_text(png), "earlier");
    cr_assert_str_eq(read_text(page), "earlier");
    cr_assert_eq(count_entries(scratch_path("")), 2);
}

Test(awkward, times_are_still_printed_when_they_cannot_be_stored) {
    const Run run = BLITBENCH("bench", "--filter", "masked/32x32", "--out", "/dev/full");
    assert_refused(run, "/dev/full: No space left");
    assert_contains(run.out, "scalar");
}

Test(awkward, a_full_standard_output_is_an_error) {
    assert_refused(AFTER("exec >/dev/full", "list", "--json"), "standard output: No space left");
}

Test(awkward, closed_streams_do_not_change_the_verdict) {
    assert_status(AFTER("exec <&- 2>&-", "verify", "--quick", masked_kernel), 0);
}

Test(awkward, an_output_that_cannot_be_written_is_refused_before_the_work) {
    scratch_file("file", "");
    const char *const paths[] = {"absent/a.json", "file/a.json", "."};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const Run run = BLITBENCH("bench", "--out", paths[i]);
        assert_refused(run, paths[i]);
        cr_assert_str_empty(run.out);
    }
}

Test(awkward, names_with_spaces_quotes_and_worse) {
    const char *const names[] = {"a b",       "it's \"so\"", "$(touch x);`touch x`",
                                 "-dash",     "@at,%s\\",    "caf\xC3\xA9",
                                 "latin\xE9", "two\nlines"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *kernel = g_strconcat(names[i], ".c", NULL);
        g_autofree char *results = g_strconcat(names[i], ".json", NULL);
        g_autofree char *page = g_strconcat(names[i], ".html", NULL);
        g_autofree char *temporary = g_strconcat("TMPDIR=", scratch_path(names[i]), NULL);
        cr_assert_eq(g_mkdir(scratch_path(names[i]), 0700), 0);
        scratch_file(kernel, read_text(masked_kernel));
        const Run run = RUN("env", temporary, program, "verify", "--quick", "--json", "--out",
                            results, "--", kernel);
        assert_status(run, 0);
        cr_assert(json_is_true(json_object_get(run_json(run), "passed")));
        assert_status(BLITBENCH("report", "--out", page, "--", results), 0);
        cr_assert(g_utf8_validate(read_text(scratch_path(page)), -1, NULL));
        cr_assert_eq(count_entries(scratch_path(names[i])), 0);
    }
    cr_assert_eq(count_entries(scratch_path("")), 4 * G_N_ELEMENTS(names));
}

Test(awkward, two_runs_at_once_leave_one_whole_file) {
    const char *const script = "\"$0\" \"$@\" & first=$!; \"$0\" \"$@\" && wait $first";
    assert_status(RUN("sh", "-c", script, program, "verify", masked_kernel, "--out", "a.json"), 0);
    assert_status(BLITBENCH("report", "a.json"), 0);
    cr_assert_eq(count_entries(scratch_path("")), 1);
}
