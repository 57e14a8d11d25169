/* The digests in results/golden.txt, which pin what each reference draws on every architecture. */
#ifndef OPS_GOLDEN_H
#define OPS_GOLDEN_H

#include "engine/operation.h"

#include <stdio.h>

void golden_print(FILE *out);

/* Whether the reference still draws what was pinned. Operations with a judge have no digest. */
bool golden_holds(const Operation *operation);

#endif
