/* Z80 routines as kernels. They run in blitbench-z80, which alone links the emulator. */
#ifndef CLI_Z80_H
#define CLI_Z80_H

#include "formats/results.h"

/* Whether an operand is a .asm or .bin file, or a built-in routine such as z80:tuned. */
bool z80_is_routine(const char *name);

typedef struct {
    uint64_t seed;
    bool deep;
    bool count; /* T-states and NOPs, if it passes */
} Z80Request;

/* Examines the routines among `operands`, and returns the other operands; free only the list.
 * NULL if a routine could not be run. */
char **z80_claim_operands(char *const operands[], Z80Request request, Results *results,
                          GError **error);

/* Adds the routine's verification to the results. False only if it could not be run. */
bool z80_examine(const char *name, Z80Request request, Results *results, GError **error);

#endif
