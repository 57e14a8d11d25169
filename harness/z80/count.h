#ifndef Z80_COUNT_H
#define Z80_COUNT_H

#include "formats/json.h"
#include "verify.h"

/* The routine's cost for each byte and for whole sprites. NULL if a call fails. */
json_t *count_routine(Machine *machine, Verdict *verdict);

#endif
