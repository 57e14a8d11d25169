/* A second thread that calls the same kernel on other data, to expose shared scratch memory. */
#ifndef ENGINE_RIVAL_H
#define ENGINE_RIVAL_H

#include "kernel.h"
#include "platform/platform.h"

/* The rival calls without pause, or else only when rival_take_turn asks. */
void rival_start(const Kernel *kernel, const Case *beside, bool without_pause);
/* Has the rival make one call, and waits for it. Safe in a signal handler. */
void rival_take_turn(Stop unused);
void rival_stop(void);

#endif
