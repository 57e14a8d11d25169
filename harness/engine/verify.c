#include "verify.h"

#include "shrink.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Fixed, so that a kernel meets the same cases in the same order on every machine. */
enum { SHARDS = 2, SLOW_RETURNS_TO_NOTE = 16 };

typedef struct Shard {
    Trial trial;
    const VerifyOptions *options;
    size_t number;
    atomic_size_t *first_failure; /* of the kernel's shards; later cases need not run */
    const Job *first_job; /* of the kernel; a child sees it as it was when the child began */
    double started, ended;
    TrialLog log;
} Shard;

static void run_shard(void *context) {
    Shard *const shard = context;
    const VerifyOptions *const options = shard->options;
    const size_t length = plan_length(options->depth);
    shard->started = shard->ended = platform_seconds();
    /* Where the shards take turns on one core, a hang is waited for once. */
    if (shard->first_job->ending.kind == ENDED_HUNG || !trial_begin(&shard->trial, &shard->log))
        return;
    for (size_t i = 0; i < length && i < *shard->first_failure; i++) {
        Case test;
        if (random_mix(0, i) % SHARDS != shard->number ||
            !plan_case(shard->trial.kernel->operation, options->seed, options->depth, i, &test) ||
            (options->no_rival && (test.probe == PROBE_RIVAL || test.probe == PROBE_SIGNALS)))
            continue;
        shard->log.index = i;
        if (!trial_run(&test))
            *shard->first_failure = i;
    }
    shard->ended = platform_seconds();
}

/* An instruction that this CPU lacks is no verdict, so any real failure comes before it. */
static bool comes_first(const TrialLog *log, const TrialLog *other) {
    const bool real = failure_is_real(&log->failure), other_real = failure_is_real(&other->failure);
    return real != other_real ? real : log->index < other->index;
}

/* A thread that blocks signals is killed by the faults with which some probes interrupt it. */
static void retry_if_killed_by_a_probe(Shard shards[SHARDS], Job jobs[SHARDS]) {
    bool killed = false;
    for (size_t i = 0; i < SHARDS; i++)
        killed |= jobs[i].ending.kind == ENDED_BY_SIGNAL && !jobs[i].ending.caught &&
                  (jobs[i].ending.code == SIGSEGV || jobs[i].ending.code == SIGTRAP) &&
                  probe_interrupts(shards[i].log.failure.test.probe);
    for (size_t i = 0; i < SHARDS && killed; i++) {
        shards[i].trial.uninterrupted = true;
        shards[i].log = (TrialLog){.loaded = false};
    }
    if (killed)
        isolate_run(jobs, SHARDS, NULL);
}

static void conclude(Shard shards[SHARDS], const Job jobs[SHARDS], Verdict *verdict) {
    Trial *const trial = &shards->trial;
    const TrialLog *first = NULL;
    uint64_t slow_returns = 0;
    for (size_t i = 0; i < SHARDS; i++) {
        TrialLog *const log = &shards[i].log;
        const double seconds = shards[i].ended - shards[i].started;
        trial_conclude(trial, log, jobs[i].ending);
        if (log->failure.kind && (!first || comes_first(log, first)))
            first = log;
        verdict->cases += log->passed;
        verdict->unmapped += log->unmapped;
        verdict->seconds = seconds > verdict->seconds ? seconds : verdict->seconds;
        slow_returns += log->slow_returns;
    }
    verdict->slow_return = slow_returns >= SLOW_RETURNS_TO_NOTE;
    verdict->uninterrupted = trial->uninterrupted;
    if (!first)
        return;
    verdict->failure = first->failure;
    trial->pace = first->pace;
    if (first->loaded && failure_is_real(&first->failure))
        verdict->replays = shrink(trial, &verdict->failure);
    if (verdict->replays || first->failure.test.probe >= PROBE_RIVAL)
        conditions_find(trial, &verdict->failure, &verdict->conditions);
}

static Trial trial_of(const Kernel *kernel, const VerifyOptions *options, bool audible) {
    const double patience = DEFAULT_PATIENCE * (options->slowness > 1 ? options->slowness : 1);
    return (Trial){kernel, options->depth == DEPTH_EXACT, patience, .audible = audible};
}

void verify_kernels(const Kernel *kernels, size_t count, const VerifyOptions *options,
                    Verdict *verdicts) {
    Shard *const shards = shared_allocate(count * SHARDS * sizeof *shards);
    atomic_size_t *const first_failures = shared_allocate(count * sizeof *first_failures);
    Job *const jobs = platform_allocate(count * SHARDS * sizeof *jobs);
    size_t job_count = 0;
    for (size_t k = 0; k < count; k++) {
        first_failures[k] = SIZE_MAX;
        for (size_t i = 0; i < SHARDS && !kernels[k].unsupported; i++, job_count++) {
            Shard *const shard = &shards[job_count];
            shard->trial = trial_of(&kernels[k], options, false);
            shard->options = options;
            shard->number = i;
            shard->first_job = &jobs[job_count - i];
            shard->first_failure = &first_failures[k];
            jobs[job_count] = trial_job(&shard->trial, run_shard, shard);
        }
    }
    isolate_run(jobs, job_count, options->progress);
    for (size_t k = 0, next = 0; k < count; k++) {
        verdicts[k] = (Verdict){.depth = options->depth};
        if (kernels[k].unsupported) {
            verdicts[k].failure.kind = FAILURE_UNKNOWN_INSTRUCTION;
            continue;
        }
        retry_if_killed_by_a_probe(&shards[next], &jobs[next]);
        conclude(&shards[next], &jobs[next], &verdicts[k]);
        next += SHARDS;
    }
    free(jobs);
    shared_free(first_failures, count * sizeof *first_failures);
    shared_free(shards, count * SHARDS * sizeof *shards);
}

void verify_case(const Kernel *kernel, const Case *test, const VerifyOptions *options,
                 Verdict *verdict) {
    Trial trial = trial_of(kernel, options, true);
    *verdict = (Verdict){.cases = 1, .replays = true, .depth = options->depth};
    if (kernel->unsupported)
        verdict->failure.kind = FAILURE_UNKNOWN_INSTRUCTION;
    else
        trial_attempt(&trial, test, 1, &verdict->failure);
    trial.audible = false;
    measure_reach(&trial, &verdict->failure);
}
