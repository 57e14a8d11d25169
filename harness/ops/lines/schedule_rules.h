/* What any scheduler must do, whatever its policy. This shares no logic with the kernels. */
#ifndef OPS_LINES_SCHEDULE_RULES_H
#define OPS_LINES_SCHEDULE_RULES_H

#include "engine/operation.h"

#include <blit/lines.h>

/* A sprite that could be shown is starved once it has been hidden for this many frames running.
 * Even a policy that only shuffles all but never waits so long. */
static inline int64_t starving_frames(int64_t count) {
    return 32 * count;
}

/* `orders` holds each frame's in turn. */
bool orders_are_permutations(const uint16_t *orders, int count, int frames,
                             char reason[MAX_REASON]);

/* The same, with pins kept and nobody starved, for a still crowd that is served first to last. */
bool orders_keep_the_rules(const BlitCrowd *crowd, const uint16_t *orders, int frames,
                           char reason[MAX_REASON]);

#endif
