#ifndef Z80_VERIFY_H
#define Z80_VERIFY_H

#include "machine.h"

/* The caller frees the strings. */
typedef struct {
    uint64_t cases;
    char *summary, *explanation; /* NULL unless a call failed */
} Verdict;

/* Calls the routine at every size and place, and at random, until a call fails. */
void verify_routine(Machine *machine, uint64_t seed, bool deep, Verdict *verdict);

/* Makes one call. If it fails, the verdict gets the simplest call that also does. */
bool verify_call(Machine *machine, Call call, Verdict *verdict);

#endif
