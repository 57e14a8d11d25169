/* Many calls that write one output: a random scene to verify, or a workload to time. */
#ifndef ENGINE_SCENE_H
#define ENGINE_SCENE_H

#include "operation.h"

typedef struct Allocation Allocation;

struct Scene {
    const Operation *operation;

    Word *calls;
    size_t call_count;  /* a multiple of frame_calls */
    size_t frame_calls; /* calls that make one picture, after which the output is hashed */
    size_t warm_calls;  /* whole frames at the start that warm the caches and are not timed */
    double units_per_call;

    /* The engine fills the output with noise before it checks a kernel. */
    uint8_t *output;
    size_t output_rows, output_stride, output_element;

    /* Rewrites the calls with the same sources in a new order and new places, so that the branch
     * predictor meets each arrangement once. The engine deals before any call is made. */
    void (*deal)(Scene *, uint64_t seed);
    /* Optional: runs before each timed sample, for a workload that one sample would spoil for the
     * next. It may deal. */
    void (*refresh)(Scene *, uint64_t seed);
    void *context;

    uint64_t source_digest; /* see scene_note_source */
    Allocation *allocations;
};

/* Zeroed memory, aligned to a cache line, that lives as long as the scene. */
void *scene_allocate(Scene *scene, size_t bytes);

/* Folds whatever defines the workload into its digest, so that results can tell when it changed. */
void scene_note_source(Scene *scene, const void *bytes, size_t count);

/* Stages and deals. False, with nothing to free, if the art has nothing for the workload. */
bool scene_open(Scene *scene, const Operation *operation, const Workload *workload, const Art *art,
                uint64_t seed);
void scene_close(Scene *scene);

#endif
