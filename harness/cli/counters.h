/* Measures other than time, for a pair of verified kernels. Linux only. */
#ifndef CLI_COUNTERS_H
#define CLI_COUNTERS_H

#include "engine/kernel.h"

enum { OLD, NEW, SIDES };

/* Stepping takes some microseconds for each instruction. */
enum { MOST_INSTRUCTIONS_PER_CALL = 500000 };

typedef enum { COUNTED, COUNT_TOO_LONG, COUNT_UNAVAILABLE } CountOutcome;

/* Instructions per call, exactly, by stepping both kernels through the scene's first calls. */
CountOutcome count_instructions(Scene *scene, const Kernel *const kernels[SIDES],
                                double per_call[SIDES]);

/* What count_events reads: a type and a config of perf_event_open. */
typedef struct {
    uint32_t type;
    uint64_t config;
} Event;
extern const Event cycles_event;

/* Events per call in user mode, as a median over several deals. 0 where there is no counter. */
void count_events(Scene *scene, const Kernel *const kernels[SIDES], Event event,
                  double per_call[SIDES]);

#endif
