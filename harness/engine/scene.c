#include "scene.h"

#include "platform/platform.h"

#define XXH_INLINE_ALL
#include <stdlib.h>
#include <xxhash.h>

struct Allocation {
    Allocation *next;
    _Alignas(64) uint8_t bytes[];
};

void *scene_allocate(Scene *scene, size_t bytes) {
    Allocation *const allocation = platform_allocate(sizeof(Allocation) + bytes);
    allocation->next = scene->allocations;
    scene->allocations = allocation;
    return allocation->bytes;
}

void scene_note_source(Scene *scene, const void *bytes, size_t count) {
    scene->source_digest = random_mix(scene->source_digest, XXH3_64bits(bytes, count));
}

bool scene_open(Scene *scene, const Operation *operation, const Workload *workload, const Art *art,
                uint64_t seed) {
    *scene = (Scene){.operation = operation};
    if (!operation->stage(operation, workload, art, seed, scene)) {
        scene_close(scene);
        return false;
    }
    scene->deal(scene, seed);
    return true;
}

void scene_close(Scene *scene) {
    while (scene->allocations) {
        Allocation *const allocation = scene->allocations;
        scene->allocations = allocation->next;
        free(allocation);
    }
}
