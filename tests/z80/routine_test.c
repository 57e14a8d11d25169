#include "cli/z80.h"
#include "support/run.h"

#include <string.h>

#define RUNNER BUILD_DIR "/blitbench-z80"

static void require_runner(void) {
    g_autofree char *pasmo = g_find_program_in_path("pasmo");
    if (!pasmo || !g_file_test(RUNNER, G_FILE_TEST_EXISTS))
        cr_skip_test("needs libz80ex and pasmo");
}

static Results *results;

static void free_results(void) {
    g_clear_pointer(&results, results_free);
}

TestSuite(z80, .fini = free_results);

static const Verification *examine(const char *name) {
    require_runner();
    results = results ? results : results_new();
    g_autoptr(GError) error = NULL;
    cr_assert(z80_examine(name, (Z80Request){.seed = 1, .count = true}, results, &error), "%s",
              error->message);
    return results->verifications->pdata[results->verifications->len - 1];
}

/* A shipped routine with one piece of its text replaced. */
static const char *edited(const char *routine, const char *from, const char *to) {
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/kernels/z80/%s.asm", routine);
    g_autoptr(GString) text = g_string_new(read_text(path));
    cr_assert_eq(g_string_replace(text, from, to, 1), 1, "%s", from);
    return scratch_file("edited.asm", text->str);
}

static void assert_costs(const char *name, double t_states, double nops) {
    const Verification *const routine = examine(name);
    cr_assert_eq(routine->status, STATUS_PASSED, "%s", routine->explanation);
    cr_assert_null(routine->note);
    cr_assert(routine->t_states_per_byte == t_states && routine->nops_per_byte == nops);
}

Test(z80, the_shipped_routines_pass_at_their_known_costs) {
    assert_costs("z80:plain", 59, 18);
    assert_costs("z80:tuned", 36, 10);
    assert_costs("z80:separate", 72, 21);
}

Test(z80, a_whole_sprite_costs_what_its_instructions_add_up_to) {
    const Z80Cost *const cost = examine("z80:plain")->z80_costs->pdata[1];
    cr_assert(cost->width == 4 && cost->height == 16);
    /* Each line, two changes of character row, and the last DJNZ and the RET. */
    cr_assert_eq(cost->nops, 16 * (18 * 4 + 25) + 2 * 7 - 1 + 3);
    cr_assert_eq(cost->cpctelera_nops, 20 + (20 + 18 * 4) * 16 + 10 - 16);
}

static json_int_t nops_with(const char *instructions) {
    g_autofree char *ending = g_strdup_printf(" ld hl,spare\n ld de,spare\n ld ix,spare\n"
                                              " ld bc,0x0102\n xor a\n %s\n ret\nspare: ds 300",
                                              instructions);
    const Run run = RUN(RUNNER, "--count", edited("plain", " ret\n", ending));
    const json_t *const cost = json_array_get(json_object_get(run_json(run), "z80_costs"), 0);
    cr_assert_not_null(cost, "%s: %s", instructions, run.out);
    return json_integer_value(json_object_get(cost, "nops"));
}

Test(z80, instructions_take_the_cpcs_published_nops) {
    require_runner();
    static const struct {
        const char *instructions;
        int nops;
    } timings[] = {{"ex de,hl", 1},
                   {"ld a,5", 2},
                   {"inc de", 2},
                   {"ld a,ixl", 2},
                   {"jr nz,$+2", 2},
                   {"jr z,$+2", 3},
                   {"jp $+3", 3},
                   {"ld (hl),1", 3},
                   {"add hl,bc", 3},
                   {"inc (hl)", 3},
                   {"djnz $+2", 3},
                   {"inc b\n djnz $+2", 1 + 4},
                   {"rl b", 2},
                   {"ret nz", 2},
                   {"call nz,0", 3},
                   {"ld a,(spare)", 4},
                   {"sbc hl,de", 4},
                   {"set 1,(hl)", 4},
                   {"ld (spare),hl", 5},
                   {"ld (spare),sp", 6},
                   {"ldi", 5},
                   {"ld b,0\n ldir", 2 + 6 + 5},
                   {"rld", 5},
                   {"ld a,(ix+1)", 5},
                   {"ld (ix+1),2", 6},
                   {"inc (ix+1)", 6},
                   {"bit 0,(ix+1)", 6},
                   {"set 0,(ix+1)", 7},
                   {"push bc\n pop bc", 4 + 3},
                   {"push ix\n pop ix", 5 + 4},
                   {"call $+3\n pop bc", 5 + 3},
                   {"ex (sp),hl\n ex (sp),hl", 6 + 6}};
    const json_int_t base = nops_with("");
    for (size_t i = 0; i < G_N_ELEMENTS(timings); i++)
        cr_expect_eq(nops_with(timings[i].instructions) - base, timings[i].nops, "%s",
                     timings[i].instructions);
}

Test(z80, faults_are_caught_and_named) {
    static const char *const faults[][4] = {
        {"plain", "or (hl)", "xor (hl)", "wrong byte at column"},
        {"plain", "inc de", "inc e", "stray write"},
        {"plain", "inc hl", "inc l", "wrong byte"},
        {"plain", "add a,0x50", "add a,0x4F", "outside the sprite's rectangle"},
        {"plain", "pop de", "ld a,(de)\n ld (de),a\n pop de", "outside the sprite's rectangle"},
        {"plain", "and (hl)", "and (hl)\n ld (hl),a", "in the sprite's data"},
        {"plain", "ld b,c", "ld b,c\n ld (0x38),a", "stray write to 0x0038"},
        {"plain", " ret\n", " ld hl,-50\n add hl,sp\n ld (hl),a\n ret", "and its stack"},
        {"plain", "ld b,c", "ld b,c\n res 6,b", "width 64, height 1"},
        {"plain", "ld b,c", "ld a,c\n add a,ixl\n and 1\n or c\n ld b,a", "stray write"},
        {"plain", "ld b,c", "out (c),a", "stray use of port"},
        {"plain", " ret\n", " jr $\n", "endless loop"},
        {"plain", " ret\n", " halt\n", "HALT"},
        {"plain", " ret\n", "", "is a RET missing?"},
        {"plain", " ret\n", " push bc\n ret", "is the stack unbalanced?"},
        {"plain", " ret\n", " pop hl\n push hl\n jp (hl)", "returns with SP"},
        {"plain", " ret\n", " xor a\n ld (column+1),a\n ret", "an earlier call"},
        {"tuned", "add a,0\n", "or a\n ld a,0\n", "stray write"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const Verification *const v = examine(edited(faults[i][0], faults[i][1], faults[i][2]));
        cr_assert_eq(v->status, STATUS_FAILED, "%s", faults[i][2]);
        assert_contains(v->explanation, faults[i][3]);
        cr_assert_eq(v->z80_costs->len, 0);
    }
}

Test(z80, moving_sp_with_interrupts_on_earns_a_note) {
    const Verification *const routine = examine(edited("tuned", " di\n", "\n"));
    cr_assert_eq(routine->status, STATUS_PASSED);
    assert_contains(routine->note, "interrupts");
}

Test(z80, leaving_interrupts_off_earns_a_note) {
    const Verification *const routine = examine(edited("tuned", " ei\n", "\n"));
    cr_assert_eq(routine->status, STATUS_PASSED);
    assert_contains(routine->note, "EI missing");
}

Test(z80, source_may_lack_org_use_includes_and_come_from_any_editor) {
    g_autoptr(GString) text = g_string_new(read_text(edited("tuned", "org 0x4000", "")));
    g_string_replace(text, "\n", "\r\n", 0);
    scratch_file("body.inc", text->str);
    assert_costs(scratch_file("Latin.ASM", "; caf\xE9\r\n include \"body.inc\"\r\n end\r\n"), 36,
                 10);
    assert_costs(scratch_file("old.asm", "; CR\r include \"body.inc\"\r\x1A"), 36, 10);
    assert_costs(scratch_file("bom.asm", g_string_prepend(text, "\xEF\xBB\xBF")->str), 36, 10);
}

Test(z80, a_binary_may_have_an_amsdos_header) {
    require_runner();
    assert_status(RUN("pasmo", "--bin", SOURCE_DIR "/kernels/z80/plain.asm", "raw.bin"), 0);
    assert_status(RUN("pasmo", "--amsdos", SOURCE_DIR "/kernels/z80/plain.asm", "disc.bin"), 0);
    assert_costs(scratch_path("raw.bin"), 59, 18);
    assert_costs(scratch_path("disc.bin"), 59, 18);
}

Test(z80, bad_input_is_refused) {
    require_runner();
    static const char *const files[][3] = {
        {"typo.asm", " nop\n ld q,1\n", "line 2 of file typo.asm"},
        {"empty.asm", "; nothing\n", "empty.asm: holds no code"},
        {"empty.bin", "", "empty.bin: holds no code"},
        {"high.asm", " org 0x8000\n ret\n", "starts at 0x8000"},
        {"large.asm", " ds 40000\n", "past the limit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        scratch_file(files[i][0], files[i][1]);
        assert_refused(RUN(RUNNER, "--verify", files[i][0]), files[i][2]);
    }
    assert_refused(RUN(RUNNER, "--verify", "z80:tunde"), "z80:tuned");
    assert_refused(RUN(RUNNER, "--verify", "gone.asm"), "gone.asm: No such file");
}

Test(z80, verify_and_bench_take_routines_beside_other_kernels) {
    require_runner();
    const char *const wrong = edited("plain", "or (hl)", "xor (hl)");
    const Run mixed = BLITBENCH("verify", "--quick", "--json", "z80:tuned", wrong,
                                SOURCE_DIR "/reference/bitplanes.c");
    assert_status(mixed, 1);
    cr_assert_eq(json_array_size(json_object_get(run_json(mixed), "verifications")), 3);
    assert_refused(BLITBENCH("bench", "gone.asm"), "gone.asm: No such file");

    assert_refused(BLITBENCH("bench", "z80:plain", "--sprites", "gone"), "gone: No such file");

    const Run counted = BLITBENCH("bench", "z80:plain", "--json", "--out", "z80.json");
    assert_status(counted, 0);
    assert_contains(counted.out, "\"workloads\":[]");
    assert_contains(BLITBENCH("report", "z80.json").out, "59 T-states and 18 NOPs a byte");
}
