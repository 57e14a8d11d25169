#include "player.h"

#include "exact.h"

#define XXH_INLINE_ALL
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Later sprites cover earlier ones, so the output is hashed after each frame, up to this much. */
enum { CHECKPOINT_BYTES = 2 << 20, NOISE_BYTES = 65521 * 4 };

bool kernel_load(Kernel *kernel, Failure *failure) {
    if (!kernel->library)
        return true;
    void *const library = dlopen(kernel->library, RTLD_NOW | RTLD_LOCAL);
    void *const symbol = library ? dlsym(library, kernel->symbol) : NULL;
    if (!symbol) {
        failure->kind = FAILURE_NOT_LOADED;
        snprintf(failure->reason, sizeof failure->reason, "%s", dlerror());
        return false;
    }
    AccessHook **const hook = dlsym(library, ACCESS_HOOK_SYMBOL);
    if (hook)
        *hook = exact_access_hook;
    if (kernel->symbol_is_adapter)
        kernel->adapter = symbol;
    else
        kernel->function = (Function)(uintptr_t)symbol;
    return true;
}

bool player_open(Player *player, const Kernel *loaded, Scene *scene) {
    *player = (Player){*loaded, scene, NULL};
    if (loaded->adapter)
        player->state = loaded->adapter->open(&player->kernel, scene);
    return !loaded->adapter || player->state;
}

void player_bind(const Player *player) {
    if (player->state && player->kernel.adapter->bind)
        player->kernel.adapter->bind(player->state, player->scene);
}

void player_run(const Player *player, size_t first, size_t count) {
    const Operation *const operation = player->scene->operation;
    if (player->state)
        player->kernel.adapter->run(player->state, first, count);
    else
        operation->run(player->kernel.function,
                       player->scene->calls + first * argument_count(operation), count);
}

void player_close(const Player *player) {
    if (player->state)
        player->kernel.adapter->close(player->state);
}

static size_t output_bytes(const Scene *scene) {
    return scene->output_rows * scene->output_stride;
}

/* Between native and little-endian elements, either way. */
static void swap_if_big_endian(const Scene *scene) {
    if (__BYTE_ORDER__ != __ORDER_BIG_ENDIAN__)
        return;
    const size_t element = scene->output_element;
    for (size_t at = 0; at + element <= output_bytes(scene); at += element) {
        for (uint8_t *low = scene->output + at, *high = low + element - 1; low < high;
             low++, high--) {
            const uint8_t held = *low;
            *low = *high;
            *high = held;
        }
    }
}

static void fill_with_noise(const Scene *scene) {
    const size_t bytes = output_bytes(scene);
    random_bytes(scene->output, bytes < NOISE_BYTES ? bytes : NOISE_BYTES, 0);
    for (size_t at = NOISE_BYTES; at < bytes; at += NOISE_BYTES)
        memcpy(scene->output + at, scene->output,
               bytes - at < NOISE_BYTES ? bytes - at : NOISE_BYTES);
    swap_if_big_endian(scene);
}

static uint64_t picture_digest(const Player *player) {
    const Scene *const scene = player->scene;
    uint64_t digest = 0;
    fill_with_noise(scene);
    player_bind(player);
    for (size_t done = 0, hashed = output_bytes(scene); done < scene->call_count;) {
        player_run(player, done, scene->frame_calls);
        isolate_beat();
        done += scene->frame_calls;
        if (hashed > CHECKPOINT_BYTES && done < scene->call_count)
            continue;
        swap_if_big_endian(scene);
        digest = random_mix(digest, XXH3_64bits(scene->output, output_bytes(scene)));
        swap_if_big_endian(scene);
        hashed += output_bytes(scene);
    }
    return digest;
}

static Player reference_player(Scene *scene) {
    return (Player){.kernel = {.function = scene->operation->reference}, .scene = scene};
}

uint64_t scene_reference_digest(Scene *scene) {
    const Player reference = reference_player(scene);
    return picture_digest(&reference);
}

static void find_first_difference(const Player *player, Failure *failure) {
    Scene *const scene = player->scene;
    const Player reference = reference_player(scene);
    const size_t bytes = output_bytes(scene);
    const Grid output = {
        scene->output, (ptrdiff_t)scene->output_stride, {scene->output_stride, scene->output_rows}};
    Grid other = output;
    other.first = platform_allocate(bytes);
    fill_with_noise(scene);
    bool equal = true;
    for (size_t done = 0; equal && done < scene->call_count; done += scene->frame_calls) {
        memcpy(other.first, scene->output, bytes);
        player_run(&reference, done, scene->frame_calls);
        for (size_t i = 0; i < bytes; i++) {
            const uint8_t before = other.first[i];
            other.first[i] = scene->output[i];
            scene->output[i] = before;
        }
        player_run(player, done, scene->frame_calls);
        isolate_beat();
        failure->frame = done / scene->frame_calls;
        equal = failure_compare(failure, other, output, scene->output_element);
    }
    if (equal) {
        failure->kind = FAILURE_BROKEN_RULE;
        snprintf(
            failure->reason, sizeof failure->reason,
            "drew a scene wrongly, then rightly: its result depends on more than its arguments");
    }
    free(other.first);
}

bool player_check(const Player *player, uint64_t digest, Failure *failure) {
    if (picture_digest(player) == digest)
        return true;
    find_first_difference(player, failure);
    return false;
}
