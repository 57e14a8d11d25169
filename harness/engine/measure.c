#include "measure.h"

#include "player.h"

#include <stdlib.h>
#include <string.h>

/* A whole sample of a slow kernel passes between beats. */
#define PATIENCE (8 * DEFAULT_PATIENCE)

typedef struct {
    Scene *scene;
    const MeasureOptions *options;
    size_t count;
    size_t running; /* the contender to blame if the child dies */
    Contender contenders[];
} Race;

typedef struct {
    Race *race;
    size_t index;
    Player player;
    uint64_t laps;
} Runner;

static void ready(void *context) {
    Runner *const runner = context;
    Scene *const scene = runner->race->scene;
    runner->race->running = runner->index;
    isolate_beat();
    const MeasureOptions *const options = runner->race->options;
    const uint64_t seed = random_mix(random_mix(options->seed, runner->index), runner->laps++);
    if (options->deal_each_sample && scene->refresh != scene->deal)
        scene->deal(scene, seed);
    if (scene->refresh)
        scene->refresh(scene, seed);
    player_bind(&runner->player);
    player_run(&runner->player, 0, scene->warm_calls);
}

static void body(void *context) {
    const Runner *const runner = context;
    const Scene *const scene = runner->race->scene;
    player_run(&runner->player, scene->warm_calls, scene->call_count - scene->warm_calls);
}

/* The faster of two tries, as the first also pays for fresh pages. */
static void time_preparing(const Kernel *kernel, Scene *scene, Contender *contender) {
    for (int tries = 0; tries < 2; tries++) {
        Player player;
        size_t sources = 1;
        const double started = platform_seconds();
        if (!player_open(&player, kernel, scene))
            return;
        const double seconds = platform_seconds() - started;
        kernel->adapter->cost(player.state, &sources, &contender->memory_ratio);
        const double each = seconds * 1e9 / (double)sources;
        contender->prepare_ns =
            tries && contender->prepare_ns < each ? contender->prepare_ns : each;
        player_close(&player);
    }
}

static bool qualify(Runner *runner, uint64_t digest) {
    Contender *const contender = &runner->race->contenders[runner->index];
    Scene *const scene = runner->race->scene;
    Kernel kernel = *contender->kernel;
    runner->race->running = runner->index;
    isolate_beat();
    if (contender->failure.kind || !kernel_load(&kernel, &contender->failure))
        return false;
    if (kernel.adapter && kernel.adapter->cost)
        time_preparing(&kernel, scene, contender);
    if (!player_open(&runner->player, &kernel, scene))
        return false;
    return (kernel.adapter && kernel.adapter->draws_nothing) || scene->operation->judge ||
           player_check(&runner->player, digest, &contender->failure);
}

static void run_rounds(Race *race, Runner *runners, size_t count, size_t *order, Random *random) {
    Scene *const scene = race->scene;
    Lap *const laps = platform_allocate(count * sizeof *laps);
    for (size_t round = 0; round < race->options->rounds; round++) {
        scene->deal(scene, random_next(random));
        if (round % 2 == 0)
            random_order(random, order, count);
        for (size_t i = 0; i < count; i++)
            laps[i] = (Lap){ready, body, &runners[order[round % 2 ? count - 1 - i : i]], 0};
        race->options->stopwatch(laps, count);
        for (size_t i = 0; i < count; i++)
            race->contenders[((const Runner *)laps[i].context)->index].samples[round] =
                laps[i].seconds * 1e9 / (double)(scene->call_count - scene->warm_calls);
    }
    free(laps);
}

static void run_race(void *context) {
    Race *const race = context;
    Random random = {race->options->seed};
    Runner *const runners = platform_allocate(race->count * sizeof *runners);
    size_t *const order = platform_allocate(race->count * sizeof *order);
    const uint64_t digest = scene_reference_digest(race->scene);
    size_t qualified = 0;
    /* The order of loading decides addresses, which can favour one kernel. */
    random_order(&random, order, race->count);
    for (size_t i = 0; i < race->count; i++) {
        runners[qualified] = (Runner){.race = race, .index = order[i]};
        race->contenders[order[i]].timed = qualify(&runners[qualified], digest);
        qualified += race->contenders[order[i]].timed;
    }
    if (qualified)
        run_rounds(race, runners, qualified, order, &random);
    free(order);
    free(runners);
}

void measure(Scene *scene, Contender *contenders, size_t count, const MeasureOptions *options) {
    const size_t bytes = sizeof(Race) + count * sizeof *contenders;
    Race *const race = shared_allocate(bytes);
    *race = (Race){scene, options, count, 0};
    Job job = {.work = run_race, .context = race, .patience = PATIENCE};
    for (size_t i = 0; i < count; i++) {
        race->contenders[i].kernel = contenders[i].kernel;
        race->contenders[i].failure.test.probe = PROBE_SCENE;
        job.silent |= contenders[i].kernel->library != NULL;
    }
    /* A kernel that ends the child is left out, and the others start again. */
    for (size_t tries = 0; tries < count; tries++) {
        isolate_run(&job, 1, NULL);
        if (job.ending.kind == ENDED_WELL)
            break;
        failure_from_ending(&race->contenders[race->running].failure, job.ending);
        for (size_t i = 0; i < count; i++)
            race->contenders[i].timed = false;
    }
    memcpy(contenders, race->contenders, count * sizeof *contenders);
    shared_free(race, bytes);
}
