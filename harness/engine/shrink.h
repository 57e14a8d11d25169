#ifndef ENGINE_SHRINK_H
#define ENGINE_SHRINK_H

#include "trial.h"

/* Replaces the failure with the simplest found that fails in the same way. False, leaving it
 * alone, if it does not recur in a fresh process. */
bool shrink(const Trial *trial, Failure *failure);

/* Finds out how far an overrun that met a guard page went. */
void measure_reach(const Trial *trial, Failure *failure);

#endif
