#include "trial.h"

#include "abi.h"
#include "exact.h"
#include "interrupt.h"
#include "plan.h"
#include "player.h"
#include "rival.h"
#include "step.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { RACE_CALLS = 300, RACE_BYTES = 1 << 20, PACE_MARGIN = 4 };

/* A child tries one kernel. */
static Kernel kernel;
static bool exact, uninterrupted;
static TrialLog *current_log;
static Rig rig;

double pace_allowance(const Pace *pace, const Operation *operation, const Case *test) {
    enum { SCENE_BYTES = 1 << 20, SCENE_ROWS = 1 << 14 };
    const bool scene = test->probe == PROBE_SCENE;
    const double by_bytes = (double)(scene ? SCENE_BYTES : case_bytes(operation, test)) /
                            (pace->bytes + 1),
                 by_rows =
                     (double)(scene ? SCENE_ROWS : case_rows(operation, test)) / (pace->rows + 1);
    return PACE_MARGIN * pace->seconds * (by_bytes > by_rows ? by_bytes : by_rows);
}

static void pace_note(Pace *pace, const Case *test, double seconds) {
    if (pace->first_seconds == 0) {
        pace->first_seconds = seconds;
    } else if (test->probe == PROBE_PLAIN) {
        pace->seconds += seconds;
        pace->bytes += (double)case_bytes(kernel.operation, test);
        pace->rows += (double)case_rows(kernel.operation, test);
    }
}

bool probe_interrupts(Probe probe) {
    return probe >= PROBE_STEPPED && probe <= PROBE_RIVAL;
}

bool trial_begin(const Trial *trial, TrialLog *log) {
    kernel = *trial->kernel;
    exact = trial->exact;
    uninterrupted = trial->uninterrupted;
    current_log = log;
    log->pace = trial->pace;
    /* OpenMP's workers would spin against those of the other children. */
    setenv("OMP_WAIT_POLICY", "passive", 0);
    log->loaded = kernel_load(&kernel, &log->failure);
    log->code = platform_segment(kernel.adapter ? (uintptr_t)kernel.adapter->call
                                                : (uintptr_t)kernel.function);
    isolate_catch_faults();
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
    if (probe == PROBE_STEPPED)
        step_begin(&rig, current_log->code, failure);
    else if (probe == PROBE_NEIGHBOURS)
        interrupt_with_neighbours(&rig);
    else if (probe_interrupts(probe))
        interrupt_with(&rig, probe == PROBE_RIVAL ? rival_take_turn : abi_use_stack_below);
    const Function wrapped = abi_wrap(kernel.function, kernel.operation, &rig.test, &abi);
    isolate_expect_kernel(!kernel.adapter && !probe_interrupts(probe));
    rig_call(&rig, &kernel, wrapped);
    isolate_expect_kernel(false);
    if (probe == PROBE_STEPPED)
        step_end();
    else if (probe_interrupts(probe))
        interrupt_end();
    if (failure->kind)
        return false;
    current_log->slow_returns += abi.slow_return && probe == PROBE_PLAIN;
    if (abi.fault[0]) {
        failure->kind = FAILURE_ABI;
        memcpy(failure->reason, abi.fault, MAX_REASON);
        return false;
    }
    return rig_check(&rig, failure);
}

static bool run_beside_rival(const Case *test, Failure *failure) {
    const size_t affordable = 1 + RACE_BYTES / (case_bytes(kernel.operation, test) + 1);
    size_t calls = test->probe == PROBE_RIVAL ? 1
                   : affordable < RACE_CALLS  ? affordable
                                              : RACE_CALLS;
    bool right = true;
    rival_start(&kernel, test, test->probe == PROBE_THREADS);
    for (; right && calls > 0; calls--) {
        right = call_and_check(test->probe, failure);
        isolate_beat();
    }
    rival_stop();
    return right;
}

static void make_earlier_call(const Case *test) {
    const Case earlier = plan_earlier(kernel.operation, test);
    rig_arrange(&rig, kernel.operation, &earlier);
    model_compute_earlier(&rig.model, kernel.operation, test);
    rig_load(&rig);
    rig_call(&rig, &kernel, kernel.function);
    isolate_beat();
    rig_arrange(&rig, kernel.operation, test);
}

static bool run_probe(const Case *test, Failure *failure) {
    const Probe probe = uninterrupted && probe_interrupts(test->probe) ? PROBE_PLAIN : test->probe;
    if (probe == PROBE_RIVAL || probe == PROBE_THREADS)
        return run_beside_rival(test, failure);
    if (probe == PROBE_AGAIN || probe == PROBE_EDITED)
        make_earlier_call(test);
    if (probe != PROBE_NEIGHBOURS)
        return call_and_check(probe, failure);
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
    const double started = platform_seconds();
    failure->test = *test;
    isolate_beat();
    isolate_allow(pace_allowance(&current_log->pace, kernel.operation, test));
    if (test->probe != PROBE_SCENE && !rig_arrange(&rig, kernel.operation, test)) {
        current_log->unmapped++;
        return true;
    }
    for (size_t i = 0; i < rig.buffers; i++)
        current_log->views[i] = rig.arenas[i].view;
    const bool right =
        test->probe == PROBE_SCENE ? run_scene(test->seed, failure) : run_probe(test, failure);
    current_log->passed += right;
    pace_note(&current_log->pace, test, platform_seconds() - started);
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
    failure->before_any_call = !log->loaded;
    if (ending.stop.instruction >= log->code.start && ending.stop.instruction < log->code.end)
        failure->instruction = ending.stop.instruction - log->code.bias;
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
        failure->on_guard_page = true;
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
        attempt->test.seed = (attempt->test.seed + 1) & INT64_MAX;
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
