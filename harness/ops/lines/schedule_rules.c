#include "schedule_rules.h"

#include "engine/platform/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool orders_are_permutations(const uint16_t *orders, int count, int frames,
                             char reason[MAX_REASON]) {
    int *const last_seen = platform_allocate(((size_t)count + 1) * sizeof(int)); /* frame + 1 */
    bool kept = true;
    for (int frame = 0; kept && frame < frames; frame++) {
        for (int place = 0; kept && place < count; place++) {
            const int sprite = *orders++;
            kept = sprite < count && last_seen[sprite] <= frame;
            if (kept)
                last_seen[sprite] = frame + 1;
            else
                snprintf(reason, MAX_REASON,
                         "in frame %d the order is not a permutation: order[%d] is %d, %s", frame,
                         place, sprite,
                         sprite < count ? "for the second time" : "which is no sprite");
        }
    }
    free(last_seen);
    return kept;
}

typedef struct {
    int sprites, slices;
} Demand;

/* Adds the sprite to its lines, `times` times, and returns whether one more would be whole. */
static bool add_sprite(const BlitCrowd *crowd, Demand *lines, int sprite, int times) {
    bool whole = true;
    for (int row = 0, line = crowd->top[sprite]; row < crowd->height[sprite]; row++, line++) {
        Demand *const demand = &lines[line < crowd->lines ? line : line - crowd->lines];
        whole &= demand->sprites < crowd->limit &&
                 (!crowd->budget || demand->slices + crowd->cost[sprite] <= crowd->budget);
        demand->sprites += times;
        demand->slices += times * crowd->cost[sprite];
    }
    return whole;
}

/* How long each sprite may be hidden: pins not at all, if they fit together; others not until
 * they starve, if they fit beside the pins. */
static void set_patience(const BlitCrowd *crowd, Demand *lines, int64_t *patience) {
    bool pins_fit = true;
    for (int i = 0; i < crowd->count; i++)
        pins_fit &= !crowd->pinned[i] || add_sprite(crowd, lines, i, 1);
    for (int i = 0; i < crowd->count; i++) {
        const bool owed = pins_fit && (crowd->pinned[i] || add_sprite(crowd, lines, i, 0));
        patience[i] = !owed ? INT64_MAX : crowd->pinned[i] ? 1 : starving_frames(crowd->count);
    }
}

bool orders_keep_the_rules(const BlitCrowd *crowd, const uint16_t *orders, int frames,
                           char reason[MAX_REASON]) {
    const size_t count = (size_t)crowd->count, line_bytes = (size_t)crowd->lines * sizeof(Demand);
    bool kept = orders_are_permutations(orders, crowd->count, frames, reason);
    Demand *const lines = platform_allocate(line_bytes);
    int64_t *const patience = platform_allocate((2 * count + 1) * sizeof *patience);
    int64_t *const gaps = patience + count;
    set_patience(crowd, lines, patience);
    for (int frame = 0; kept && frame < frames; frame++) {
        memset(lines, 0, line_bytes);
        for (size_t place = 0; kept && place < count; place++) {
            const int sprite = *orders++;
            gaps[sprite] = add_sprite(crowd, lines, sprite, 1) ? 0 : gaps[sprite] + 1;
            kept = gaps[sprite] < patience[sprite];
            if (!kept && crowd->pinned[sprite])
                snprintf(reason, MAX_REASON,
                         "pinned sprite %d is hidden in frame %d, at order[%zu], though the pins "
                         "fit together",
                         sprite, frame, place);
            else if (!kept)
                snprintf(reason, MAX_REASON,
                         "sprite %d is starved: it fits beside the pins, but is hidden in all of "
                         "frames %d to %d",
                         sprite, frame + 1 - (int)gaps[sprite], frame);
        }
    }
    free(lines);
    free(patience);
    return kept;
}
