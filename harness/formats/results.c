#include "results.h"

static void free_strings(char *const strings[], size_t count) {
    for (size_t i = 0; i < count; i++)
        g_free(strings[i]);
}

#define FREE_STRINGS(...)                                                                          \
    free_strings((char *[]){__VA_ARGS__}, sizeof((char *[]){__VA_ARGS__}) / sizeof(char *))

static void verification_free(void *record) {
    Verification *const v = record;
    FREE_STRINGS(v->operation, v->kernel, v->kind, v->summary, v->explanation, v->replay, v->note);
    g_bytes_unref(v->picture);
    g_ptr_array_unref(v->z80_costs);
    g_free(v);
}

static void timing_free(void *record) {
    Timing *const timing = record;
    FREE_STRINGS(timing->kernel, timing->kind, timing->isa);
    g_array_unref(timing->samples);
    g_free(timing);
}

static void workload_free(void *record) {
    WorkloadResult *const workload = record;
    FREE_STRINGS(workload->operation, workload->name, workload->call_noun, workload->unit_noun);
    g_ptr_array_unref(workload->timings);
    g_free(workload);
}

Results *results_new(void) {
    Results *const results = g_new0(Results, 1);
    results->shard = results->shard_count = 1;
    results->verifications = g_ptr_array_new_with_free_func(verification_free);
    results->workloads = g_ptr_array_new_with_free_func(workload_free);
    return results;
}

Verification *results_add_verification(Results *results) {
    Verification *const verification = g_new0(Verification, 1);
    verification->z80_costs = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(results->verifications, verification);
    return verification;
}

Z80Cost *verification_add_z80_cost(Verification *verification) {
    Z80Cost *const cost = g_new0(Z80Cost, 1);
    g_ptr_array_add(verification->z80_costs, cost);
    return cost;
}

WorkloadResult *results_add_workload(Results *results) {
    WorkloadResult *const workload = g_new0(WorkloadResult, 1);
    workload->timings = g_ptr_array_new_with_free_func(timing_free);
    g_ptr_array_add(results->workloads, workload);
    return workload;
}

Timing *workload_add_timing(WorkloadResult *workload) {
    Timing *const timing = g_new0(Timing, 1);
    timing->samples = g_array_new(FALSE, FALSE, sizeof(double));
    g_ptr_array_add(workload->timings, timing);
    return timing;
}

char *workload_id(const WorkloadResult *workload) {
    return g_strconcat(workload->operation, "/", workload->name, NULL);
}

char *kernel_id(const char *operation, const char *kernel) {
    return g_strconcat(operation, "\n", kernel, NULL);
}

void results_set_date(Results *results, GDateTime *date) {
    g_autoptr(GDateTime) utc = g_date_time_to_utc(date);
    g_free(results->date);
    results->date = g_date_time_format(utc ? utc : date, "%Y-%m-%dT%H:%M:%SZ");
}

const char *results_machine(const Results *results) {
    return results->label ? results->label : results->cpu;
}

const Timing *workload_timing(const WorkloadResult *workload, const char *kernel) {
    FOR_EACH (const Timing, timing, workload->timings)
        if (g_str_equal(timing->kernel, kernel))
            return timing;
    return NULL;
}

bool results_all_passed(const Results *results) {
    FOR_EACH (const Verification, verification, results->verifications)
        if (verification->status == STATUS_FAILED)
            return false;
    return true;
}

void results_free(Results *r) {
    FREE_STRINGS(r->version, r->date, r->commit, r->built_from, r->label, r->cpu, r->architecture,
                 r->system, r->compiler, r->flags, r->art, r->missing_shards);
    g_ptr_array_unref(r->verifications);
    g_ptr_array_unref(r->workloads);
    g_free(r);
}
