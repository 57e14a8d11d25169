/* What the charts show. */
#include "chart.h"
#include "overview.h"

#include <math.h>

/* Twenty lines would be unreadable: this is the set of the names of those worth drawing. */
static GHashTable *notable_kernels(const OperationRankings *operation, const char *const kinds[]) {
    GHashTable *const names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Ranking, ranking, operation->rankings) {
        for (size_t i = 0; i < ranking->count; i++) {
            const Standing *const standing = &ranking->standings[i];
            const Timing *const timing = standing->timing;
            if ((standing->rank == 1 &&
                 (ranking->workload->size > 0 || !operation->series_length)) ||
                g_strv_contains(kinds, timing->kind) ||
                g_str_equal(timing->kernel, BASELINE_KERNEL) ||
                g_str_equal(timing->kernel, BUCKETS_KERNEL))
                g_hash_table_add(names, timing->kernel);
        }
    }
    return names;
}

static void add_throughput_chart(Document *document, const char *title, const Machine *machine,
                                 const OperationRankings *operation) {
    (void)machine;
    if (operation->series_length == 0)
        return;
    g_autoptr(GHashTable) notable =
        notable_kernels(operation, (const char *[]){KIND_USER, KIND_DISPATCHED, KIND_LIBRARY,
                                                    KIND_COMPILER, KIND_FLOOR, NULL});
    g_autofree char *y_title =
        g_strdup_printf("%ss per second", typical_ranking(operation)->workload->unit_noun);
    Chart *const chart = document_chart(document, title, "size", y_title, figure_scaled);
    for (size_t band = 0; band < operation->series_length; band++) {
        const Ranking *const ranking = operation->rankings->pdata[band];
        g_autofree char *label = g_strdup_printf("%d", ranking->workload->size);
        chart_add_tick(chart, log(ranking->workload->size), label);
        for (const Standing *s = ranking->standings; s < ranking->standings + ranking->count; s++) {
            const double rate = units_per_second(ranking, s),
                         reach = 1 + estimate_uncertainty(s->time);
            if (g_hash_table_contains(notable, s->timing->kernel))
                chart_add_point(chart, s->timing, rate, (Interval){rate / reach, rate * reach});
        }
    }
}

/* The geometric mean, over the workloads that have not changed since, of the kernel's time in
 * `earlier` over its latest time. */
static void add_trend_point(Chart *chart, const OperationRankings *operation,
                            const GPtrArray *earlier, const char *kernel) {
    const Timing *timing = NULL;
    double log_sum = 0, variance = 0, count = 0;
    int freedom = 0;
    for (guint i = 0; i < earlier->len; i++) {
        const Standing *const now = ranking_find(operation->rankings->pdata[i], kernel);
        const Timing *const then =
            earlier->pdata[i] ? workload_timing(earlier->pdata[i], kernel) : NULL;
        if (!now || !then)
            continue;
        const Estimate time = estimate_of(then->samples);
        timing = then;
        log_sum += time.mean - now->time.mean;
        variance += time.error * time.error;
        freedom += time.freedom;
        count++;
    }
    if (!timing)
        return;
    const Estimate mean = {log_sum / count, sqrt(variance) / count, freedom};
    chart_add_point(chart, timing, estimate_value(mean), estimate_interval(mean, REPORT_RISK));
}

/* For each of the operation's rankings, the same workload in `results`, or NULL. */
static GPtrArray *unchanged_workloads(const OperationRankings *operation, const Results *results) {
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (WorkloadResult, workload, results->workloads)
        if (g_str_equal(workload->operation, operation->name))
            g_hash_table_insert(by_name, workload->name, workload);
    GPtrArray *const workloads = g_ptr_array_new();
    FOR_EACH (const Ranking, ranking, operation->rankings) {
        WorkloadResult *const same = g_hash_table_lookup(by_name, ranking->workload->name);
        g_ptr_array_add(workloads, same && same->digest == ranking->workload->digest ? same : NULL);
    }
    return workloads;
}

static int by_name(const void *a, const void *b) {
    return strcmp(a, b);
}

static void add_trend_chart(Document *document, const char *title, const Machine *machine,
                            const OperationRankings *operation) {
    if (machine->commits->len < 2)
        return;
    g_autoptr(GHashTable) notable =
        notable_kernels(operation, (const char *[]){KIND_USER, KIND_DISPATCHED, NULL});
    g_autoptr(GList) kernels = g_list_sort(g_hash_table_get_keys(notable), by_name);
    Chart *const chart = document_chart(document, title, "commit",
                                        "time, over the latest (lower is faster)", figure_factor);
    FOR_EACH (const Results, results, machine->commits) {
        g_autoptr(GPtrArray) earlier = unchanged_workloads(operation, results);
        chart_add_tick(chart, chart->ticks->len, results->commit ? results->commit : "none");
        for (const GList *kernel = kernels; kernel; kernel = kernel->next)
            add_trend_point(chart, operation, earlier, kernel->data);
    }
}

/* One machine's charts share a grid; several machines' are grouped by operation. */
static void add_charts(Document *document, const GPtrArray *machines,
                       void (*add)(Document *, const char *title, const Machine *,
                                   const OperationRankings *)) {
    g_autoptr(GPtrArray) operations = timed_operations(machines);
    FOR_EACH (const OperationRankings, any, operations) {
        const bool folded = machines->len > 1 && any != operations->pdata[0];
        if (machines->len > 1)
            document_add(document, folded ? BLOCK_FOLD : BLOCK_HEADING, TONE_STRONG, "%s",
                         any->name);
        FOR_EACH (const Machine, machine, machines) {
            const OperationRankings *const operation = machine_operation(machine, any->name);
            if (operation)
                add(document, machines->len > 1 ? machine->name : any->name, machine, operation);
        }
        if (folded)
            document_unfold(document);
    }
}

void add_throughput_charts(Document *document, const GPtrArray *machines) {
    document_section(document, "Throughput");
    document_say(
        document, TONE_FAINT,
        "Your kernels, libblit, scalar and each size's winner, beside other libraries and "
        "the compiler's loop (dashed). The floor (dotted) only stores the cache lines that "
        "the sprites touch. Bars are 95%% intervals.");
    add_charts(document, machines, add_throughput_chart);
}

void add_trend_charts(Document *document, const GPtrArray *machines) {
    bool any = false;
    FOR_EACH (const Machine, machine, machines)
        any |= machine->commits->len > 1;
    if (!any)
        return;
    document_section(document, "Trend");
    document_say(
        document, TONE_FAINT,
        "Commits are in the order of their first runs. Each point is a geometric mean over "
        "the workloads whose data is the same as at the latest commit. Where scalar moves "
        "with the rest, the machine changed pace, not the code.");
    add_charts(document, machines, add_trend_chart);
}
