/* `verify`, `new` and `list` as users run them. */
#include "ops/operations.h"
#include "support/pictures.h"
#include "verify/verifying.h"

#include <blit/blit.h>
#include <catalogue.h>

/* The masked starter with one piece of it replaced. */
static const char *edited_starter(const char *name, const char *old, const char *new) {
    g_autoptr(GString) text = g_string_new(masked_operation.starter);
    cr_assert_eq(g_string_replace(text, old, new, 1), 1);
    return scratch_file(name, text->str);
}

static const char *wrong_kernel(const char *name) {
    return edited_starter(name, "x < width", "x < (width & ~3)");
}

static const char *right_kernel(const char *name) {
    return scratch_file(name, masked_operation.starter);
}

static const char *field(Run run, size_t index, const char *key) {
    const json_t *const all = json_object_get(run_json(run), "verifications");
    return json_string_value(json_object_get(json_array_get(all, index), key));
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

Test(verify, every_built_in_kernel_passes) {
    const Run run = BLITBENCH("verify", "--quick");
    assert_status(run, 0);
    assert_contains(run.out, "scalar, swar");
}

Test(verify, libblit_is_a_kernel_file_for_every_operation) {
    const Run run = BLITBENCH("verify", "--quick", BUILD_DIR "/libblit.so");
    assert_status(run, 0);
    cr_assert_eq(occurrences(run.out, "passed "), g_strv_length((char **)operation_names), "%s",
                 run.out);
}

Test(verify, every_starter_passes) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, BUILD_DIR "/blitbench", "verify", "--quick",
                            "--cflags=-O1 -Wall -Werror", NULL);
    for (size_t i = 0; operations[i]; i++) {
        g_autofree char *name = g_strconcat(operation_names[i], ".c", NULL);
        assert_status(BLITBENCH("new", operation_names[i]), 0);
        g_strv_builder_add(builder, name);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    const Run run = run_program((const char *const *)words);
    assert_status(run, 0);
    cr_assert_eq(occurrences(run.out, "passed "), g_strv_length((char **)operation_names));
}

Test(verify, new_overwrites_nothing) {
    scratch_file("masked.c", "mine");
    assert_refused(BLITBENCH("new", "masked"), "already exists");
    cr_assert_str_eq(read_text(scratch_path("masked.c")), "mine");
    assert_refused(BLITBENCH("new", "maskde"), "masked");
}

Test(verify, list_names_each_operation) {
    const json_t *const listed =
        json_object_get(run_json(BLITBENCH("list", "--json")), "operations");
    for (size_t i = 0; operations[i]; i++)
        cr_assert_str_eq(json_string_value(json_object_get(json_array_get(listed, i), "symbol")),
                         operation_symbols[i]);
}

Test(verify, a_failure_is_written_in_every_form) {
    wrong_kernel("mine.c");
    const Run run = BLITBENCH("verify", "mine.c", "--json", "--junit", "out.xml", "--picture",
                              "out.png", "--reproducer", "out.c");
    assert_status(run, 1);
    cr_assert_str_eq(field(run, 0, "status"), "failed");
    assert_contains(field(run, 0, "explanation"), "only when width % 4 != 0");
    cr_assert_leq(occurrences(field(run, 0, "explanation"), "\n"), 20);
    assert_contains(read_text(scratch_path("out.xml")), "<failure");
    g_autoptr(Image) picture = read_picture("out.png");
    int red = 0;
    for (int i = 0; i < picture->width * picture->height; i++)
        red += picture->pixels[i].red == 255 && picture->pixels[i].green < 100;
    cr_assert_eq(red, 32 * 32, "one wrong pixel, enlarged");
    const Run reproduced = run_reproducer("out.c");
    assert_status(reproduced, 1);
    assert_contains(reproduced.out, "dst row 0 byte 0: expected");
}

Test(verify, an_overrun_names_its_source_line) {
    edited_starter("mine.c", "x < width", "x <= width");
    const Run run = BLITBENCH("verify", "mine.c", "--picture", "out.png", "--cflags=-O1",
                              "--replay", "masked:width=1,height=1,mask=down.packed.end.0.0");
    assert_status(run, 1);
#if defined(__x86_64__) || defined(__aarch64__)
    assert_contains(run.out, "at         mine.c:12\n");
#endif
    assert_contains(run.err, "out.png was not written");
}

Test(verify, a_rare_value_is_cut_down_to_its_pixel) {
    const Run run =
        BLITBENCH("verify", SAMPLE("data.c"), "--symbol=masked_one_table_entry", "--cflags=-O1");
    assert_contains(run.out, "width = 1, height = 1\n");
    assert_contains(run.out, "  sprite     11\n  mask       AA\n");
    assert_status(run_replay(run), 1);
}

Test(verify, other_files_still_run_after_a_crash) {
    edited_starter("crash.c", "for (int y", "__builtin_abort(); for (int y");
    scratch_file("loading.c", "#include <stdlib.h>\nvoid blit_masked(void) {}\n"
                              "__attribute__((constructor)) static void f(void) { exit(0); }\n");
    right_kernel("right.c");
    const Run run = BLITBENCH("verify", "--quick", "--json", "crash.c", "loading.c", "right.c");
    assert_status(run, 1);
    assert_contains(field(run, 0, "summary"), "crashed with signal 6");
    assert_contains(field(run, 1, "summary"), "while its library was being loaded");
    cr_assert_str_eq(field(run, 2, "status"), "passed");
}

Test(verify, what_a_kernel_prints_shows_only_in_a_replay_and_never_in_json) {
    const char *const words[] = {SAMPLE("correct.c"), "--symbol=masked_prints", "--cflags=-O0"};
    const Run quiet = BLITBENCH("verify", words[0], words[1], words[2], "--json", "--quick");
    const Run replay =
        BLITBENCH("verify", words[0], words[1], words[2], "--json", "--replay=masked:width=3");
    cr_assert_str_eq(field(quiet, 0, "status"), "passed");
    cr_assert_null(strstr(quiet.err, "drawing"));
    cr_assert_str_eq(field(replay, 0, "status"), "passed");
    assert_contains(replay.err, "drawing 3 x 0");
}

Test(verify, commands_work_for_odd_paths) {
    static const char *const names[] = {"it's $a \"b\"; */.c", "-dash.c", "@at.c", "caf\xC3\xA9.C"};
    cr_assert_eq(g_mkdir_with_parents(scratch_path("it's $a \"b\"; *"), 0700), 0);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        wrong_kernel(names[i]);
        const Run run = BLITBENCH("verify", "--reproducer=out.c", "--cflags=-O0 -DA='b c'",
                                  "--replay=masked:width=3,height=1,data=noise", "--", names[i]);
        assert_status(run, 1);
        assert_status(run_replay(run), 1);
        assert_status(run_reproducer("out.c"), 1);
    }
}

Test(verify, sources_may_come_from_windows) {
    g_autoptr(GString) text = g_string_new(masked_operation.starter);
    g_string_replace(g_string_prepend(text, "\xEF\xBB\xBF"), "\n", "\r\n", 0);
    gsize size = 0;
    g_autofree char *wide = g_convert(text->str, -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);
    scratch_file("marked.c", text->str);
    scratch_bytes("wide.c", wide, size);
    scratch_file("body.inc", "ret\r\n");
    scratch_file("marked.s",
                 "\xEF\xBB\xBF.globl blit_masked\r\nblit_masked:\r\n.include \"body.inc\"\r\n");
    const Run run =
        BLITBENCH("verify", "marked.c", "wide.c", "marked.s", "--replay=masked:width=0");
    assert_status(run, 0);
    cr_assert_eq(occurrences(run.out, "passed "), 3);
}

Test(verify, cc_cflags_and_symbol_are_honoured) {
    edited_starter("mine.c", "blit_masked", "NAME");
    assert_status(RUN("env", "CC=cc -DNAME=draw", BUILD_DIR "/blitbench", "verify", "mine.c",
                      "--quick", "--symbol", "masked=draw"),
                  0);
    assert_status(BLITBENCH("verify", "mine.c", "--quick", "--cflags", "-DNAME=blit_masked"), 0);
    assert_refused(RUN("env", "CC=no-such-compiler", BUILD_DIR "/blitbench", "verify", "mine.c"),
                   "set CC");
    assert_refused(BLITBENCH("verify", "mine.c", "--symbol", "NAME"), "say which operation");
}

Test(verify, bad_files_are_refused) {
    assert_refused(BLITBENCH("verify", "absent.c"), "absent.c: No such file");
    assert_refused(BLITBENCH("verify", "."), "Is a directory");
    assert_refused(BLITBENCH("verify", "/dev/null"), "not a regular file");
    assert_refused(BLITBENCH("verify", scratch_file("text.so", "text")),
                   "Expected a .c, .s or .S file");
    assert_refused(BLITBENCH("verify", scratch_file("empty.c", "")),
                   "blit_masked, blit_interleaved");
    assert_refused(BLITBENCH("verify", edited_starter("typo.c", "ink[x]", "inc[x]")), "typo.c:12");
    assert_refused(BLITBENCH("verify", edited_starter("hidden.c", "void blit", "static void blit")),
                   "not static");
    assert_refused(BLITBENCH("verify", edited_starter("link.c", "for (int y",
                                                      "void absent(void); absent(); for (int y")),
                   "undefined symbol: absent");
    assert_status(RUN("c++", "-shared", "-fPIC", right_kernel("mine.cpp"), "-o", "cpp.so"), 0);
    assert_refused(BLITBENCH("verify", "cpp.so"), "extern \"C\"");
}

Test(verify, bad_options_are_refused) {
    right_kernel("mine.c");
    assert_refused(BLITBENCH("verify", "--seed", "x"), "--seed");
    assert_refused(BLITBENCH("verify", "--filter", "nothing"), "matches nothing");
    assert_refused(BLITBENCH("verify", "--deep", "--quick"), "exclude");
    assert_refused(BLITBENCH("verify", "--replay", "masked:width=x"), "width=x");
    assert_refused(BLITBENCH("verify", "mine.c", "--replay", "keyed8:width=1"),
                   "no kernel for keyed8");
    assert_refused(BLITBENCH("verify", "mine.c", "--cflags", "'"), "--cflags");
    assert_refused(BLITBENCH("verify", "mine.c", "--cflags", "-fsanitize=address"), "--deep");
    assert_refused(BLITBENCH("verify", "mine.c", "--picture", "absent/a.png"), "absent/a.png");
    assert_refused(BLITBENCH("verify", "mine.c", "--reproducer", "mine.c"), "mine.c");
    cr_assert_str_eq(read_text(scratch_path("mine.c")), masked_operation.starter);
}

Test(verify, missing_instructions_are_neither_a_pass_nor_a_fault) {
    if (!blit_cpu_supports(BLIT_ISA_avx2))
        skip_visibly("these kernels are for x86-64 with AVX2");
    const Run run = BLITBENCH("verify", SAMPLE("x86_64.S"), "--symbol=masked_needs_xop", "--json");
    assert_refused(run, "needs instructions that this CPU lacks");
    cr_assert_str_eq(field(run, 0, "status"), "unsupported");
    assert_refused(BLITBENCH("verify", scratch_file("neon.c", "#include <arm_neon.h>\n")),
                   "this CPU lacks");
    assert_refused(
        BLITBENCH("verify", scratch_file("misused.c", "#include <emmintrin.h>\n"
                                                      "void f(void) { _mm_and_si128(1, 2); }\n")),
        "does not compile");
    const Run slow =
        BLITBENCH("verify", SAMPLE("x86_64.S"), "--symbol=masked_no_vzeroupper", "--quick");
    assert_status(slow, 0);
}

/* Only --deep checks every access of a call, and this one comes after hundreds. */
#define LATE_READ "masked:width=70,height=5,sprite=down.packed.start.0.2"
static const char *late_reader(void) {
    return edited_starter("late.c", "for (int x",
                          "if (y == 3) (void)((const volatile uint8_t *)keep)[width];\nfor (int x");
}

Test(verify, deep_checks_c_by_rebuilding_it) {
    static const char *const compilers[] = {"CC=gcc", "CC=clang-19"};
    late_reader();
    assert_status(BLITBENCH("verify", "late.c", "--replay", LATE_READ), 0);
    for (size_t i = 0; i < COUNT_OF(compilers); i++) {
        g_autofree char *installed = g_find_program_in_path(compilers[i] + strlen("CC="));
        if (!installed)
            skip_visibly("a compiler is not installed");
        const Run run = RUN("env", compilers[i], BUILD_DIR "/blitbench", "verify", "late.c",
                            "--deep", "--replay", LATE_READ);
        assert_contains(run.out, "read 1 byte past the end of mask row 3");
        assert_status(run_replay(run), 1);
    }
}

Test(verify, deep_checks_a_library_under_valgrind) {
    if (RUN("valgrind", "-q", BUILD_DIR "/blitbench-verify", "--help").status != 0)
        skip_visibly("Valgrind cannot run this build");
    assert_status(RUN("cc", "-O1", "-shared", "-fPIC", late_reader(), "-o", "late.so"), 0);
    const Run run = BLITBENCH("verify", "late.so", "--deep", "--replay", LATE_READ);
    assert_status(run, 1);
    assert_contains(run.out, "past the end of mask row 3");
}

Test(verify, bench_never_times_a_wrong_kernel) {
    wrong_kernel("wrong.c");
    const Run run = BLITBENCH("bench", "wrong.c", "--filter", "masked/up-to-16/scalar",
                              "--rounds=2", "--no-peers", "--json");
    assert_status(run, 1);
    const json_t *const workloads = json_object_get(run_json(run), "workloads");
    g_autofree char *timed = json_dumps(workloads, 0);
    assert_contains(timed, "scalar");
    cr_assert_null(strstr(timed, "wrong.c"));
}
