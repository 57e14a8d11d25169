#include "formats/results_merge.h"
#include "gate.h"
#include "kernel_files.h"
#include "outputs.h"
#include "provenance.h"
#include "report/gbench_json.h"
#include "selection.h"
#include "sprites.h"
#include "verdicts.h"
#include "z80.h"

#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static char *threshold_text, *seconds_text, *measure_name, *names[SIDES];
static gboolean strict, instructions_wanted;

static const GOptionEntry options[] = {
    {"threshold", 0, 0, G_OPTION_ARG_FILENAME, &threshold_text,
     "The slowdown that fails (default 2)", "PERCENT"},
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Fail on an inconclusive result too", NULL},
    {"seconds", 0, 0, G_OPTION_ARG_FILENAME, &seconds_text,
     "How long to try for a clear verdict on each operation (default 8)", "S"},
    {"instructions", 0, 0, G_OPTION_ARG_NONE, &instructions_wanted,
     "Also count instructions, and cycles if the machine can", NULL},
    {"gate", 0, 0, G_OPTION_ARG_FILENAME, &measure_name,
     "What decides: time (the default) or instructions", "MEASURE"},
    {"old-name", 0, 0, G_OPTION_ARG_FILENAME, &names[OLD], "What to call OLD", "NAME"},
    {"new-name", 0, 0, G_OPTION_ARG_FILENAME, &names[NEW], "What to call NEW", "NAME"},
    DESTINATION_OPTIONS,
    DETAIL_OPTION,
    PROVENANCE_OPTIONS,
    G_OPTION_ENTRY_NULL};

typedef enum { INPUT_RESULTS, INPUT_KERNEL, INPUT_Z80 } InputKind;

static InputKind kind_of(const char *path) {
    if (z80_is_routine(path))
        return INPUT_Z80;
    /* A library may have any name. A pipe must not be read twice. */
    char magic[SELFMAG] = {0};
    FILE *const file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    const bool library =
        file && fread(magic, SELFMAG, 1, file) == 1 && memcmp(magic, ELFMAG, SELFMAG) == 0;
    if (file)
        fclose(file);
    return library || is_kernel_file(path) ? INPUT_KERNEL : INPUT_RESULTS;
}

/* Leaves `value` alone without text. The number may be followed by its unit. */
static bool parse_amount(const char *text, const char *option, const char *unit, double most,
                         double *value, GError **error) {
    char *end = NULL;
    if (text)
        *value = g_ascii_strtod(text, &end);
    return !text ||
           (end != text && (!*end || g_str_equal(end, unit)) && *value >= 0 && *value <= most) ||
           fail(error, "%s: expected a number from 0 to %g, such as 2.5, found '%s'", option, most,
                text);
}

static Results *load_run(const char *path, GPtrArray *inputs, GError **error) {
    g_autoptr(GPtrArray) runs = results_load((const char *[]){path, NULL}, inputs, error);
    if (runs && runs->len > 1)
        (void)fail(error, "%s: holds %u runs; name one file, or a folder of one run's shards", path,
                   runs->len);
    return runs && runs->len == 1 ? g_ptr_array_steal_index(runs, 0) : NULL;
}

static bool compare_results_files(Comparison *comparison, char *const paths[], GError **error) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Results) old = load_run(paths[OLD], inputs, error);
    comparison->run = old ? load_run(paths[NEW], inputs, error) : NULL;
    g_ptr_array_add(inputs, NULL);
    if (!comparison->run || !outputs_check((char *const *)inputs->pdata, error))
        return false;
    compare_runs(comparison, old);
    return true;
}

static bool compare_z80_routines(Comparison *comparison, char *const paths[], GError **error) {
    Results *const run = comparison->run;
    const Z80Request request = {.seed = run->seed, .count = true};
    if (!z80_examine(paths[OLD], request, run, error) ||
        !z80_examine(paths[NEW], request, run, error))
        return false;
    comparison->basis = BASIS_Z80;
    compare_z80_costs(comparison, run->verifications->pdata[OLD], run->verifications->pdata[NEW],
                      NULL);
    return true;
}

static bool compare_files(Comparison *comparison, char *const paths[], GateOptions gate,
                          GError **error) {
    static const char *const nouns[] = {[INPUT_RESULTS] = "not a kernel file",
                                        [INPUT_KERNEL] = "a kernel file",
                                        [INPUT_Z80] = "a Z80 routine"};
    const InputKind kind = kind_of(paths[OLD]), other = kind_of(paths[NEW]);
    for (int side = 0; side < SIDES && kind != other; side++)
        if (!z80_is_routine(paths[side]) && !g_file_test(paths[side], G_FILE_TEST_EXISTS))
            return fail(error, "%s: %s", paths[side], g_strerror(ENOENT));
    if (kind != other)
        return fail(error, "%s is %s and %s is %s; give two kernel files or two results files",
                    paths[OLD], nouns[kind], paths[NEW], nouns[other]);
    if (kind != INPUT_KERNEL && gate.count_instructions)
        return fail(error, "counting instructions needs two kernel files for this CPU");
    if (kind == INPUT_RESULTS)
        return compare_results_files(comparison, paths, error);
    comparison->run = results_new();
    provenance_record(comparison->run);
    return outputs_check(paths, error) && selected_seed(&comparison->run->seed, error) &&
           (kind == INPUT_Z80 ? compare_z80_routines(comparison, paths, error)
                              : gate_compare(comparison, paths, gate, error)) &&
           verdicts_status(comparison->run, error) != EXIT_BAD_INPUT;
}

static char *render(const void *findings, Format format, bool colour, GError **error) {
    const Comparison *const comparison = findings;
    if (format == FORMAT_JSON)
        return comparison_json(comparison);
    if (format == FORMAT_CSV)
        return comparison_csv(comparison);
    if (format == FORMAT_JUNIT)
        return comparison_junit(comparison);
    if (format == FORMAT_GBENCH || format == FORMAT_GBENCH_BRIEF) {
        if (comparison->basis == BASIS_PAIRED)
            return gbench_json(comparison->run, format == FORMAT_GBENCH);
        (void)fail(error, "Google Benchmark's JSON needs two timed kernel files; 'blitbench "
                          "report' converts a results file");
        return NULL;
    }
    g_autoptr(Document) document = document_new();
    comparison_compose(document, comparison, detail_wanted);
    return render_document(document, "blitbench comparison", format, colour);
}

static bool fail_for_nothing_compared(const Comparison *comparison, GError **error) {
    g_autoptr(GString) reasons = g_string_new(NULL);
    FOR_EACH (const char, sentence, comparison->missing)
        if (reasons->len < 500)
            g_string_append_printf(reasons, "\n%.200s", sentence);
    g_autofree char *printable = printable_text(reasons->str, true);
    return fail(error, "%s and %s have nothing in common to measure%s", comparison->old_name,
                comparison->new_name, printable);
}

static ExitStatus compare(char *const paths[], GError **error) {
    static const char *const measures[] = {"time", "instructions", NULL};
    const bool by_instructions = g_strcmp0(measure_name, "instructions") == 0;
    GateOptions gate = {.seconds = 8, .count_instructions = instructions_wanted || by_instructions};
    double percent = 2;
    if ((measure_name && !g_strv_contains(measures, measure_name) &&
         !fail_unknown(error, "measure", measure_name, measures)) ||
        !parse_amount(threshold_text, "--threshold", "%", 1000, &percent, error) ||
        !parse_amount(seconds_text, "--seconds", "s", 3600, &gate.seconds, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Comparison) comparison = comparison_new(
        names[OLD] ? names[OLD] : paths[OLD], names[NEW] ? names[NEW] : paths[NEW], percent / 100);
    comparison->strict = strict;
    comparison->basis = by_instructions ? BASIS_INSTRUCTIONS : BASIS_PAIRED;
    if (!compare_files(comparison, paths, gate, error) ||
        (comparison->changes->len == 0 && comparison_passes(comparison) &&
         !fail_for_nothing_compared(comparison, error)) ||
        !destinations_write(render, comparison, false, error))
        return EXIT_BAD_INPUT;
    return comparison_passes(comparison) ? EXIT_WELL : EXIT_KERNEL_FAULT;
}

static ExitStatus run(char *const operands[], GError **error) {
    g_autofree char **paths = sprites_claim_operands(operands);
    if (g_strv_length(paths) == SIDES)
        return compare(paths, error);
    (void)fail(error, "expected two files to compare, OLD and NEW, and found %u",
               g_strv_length(paths));
    return EXIT_BAD_INPUT;
}

const Command compare_command = {
    .name = "compare",
    .operands = "OLD NEW",
    .min_operands = SIDES,
    .max_operands = ANY_NUMBER,
    .summary = "Find slowdowns between two kernel files, or two results files",
    .examples = {"blitbench compare old.c new.c",
                 "blitbench compare old/libblit.so new/libblit.so --threshold 5 --out gate.md",
                 "blitbench compare old.c new.c --filter '*/up-to-32' --gate instructions",
                 "blitbench compare x86.json arm.json"},
    .options = {options, selection_options, sprite_options, kernel_file_options, json_options},
    .run = run,
};
