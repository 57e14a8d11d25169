/* A workload's kernels from fastest to slowest. */
#ifndef REPORT_RANKING_H
#define REPORT_RANKING_H

#include "formats/results.h"
#include "statistics.h"

/* The kernel that speed-ups are quoted against, and line evaluation's second one. */
#define BASELINE_KERNEL "scalar"
#define BUCKETS_KERNEL "buckets"

typedef struct {
    const Timing *timing;
    Estimate time; /* nanoseconds per call */
    size_t rank;   /* from 1; 0 for a floor, which does not compete */
} Standing;

typedef struct {
    const WorkloadResult *workload;
    size_t count, ranked;
    Standing standings[]; /* the ranked ones first */
} Ranking;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranking, g_free)

Ranking *ranking_new(const WorkloadResult *workload);

/* Each of these is NULL if there is none. `kinds` ends with NULL. */
const Standing *ranking_winner(const Ranking *ranking);
const Standing *ranking_find(const Ranking *ranking, const char *kernel);
const Standing *ranking_best(const Ranking *ranking, const char *const kinds[]);
#define RANKING_BEST(ranking, ...) ranking_best(ranking, (const char *const[]){__VA_ARGS__, NULL})

/* How many times faster `standing` is than `other`, from paired rounds. */
Estimate speed_up(const Standing *standing, const Standing *other);
/* Whether the two are close, and the rounds cannot tell them apart. */
bool is_level_with(const Standing *standing, const Standing *other);
double units_per_second(const Ranking *ranking, const Standing *standing);

typedef struct {
    const char *name;
    GPtrArray *rankings; /* of Ranking: the size series in order, then the other workloads */
    size_t series_length;
} OperationRankings;

/* Of OperationRankings, in the order of the run. They point into the results. */
GPtrArray *rank_operations(const Results *results);

/* The workload that stands for the operation in a summary: the size nearest to 32. */
const Ranking *typical_ranking(const OperationRankings *operation);

#endif
