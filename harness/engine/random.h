/* Seeded randomness that is the same on every architecture. C leaves the order of a call's
 * arguments and an initialiser's fields open, so draw each value in a statement of its own. */
#ifndef ENGINE_RANDOM_H
#define ENGINE_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    uint64_t state;
} Random;

/* A well-mixed function of two values, for deriving one seed from another. */
static inline uint64_t random_mix(uint64_t seed, uint64_t index) {
    uint64_t z = seed + (index + 1) * 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

static inline uint64_t random_next(Random *random) {
    return random->state = random_mix(random->state, 0);
}

/* 0 to count - 1, for a count of up to 2^32. */
static inline uint32_t random_below(Random *random, uint64_t count) {
    return (uint32_t)((random_next(random) >> 32) * count >> 32);
}

/* Both ends included. */
static inline int random_between(Random *random, int low, int high) {
    return (int)(low + (int64_t)random_below(random, (uint64_t)((int64_t)high - low + 1)));
}

static inline bool random_one_in(Random *random, unsigned count) {
    return random_below(random, count) == 0;
}

#define RANDOM_PICK(random, array) ((array)[random_below(random, COUNT_OF(array))])

/* Byte i depends only on the seed and i. */
void random_bytes(void *bytes, size_t count, uint64_t seed);

/* Fills `order` with a random permutation of 0 to count - 1. */
void random_order(Random *random, size_t *order, size_t count);

#endif
