/* Times kernels against each other on one scene. */
#ifndef ENGINE_MEASURE_H
#define ENGINE_MEASURE_H

#include "failure.h"
#include "kernel.h"
#include "lap.h"

enum { MAX_ROUNDS = 400 };

typedef struct {
    Stopwatch *stopwatch;
    size_t rounds; /* an even number balances the order */
    uint64_t seed;
    /* Deals before every sample, not every round. Kernels that share code need this, or the
     * later in a round would find its branches already learnt. */
    bool deal_each_sample;
} MeasureOptions;

typedef struct {
    const Kernel *kernel;
    bool timed;      /* false if it failed, or its adapter declined the scene */
    Failure failure; /* a wrong picture, a crash or a hang */
    double prepare_ns, memory_ratio;
    double samples[MAX_ROUNDS]; /* nanoseconds per call, one for each round */
} Contender;

/* In a fresh child, checks each contender's picture against the reference's, then times those
 * that are right. Every round deals the scene afresh and runs them all, in a random order and
 * then in its reverse. Only each contender's kernel need be set. */
void measure(Scene *scene, Contender *contenders, size_t count, const MeasureOptions *options);

#endif
