#include "ranking.h"

#include <math.h>

enum { TYPICAL_SIZE = 32 };

static bool is_floor(const Standing *standing) {
    return g_str_equal(standing->timing->kind, KIND_FLOOR);
}

static int by_time(const void *left, const void *right) {
    const Standing *const a = left, *const b = right;
    if (is_floor(a) != is_floor(b))
        return is_floor(a) - is_floor(b);
    if (a->time.mean != b->time.mean)
        return a->time.mean < b->time.mean ? -1 : 1;
    return strcmp(a->timing->kernel, b->timing->kernel);
}

Ranking *ranking_new(const WorkloadResult *workload) {
    Ranking *const ranking = g_malloc0(sizeof(Ranking) + workload->timings->len * sizeof(Standing));
    ranking->workload = workload;
    FOR_EACH (const Timing, timing, workload->timings)
        ranking->standings[ranking->count++] = (Standing){timing, estimate_of(timing->samples), 0};
    qsort(ranking->standings, ranking->count, sizeof(Standing), by_time);
    for (size_t i = 0; i < ranking->count && !is_floor(&ranking->standings[i]); i++)
        ranking->standings[i].rank = ++ranking->ranked;
    return ranking;
}

const Standing *ranking_winner(const Ranking *ranking) {
    return ranking->ranked > 0 ? ranking->standings : NULL;
}

const Standing *ranking_find(const Ranking *ranking, const char *kernel) {
    for (size_t i = 0; i < ranking->count; i++)
        if (g_str_equal(ranking->standings[i].timing->kernel, kernel))
            return &ranking->standings[i];
    return NULL;
}

const Standing *ranking_best(const Ranking *ranking, const char *const kinds[]) {
    for (size_t i = 0; i < ranking->count; i++)
        if (g_strv_contains(kinds, ranking->standings[i].timing->kind))
            return &ranking->standings[i];
    return NULL;
}

Estimate speed_up(const Standing *standing, const Standing *other) {
    return estimate_paired(other->timing->samples, standing->timing->samples);
}

bool is_level_with(const Standing *standing, const Standing *other) {
    const Estimate ratio = speed_up(standing, other);
    const Interval interval = estimate_interval(ratio, REPORT_RISK);
    /* One wild sample makes an interval cover anything, which is no reason to call a tie. */
    return interval.low <= 1 && interval.high >= 1 && fabs(ratio.mean) < log(1.1);
}

double units_per_second(const Ranking *ranking, const Standing *standing) {
    return ranking->workload->units_per_call * 1e9 / estimate_value(standing->time);
}

static void operation_free(void *record) {
    OperationRankings *const operation = record;
    g_ptr_array_unref(operation->rankings);
    g_free(operation);
}

static int by_size(const void *left, const void *right) {
    /* Unsigned, so that size 0 comes last. */
    const unsigned a = (unsigned)(*(Ranking *const *)left)->workload->size - 1;
    const unsigned b = (unsigned)(*(Ranking *const *)right)->workload->size - 1;
    return (a > b) - (a < b);
}

GPtrArray *rank_operations(const Results *results) {
    GPtrArray *const operations = g_ptr_array_new_with_free_func(operation_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const WorkloadResult, workload, results->workloads) {
        OperationRankings *operation = g_hash_table_lookup(by_name, workload->operation);
        if (!operation) {
            operation = g_new(OperationRankings, 1);
            *operation =
                (OperationRankings){workload->operation, g_ptr_array_new_with_free_func(g_free), 0};
            g_hash_table_insert(by_name, workload->operation, operation);
            g_ptr_array_add(operations, operation);
        }
        g_ptr_array_add(operation->rankings, ranking_new(workload));
        operation->series_length += workload->size > 0;
    }
    FOR_EACH (OperationRankings, operation, operations)
        g_ptr_array_sort(operation->rankings, by_size);
    return operations;
}

static double distance_from_typical(const Ranking *ranking) {
    const int size = ranking->workload->size;
    return size > 0 ? fabs(log((double)size / TYPICAL_SIZE)) : INFINITY;
}

const Ranking *typical_ranking(const OperationRankings *operation) {
    const Ranking *nearest = operation->rankings->pdata[0];
    FOR_EACH (const Ranking, ranking, operation->rankings)
        if (distance_from_typical(ranking) < distance_from_typical(nearest))
            nearest = ranking;
    return nearest;
}
