#include "verdicts.h"

#include "difference.h"
#include "engine/explain.h"
#include "engine/replay.h"
#include "kernel_files.h"
#include "progress.h"

#include <inttypes.h>
#include <string.h>

Verdict *verify_with_progress(const GArray *kernels, uint64_t seed, Depth depth) {
    Verdict *const verdicts = g_new0(Verdict, kernels->len + 1);
    progress_start("Verifying");
    verify_kernels((const Kernel *)kernels->data, kernels->len,
                   &(VerifyOptions){seed, depth, .progress = progress_show}, verdicts);
    return verdicts;
}

/* A string of what the statements print to `out`. */
#define PRINTED(text, ...)                                                                         \
    do {                                                                                           \
        size_t size;                                                                               \
        FILE *const out = open_memstream(&(text), &size);                                          \
        __VA_ARGS__;                                                                               \
        fclose(out);                                                                               \
    } while (0)

char *command_for_kernel(const char *command, const Kernel *kernel, const Workload *workload) {
    const bool from_file = strcmp(kernel->kind, KIND_USER) == 0;
    const char *const compiler = from_file ? g_getenv("CC") : NULL;
    g_autofree char *cc = shell_word(compiler ? compiler : "");
    g_autofree char *file = shell_word(kernel->name);
    g_autofree char *options = kernel_file_options_text();
    GString *const text = g_string_new("");
    if (compiler)
        g_string_append_printf(text, "CC=%s ", cc);
    g_string_append_printf(text, "blitbench %s", command);
    if (from_file)
        g_string_append_printf(text, " %s%s%s", *kernel->name == '-' ? "./" : "", file, options);
    if (workload || !from_file)
        g_string_append_printf(text, " --filter %s%s%s%s%s", kernel->operation->name,
                               workload ? "/" : "", workload ? workload->name : "",
                               from_file ? "" : "/", from_file ? "" : kernel->name);
    return g_string_free(text, FALSE);
}

char *replay_command(const Kernel *kernel, const Verdict *verdict, uint64_t seed) {
    g_autofree char *command = command_for_kernel("verify", kernel, NULL);
    char *text = NULL;
    PRINTED(text, {
        fprintf(out, "%s%s", command,
                verdict->depth == DEPTH_EXACT || (verdict->depth == DEPTH_DEEP && !verdict->replays)
                    ? " --deep"
                    : "");
        if (verdict->replays) {
            fputs(" --replay ", out);
            replay_print(out, kernel->operation, &verdict->failure.test);
        } else {
            fprintf(out, " --seed %" PRIu64, seed);
        }
    });
    return text;
}

static char *note_on(const Verdict *verdict) {
    if (verdict->uninterrupted)
        return g_strdup(
            "its threads block signals, so the checks that interrupt a call were left out");
    if (verdict->unmapped)
        return g_strdup_printf(
            "%" PRIu64 " cases with huge strides were left out: the address space is limited",
            verdict->unmapped);
    return g_strdup(
        verdict->slow_return
            ? "returns without vzeroupper, which slows SSE code that runs after it on some CPUs"
            : NULL);
}

Verification *record_verdict(Results *results, const Kernel *kernel, const Verdict *verdict,
                             const char *replay) {
    const Failure *const failure = &verdict->failure;
    const Operation *const operation = kernel->operation;
    Verification *const record = results_add_verification(results);
    record->operation = g_strdup(operation->name);
    record->kernel = g_strdup(kernel->name);
    record->kind = g_strdup(kernel->kind);
    record->cases = verdict->cases;
    record->seconds = verdict->seconds;
    record->note = note_on(verdict);
    if (failure->kind == FAILURE_NONE)
        return record;
    PRINTED(record->summary, explain_kind(out, operation, failure));
    /* A built-in kernel that the CPU check let through has no excuse. */
    if (failure->kind == FAILURE_UNKNOWN_INSTRUCTION && (kernel->unsupported || kernel->library)) {
        record->status = STATUS_UNSUPPORTED;
        return record;
    }
    record->status = STATUS_FAILED;
    record->replay = replay ? g_strdup(replay) : replay_command(kernel, verdict, results->seed);
    g_autofree char *line = kernel->library && failure->instruction
                                ? source_line_at(kernel->library, failure->instruction)
                                : NULL;
    PRINTED(record->explanation, {
        fprintf(out, "  %s\n", record->summary);
        if (line)
            fprintf(out, "  at         %s\n", line);
        explain_details(out, operation, verdict);
        fprintf(out, "  replay     %s\n", record->replay);
    });
    if (failure->kind == FAILURE_WRONG_OUTPUT)
        record->picture = difference_picture(&failure->excerpt);
    return record;
}

ExitStatus verdicts_status(const Results *results, GError **error) {
    const Verification *not_run = NULL;
    FOR_EACH (const Verification, record, results->verifications) {
        if (record->status == STATUS_FAILED)
            return EXIT_KERNEL_FAULT;
        if (record->status == STATUS_UNSUPPORTED && strcmp(record->kind, KIND_USER) == 0)
            not_run = record;
    }
    if (not_run)
        (void)fail(error, "%s: not verified: it %s", not_run->kernel, not_run->summary);
    return not_run ? EXIT_BAD_INPUT : EXIT_WELL;
}
