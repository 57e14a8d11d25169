/* A Z80 with 64 KiB of RAM, which makes one call of a routine and judges it. */
#ifndef Z80_MACHINE_H
#define Z80_MACHINE_H

#include "clock.h"
#include "routine.h"

typedef enum {
    DATA_PLAIN,  /* mask 0xAA and sprite 0x11, which no routine can skip or just copy */
    DATA_SPRITE, /* an ellipse in mode 0 */
    DATA_NOISE,  /* any bytes, often 0x00 or 0xFF */
} DataPattern;

typedef struct {
    int width, height, x, y; /* wholly on the screen */
    DataPattern pattern;
    /* Decides the data, its address, the stack's address and the registers that are no argument.
     * With seed 0 the data starts on a 256-byte page. */
    uint64_t seed;
} Call;

typedef struct Machine Machine;

Machine *machine_new(const Routine *routine);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

/* Undoes the routine's changes to its own code. */
void machine_reload(Machine *machine);

/* The tallest sprite of this width whose data fits in memory beside the routine. */
int machine_max_height(const Machine *machine, int width);

/* True if the call drew the right bytes, wrote nothing else and returned. */
bool machine_call(Machine *machine, const Call *call);

/* Of the latest call: its cost including the RET, its fault in one line, and its registers. */
Cost machine_cost(const Machine *machine);
const char *machine_fault(const Machine *machine);
char *machine_describe_entry(const Machine *machine);

/* A misuse of interrupts in any call so far, which draws rightly here but not on a CPC; or NULL. */
const char *machine_hazard(const Machine *machine);

#endif
