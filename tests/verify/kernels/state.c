/* Results that depend on more than the arguments, and calls that do not return. */
#include "sample.h"

#include <assert.h>
#include <pthread.h>
#include <unistd.h>

/* Keeps a small mask for as long as its address, size and first `compared` bytes stay the same. */
static void draw_cached(int compared, uint8_t *d, ptrdiff_t ds, const uint8_t *s, const uint8_t *m,
                        ptrdiff_t ss, int w, int h) {
    static _Thread_local struct {
        const uint8_t *mask;
        ptrdiff_t stride;
        int w, h;
        uint8_t rows[64][64];
    } cache;
    if (w < compared || w > 64 || h < 1 || h > 64) {
        RIGHT;
        return;
    }
    if (cache.mask != m || cache.stride != ss || cache.w != w || cache.h != h ||
        memcmp(cache.rows[0], m, (size_t)compared) != 0)
        for (int y = 0; y < h; y++)
            memcpy(cache.rows[y], m + y * ss, (size_t)w);
    cache.mask = m, cache.stride = ss, cache.w = w, cache.h = h;
    MASKED_ROWS span(d, s, cache.rows[y], 0, w);
}

MASKED(caches_by_address) { draw_cached(0, d, ds, s, m, ss, w, h); }
MASKED(caches_by_first_bytes) { draw_cached(16, d, ds, s, m, ss, w, h); }

KEYED(8, keeps_the_first_key) {
    static int first = -1;
    key = (uint8_t)(first = first < 0 ? key : first);
    ROWS KEY_SPAN(0, w);
}

MASKED(fails_every_thousandth_call) {
    static _Thread_local unsigned calls;
    if (++calls % 1000)
        RIGHT;
}

static __attribute__((noinline)) void accumulate(const volatile uint8_t *row, uint8_t *d, const uint8_t *s,
                                              const uint8_t *m, int w) {
    COLUMNS d[x] = (d[x] & m[x]) | s[x] | row[x];
}

MASKED(uninitialised_stack) {
    uint8_t row[32768];
    MASKED_ROWS accumulate(row, d, s, m, w);
}

MASKED(uninitialised_flag) {
    volatile uint8_t skip[1];
    if (!skip[0])
        RIGHT;
}

MASKED(uninitialised_heap) {
    uint8_t *const row = malloc((size_t)w + 2048);
    MASKED_ROWS accumulate(row + 2048, d, s, m, w);
    free(row);
}

static uint8_t shared[32768];

MASKED(static_row) { MASKED_ROWS buffered(shared, d, s, m, w); }

MASKED(static_tail) {
    MASKED_ROWS if (w > 16) staged(shared, d, s, m, vectors(d, s, m, w), w);
    else span(d, s, m, 0, w);
}

MASKED(static_row_when_wide) {
    uint8_t own[1024];
    MASKED_ROWS buffered(w > 1024 ? shared : own, d, s, m, w);
}

KEYED(32, static_key) {
    static volatile uint32_t held;
    held = key;
    ROWS COLUMNS d[x] = s[x] == held ? d[x] : s[x];
}

MASKED(unlocks_too_soon) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    MASKED_ROWS {
        pthread_mutex_lock(&lock);
        memcpy(shared, d, (size_t)w);
        span(shared, s, m, 0, w);
        pthread_mutex_unlock(&lock);
        for (int x = 0; x < w; x++)
            d[x] = EXACTLY(uint8_t, shared + x);
    }
}

MASKED(small_stack_row) {
    uint8_t row[2048];
    MASKED_ROWS buffered(row, d, s, m, w);
}

MASKED(stack_copy_of_everything) {
    uint8_t copy[16 * (size_t)w * (size_t)h + 1];
    MASKED_ROWS buffered(copy, d, s, m, w);
}

MASKED(null_pointer) { masked_right(w == 33 ? NULL : d, ds, s, m, ss, w, h); }

MASKED(asserts) {
    assert(ds >= 0);
    RIGHT;
}

MASKED(traps) {
    if (h > 16)
        __builtin_trap();
    RIGHT;
}

MASKED(exits) {
    if (w > 100)
        exit(0);
    RIGHT;
}

MASKED(exits_quietly) { _exit(0); }

MASKED(spins) {
    for (volatile unsigned left = (unsigned)w; left != 0;)
        left -= 2;
    RIGHT;
}

MASKED(keeps_its_lock) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (w == 0)
        return;
    RIGHT;
    pthread_mutex_unlock(&lock);
}

MASKED(sleeps) {
    while (h == 7)
        pause();
    RIGHT;
}
