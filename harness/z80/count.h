#ifndef Z80_COUNT_H
#define Z80_COUNT_H

#include "verify.h"

/* Records the routine's cost for each byte and for whole sprites. False if a call fails. */
bool count_routine(Machine *machine, Verification *verdict);

#endif
