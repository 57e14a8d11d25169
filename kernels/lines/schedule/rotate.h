/* A vector of places at a time: count round the sprites that are not pinned, then step each number
 * over the pins at or before it. */
#ifndef BLIT_ROTATE_H
#define BLIT_ROTATE_H

#include "room.h"

/* Each pin costs a comparison in every vector. */
enum { ROTATE_MAX_PINS = 2 * LINE_LANES };

INLINE int list_pins(uint16_t *order, const uint8_t *pinned, int count) {
    int pins = 0, i = 0;
    for (uint64_t eight; i + 8 <= count; i += 8) {
        memcpy(&eight, pinned + i, 8);
        for (; eight; eight &= eight - 1)
            order[pins++] = (uint16_t)(i + __builtin_ctzll(eight) / 8);
    }
    for (; i < count; i++) {
        if (pinned[i])
            order[pins++] = (uint16_t)i;
    }
    return pins;
}

/* Neither sum nor difference may pass 16 bits. */
INLINE Shorts add_round(Shorts numbers, Shorts amounts, uint16_t modulus) {
    return numbers + amounts - ((Shorts)(numbers >= modulus - amounts) & modulus);
}

INLINE void store_sprites(uint16_t *to, Shorts numbers, const uint16_t *pins, int pin_count) {
    for (int pin = 0; pin < pin_count; pin++)
        numbers -= (Shorts)(numbers >= pins[pin]);
    *(Shorts *)to = numbers;
}

INLINE void rotate_by_vectors(uint16_t *order, const uint8_t *pinned, int count, int start,
                              int step) {
    const int pins = list_pins(order, pinned, count), others = count - pins;
    if (others < LINE_LANES || pins > ROTATE_MAX_PINS) {
        blit_rotate_scalar(order, pinned, count, start, step);
        return;
    }
    const uint16_t modulus = (uint16_t)others;
    Shorts numbers = (Shorts){0} + (uint16_t)(start % others);
    Shorts leap = (Shorts){0} + (uint16_t)(step % others);
#pragma GCC unroll 4
    for (uint16_t bit = 1; bit < LINE_LANES; bit *= 2) {
        numbers = add_round(numbers, leap & (Shorts)((lane_numbers() & bit) != 0), modulus);
        leap = add_round(leap, leap, modulus);
    }
    /* A whole turn brings the numbers back, so the last vector is the one before the first. */
    store_sprites(order + count - LINE_LANES, add_round(numbers, modulus - leap, modulus), order,
                  pins);
    for (int place = pins; place + LINE_LANES < count; place += LINE_LANES) {
        store_sprites(order + place, numbers, order, pins);
        numbers = add_round(numbers, leap, modulus);
    }
}

#define ROTATE_KERNEL(name)                                                                        \
    void blit_rotate_##name(uint16_t *order, const uint8_t *pinned, int count, int start,          \
                            int step) {                                                            \
        rotate_by_vectors(order, pinned, count, start, step);                                      \
    }

#endif
