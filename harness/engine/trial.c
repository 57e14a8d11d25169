#include "trial.h"

#include "abi.h"
#include "exact.h"
#include "interrupt.h"
#include "player.h"
#include "rival.h"

#include <signal.h>
#include <string.h>

enum { RACE_CALLS = 300 };

/* A child tries one kernel. */
static Kernel kernel;
static bool exact;
static TrialLog *current_log;
static Rig rig;

bool trial_begin(const Trial *trial, TrialLog *log) {
    kernel = *trial->kernel;
    exact = trial->exact;
    current_log = log;
    log->loaded = kernel_load(&kernel, &log->failure);
    return log->loaded;
}

static bool run_scene(uint64_t seed, Failure *failure) {
    Scene scene;
    Player player;
    if (!scene_open(&scene, kernel.operation, NULL, NULL, seed))
        return true;
    const uint64_t digest = scene_reference_digest(&scene);
    const bool right =
        !player_open(&player, &kernel, &scene) || player_check(&player, digest, failure);
    player_close(&player);
    scene_close(&scene);
    return right;
}

static bool call_and_check(Probe probe, Failure *failure) {
    AbiReport abi = {.slow_return = false};
    rig_load(&rig);
    if (exact)
        return exact_call(&rig, &kernel, failure) && rig_check(&rig, failure);
    if (probe == PROBE_NEIGHBOURS)
        interrupt_with_neighbours(&rig);
    else if (probe == PROBE_RIVAL)
        interrupt_with(&rig, rival_take_turn);
    rig_call(&rig, &kernel, abi_wrap(kernel.function, kernel.operation, &rig.test, &abi));
    if (probe == PROBE_NEIGHBOURS || probe == PROBE_RIVAL)
        interrupt_end();
    current_log->slow_returns += abi.slow_return && probe == PROBE_PLAIN;
    if (abi.fault[0]) {
        failure->kind = FAILURE_ABI;
        memcpy(failure->reason, abi.fault, MAX_REASON);
        return false;
    }
    return rig_check(&rig, failure);
}

static bool run_probe(const Case *test, Failure *failure) {
    if (test->probe == PROBE_RIVAL || test->probe == PROBE_THREADS) {
        bool right = true;
        rival_start(&kernel, test, test->probe == PROBE_THREADS);
        for (int calls = test->probe == PROBE_THREADS ? RACE_CALLS : 1; right && calls > 0;
             calls--) {
            right = call_and_check(test->probe, failure);
            isolate_beat();
        }
        rival_stop();
        return right;
    }
    if (test->probe == PROBE_AGAIN) {
        Case earlier = *test;
        earlier.seed = ~test->seed;
        model_compute(&rig.model, kernel.operation, &earlier);
        rig_load(&rig);
        rig_call(&rig, &kernel, kernel.function);
        model_compute(&rig.model, kernel.operation, test);
    }
    if (test->probe != PROBE_NEIGHBOURS)
        return call_and_check(test->probe, failure);
    /* Tried plainly first, so that an ordinary overrun is not taken for a write-back. */
    if (!call_and_check(PROBE_PLAIN, failure))
        return false;
    if (call_and_check(PROBE_NEIGHBOURS, failure))
        return true;
    if (failure->kind == FAILURE_OUTSIDE)
        failure->kind = FAILURE_WRITE_BACK;
    return false;
}

bool trial_run(const Case *test) {
    Failure *const failure = &current_log->failure;
    failure->test = *test;
    isolate_beat();
    if (test->probe != PROBE_SCENE && !rig_arrange(&rig, kernel.operation, test)) {
        current_log->unmapped++;
        return true;
    }
    for (size_t i = 0; i < rig.buffers; i++)
        current_log->views[i] = rig.arenas[i].view;
    const bool right =
        test->probe == PROBE_SCENE ? run_scene(test->seed, failure) : run_probe(test, failure);
    current_log->passed += right;
    return right;
}

Job trial_job(const Trial *trial, void (*work)(void *), void *context) {
    return (Job){.work = work,
                 .context = context,
                 .patience = trial->patience,
                 .silent = trial->kernel->library && !trial->audible};
}

void trial_conclude(const Trial *trial, TrialLog *log, Ending ending) {
    Failure *const failure = &log->failure;
    const Operation *const operation = trial->kernel->operation;
    if (ending.kind == ENDED_WELL || failure->kind)
        return;
    failure_from_ending(failure, ending);
    if (!log->loaded)
        strcpy(failure->reason, "while its library was being loaded");
    if (failure->kind != FAILURE_CRASH || ending.code != SIGSEGV || !log->loaded ||
        failure->test.probe == PROBE_SCENE)
        return;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        if (!view_surrounds(&log->views[i], ending.address))
            continue;
        const Geometry geometry = geometry_of(operation, &failure->test, i);
        geometry_locate(&geometry,
                        (ptrdiff_t)(ending.address - (uintptr_t)log->views[i].first_slot), failure);
        failure->buffer = i;
        failure->kind = geometry_holds(&geometry, failure) ? FAILURE_SOURCE_WRITE : FAILURE_OUTSIDE;
    }
}

typedef struct {
    const Trial *trial;
    Case test;
    size_t seeds;
    TrialLog *log;
} Attempt;

static void run_attempt(void *context) {
    Attempt *const attempt = context;
    if (!trial_begin(attempt->trial, attempt->log))
        return;
    for (size_t i = 0; i < attempt->seeds && trial_run(&attempt->test); i++)
        attempt->test.seed = i;
}

FailureKind trial_attempt(const Trial *trial, const Case *test, size_t seeds, Failure *failure) {
    Attempt attempt = {trial, *test, seeds, shared_allocate(sizeof(TrialLog))};
    Job job = trial_job(trial, run_attempt, &attempt);
    attempt.log->failure.test = *test;
    isolate_run(&job, 1, NULL);
    trial_conclude(trial, attempt.log, job.ending);
    *failure = attempt.log->failure;
    shared_free(attempt.log, sizeof(TrialLog));
    return failure->kind;
}
