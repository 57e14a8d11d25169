#define LINE_LANES 1
#include "fair.h"

SCHEDULE_KERNEL(scalar)

/* The x for which value * x mod modulus is 1, by Euclid's algorithm. */
static int inverse(int value, int modulus) {
    int factor = 0, next_factor = 1;
    for (int rest = modulus, next_rest = value % modulus; next_rest;) {
        const int times = rest / next_rest;
        const int new_factor = factor - times * next_factor, new_rest = rest - times * next_rest;
        factor = next_factor, next_factor = new_factor;
        rest = next_rest, next_rest = new_rest;
    }
    return factor < 0 ? factor + modulus : factor;
}

/* Works out each sprite's place, which unlike each place's sprite needs no list of the others. */
void blit_rotate_scalar(uint16_t *order, const uint8_t *pinned, int count, int start, int step) {
    const int pins = count_pins(&(BlitCrowd){.pinned = pinned, .count = count});
    const int others = greatest(count - pins, 1), leap = inverse(step, others);
    int place = (int)((uint32_t)(others - start % others) * (uint32_t)leap % (uint32_t)others);
    for (int i = 0, pin = 0; i < count; i++) {
        if (pinned[i]) {
            order[pin++] = (uint16_t)i;
            continue;
        }
        order[pins + place] = (uint16_t)i;
        place += place + leap < others ? leap : leap - others;
    }
}
