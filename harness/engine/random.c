#include "random.h"

#include <endian.h>
#include <string.h>

void random_bytes(void *bytes, size_t count, uint64_t seed) {
    uint8_t *const out = bytes;
    const size_t words = count / 8;
    for (size_t i = 0; i < words; i++) {
        const uint64_t word = htole64(random_mix(seed, i));
        memcpy(out + 8 * i, &word, 8);
    }
    const uint64_t last = htole64(random_mix(seed, words));
    memcpy(out + 8 * words, &last, count % 8);
}

void random_order(Random *random, size_t *order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t other = random_below(random, i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}
