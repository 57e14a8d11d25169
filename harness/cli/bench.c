#include "engine/measure.h"
#include "gbench/gbench.h"
#include "kernel_files.h"
#include "ops/operations.h"
#include "outputs.h"
#include "peers.h"
#include "progress.h"
#include "selection.h"
#include "sprites.h"
#include "timings.h"
#include "verdicts.h"
#include "z80.h"

#include <string.h>

enum { DEFAULT_ROUNDS = 20, MAX_SHARDS = 1000 };

static char *rounds_text, *shard_text;
static gboolean without_peers;

static const GOptionEntry options[] = {
    {"rounds", 0, 0, G_OPTION_ARG_FILENAME, &rounds_text,
     "Samples of each kernel in each workload (default 20)", "N"},
    {"shard", 0, 0, G_OPTION_ARG_FILENAME, &shard_text,
     "Run only the Ith of N shares of the workloads", "I/N"},
    {"no-peers", 0, 0, G_OPTION_ARG_NONE, &without_peers,
     "Leave out other libraries, the compiler's loop and the floor", NULL},
    G_OPTION_ENTRY_NULL};

/* One workload, and which of the kernels run in it. */
typedef struct {
    const Operation *operation;
    const Workload *workload;
    GArray *entrants; /* of guint: indexes of kernels */
} Heat;

typedef struct {
    Results *results;
    GArray *kernels, *heats;
    Verdict *verdicts; /* by kernel */
    char **replays;    /* by kernel: set where a workload showed the failure */
    const Art *art;
    size_t rounds;
} Bench;

static bool parse_numbers(Bench *bench, GError **error) {
    g_auto(GStrv) shard = g_strsplit(shard_text ? shard_text : "1/1", "/", 2);
    int64_t rounds = DEFAULT_ROUNDS, index = 1, count = 1;
    if (!shard[0] || !shard[1] || !parse_integer(shard[1], "", 1, MAX_SHARDS, &count, NULL) ||
        !parse_integer(shard[0], "", 1, count, &index, NULL))
        return fail(error, "--shard: expected I/N with I from 1 to N, such as 2/4, found '%s'",
                    shard_text);
    if (rounds_text && !parse_integer(rounds_text, "--rounds", 2, MAX_ROUNDS, &rounds, error))
        return false;
    bench->rounds = (size_t)rounds;
    bench->results->shard = (int)index;
    bench->results->shard_count = (int)count;
    return selected_seed(&bench->results->seed, error);
}

static bool is_users(const Kernel *kernel) {
    return strcmp(kernel->kind, KIND_USER) == 0;
}

/* Users' kernels, and the built-in kernels and peers of their operations or else of all. */
static bool gather(char *const files[], GArray *kernels, GError **error) {
    for (size_t i = 0; files[i]; i++)
        if (!is_repeated(files, i) && !kernel_list_add_file(kernels, files[i], error))
            return false;
    const guint users = kernels->len;
    for (size_t i = 0; operations[i]; i++) {
        bool wanted = users == 0;
        for (guint k = 0; k < users; k++)
            wanted |= KERNEL_AT(kernels, k)->operation == operations[i];
        if (wanted)
            kernel_list_add_built_ins(kernels, operations[i]);
        if (wanted && !without_peers)
            peers_add(kernels, operations[i]);
    }
    return true;
}

static void heat_clear(void *heat) {
    g_array_unref(((Heat *)heat)->entrants);
}

/* Users' kernels and the baseline of speed-ups run wherever the filter selects anything. */
static bool choose_entrants(const GArray *kernels, const Heat *heat) {
    bool selected = false;
    for (guint k = 0; k < kernels->len; k++) {
        const Kernel *const kernel = KERNEL_AT(kernels, k);
        const bool matches =
            kernel->operation == heat->operation && is_selected(kernel, heat->workload);
        selected |= matches && !kernel->unsupported;
        if (matches || (kernel->operation == heat->operation &&
                        (is_users(kernel) || strcmp(kernel->name, "scalar") == 0)))
            g_array_append_val(heat->entrants, k);
    }
    return selected;
}

static bool plan_heats(const Bench *bench, GError **error) {
    int selected = 0;
    for (size_t i = 0; operations[i]; i++) {
        for (const Workload *workload = operations[i]->workloads; workload && workload->name;
             workload++) {
            Heat heat = {operations[i], workload, g_array_new(FALSE, FALSE, sizeof(guint))};
            if (choose_entrants(bench->kernels, &heat) &&
                selected++ % bench->results->shard_count == bench->results->shard - 1)
                g_array_append_val(bench->heats, heat);
            else
                heat_clear(&heat);
        }
    }
    return selected > 0 || fail_nothing_selected(error);
}

static bool is_entered(const Bench *bench, guint kernel) {
    for (guint h = 0; h < bench->heats->len; h++) {
        const GArray *const entrants = g_array_index(bench->heats, Heat, h).entrants;
        for (guint i = 0; i < entrants->len; i++)
            if (g_array_index(entrants, guint, i) == kernel)
                return true;
    }
    return false;
}

static bool is_peer(const Kernel *kernel) {
    return g_strv_contains((const char *[]){KIND_LIBRARY, KIND_COMPILER, KIND_FLOOR, NULL},
                           kernel->kind);
}

/* Users' kernels get the full verifier and built-in ones a seeded share of it. Peers have other
 * contracts, so only their pictures are checked, as everyone's are in each workload. */
static void verify_entrants(const Bench *bench, bool users) {
    g_autoptr(GArray) group = kernel_list_new();
    g_autoptr(GArray) indexes = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint k = 0; k < bench->kernels->len; k++) {
        const Kernel *const kernel = KERNEL_AT(bench->kernels, k);
        if (is_users(kernel) == users && !is_peer(kernel) && is_entered(bench, k)) {
            g_array_append_vals(group, kernel, 1);
            g_array_append_val(indexes, k);
        }
    }
    g_autofree Verdict *verdicts =
        verify_with_progress(group, bench->results->seed, users ? DEPTH_FULL : DEPTH_QUICK);
    for (guint i = 0; i < indexes->len; i++)
        bench->verdicts[g_array_index(indexes, guint, i)] = verdicts[i];
}

static void record_heat(const Bench *bench, const Heat *heat, const Scene *scene,
                        const Contender *contenders, size_t count) {
    WorkloadResult *const result = record_workload(bench->results, heat->workload, scene);
    for (const Contender *contender = contenders; contender < contenders + count; contender++) {
        const ptrdiff_t k = contender->kernel - KERNEL_AT(bench->kernels, 0);
        bench->verdicts[k].cases += contender->timed;
        /* A peer's module is installed even where its library is not. */
        if (contender->failure.kind &&
            !(contender->failure.kind == FAILURE_NOT_LOADED && is_peer(contender->kernel))) {
            bench->verdicts[k] = (Verdict){.failure = contender->failure, .replays = true};
            bench->replays[k] =
                workload_replay_command(contender->kernel, heat->workload, bench->results->seed);
        }
        if (!contender->timed)
            continue;
        Timing *const timing = workload_add_timing(result);
        timing->kernel = g_strdup(contender->kernel->name);
        timing->kind = g_strdup(contender->kernel->kind);
        timing->isa = g_strdup(contender->kernel->isa);
        timing->prepare_ns = contender->prepare_ns;
        timing->memory_ratio = contender->memory_ratio;
        g_array_append_vals(timing->samples, contender->samples, (guint)bench->rounds);
    }
}

static void run_heat(const Bench *bench, const Heat *heat) {
    g_autofree Contender *contenders = g_new(Contender, heat->entrants->len);
    size_t count = 0;
    for (guint i = 0; i < heat->entrants->len; i++) {
        const guint k = g_array_index(heat->entrants, guint, i);
        if (!bench->verdicts[k].failure.kind)
            contenders[count++].kernel = KERNEL_AT(bench->kernels, k);
    }
    Scene scene;
    if (!count ||
        !scene_open(&scene, heat->operation, heat->workload, bench->art, bench->results->seed))
        return;
    measure(&scene, contenders, count,
            &(MeasureOptions){gbench_stopwatch, bench->rounds, bench->results->seed, true});
    record_heat(bench, heat, &scene, contenders, count);
    scene_close(&scene);
}

/* A kernel that failed in a later workload keeps no time from an earlier one. */
static void drop_timings(Results *results, const Kernel *kernel) {
    for (guint w = results->workloads->len; w-- > 0;) {
        const WorkloadResult *const workload = results->workloads->pdata[w];
        if (strcmp(workload->operation, kernel->operation->name) == 0)
            g_ptr_array_remove(workload->timings, (void *)workload_timing(workload, kernel->name));
        if (workload->timings->len == 0)
            g_ptr_array_remove_index(results->workloads, w);
    }
}

static void run_bench(Bench *bench) {
    g_autofree Verdict *verdicts = bench->verdicts = g_new0(Verdict, bench->kernels->len);
    g_autofree char **replays = bench->replays = g_new0(char *, bench->kernels->len);
    verify_entrants(bench, true);
    verify_entrants(bench, false);
    gbench_start();
    progress_start("Timing");
    for (guint h = 0; h < bench->heats->len; h++) {
        run_heat(bench, &g_array_index(bench->heats, Heat, h));
        progress_show(h + 1, bench->heats->len);
    }
    for (guint k = 0; k < bench->kernels->len; k++) {
        const Kernel *const kernel = KERNEL_AT(bench->kernels, k);
        if (verdicts[k].failure.kind)
            drop_timings(bench->results, kernel);
        if ((verdicts[k].cases || verdicts[k].failure.kind) &&
            strcmp(kernel->kind, KIND_FLOOR) != 0)
            record_verdict(bench->results, kernel, &verdicts[k], replays[k]);
        g_free(replays[k]);
    }
}

static ExitStatus run(char *const operands[], GError **error) {
    g_autofree char **named = sprites_claim_operands(operands);
    g_autoptr(Results) results = results_new();
    g_autoptr(GArray) kernels = kernel_list_new();
    g_autoptr(GArray) heats = g_array_new(FALSE, FALSE, sizeof(Heat));
    g_array_set_clear_func(heats, heat_clear);
    Bench bench = {results, kernels, heats, .rounds = DEFAULT_ROUNDS};
    if (!parse_numbers(&bench, error) || !outputs_check(operands, error) ||
        !outputs_check(sprite_paths(), error))
        return EXIT_BAD_INPUT;
    g_autofree char *art_description = NULL;
    g_autoptr(Art) art = sprites_load(&art_description, error);
    if (!art)
        return EXIT_BAD_INPUT;
    g_autofree char **files =
        z80_claim_operands(named, (Z80Request){results->seed, .count = true}, results, error);
    if (files && named[0] && !files[0])
        return outputs_emit(results, error) ? verdicts_status(results, error) : EXIT_BAD_INPUT;
    if (!files || !gather(files, kernels, error) || !plan_heats(&bench, error))
        return EXIT_BAD_INPUT;
    bench.art = art;
    results->art = g_steal_pointer(&art_description);
    run_bench(&bench);
    if (results->workloads->len == 0 && results->shard_count == 1 &&
        verdicts_status(results, NULL) == EXIT_WELL) {
        (void)fail(error, "the sprites given have no size that the chosen workloads use");
        return EXIT_BAD_INPUT;
    }
    return outputs_emit(results, error) ? verdicts_status(results, error) : EXIT_BAD_INPUT;
}

const Command bench_command = {
    .name = "bench",
    .operands = "[KERNEL...]",
    .max_operands = ANY_NUMBER,
    .summary = "Verify kernels, then time them beside the built-in ones and other libraries",
    .examples = {"blitbench bench mine.c", "blitbench bench --sprites art/ --out results.json",
                 "blitbench bench --sprites sheet.png --tile 16x16 --filter masked",
                 "blitbench bench --filter 'keyed32/up-to-*'"},
    .options = {options, selection_options, sprite_options, kernel_file_options, output_options,
                json_options},
    .run = run,
};
