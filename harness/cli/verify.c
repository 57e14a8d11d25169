#include "deep.h"
#include "engine/replay.h"
#include "formats/files.h"
#include "kernel_files.h"
#include "ops/operations.h"
#include "outputs.h"
#include "progress.h"
#include "reproducer.h"
#include "selection.h"
#include "verdicts.h"
#include "z80.h"

#include <stdio.h>
#include <string.h>

static gboolean deep, quick;
static char *replay, *picture_path, *reproducer_path;

static const GOptionEntry options[] = {
    {"deep", 0, 0, G_OPTION_ARG_NONE, &deep,
     "Run ten times the cases, and check every access to the byte", NULL},
    {"quick", 0, 0, G_OPTION_ARG_NONE, &quick, "Run a twelfth of the cases", NULL},
    {"replay", 0, 0, G_OPTION_ARG_FILENAME, &replay,
     "Run one case, and show what the kernel prints", "CASE"},
    {"picture", 0, 0, G_OPTION_ARG_FILENAME, &picture_path,
     "Save expected, actual and difference for the first wrong output", "FILE.png"},
    {"reproducer", 0, 0, G_OPTION_ARG_FILENAME, &reproducer_path,
     "Save a stand-alone program for the first failure", "FILE.c"},
    G_OPTION_ENTRY_NULL};

static const Operation *parse_replay(Case *test, GError **error) {
    const size_t length = strcspn(g_strstrip(replay), ":");
    g_autofree char *name = g_strndup(replay, length);
    const Operation *const operation = operation_named(name, error);
    char reason[MAX_REASON] = "expected OPERATION:SETTINGS, as a failure prints it";
    if (operation && replay[length] && replay_parse(replay + length + 1, operation, test, reason))
        return operation;
    if (operation)
        (void)fail(error, "%s", reason);
    g_prefix_error(error, "--replay: ");
    return NULL;
}

static bool gather(char *const files[], const Operation *only, GArray *kernels, GError **error) {
    for (size_t i = 0; files[i]; i++)
        if (!is_repeated(files, i) && !kernel_list_add_file(kernels, files[i], error))
            return false;
    for (size_t i = 0; !files[0] && operations[i]; i++)
        kernel_list_add_built_ins(kernels, operations[i]);
    bool any_runs = false;
    for (guint i = kernels->len; i-- > 0;) {
        if (!is_selected(KERNEL_AT(kernels, i), NULL) ||
            (only && KERNEL_AT(kernels, i)->operation != only))
            g_array_remove_index(kernels, i);
        else
            any_runs |= !KERNEL_AT(kernels, i)->unsupported;
    }
    if (only && !kernels->len)
        return fail(error, "--replay: there is no kernel for %s to run", only->name);
    return any_runs ||
           (kernels->len ? fail(error, "the kernels chosen need instructions that this CPU lacks")
                         : fail_nothing_selected(error));
}

static Verdict *replay_each(const GArray *kernels, const Case *test) {
    Verdict *const verdicts = g_new(Verdict, kernels->len);
    for (guint i = 0; i < kernels->len; i++)
        verify_case(KERNEL_AT(kernels, i), test, &(VerifyOptions){.depth = DEPTH_FULL},
                    &verdicts[i]);
    return verdicts;
}

/* Writes each file that was asked for, from the first failure that has one. */
static bool save_evidence(const Kernel *kernel, const Verdict *verdict, const Verification *record,
                          GError **error) {
    g_autofree char *source = reproducer_path && record->status == STATUS_FAILED
                                  ? reproducer_source(kernel, verdict, reproducer_path)
                                  : NULL;
    g_autofree char *source_path = source ? g_steal_pointer(&reproducer_path) : NULL;
    g_autofree char *png_path = record->picture ? g_steal_pointer(&picture_path) : NULL;
    return (!source_path || file_write(source_path, source, strlen(source), error)) &&
           (!png_path || file_write(png_path, g_bytes_get_data(record->picture, NULL),
                                    g_bytes_get_size(record->picture), error));
}

static bool record_all(const GArray *kernels, Verdict *verdicts, Results *results, GError **error) {
    progress_start("Checking bounds to the byte");
    for (guint i = 0; i < kernels->len; i++) {
        const Kernel *const kernel = KERNEL_AT(kernels, i);
        const char *unchecked = NULL;
        if (deep && !verdicts[i].failure.kind &&
            !deep_check(kernel, results->seed, replay, &verdicts[i], &unchecked, error))
            return false;
        Verification *const record = record_verdict(results, kernel, &verdicts[i], NULL);
        if (unchecked) {
            g_autofree char *earlier = record->note;
            record->note = g_strjoin("; ", unchecked, earlier, NULL);
        }
        if (!save_evidence(kernel, &verdicts[i], record, error))
            return false;
        if (deep)
            progress_show(i + 1, kernels->len);
    }
    if (verdicts_status(results, NULL) == EXIT_KERNEL_FAULT && picture_path)
        fprintf(stderr, "%s was not written: no failure is a wrong output\n", picture_path);
    if (verdicts_status(results, NULL) == EXIT_KERNEL_FAULT && reproducer_path)
        fprintf(stderr, "%s was not written: no failure comes down to one call\n", reproducer_path);
    return true;
}

static bool options_agree(char *const files[], GError **error) {
    const char *const paths[] = {picture_path, reproducer_path};
    if (deep && quick)
        return fail(error, "--deep and --quick exclude each other");
    if (picture_path && reproducer_path && file_is_same(picture_path, reproducer_path))
        return fail(error, "%s: named for both the picture and the reproducer", picture_path);
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (paths[i] && !file_check_output(paths[i], (const char *const *)files, error))
            return false;
    return true;
}

static ExitStatus run(char *const operands[], GError **error) {
    g_autoptr(Results) results = results_new();
    g_autoptr(GArray) kernels = kernel_list_new();
    Case test;
    const Operation *const replayed = replay ? parse_replay(&test, error) : NULL;
    if ((replay && !replayed) || !selected_seed(&results->seed, error) ||
        !outputs_check(operands, error) || !options_agree(operands, error))
        return EXIT_BAD_INPUT;
    g_autofree char **files =
        z80_claim_operands(operands, (Z80Request){results->seed, .deep = deep}, results, error);
    if (files && operands[0] && !files[0])
        return outputs_emit(results, error) ? verdicts_status(results, error) : EXIT_BAD_INPUT;
    if (!files || !gather(files, replayed, kernels, error))
        return EXIT_BAD_INPUT;
    g_autofree Verdict *verdicts = replayed ? replay_each(kernels, &test)
                                            : verify_with_progress(kernels, results->seed,
                                                                   deep    ? DEPTH_DEEP
                                                                   : quick ? DEPTH_QUICK
                                                                           : DEPTH_FULL);
    if (!record_all(kernels, verdicts, results, error) || !outputs_emit(results, error))
        return EXIT_BAD_INPUT;
    return verdicts_status(results, error);
}

const Command verify_command = {
    .name = "verify",
    .operands = "[KERNEL...]",
    .max_operands = ANY_NUMBER,
    .summary = "Check kernel files, or all built-in kernels, against the reference",
    .examples = {"blitbench verify mine.c", "blitbench verify mine.S --deep --junit verify.xml",
                 "blitbench verify libgame.so --symbol keyed32=draw_sprite",
                 "blitbench verify --filter 'keyed*/avx2'"},
    .options = {options, selection_options, kernel_file_options, output_options, json_options},
    .run = run,
};
