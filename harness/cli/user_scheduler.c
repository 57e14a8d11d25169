#include "user_scheduler.h"

#include "engine/player.h"
#include "formats/json.h"
#include "kernel_files.h"
#include "ops/lines/schedule_rules.h"
#include "ops/operations.h"
#include "verdicts.h"

#include <string.h>

/* Shared with the child. */
typedef struct {
    Kernel kernel;
    Play *play;
    Failure failure;
    uint16_t orders[];
} Performance;

static void perform(void *context) {
    Performance *const performance = context;
    Play *const play = performance->play;
    const BlitCrowd *const crowd = &play->crowd;
    if (!kernel_load(&performance->kernel, &performance->failure))
        return;
    g_autofree uint32_t *state = play_new_state(play);
    for (int frame = 0; frame < play->frames; frame++) {
        isolate_beat();
        play_seek(play, frame);
        ((__typeof__(blit_schedule) *)performance->kernel.function)(
            performance->orders + frame * crowd->count, state, crowd->top, crowd->height,
            crowd->cost, crowd->pinned, crowd->count, crowd->lines, crowd->limit, crowd->budget,
            frame);
    }
}

static void play_in_child(Play *play, const Kernel *kernel, uint16_t *orders, Failure *failure) {
    const size_t bytes = sizeof(Performance) + play_order_bytes(play);
    Performance *const performance = shared_allocate(bytes);
    performance->kernel = *kernel;
    performance->play = play;
    Job job = {.work = perform, .context = performance, .patience = DEFAULT_PATIENCE};
    isolate_run(&job, 1, NULL);
    *failure = performance->failure;
    memcpy(orders, performance->orders, play_order_bytes(play));
    shared_free(performance, bytes);
    if (job.ending.kind != ENDED_WELL)
        failure_from_ending(failure, job.ending);
    else if (!failure->kind &&
             !orders_are_permutations(orders, play->list.count, play->frames, failure->reason))
        failure->kind = FAILURE_BROKEN_RULE;
}

static ExitStatus report(const Kernel *kernel, const Verdict *verdict, const char *replay,
                         GError **error) {
    g_autoptr(Results) results = results_new();
    const Verification *const record = record_verdict(results, kernel, verdict, replay);
    const ExitStatus status = verdicts_status(results, error);
    if (status != EXIT_KERNEL_FAULT)
        return status;
    fprintf(stderr, "%s is not ranked: %s\nSee it again: %s\n", kernel->name, record->summary,
            record->replay);
    g_autoptr(json_t) document =
        json_pack("{so so so s[]}", "scheduler", json_text(kernel->name), "fault",
                  json_text(record->summary), "replay", json_text(record->replay), "frames");
    if (json_wanted)
        json_print(document);
    return status;
}

ExitStatus play_user_scheduler(Play *play, const char *path, uint16_t *orders, GError **error) {
    g_autoptr(GArray) kernels = kernel_list_new();
    if (!kernel_list_add_file(kernels, path, error))
        return EXIT_BAD_INPUT;
    for (guint i = kernels->len; i-- > 0;) {
        if (KERNEL_AT(kernels, i)->operation != &schedule_operation)
            g_array_remove_index(kernels, i);
    }
    if (!kernels->len) {
        (void)fail(error, "%s: defines no blit_schedule; 'blitbench new schedule' writes one",
                   path);
        return EXIT_BAD_INPUT;
    }
    const Kernel *const kernel = KERNEL_AT(kernels, 0);
    g_autofree Verdict *verdict = verify_with_progress(kernels, 0, DEPTH_FULL);
    if (verdict->failure.kind)
        return report(kernel, verdict, NULL, error);
    play_in_child(play, kernel, orders, &verdict->failure);
    if (verdict->failure.kind) {
        verdict->failure.test.probe = PROBE_SCENE;
        return report(kernel, verdict, "repeat this command", error);
    }
    g_autofree uint32_t *scratch = play_new_state(play);
    for (int frame = 0; frame < play->frames; frame++) {
        play_seek(play, frame);
        blit_order_for_chip(&play->crowd, scratch, orders + frame * play->list.count);
    }
    return EXIT_WELL;
}
