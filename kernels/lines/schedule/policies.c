/* The classic policies, each a choice of blit_rotate's start and step. */
#include "crowd.h"

const char *blit_policy_name(BlitPolicy policy) {
    static const char *const names[BLIT_POLICY_COUNT] = {"none",   "reverse", "rotate",
                                                         "stride", "dropped", "fair"};
    return names[policy];
}

static bool coprime(int a, int b) {
    while (b) {
        const int rest = a % b;
        a = b;
        b = rest;
    }
    return a == 1;
}

/* Multiples of the golden section spread round a circle more evenly than any others. */
static int golden_stride(int count) {
    int stride = (count * 382 + 500) / 1000;
    while (!coprime(stride, count))
        stride++;
    return stride;
}

/* How far to turn the order so that its first hidden sprite leads. One that is hidden although it
 * leads is passed over, or the order would never turn again. */
static int first_dropped(const Short *unpinned, int count, const uint8_t *hidden) {
    for (int place = 1; place < count; place++) {
        if (hidden[unpinned[place]])
            return place;
    }
    return count > 0 && hidden[unpinned[0]];
}

void blit_order(BlitPolicy policy, const BlitCrowd *crowd, int frame, uint32_t *state,
                uint16_t *order) {
    if (policy == BLIT_POLICY_FAIR) {
        blit_fair(crowd, state, order);
        return;
    }
    Arena arena = arena_in(state);
    Long *const resume = new_longs(&arena, 1);
    Short *const turned = new_shorts(&arena, crowd->count);
    const int pins = count_pins(crowd), others = greatest(crowd->count - pins, 1);
    int start = 0, step = 1;
    if (policy == BLIT_POLICY_REVERSE && frame % 2)
        start = step = others - 1;
    else if (policy == BLIT_POLICY_ROTATE)
        start = frame;
    else if (policy == BLIT_POLICY_STRIDE)
        start = (int)((int64_t)frame * golden_stride(others) % others);
    else if (policy == BLIT_POLICY_DROPPED)
        start = (int)*resume;
    blit_rotate(turned, crowd->pinned, crowd->count, start, step);
    copy_shorts(order, turned, crowd->count);
    if (spends_backwards(crowd))
        blit_guard_pins(arena, crowd, order);
    if (policy == BLIT_POLICY_DROPPED) {
        uint8_t *const hidden = (uint8_t *)new_shorts(&arena, crowd->count);
        blit_hidden(crowd, order, arena.next, hidden);
        *resume = (uint32_t)((start + first_dropped(turned + pins, crowd->count - pins, hidden)) %
                             others);
    }
}
