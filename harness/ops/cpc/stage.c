#include "stage.h"

/* The bands whose sprites fit the CPC's 80 columns with room to move. */
const Workload cpc_workloads[] = {
    {"up-to-16", 16, false, &blit_band_workloads[0]},
    {"up-to-32", 32, false, &blit_band_workloads[1]},
    {0},
};

static void deal(Scene *scene, uint64_t seed) {
    const CpcStyle *const style = scene->operation->detail;
    const Stage *const stage = scene->context;
    const size_t words = argument_count(scene->operation);
    Random random = {seed};
    size_t deck[BAND_PICTURES];
    for (size_t call = 0; call < scene->call_count; call++) {
        if (call % stage->sprite_count == 0)
            random_order(&random, deck, stage->sprite_count);
        style->write_call(scene, &stage->sprites[deck[call % stage->sprite_count]], &random,
                          scene->calls + call * words);
    }
}

bool cpc_stage(const Operation *operation, const Workload *workload, const Art *art, uint64_t seed,
               Scene *scene) {
    const CpcStyle *const style = operation->detail;
    if (!blit_stage(operation, workload ? workload->detail : NULL, art, seed, scene))
        return false;
    scene->output_stride = style->output_stride;
    scene->output_rows = style->output_rows;
    scene->output = scene_allocate(scene, style->output_stride * style->output_rows);
    scene->deal = deal;
    return true;
}
