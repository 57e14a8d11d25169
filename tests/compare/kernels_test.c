#include "cli/counters.h"
#include "ops/art.h"
#include "ops/operations.h"
#include "report/comparison.h"
#include "support/sample_results.h"

#include <linux/perf_event.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REPEATING "#include \"" SOURCE_DIR "/tests/compare/repeating.c\"\n"
#define KEYED8 "#include \"" SOURCE_DIR "/reference/keyed8.c\"\n"
#define SMALL "--filter=masked/32x32"

static void write_kernels(void) {
    scratch_file("once.c", "#define PERIOD 0\n" REPEATING);
    scratch_file("twice.c", "#define PERIOD 1\n" REPEATING);
}

TestSuite(compare_kernels, .init = write_kernels);

static double first_change(Run run, const char *name) {
    return json_number_value(
        json_object_get(json_array_get(json_object_get(run_json(run), "changes"), 0), name));
}

Test(compare_kernels, the_verdict_follows_the_interval) {
    const struct {
        Interval interval;
        Judgement verdict;
    } cases[] = {{{1.021, 1.5}, VERDICT_SLOWER},       {{1.019, 1.5}, VERDICT_INCONCLUSIVE},
                 {{0.5, 1.021}, VERDICT_INCONCLUSIVE}, {{1.01, 1.019}, VERDICT_WITHIN},
                 {{0.5, 0.99}, VERDICT_WITHIN},        {{0.5, 0.97}, VERDICT_FASTER}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Change change;
        change_judge(&change, 1, cases[i].interval, 0.02);
        cr_assert_eq(change.verdict, cases[i].verdict, "case %zu", i);
    }
}

Test(compare_kernels, double_the_work_fails_and_half_passes) {
    Run run = BLITBENCH("compare", "once.c", "twice.c", SMALL, "--json", "-o", "gate.md", "-o",
                        "gate.csv", "-o", "gate.gbench.json", "-o", "gate.html");
    assert_status(run, 1);
    cr_assert_gt(first_change(run, "low"), 1.02);
    assert_contains(read_text(scratch_path("gate.md")), "SLOWER by more than 2% in 1 of 1.");
    assert_contains(read_text(scratch_path("gate.html")), "twice.c against once.c");
    assert_contains(read_text(scratch_path("gate.csv")), "\nmasked,32x32,twice.c,paired,slower,");
    assert_contains(read_text(scratch_path("gate.gbench.json")), "\"masked/32x32/new\"");
    run = BLITBENCH("compare", "twice.c", "once.c", SMALL);
    assert_status(run, 0);
    assert_contains(run.out, "faster in 1 of 1.");
}

Test(compare_kernels, a_library_is_no_slower_than_itself) {
    const char *const library = BUILD_DIR "/libblit.so";
    assert_status(RUN("cp", library, "unusual-name"), 0);
    const Run run =
        BLITBENCH("compare", library, "unusual-name", SMALL, "--threshold=25", "--json");
    assert_status(run, 0);
    cr_assert_gt(first_change(run, "old_ns"), 0);
}

Test(compare_kernels, a_wrong_kernel_fails_untimed_and_the_rest_are_compared) {
    scratch_file("old.c", "#define PERIOD 0\n" REPEATING KEYED8 "#include \"" SOURCE_DIR
                          "/reference/keyed16.c\"\n");
    scratch_file("new.c", "#define PERIOD 0\n" REPEATING "void blit_keyed8(void) {}\n");
    const Run run = BLITBENCH("compare", "old.c", "new.c", "--filter=32x32", "--filter=keyed16",
                              "--threshold=50");
    assert_status(run, 1);
    assert_contains(run.out, "FAILED keyed8: new.c");
    assert_contains(run.out, "keyed16 is missing from new.c.");
    assert_contains(run.out, "masked/32x32");
    cr_assert_null(strstr(run.out, "keyed8/32x32"));
}

Test(compare_kernels, files_with_no_operation_in_common_are_refused) {
    assert_refused(BLITBENCH("compare", "once.c", scratch_file("keyed.c", KEYED8)),
                   "keyed8 is missing from once.c");
    assert_refused(BLITBENCH("compare", "once.c", "twice.c", "--filter=none"), "matches nothing");
    assert_refused(BLITBENCH("compare", "once.c", "absent"), "absent: No such file");
    assert_refused(BLITBENCH("compare", "once.c", "twice.c", "--gate=tiem"),
                   "did you mean 'time'?");
}

Test(compare_kernels, instruction_counts_are_exact_and_repeat) {
    const char *const padded =
        "#define blit_masked inner\n#define PERIOD 0\n" REPEATING "#undef blit_masked\n"
        "void blit_masked(uint8_t *d, ptrdiff_t ds, const uint8_t *s, const uint8_t *m, ptrdiff_t "
        "ss, int w, int h) {\n"
        "    __asm__ volatile(\".rept %d\\nnop\\n.endr\");\n    inner(d, ds, s, m, ss, w, h);\n}\n";
    g_autofree char *short_text = g_strdup_printf(padded, 1),
                    *long_text = g_strdup_printf(padded, 501);
    scratch_file("short.c", short_text);
    scratch_file("long.c", long_text);
    const char *const flags = "--cflags=-fno-align-loops -fno-align-jumps -fno-align-labels -w";
    const Run run = BLITBENCH("compare", "short.c", "long.c", "--filter=8x8", "--gate=instructions",
                              "--json", flags);
    const Run again = BLITBENCH("compare", "long.c", "short.c", "--filter=8x8",
                                "--gate=instructions", "--json", flags);
    assert_status(run, 1);
    assert_status(again, 0);
    cr_assert_float_eq(
        first_change(run, "new_instructions") - first_change(run, "old_instructions"), 500, 0.01);
    cr_assert_eq(first_change(run, "old_instructions"), first_change(again, "new_instructions"));
    cr_assert_eq(first_change(run, "old_ns"), 0);
}

/* Few machines that run tests have a cycle counter, so the system's own clock stands in for it. */
Test(compare_kernels, counters_are_read_around_each_kernel) {
    const Event clock = {PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK};
    struct perf_event_attr probe = {
        .size = sizeof probe, .type = clock.type, .config = clock.config, .exclude_kernel = 1};
    if (syscall(SYS_perf_event_open, &probe, 0, -1, -1, 0) < 0)
        cr_skip_test("this system forbids perf_event_open");
    Kernel built_in[MAX_BUILT_INS];
    const Operation *const operation = operations[operation_index("masked")];
    cr_assert_geq(built_in_kernels(operation, built_in), 2);
    const Workload *workload = operation->workloads;
    while (!g_str_equal(workload->name, "32x32"))
        workload++;
    Scene scene;
    cr_assert(scene_open(&scene, operation, workload, &(Art){0}, 1));
    double per_call[SIDES];
    count_events(&scene, (const Kernel *[]){&built_in[0], &built_in[1]}, clock, per_call);
    cr_assert(per_call[OLD] > 0 && per_call[NEW] > 0);
    count_events(&scene, (const Kernel *[]){&built_in[0], &built_in[0]},
                 (Event){PERF_TYPE_SOFTWARE, 9999}, per_call);
    cr_assert_eq(per_call[NEW], 0);
    scene_close(&scene);
}

Test(compare_kernels, z80_routines_are_judged_by_their_nops) {
    g_autofree char *pasmo = g_find_program_in_path("pasmo");
    if (!pasmo || !g_file_test(BUILD_DIR "/blitbench-z80", G_FILE_TEST_EXISTS))
        cr_skip_test("needs libz80ex and pasmo");
    const Run run = BLITBENCH("compare", "z80:tuned", "z80:plain", "--json");
    assert_status(run, 1);
    cr_assert_float_eq(first_change(run, "ratio"),
                       first_change(run, "new_z80_nops") / first_change(run, "old_z80_nops"), 1e-5);
    assert_status(BLITBENCH("compare", "z80:plain", "z80:plain", "--strict"), 0);
    assert_refused(BLITBENCH("compare", "z80:plain", "once.c"), "z80:plain is a Z80 routine");
}
