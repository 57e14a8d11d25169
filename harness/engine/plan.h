/* The cases that a verification runs. Case i depends only on the operation, the seed and i. */
#ifndef ENGINE_PLAN_H
#define ENGINE_PLAN_H

#include "operation.h"

typedef enum {
    DEPTH_FULL,
    DEPTH_QUICK, /* a seeded share of the full plan */
    DEPTH_DEEP,  /* the full plan many times over */
    DEPTH_EXACT, /* a share of the small, plain cases, for slow byte-exact checking */
} Depth;

size_t plan_length(Depth depth);
/* False if this depth or operation has no case at that index. */
bool plan_case(const Operation *operation, uint64_t seed, Depth depth, size_t index, Case *test);

/* A case with the same addresses and sizes but other data, to run before another. */
Case plan_earlier(const Operation *operation, const Case *later);

/* The case that a second thread runs beside another. */
Case plan_rival(const Operation *operation, const Case *beside);

#endif
