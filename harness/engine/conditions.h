#ifndef ENGINE_CONDITIONS_H
#define ENGINE_CONDITIONS_H

#include "claims.h"
#include "trial.h"

enum { MAX_CONDITIONS = 8 };

typedef struct {
    size_t count;
    char text[MAX_CONDITIONS][MAX_CLAIM_TEXT];
    bool needs_its_data; /* the case passes on the simplest kind of data */
} Conditions;

/* What a shrunk failure depends on, such as "width % 16 != 0". */
void conditions_find(const Trial *trial, const Failure *failure, Conditions *conditions);

#endif
