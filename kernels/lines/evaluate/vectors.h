/* Chooses between the vector methods. Include it after the primitives that lanes.h asks for. */
#ifndef BLIT_VECTORS_H
#define BLIT_VECTORS_H

#include "counters.h"
#include "thresholds.h"

/* Apart, so that the thresholds' short path does not set up this one's stack. */
__attribute__((noinline)) static void count_any_number(const Job *job) {
    evaluate_by_counters(*job, COUNT_ONLY);
}

INLINE void vectors_by_count(Job job) {
    job.limit = least(job.limit, job.count);
    if (job.count <= BLOCK && job.limit <= THRESHOLDS_MAX_LIMIT)
        evaluate_by_thresholds(job);
    else if (job.limit <= UINT8_MAX && LANES > 16) /* narrower counters lose to the sweep */
        count_any_number(&(Job[]){job}[0]);
    else
        blit_lines_sweep(job.shown, job.dropped, job.top, job.height, job.count, job.lines,
                         job.limit);
}

INLINE void vectors_by_budget(Job job) {
    const bool fits = job.budget <= UINT8_MAX && (!job.backwards || job.count <= UINT8_MAX);
    if (!fits) {
        blit_lines_budget_sweep(job.shown, job.dropped, job.top, job.height, job.cost, job.count,
                                job.lines, job.limit, job.budget, job.backwards);
        return;
    }
    /* No more sprites than this can have a slice each. */
    job.limit = least(job.limit, UINT8_MAX);
    if (job.backwards)
        evaluate_by_counters(job, BACKWARDS);
    else
        evaluate_by_counters(job, FORWARDS);
}

#endif
