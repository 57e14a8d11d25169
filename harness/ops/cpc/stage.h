/* Scenes for the CPC's operations: the rectangle blits' sprites, a byte for each of their pixels,
 * with another frame and other calls. */
#ifndef OPS_CPC_STAGE_H
#define OPS_CPC_STAGE_H

#include "../blit/stage.h"

/* An operation's detail. */
typedef struct {
    BlitStyle blit; /* first, for the family's hooks */
    size_t output_stride, output_rows;
    /* Chooses where and how one call draws the sprite. */
    void (*write_call)(const Scene *, const StagedSprite *, Random *, Word *words);
} CpcStyle;

bool cpc_stage(const Operation *operation, const Workload *workload, const Art *art, uint64_t seed,
               Scene *scene);

extern const Workload cpc_workloads[];

#define CPC_HOOKS                                                                                  \
    .call_noun = "sprite", .unit_noun = "byte", .patterns = blit_patterns, .stage = cpc_stage,     \
    .workloads = cpc_workloads

#endif
