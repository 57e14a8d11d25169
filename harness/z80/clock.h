/* Counts T-states, and the CPC's NOPs: its video circuit stretches each memory cycle, together
 * with the internal states that follow it, to a multiple of four T-states. */
#ifndef Z80_CLOCK_H
#define Z80_CLOCK_H

#include <stdint.h>

typedef struct {
    int64_t t_states, nops;
} Cost;

typedef struct {
    Cost cost;
    /* In T-states from the start of the current opcode: */
    int cycle_start;   /* of the latest memory cycle */
    int earliest_next; /* libz80ex dates every operand fetch 4, so the true start is inferred */
} Clock;

static inline void clock_end_cycle(Clock *clock, int at) {
    clock->cost.nops += (at - clock->cycle_start + 3) / 4;
    clock->cycle_start = at;
}

static inline void clock_fetch_opcode(Clock *clock, uint8_t opcode) {
    enum { DJNZ = 0x10 }; /* alone in having an internal state before its operand */
    clock->cycle_start = 0;
    clock->earliest_next = opcode == DJNZ ? 5 : 4;
}

static inline void clock_access(Clock *clock, int reported) {
    clock_end_cycle(clock, reported > clock->earliest_next ? reported : clock->earliest_next);
    clock->earliest_next = clock->cycle_start + 3;
}

static inline void clock_end_opcode(Clock *clock, int t_states) {
    clock_end_cycle(clock, t_states);
    clock->cost.t_states += t_states;
}

#endif
