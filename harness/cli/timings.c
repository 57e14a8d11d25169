#include "timings.h"

#include "sprites.h"
#include "verdicts.h"

#include <inttypes.h>

WorkloadResult *record_workload(Results *results, const Workload *workload, const Scene *scene) {
    WorkloadResult *const result = results_add_workload(results);
    result->operation = g_strdup(scene->operation->name);
    result->name = g_strdup(workload->name);
    result->call_noun = g_strdup(scene->operation->call_noun);
    result->unit_noun = g_strdup(scene->operation->unit_noun);
    result->size = workload->size;
    result->headline = workload->headline;
    result->digest = scene->source_digest;
    result->units_per_call = scene->units_per_call;
    return result;
}

char *workload_replay_command(const Kernel *kernel, const Workload *workload, uint64_t seed) {
    g_autofree char *command = command_for_kernel("bench", kernel, workload);
    g_autofree char *art = sprite_options_text();
    return g_strdup_printf("%s%s --seed %" PRIu64, command, art, seed);
}
