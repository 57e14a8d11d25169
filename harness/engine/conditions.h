#ifndef ENGINE_CONDITIONS_H
#define ENGINE_CONDITIONS_H

#include "trial.h"

enum { MAX_CONDITIONS = 6, MAX_CONDITION = 100 };

typedef struct {
    size_t count;
    char text[MAX_CONDITIONS][MAX_CONDITION];
} Conditions;

/* What a shrunk failure depends on, such as "width % 16 != 0". */
void conditions_find(const Trial *trial, const Failure *failure, Conditions *conditions);

#endif
