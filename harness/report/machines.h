/* Sorts runs by what they were measured on, since only runs of one machine share a time scale. */
#ifndef REPORT_MACHINES_H
#define REPORT_MACHINES_H

#include "ranking.h"

typedef struct {
    char *name; /* no other machine of the report has it */
    size_t run_count;
    /* Of Results: one for each commit, oldest first. Where a commit has several runs, it holds the
     * latest of each workload and the worst verdict of each kernel. They borrow their records. */
    GPtrArray *commits;
    const Results *latest;
    GPtrArray *operations; /* of the latest commit, from rank_operations */
} Machine;

/* Of Machine. `runs` holds Results, oldest first, and must outlive the machines. */
GPtrArray *group_machines(const GPtrArray *runs);

/* NULL if the machine did not time it. */
const OperationRankings *machine_operation(const Machine *machine, const char *name);

/* Every operation that was timed, once: the OperationRankings of the first machine to have it. */
GPtrArray *timed_operations(const GPtrArray *machines);

#endif
