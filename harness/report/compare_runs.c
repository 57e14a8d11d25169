/* Compares two stored runs. The spread of samples within a run says little about how far a whole
 * run can drift, so that is judged from the kernels other than the one in question. */
#include "comparison.h"
#include "ranking.h"

#include <math.h>
#include <string.h>

/* However steady the other kernels were, a rebuilt or rerun kernel moves by about this much. */
static const double least_spread = 0.02;

typedef struct {
    const WorkloadResult *workload;
    const Timing *old, *new;
    Estimate old_time, new_time;
    Estimate ratio;
} Pair;

typedef struct {
    Comparison *comparison;
    GPtrArray *pairs;
    /* A kernel that is missing from many workloads is reported once: sentence to workload ids. */
    GHashTable *gaps;
    GPtrArray *gap_order;
} Matching;

static void note_gap(Matching *matching, const WorkloadResult *workload, const char *what,
                     const char *why) {
    g_autofree char *sentence = g_strconcat(what, why, NULL);
    GPtrArray *ids = g_hash_table_lookup(matching->gaps, sentence);
    if (!ids) {
        ids = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(matching->gap_order, sentence);
        g_hash_table_insert(matching->gaps, g_steal_pointer(&sentence), ids);
    }
    g_ptr_array_add(ids, workload_id(workload));
}

static void report_gaps(const Matching *matching) {
    FOR_EACH (const char, sentence, matching->gap_order) {
        GPtrArray *const ids = g_hash_table_lookup(matching->gaps, sentence);
        g_ptr_array_add(ids, NULL);
        g_autofree char *list = g_strjoinv(", ", (char **)ids->pdata);
        g_ptr_array_add(matching->comparison->missing,
                        g_strconcat(sentence, ": ", list, ".", NULL));
    }
}

/* The one user's kernel of `workload` that `other` lacks, if there is exactly one. */
static const Timing *lone_user_kernel(const WorkloadResult *workload, const WorkloadResult *other) {
    const Timing *lone = NULL;
    size_t count = 0;
    FOR_EACH (const Timing, timing, workload->timings) {
        if (g_str_equal(timing->kind, KIND_USER) && !workload_timing(other, timing->kernel)) {
            lone = timing;
            count++;
        }
    }
    return count == 1 ? lone : NULL;
}

static void add_pair(Matching *matching, const WorkloadResult *old_workload,
                     const WorkloadResult *workload, const Timing *old, const Timing *new) {
    Pair pair = {workload, old, new, estimate_of(old->samples), estimate_of(new->samples),
                 {0, 0, 0}};
    if (matching->comparison->basis == BASIS_SAME_MACHINE)
        pair.ratio = estimate_quotient(pair.new_time, pair.old_time);
    else if (g_str_equal(new->kernel, BASELINE_KERNEL))
        return;
    else
        pair.ratio = estimate_quotient(
            estimate_paired(new->samples, workload_timing(workload, BASELINE_KERNEL)->samples),
            estimate_paired(old->samples, workload_timing(old_workload, BASELINE_KERNEL)->samples));
    g_ptr_array_add(matching->pairs, g_memdup2(&pair, sizeof pair));
}

static void match_kernels(Matching *matching, const WorkloadResult *old,
                          const WorkloadResult *new) {
    /* v1.c and v2.c are one kernel under two names. */
    const Timing *const was = lone_user_kernel(old, new), *const is = lone_user_kernel(new, old);
    FOR_EACH (const Timing, timing, new->timings) {
        const Timing *const before = timing == is ? was : workload_timing(old, timing->kernel);
        if (before)
            add_pair(matching, old, new, before, timing);
        else
            note_gap(matching, new, timing->kernel, " is missing from the old run");
    }
    FOR_EACH (const Timing, timing, old->timings)
        if (!workload_timing(new, timing->kernel) && !(timing == was && is))
            note_gap(matching, old, timing->kernel, " is missing from the new run");
}

static void match_workloads(Matching *matching, const Results *old, const Results *new) {
    g_autoptr(GHashTable) unmatched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (WorkloadResult, workload, old->workloads)
        g_hash_table_insert(unmatched, workload_id(workload), workload);
    FOR_EACH (const WorkloadResult, workload, new->workloads) {
        g_autofree char *id = workload_id(workload);
        const WorkloadResult *const before = g_hash_table_lookup(unmatched, id);
        g_hash_table_remove(unmatched, id);
        if (!before)
            note_gap(matching, workload, "Workloads", " missing from the old run");
        else if (before->digest != workload->digest)
            note_gap(matching, workload, "Workloads",
                     " whose data changed (other sprites, seed or version)");
        else if (matching->comparison->basis == BASIS_BASELINE &&
                 !(workload_timing(before, BASELINE_KERNEL) &&
                   workload_timing(workload, BASELINE_KERNEL)))
            note_gap(matching, workload, "Workloads",
                     " without the baseline, " BASELINE_KERNEL ", in both runs");
        else
            match_kernels(matching, before, workload);
    }
    FOR_EACH (const WorkloadResult, workload, old->workloads) {
        g_autofree char *id = workload_id(workload);
        if (g_hash_table_contains(unmatched, id))
            note_gap(matching, workload, "Workloads", " missing from the new run");
    }
}

static bool is_users(const Pair *pair) {
    return g_str_equal(pair->new->kind, KIND_USER);
}

/* Not the code under test, and so a witness to the machine's own pace. */
static bool is_control(const Pair *pair) {
    return g_strv_contains((const char *[]){KIND_LIBRARY, KIND_COMPILER, KIND_FLOOR, NULL},
                           pair->new->kind);
}

/* The machine's change of pace during the workload of pair `index`, as a logarithm. */
static double drift_around(const GPtrArray *pairs, guint index) {
    enum { ENOUGH_CONTROLS = 3 };
    const Pair *const *const all = (const Pair *const *)pairs->pdata;
    g_autoptr(GArray) controls = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(double));
    guint i = index;
    while (i > 0 && all[i - 1]->workload == all[index]->workload)
        i--;
    for (; i < pairs->len && all[i]->workload == all[index]->workload; i++) {
        if (i != index)
            g_array_append_val(others, all[i]->ratio.mean);
        if (is_control(all[i]))
            g_array_append_val(controls, all[i]->ratio.mean);
    }
    return median_of(controls->len >= ENOUGH_CONTROLS ? controls : others);
}

/* The robust standard deviation of the changes in every other kernel. */
static double spread_without(const GPtrArray *pairs, const char *kernel) {
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(double));
    FOR_EACH (const Pair, pair, pairs)
        if (!g_str_equal(pair->new->kernel, kernel))
            g_array_append_val(changes, pair->ratio.mean);
    const double centre = median_of(changes);
    for (guint i = 0; i < changes->len; i++)
        g_array_index(changes, double, i) = fabs(g_array_index(changes, double, i) - centre);
    return MAX(1.4826 * median_of(changes), least_spread);
}

/* A file compared with a copy of itself has no noise between runs to allow for. */
static bool is_one_measurement(const Pair *pair) {
    const GArray *const old = pair->old->samples, *const new = pair->new->samples;
    return old->len == new->len &&memcmp(old->data, new->data, old->len * sizeof(double)) == 0;
}

static void judge_pairs(Comparison *comparison, const GPtrArray *pairs) {
    /* Users' kernels share one risk and the built-in ones another, so that a thousand of the
     * latter do not blunt the test of the former. */
    size_t family_sizes[2] = {0};
    FOR_EACH (const Pair, pair, pairs)
        family_sizes[is_users(pair)] += !is_control(pair);
    g_autoptr(GHashTable) spreads = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *const pair = pairs->pdata[i];
        char *const kernel = pair->new->kernel;
        if (is_control(pair))
            continue;
        Estimate ratio = pair->ratio;
        double drift = 0;
        if (comparison->basis == BASIS_SAME_MACHINE) {
            if (!g_hash_table_contains(spreads, kernel))
                g_hash_table_insert(
                    spreads, kernel,
                    g_memdup2(&(double){spread_without(pairs, kernel)}, sizeof(double)));
            ratio.error = hypot(ratio.error, *(double *)g_hash_table_lookup(spreads, kernel));
            drift = drift_around(pairs, i);
        }
        /* The interval covers the change both as measured and with the drift taken out. */
        Interval interval =
            estimate_interval(ratio, REPORT_RISK / (double)family_sizes[is_users(pair)]);
        *(drift > 0 ? &interval.low : &interval.high) /= exp(drift);
        g_autofree char *name = g_str_equal(kernel, pair->old->kernel)
                                    ? g_strdup(kernel)
                                    : g_strconcat(pair->old->kernel, " → ", kernel, NULL);
        Change *const change =
            comparison_add(comparison, pair->workload->operation, pair->workload->name, name);
        change->old.ns = estimate_value(pair->old_time);
        change->new.ns = estimate_value(pair->new_time);
        change_judge(change, estimate_value(ratio),
                     is_one_measurement(pair) && comparison->basis == BASIS_SAME_MACHINE
                         ? (Interval){1, 1}
                         : interval,
                     comparison->threshold);
    }
}

static bool note_difference(Comparison *comparison, const char *what, const char *old,
                            const char *new) {
    if (g_strcmp0(old, new) == 0)
        return false;
    g_ptr_array_add(comparison->notes, g_strdup_printf("The %s changed from '%s' to '%s'.", what,
                                                       old ? old : "", new ? new : ""));
    return true;
}

void compare_runs(Comparison *comparison, const Results *old) {
    const Results *const new = comparison->run;
    bool moved = note_difference(comparison, "machine's label", old->label, new->label);
    moved |= note_difference(comparison, "CPU", old->cpu, new->cpu);
    moved |= note_difference(comparison, "architecture", old->architecture, new->architecture);
    comparison->basis = moved ? BASIS_BASELINE : BASIS_SAME_MACHINE;
    note_difference(comparison, "compiler", old->compiler, new->compiler);
    note_difference(comparison, "compiler's flags", old->flags, new->flags);
    note_difference(comparison, "sprites", old->art, new->art);
    FOR_EACH (const Verification, v, old->verifications)
        if (v->status == STATUS_FAILED)
            g_ptr_array_add(comparison->notes,
                            g_strdup_printf("%s: %s failed verification in the old run.",
                                            v->operation, v->kernel));

    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free), order = g_ptr_array_new();
    g_autoptr(GHashTable) gaps =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    Matching matching = {comparison, pairs, gaps, order};
    match_workloads(&matching, old, new);
    report_gaps(&matching);
    judge_pairs(comparison, pairs);
    FOR_EACH (const Verification, after, new->verifications)
        FOR_EACH (const Verification, before, old->verifications)
            if (after->z80_costs->len && g_str_equal(after->kernel, before->kernel))
                compare_z80_costs(comparison, before, after, after->kernel);
}
