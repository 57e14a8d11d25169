/* The C interface to Google Benchmark, 1.7 to 1.9. */
#ifndef GBENCH_H
#define GBENCH_H

#ifdef __cplusplus
extern "C" {
#endif

#include "engine/lap.h"

/* Call once, before any child is started: the library's look at the CPU can take a second. */
void gbench_start(void);

Stopwatch gbench_stopwatch;

#ifdef __cplusplus
}
#endif

#endif
