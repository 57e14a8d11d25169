/* A case as one word that is safe in a shell, such as
 *     masked:width=3,height=1,seed=7,data=random,dst=up.fenced.end.0.0
 * A layout is direction (down, up, still), packed or fenced, start or end, inset and gap.
 * Whatever is left out has its simplest value. */
#ifndef ENGINE_REPLAY_H
#define ENGINE_REPLAY_H

#include "operation.h"

#include <stdio.h>

enum { MAX_REPLAY_BYTES = 2048 };

void replay_print(FILE *out, const Operation *operation, const Case *test);

/* Reads the part after the operation's name and colon. */
bool replay_parse(const char *text, const Operation *operation, Case *test,
                  char reason[MAX_REASON]);

#endif
