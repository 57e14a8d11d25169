#include "comparison.h"

static void change_free(void *record) {
    Change *const change = record;
    g_free(change->operation);
    g_free(change->workload);
    g_free(change->kernel);
    g_free(change);
}

Comparison *comparison_new(const char *old_name, const char *new_name, double threshold) {
    Comparison *const comparison = g_new(Comparison, 1);
    *comparison = (Comparison){.old_name = g_strdup(old_name),
                               .new_name = g_strdup(new_name),
                               .threshold = threshold,
                               .changes = g_ptr_array_new_with_free_func(change_free),
                               .missing = g_ptr_array_new_with_free_func(g_free),
                               .notes = g_ptr_array_new_with_free_func(g_free)};
    return comparison;
}

void comparison_free(Comparison *comparison) {
    g_free(comparison->old_name);
    g_free(comparison->new_name);
    g_ptr_array_unref(comparison->changes);
    g_ptr_array_unref(comparison->missing);
    g_ptr_array_unref(comparison->notes);
    g_clear_pointer(&comparison->run, results_free);
    g_free(comparison);
}

Change *comparison_add(Comparison *comparison, const char *operation, const char *workload,
                       const char *kernel) {
    Change *const change = g_new(Change, 1);
    *change = (Change){.operation = g_strdup(operation),
                       .workload = g_strdup(workload),
                       .kernel = g_strdup(kernel),
                       .verdict = VERDICT_INCONCLUSIVE};
    g_ptr_array_add(comparison->changes, change);
    return change;
}

void change_judge(Change *change, double ratio, Interval interval, double threshold) {
    const double limit = 1 + threshold;
    change->ratio = ratio;
    change->interval = interval;
    change->verdict = interval.low > limit        ? VERDICT_SLOWER
                      : interval.high > limit     ? VERDICT_INCONCLUSIVE
                      : interval.high < 1 / limit ? VERDICT_FASTER
                                                  : VERDICT_WITHIN;
}

void change_judge_exactly(Change *change, double ratio, double threshold) {
    change_judge(change, ratio, (Interval){ratio, ratio}, threshold);
}

void compare_z80_costs(Comparison *comparison, const Verification *old, const Verification *new,
                       const char *kernel) {
    FOR_EACH (const Z80Cost, after, new->z80_costs) {
        FOR_EACH (const Z80Cost, before, old->z80_costs) {
            if (before->width != after->width || before->height != after->height ||
                before->mean_nops <= 0)
                continue;
            g_autofree char *size = g_strdup_printf("%dx%d", after->width, after->height);
            Change *const change = comparison_add(comparison, new->operation, size, kernel);
            change->old.z80_nops = before->mean_nops;
            change->new.z80_nops = after->mean_nops;
            change_judge_exactly(change, after->mean_nops / before->mean_nops,
                                 comparison->threshold);
        }
    }
}

size_t comparison_count(const Comparison *comparison, Judgement verdict) {
    size_t count = 0;
    FOR_EACH (const Change, change, comparison->changes)
        count += change->verdict == verdict;
    return count;
}

bool change_fails(const Comparison *comparison, const Change *change) {
    return comparison->basis != BASIS_BASELINE &&
           (change->verdict == VERDICT_SLOWER ||
            (comparison->strict && change->verdict == VERDICT_INCONCLUSIVE));
}

bool comparison_passes(const Comparison *comparison) {
    FOR_EACH (const Change, change, comparison->changes)
        if (change_fails(comparison, change))
            return false;
    return results_all_passed(comparison->run);
}
