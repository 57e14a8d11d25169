/* Turns what was measured into results. */
#ifndef CLI_TIMINGS_H
#define CLI_TIMINGS_H

#include "engine/kernel.h"
#include "formats/results.h"

WorkloadResult *record_workload(Results *results, const Workload *workload, const Scene *scene);

/* The command that shows again a failure that a workload's picture exposed. */
char *workload_replay_command(const Kernel *kernel, const Workload *workload, uint64_t seed);

#endif
