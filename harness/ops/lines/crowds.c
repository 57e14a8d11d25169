#include "crowds.h"

enum { GROUP_SIZE = 12, BAND_LINES = 24, SPRITES_PER_SCENE = 32768, CUSTOM_HEIGHT = 16 };

BlitMachine setting_machine(const Setting *setting) {
    BlitMachine machine = *blit_machine(setting->machine, setting->mode);
    machine.entries = setting->count ? setting->count : machine.entries;
    machine.limit = setting->limit ? setting->limit : machine.limit;
    if (!machine.layout)
        machine.widths[0] = machine.heights[0] = CUSTOM_HEIGHT;
    return machine;
}

static uint32_t count_sizes(const uint8_t sizes[4]) {
    uint32_t count = 1;
    while (count < 4 && sizes[count])
        count++;
    return count;
}

void crowd_scatter(const BlitMachine *machine, Random *random, BlitSprite *sprites) {
    for (int i = 0, band = 0; i < machine->entries; i++) {
        if (i == 0 || random_one_in(random, GROUP_SIZE))
            band = random_between(random, 0, machine->lines - BAND_LINES - 1);
        const uint32_t across = random_below(random, count_sizes(machine->widths));
        /* One bit sizes both sides on the SNES. */
        const uint32_t down =
            machine->clips ? across : random_below(random, count_sizes(machine->heights));
        const int y = band + random_between(random, 0, BAND_LINES);
        sprites[i] = (BlitSprite){i, 0, y, machine->widths[across], machine->heights[down]};
    }
}

size_t crowd_frames(const BlitMachine *machine) {
    return SPRITES_PER_SCENE / (size_t)machine->entries + 1;
}

void crowd_size_scene(Scene *scene, const BlitMachine *machine, size_t frames) {
    scene->call_count = frames;
    scene->frame_calls = scene->warm_calls = 1;
    scene->units_per_call = machine->entries;
    scene->calls = scene_allocate(scene, frames * argument_count(scene->operation) * sizeof(Word));
    const int facts[] = {machine->entries,    machine->lines, machine->limit, machine->budget,
                         machine->heights[0], GROUP_SIZE,     BAND_LINES,     (int)frames};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        scene->source_digest = random_mix(scene->source_digest, (uint64_t)facts[i]);
}

void crowd_make_output(Scene *scene, size_t rows, size_t length, size_t element) {
    scene->output_rows = rows;
    scene->output_element = element;
    scene->output_stride = length * element;
    scene->output = scene_allocate(scene, rows * scene->output_stride);
}
