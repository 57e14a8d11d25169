#include "sample_results.h"

#include <math.h>

static GSList *kept;

void set_text(char **field, const char *text) {
    g_free(*field);
    *field = g_strdup(text);
}

Results *sample_results(const char *label) {
    Results *const results = results_new();
    kept = g_slist_prepend(kept, results);
    set_text(&results->label, label);
    set_text(&results->version, "0.1.0");
    set_text(&results->date, "2027-01-01T00:00:00Z");
    set_text(&results->commit, "first");
    set_text(&results->cpu, "Test CPU");
    set_text(&results->architecture, "x86_64");
    set_text(&results->system, "Linux");
    set_text(&results->compiler, "GNU 12");
    set_text(&results->flags, "-O2");
    set_text(&results->art, "generated");
    return results;
}

WorkloadResult *sample_workload(Results *results, const char *operation, int size) {
    WorkloadResult *const workload = results_add_workload(results);
    set_text(&workload->operation, operation);
    set_text(&workload->call_noun, "sprite");
    set_text(&workload->unit_noun, "pixel");
    workload->name = g_strdup_printf("%d", size);
    workload->size = size;
    workload->headline = true;
    workload->digest = (uint64_t)size;
    workload->units_per_call = 100;
    return workload;
}

Timing *sample_timing(WorkloadResult *workload, const char *kernel, const char *kind,
                      const char *isa, double ns) {
    Timing *const timing = workload_add_timing(workload);
    set_text(&timing->kernel, kernel);
    set_text(&timing->kind, kind);
    set_text(&timing->isa, isa);
    for (int round = 0; round < 10; round++) {
        const double sample = ns * pow(1.1, (round % 5 - 2) / 2.0);
        g_array_append_val(timing->samples, sample);
    }
    return timing;
}

Verification *sample_verification(Results *results, const char *kernel, const char *kind,
                                  VerificationStatus status) {
    Verification *const verification = results_add_verification(results);
    set_text(&verification->operation, "masked");
    set_text(&verification->kernel, kernel);
    set_text(&verification->kind, kind);
    verification->status = status;
    verification->cases = 1000;
    if (status == STATUS_FAILED) {
        set_text(&verification->summary, "wrong pixel");
        set_text(&verification->explanation, "pixel (3, 4) differs\nreplay: blitbench verify");
    }
    return verification;
}

Results *sample_run(const char *label) {
    Results *const results = sample_results(label);
    sample_verification(results, "scalar", KIND_PLAIN, STATUS_PASSED);
    sample_verification(results, "avx2", KIND_PLAIN, STATUS_PASSED);
    for (int size = 8; size <= 128; size *= 2) {
        WorkloadResult *const workload = sample_workload(results, "masked", size);
        sample_timing(workload, "scalar", KIND_PLAIN, "scalar", 100 * size);
        sample_timing(workload, "avx2", KIND_PLAIN, "avx2", 10 * size);
    }
    return results;
}

const char *sample_save(const Results *results, const char *name) {
    g_autofree char *text = results_text(results);
    scratch_file(name, text);
    return name;
}

const char *squeezed(const char *text) {
    g_autoptr(GRegex) spaces = g_regex_new(" +", 0, 0, NULL);
    kept = g_slist_prepend(kept, g_regex_replace_literal(spaces, text, -1, 0, " ", 0, NULL));
    return kept->data;
}
