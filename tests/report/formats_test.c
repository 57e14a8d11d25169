#include "support/sample_results.h"

#include <string.h>

#define HOSTILE "=<script>a</script>|\"x\",&`b`*c*[d](e)\033[31m\n\xFF"

static const char *hostile_run(void) {
    Results *const results = sample_run(HOSTILE);
    FOR_EACH (WorkloadResult, workload, results->workloads)
        sample_timing(workload, HOSTILE, KIND_USER, NULL, 1);
    set_text(&sample_verification(results, HOSTILE "2", KIND_USER, STATUS_FAILED)->explanation,
             "```\n]]></pre>\001");
    sample_save(results, "first.json");
    set_text(&results->commit, HOSTILE);
    return sample_save(results, "hostile.json");
}

static const char *rendered(const char *file, const char *format) {
    const Run run = BLITBENCH("report", file, "--format", format);
    assert_status(run, 0);
    cr_assert(g_utf8_validate(run.out, -1, NULL));
    cr_assert_null(strpbrk(run.out, "\033\001"));
    return run.out;
}

Test(formats, names_stay_text_in_html) {
    const Run run = BLITBENCH("report", "first.json", hostile_run(), "--format", "html");
    assert_contains(run.out, "&lt;script&gt;a&lt;/script&gt;|&quot;x&quot;");
    assert_contains(run.out, "]]&gt;&lt;/pre&gt;");
    assert_contains(run.out, ">Trend<");
    cr_assert_null(strstr(run.out, "<script"));
}

Test(formats, names_stay_text_in_markdown) {
    const char *const text = rendered(hostile_run(), "markdown");
    assert_contains(text, "\\=\\<script\\>a\\</script\\>\\|\"x\",\\&\\`b\\`\\*c\\*\\[d\\](e)");
    assert_contains(text, "````text\n```\n]]></pre>\uFFFD\n````\n");
    assert_contains(text,
                    "| rank | kernel | per sprite | error | pixels/s | vs scalar |\n|--:|---|--:|");
}

Test(formats, names_stay_text_on_the_terminal) {
    assert_contains(rendered(hostile_run(), "text"), "(e)\uFFFD[31m \uFFFD");
}

Test(formats, csv_quotes_names_and_disarms_formulas) {
    const char *const text = rendered(hostile_run(), "csv");
    assert_contains(text, "\n\"'=<script>a</script>|\"\"x\"\",&");
    assert_contains(text, ",masked,8,avx2,plain,avx2,timed,pixel,2,80.0001,75.0959,85.2246,");
    assert_contains(text, ",1.25e+09,10,,\n");
    assert_contains(text, ",user,,failed,,,,,,,,,\n");
}

Test(formats, junit_is_well_formed_and_counts_failures) {
    const char *const xml = rendered(hostile_run(), "junit");
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    cr_assert(g_markup_parse_context_parse(parser, xml, -1, NULL));
    cr_assert(g_markup_parse_context_end_parse(parser, NULL));
    assert_contains(xml, "tests=\"3\" failures=\"1\"");
    assert_contains(xml, "<failure message=\"wrong pixel\">");
}

Test(formats, google_benchmark_rows_are_samples_or_estimates) {
    sample_save(sample_run(NULL), "run.json");
    const json_t *rows = json_object_get(
        run_json(BLITBENCH("report", "run.json", "--format", "gbench")), "benchmarks");
    cr_assert_eq(json_array_size(rows), 5 * 2 * 10);
    rows = json_object_get(run_json(BLITBENCH("report", "run.json", "--format", "gbench-brief")),
                           "benchmarks");
    cr_assert_eq(json_array_size(rows), 5 * 2);
    cr_assert_str_eq(json_string_value(json_object_get(json_array_get(rows, 1), "name")),
                     "masked/8/avx2");
    cr_assert_float_eq(json_number_value(json_object_get(json_array_get(rows, 1), "real_time")), 80,
                       0.01);
}

Test(formats, each_file_takes_its_format_from_its_name) {
    const Run run =
        BLITBENCH("report", sample_save(sample_run(NULL), "run.json"), "-o", "a.HTML", "-o",
                  "a.csv", "-o", "a.gbench.json", "--junit", "tests", "--markdown", "summary");
    assert_status(run, 0);
    cr_assert_str_empty(run.out);
    assert_contains(read_text(scratch_path("a.HTML")), "<!DOCTYPE html>");
    assert_contains(read_text(scratch_path("a.csv")), "machine,cpu,");
    assert_contains(read_text(scratch_path("a.gbench.json")), "real_time");
    assert_contains(read_text(scratch_path("tests")), "<testsuites>");
    assert_contains(read_text(scratch_path("summary")), "### masked/32");
}

Test(formats, bad_destinations_are_refused_and_nothing_is_lost) {
    const char *const before = read_text(scratch_path(sample_save(sample_run(NULL), "run.json")));
    assert_refused(BLITBENCH("report", "run.json", "--out", "a.pdf"), "a.pdf: end the name with");
    assert_refused(BLITBENCH("report", "run.json", "--format", "htlm"), "did you mean 'html'?");
    assert_refused(BLITBENCH("report", "run.json", "--out", "no/a.html"), "no/a.html: cannot be");
    assert_refused(BLITBENCH("report", "run.json", "-o", "a.md", "--junit", "./a.md"),
                   "two outputs");
    assert_refused(BLITBENCH("report", ".", "--junit", "run.json"), "run.json: is an input");
    cr_assert_str_eq(read_text(scratch_path("run.json")), before);
}
