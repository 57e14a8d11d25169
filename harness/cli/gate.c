/* One process can favour a kernel by several per cent, through where its code and buffers happen to
 * lie, however many rounds it runs. So a whole process is one sample. */
#include "gate.h"

#include "engine/measure.h"
#include "gbench/gbench.h"
#include "kernel_files.h"
#include "progress.h"
#include "selection.h"
#include "sprites.h"
#include "timings.h"
#include "verdicts.h"

#include <math.h>
#include <sys/resource.h>

/* A workload is judged after this many processes, and stops at the first clear verdict. */
static const guint looks[] = {10, 20, 40, 80, 160};

/* Enough rounds for a process's own noise to be less than the noise between processes. */
static const double least_timed_seconds = 0.008;
enum { FEWEST_ROUNDS = 10, MOST_ROUNDS = 100 };

/* An operation that both files define. */
typedef struct {
    const Kernel *kernels[SIDES];
    Verdict *verdicts[SIDES];
    char *replays[SIDES];
    GPtrArray *duels;
} Match;

/* One of its workloads. */
typedef struct {
    const Workload *workload;
    Change *change;
    WorkloadResult *result; /* NULL until it is timed */
    GArray *samples[SIDES];
    size_t rounds;
} Duel;

typedef struct {
    Comparison *comparison;
    GateOptions options;
    Art *art;
    GPtrArray *matches;
    size_t duel_count;
} Gate;

static void match_free(void *record) {
    Match *const match = record;
    g_free(match->replays[OLD]);
    g_free(match->replays[NEW]);
    g_ptr_array_unref(match->duels);
    g_free(match);
}

static bool is_sound(const Match *match) {
    return !match->verdicts[OLD]->failure.kind && !match->verdicts[NEW]->failure.kind;
}

static const Operation *operation_of(const Match *match) {
    return match->kernels[OLD]->operation;
}

static bool open_scene(const Gate *gate, const Match *match, const Workload *workload,
                       Scene *scene) {
    return scene_open(scene, operation_of(match), workload, gate->art, gate->comparison->run->seed);
}

static void start_record(const Gate *gate, Duel *duel, const Scene *scene) {
    duel->result = record_workload(gate->comparison->run, duel->workload, scene);
    for (int side = 0; side < SIDES; side++) {
        Timing *const timing = workload_add_timing(duel->result);
        timing->kernel = g_strdup(side == OLD ? "old" : "new");
        timing->kind = g_strdup(KIND_USER);
        duel->samples[side] = timing->samples;
    }
}

/* Adds the process's sample of each side, such that their quotient is its paired estimate. */
static void add_samples(Duel *duel, const Contender contenders[SIDES]) {
    g_autoptr(GArray) old = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) new = g_array_new(FALSE, FALSE, sizeof(double));
    /* Each two rounds are one in each order, so the advantage of going second cancels. */
    for (size_t round = 0; round < duel->rounds; round += 2) {
        for (int side = 0; side < SIDES; side++) {
            const double *const samples = contenders[side].samples + round;
            const double mean = sqrt(samples[0] * samples[1]);
            g_array_append_val(side == OLD ? old : new, mean);
        }
    }
    const double old_ns = estimate_value(estimate_of(old));
    const double new_ns = old_ns * estimate_value(estimate_paired(new, old));
    g_array_append_val(duel->samples[OLD], old_ns);
    g_array_append_val(duel->samples[NEW], new_ns);
}

/* A process that is dear to start, as with a frame of many megabytes, is given more rounds. */
static size_t rounds_after(const Duel *duel, const Scene *scene, double process_seconds) {
    const guint last = duel->samples[OLD]->len - 1;
    const double round = 1e-9 * (double)scene->call_count *
                         (g_array_index(duel->samples[OLD], double, last) +
                          g_array_index(duel->samples[NEW], double, last));
    const double overhead = process_seconds - round * (double)duel->rounds;
    const double rounds = MAX(least_timed_seconds, overhead / 2) / round;
    return 2 * (size_t)(CLAMP(rounds, FEWEST_ROUNDS, MOST_ROUNDS) / 2);
}

static double children_cpu_seconds(void) {
    struct rusage used = {0};
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

static void run_process(const Gate *gate, Match *match, Duel *duel, Scene *scene) {
    const uint64_t seed = gate->comparison->run->seed;
    g_autofree Contender *contenders = g_new(Contender, SIDES);
    for (int side = 0; side < SIDES; side++)
        contenders[side].kernel = match->kernels[side];
    const double before = children_cpu_seconds();
    measure(scene, contenders, SIDES,
            &(MeasureOptions){.stopwatch = gbench_stopwatch,
                              .rounds = duel->rounds,
                              .seed = random_mix(seed, duel->samples[OLD]->len)});
    for (int side = 0; side < SIDES; side++) {
        if (contenders[side].failure.kind) {
            *match->verdicts[side] =
                (Verdict){.failure = contenders[side].failure, .replays = true};
            match->replays[side] =
                workload_replay_command(match->kernels[side], duel->workload, seed);
        }
    }
    if (!is_sound(match))
        return;
    add_samples(duel, contenders);
    duel->rounds = rounds_after(duel, scene, children_cpu_seconds() - before);
}

static void judge(const Gate *gate, const Duel *duel) {
    /* The risk is shared among the workloads, and among the looks that each may have. */
    const size_t chances = gate->duel_count * G_N_ELEMENTS(looks);
    const Estimate ratio = estimate_paired(duel->samples[NEW], duel->samples[OLD]);
    duel->change->old.ns = estimate_value(estimate_of(duel->samples[OLD]));
    duel->change->new.ns = duel->change->old.ns *estimate_value(ratio);
    change_judge(duel->change, estimate_value(ratio),
                 estimate_interval(ratio, REPORT_RISK / (double)chances),
                 gate->comparison->threshold);
}

static bool is_unclear(const Duel *duel) {
    return duel->change->verdict == VERDICT_INCONCLUSIVE;
}

/* The first look is taken however long it needs; later ones stop at the deadline. */
static void take_look(const Gate *gate, Match *match, Duel *duel, size_t look, double deadline) {
    Scene scene;
    if (!open_scene(gate, match, duel->workload, &scene))
        return;
    if (!duel->result)
        start_record(gate, duel, &scene);
    while (is_sound(match) && duel->samples[OLD]->len < looks[look] &&
           (look == 0 || platform_seconds() < deadline))
        run_process(gate, match, duel, &scene);
    scene_close(&scene);
    if (is_sound(match))
        judge(gate, duel);
}

static void time_match(const Gate *gate, Match *match, size_t done) {
    const double deadline = platform_seconds() + gate->options.seconds;
    for (size_t look = 0; look < G_N_ELEMENTS(looks); look++) {
        size_t waiting = 0;
        FOR_EACH (const Duel, duel, match->duels)
            waiting += is_unclear(duel);
        FOR_EACH (Duel, duel, match->duels) {
            const double now = platform_seconds();
            if (!is_unclear(duel) || !is_sound(match) || (look > 0 && now >= deadline))
                continue;
            progress_show(done + match->duels->len - waiting, gate->duel_count);
            take_look(gate, match, duel, look, now + (deadline - now) / (double)waiting--);
        }
    }
}

/* False if this system cannot count instructions. */
static bool count_duel(const Gate *gate, const Match *match, const Duel *duel) {
    Comparison *const comparison = gate->comparison;
    Change *const change = duel->change;
    double instructions[SIDES] = {0}, cycles[SIDES] = {0};
    Scene scene;
    if (!open_scene(gate, match, duel->workload, &scene))
        return true;
    const CountOutcome outcome = count_instructions(&scene, match->kernels, instructions);
    count_events(&scene, match->kernels, cycles_event, cycles);
    scene_close(&scene);
    change->old.instructions = instructions[OLD];
    change->new.instructions = instructions[NEW];
    change->old.cycles = cycles[OLD];
    change->new.cycles = cycles[NEW];
    if (outcome == COUNT_TOO_LONG)
        g_ptr_array_add(comparison->notes,
                        g_strdup_printf("%s/%s was not counted: a call takes over %d instructions.",
                                        change->operation, change->workload,
                                        MOST_INSTRUCTIONS_PER_CALL));
    if (outcome == COUNTED && comparison->basis == BASIS_INSTRUCTIONS)
        change_judge_exactly(change, instructions[NEW] / instructions[OLD], comparison->threshold);
    return outcome != COUNT_UNAVAILABLE;
}

/* A kernel that is wrong in one workload keeps no figure from another. */
static void withdraw(const Gate *gate, const Match *match) {
    FOR_EACH (const Duel, duel, match->duels) {
        g_ptr_array_remove(gate->comparison->changes, duel->change);
        g_ptr_array_remove(gate->comparison->run->workloads, duel->result);
    }
    g_ptr_array_set_size(match->duels, 0);
}

static bool run_matches(const Gate *gate, GError **error) {
    size_t done = 0;
    if (gate->comparison->basis == BASIS_PAIRED) {
        gbench_start();
        progress_start("Timing");
        FOR_EACH (Match, match, gate->matches) {
            time_match(gate, match, done);
            done += match->duels->len;
            if (!is_sound(match))
                withdraw(gate, match);
        }
    }
    done = 0;
    progress_start("Counting instructions");
    FOR_EACH (const Match, match, gate->matches) {
        for (guint i = 0; i < match->duels->len && gate->options.count_instructions; i++) {
            if (!count_duel(gate, match, match->duels->pdata[i]))
                return fail(error, "instructions cannot be counted here: that needs ptrace to step "
                                   "a child process");
            progress_show(done++, gate->duel_count);
        }
    }
    progress_show(1, 1);
    return true;
}

/* Leaves out a workload that the filter does not choose or the art has nothing for. */
static void plan_duels(Gate *gate, const Match *match) {
    const Operation *const operation = operation_of(match);
    for (const Workload *workload = operation->workloads; workload && workload->name; workload++) {
        Scene scene;
        if (!is_selected(match->kernels[NEW], workload) ||
            !open_scene(gate, match, workload, &scene))
            continue;
        scene_close(&scene);
        const Duel duel = {
            .workload = workload,
            .rounds = FEWEST_ROUNDS,
            .change = comparison_add(gate->comparison, operation->name, workload->name, NULL)};
        g_ptr_array_add(match->duels, g_memdup2(&duel, sizeof duel));
        gate->duel_count++;
    }
}

static bool is_wanted(const Kernel *kernel) {
    for (const Workload *workload = kernel->operation->workloads; workload && workload->name;
         workload++)
        if (is_selected(kernel, workload))
            return true;
    return is_selected(kernel, NULL);
}

static bool add_side(GArray *kernels, const char *path, GError **error) {
    const guint before = kernels->len;
    if (!kernel_list_add_file(kernels, path, error))
        return false;
    for (guint i = kernels->len; i-- > before;)
        if (!is_wanted(KERNEL_AT(kernels, i)))
            g_array_remove_index(kernels, i);
    return true;
}

/* The index of the same operation's kernel in the other file, or -1. */
static int counterpart(const GArray *kernels, guint index) {
    for (guint i = 0; i < kernels->len; i++)
        if (i != index && KERNEL_AT(kernels, i)->operation == KERNEL_AT(kernels, index)->operation)
            return (int)i;
    return -1;
}

/* `kernels` holds those of OLD, then from `first_new` those of NEW. */
static void plan_matches(Gate *gate, const GArray *kernels, guint first_new, Verdict *verdicts) {
    Comparison *const comparison = gate->comparison;
    for (guint i = 0; i < kernels->len; i++) {
        const int other = counterpart(kernels, i);
        if (other < 0)
            g_ptr_array_add(
                comparison->missing,
                g_strdup_printf("%s is missing from %s.", KERNEL_AT(kernels, i)->operation->name,
                                i < first_new ? comparison->new_name : comparison->old_name));
        if (other < (int)i)
            continue;
        Match *const match = g_new(Match, 1);
        *match = (Match){{KERNEL_AT(kernels, i), KERNEL_AT(kernels, other)},
                         {&verdicts[i], &verdicts[other]},
                         {NULL, NULL},
                         g_ptr_array_new_with_free_func(g_free)};
        g_ptr_array_add(gate->matches, match);
        if (is_sound(match))
            plan_duels(gate, match);
    }
}

static void record_verdicts(const Gate *gate, const GArray *kernels, guint first_new,
                            const Verdict *verdicts) {
    for (guint i = 0; i < kernels->len; i++) {
        const int side = i < first_new ? OLD : NEW;
        const char *replay = NULL;
        FOR_EACH (const Match, match, gate->matches)
            replay = match->verdicts[side] == &verdicts[i] ? match->replays[side] : replay;
        Verification *const record =
            record_verdict(gate->comparison->run, KERNEL_AT(kernels, i), &verdicts[i], replay);
        g_free(record->kernel);
        record->kernel =
            g_strdup(side == OLD ? gate->comparison->old_name : gate->comparison->new_name);
    }
}

bool gate_compare(Comparison *comparison, char *const paths[SIDES], GateOptions options,
                  GError **error) {
    const double began = platform_seconds();
    g_autoptr(GArray) kernels = kernel_list_new();
    if (!add_side(kernels, paths[OLD], error))
        return false;
    const guint first_new = kernels->len;
    if (!add_side(kernels, paths[NEW], error))
        return false;
    if (kernels->len == 0)
        return fail_nothing_selected(error);
    g_autoptr(Art) art = sprites_load(&comparison->run->art, error);
    if (!art)
        return false;
    g_autofree Verdict *verdicts = verify_with_progress(kernels, comparison->run->seed, DEPTH_FULL);
    g_autoptr(GPtrArray) matches = g_ptr_array_new_with_free_func(match_free);
    Gate gate = {comparison, options, art, matches, 0};
    plan_matches(&gate, kernels, first_new, verdicts);
    /* Compiling and verifying come out of the time allowed. */
    gate.options.seconds -= (platform_seconds() - began) / MAX(matches->len, 1);
    if (!run_matches(&gate, error))
        return false;
    record_verdicts(&gate, kernels, first_new, verdicts);
    return true;
}
