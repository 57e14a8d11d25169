#ifndef Z80_VERIFY_H
#define Z80_VERIFY_H

#include "formats/results.h"
#include "machine.h"

/* Calls the routine at every size and place, and at random, until a call fails. */
void verify_routine(Machine *machine, uint64_t seed, bool deep, Verification *verdict);

/* Makes one call. If it fails, the verdict gets the simplest call that also does. */
bool verify_call(Machine *machine, Call call, Verification *verdict);

#endif
