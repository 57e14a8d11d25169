/* The frames that the line evaluators and schedulers are timed on. */
#ifndef OPS_LINES_CROWDS_H
#define OPS_LINES_CROWDS_H

#include "engine/scene.h"

#include <blit/lines.h>

/* A workload's detail. */
typedef struct {
    const char *machine, *mode;
    int count, limit; /* 0 for the machine's own */
    int pins;
} Setting;

#define SETTING(...)                                                                               \
    &(const Setting) {                                                                             \
        __VA_ARGS__                                                                                \
    }

/* The setting's machine, with `entries` as the number of sprites. */
BlitMachine setting_machine(const Setting *setting);

/* A full table, all on the screen: groups of about a dozen sprites share a band of lines, as
 * enemies, shots and the parts of a figure do. */
void crowd_scatter(const BlitMachine *machine, Random *random, BlitSprite *sprites);

/* Sets the scene's calls and counts, for enough frames that none can be learnt. */
void crowd_size_scene(Scene *scene, const BlitMachine *machine, size_t frames);
size_t crowd_frames(const BlitMachine *machine);

/* Gives the scene an output of `rows` arrays. */
void crowd_make_output(Scene *scene, size_t rows, size_t length, size_t element);

/* A number that depends only on the case's seed and on these two. */
static inline Random element_random(const Case *test, size_t buffer, size_t index) {
    return (Random){random_mix(random_mix(test->seed, buffer), index)};
}

#define NUMBER_PARAMETER(name, min, max, simplest, boundaries)                                     \
    { name, PARAMETER_NUMBER, min, max, simplest, boundaries, COUNT_OF(boundaries) }

#endif
