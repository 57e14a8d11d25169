/* Kernels that keep the contract in unusual ways. */
#include "sample.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

/* As the run-time libraries of some languages do. */
__attribute__((constructor)) static void start_up(void) {
    signal(SIGSEGV, (void (*)(int))abort);
    puts("{ loaded");
    fputs("loaded\n", stderr);
}

MASKED(overlapping_tail) {
    MASKED_ROWS {
        if (w < 16)
            span(d, s, m, 0, w);
        else if (vectors(d, s, m, w) < w)
            vector(d, s, m, w - 16);
    }
}

MASKED(prefetches) {
    MASKED_ROWS {
        __builtin_prefetch(s + ss + w + 64);
        __builtin_prefetch(d - 64, 1);
        span(d, s, m, 0, w);
    }
}

MASKED(bottom_up) {
    masked_right(d + (h - 1) * ds, -ds, s + (h - 1) * ss, m + (h - 1) * ss, -ss, w, h);
}

MASKED(by_columns) { COLUMNS masked_right(d + x, ds, s + x, m + x, ss, 1, h); }

MASKED(two_passes) {
    for (int y = 0; y < h; y++)
        COLUMNS d[y * ds + x] &= m[y * ss + x];
    MASKED_ROWS COLUMNS d[x] |= s[x];
}

MASKED(one_run_if_packed) {
    if (ds == w && ss == w)
        span(d, s, m, 0, w * h);
    else
        RIGHT;
}

MASKED(skips_stores) { MASKED_ROWS COLUMNS if (m[x] != 0xFF || s[x]) span(d, s, m, x, x + 1); }

MASKED(thread_local_row) {
    static _Thread_local uint8_t row[32768];
    MASKED_ROWS buffered(row, d, s, m, w);
}

MASKED(locked_row) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static uint8_t row[32768];
    pthread_mutex_lock(&lock);
    MASKED_ROWS buffered(row, d, s, m, w);
    pthread_mutex_unlock(&lock);
}

MASKED(spin_locked_tail) {
    static atomic_flag lock = ATOMIC_FLAG_INIT;
    static uint8_t scratch[48];
    MASKED_ROWS {
        const int x = vectors(d, s, m, w);
        while (atomic_flag_test_and_set(&lock))
            continue;
        staged(scratch, d, s, m, x, w);
        atomic_flag_clear(&lock);
    }
}

MASKED(heap_row) {
    uint8_t *const row = malloc((size_t)w + 1);
    MASKED_ROWS buffered(row, d, s, m, w);
    free(row);
}

MASKED(large_stack) {
    uint8_t rows[1 << 20];
    MASKED_ROWS buffered(rows + y % 32 * 32768, d, s, m, w);
}

static uint8_t and_table[256][256];

static void build_table(void) {
    for (int i = 0; i < 65536; i++)
        and_table[i >> 8][i & 255] = (uint8_t)(i >> 8 & i);
}

MASKED(lazy_table) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_table);
    MASKED_ROWS COLUMNS d[x] = and_table[d[x]][m[x]] | s[x];
}

typedef struct {
    uint8_t *d;
    const uint8_t *s, *m;
    ptrdiff_t ds, ss;
    int w, h, blocks_signals;
} Share;

static void *draw_share(void *context) {
    const Share *const share = context;
    sigset_t all;
    sigfillset(&all);
    if (share->blocks_signals)
        pthread_sigmask(SIG_BLOCK, &all, NULL);
    masked_right(share->d, share->ds, share->s, share->m, share->ss, share->w, share->h);
    return NULL;
}

static void share_with_a_worker(uint8_t *d, ptrdiff_t ds, const uint8_t *s, const uint8_t *m,
                                ptrdiff_t ss, int w, int h, int blocks_signals) {
    Share odd = {d + ds, s + ss, m + ss, 2 * ds, 2 * ss, w, h / 2, blocks_signals};
    pthread_t worker;
    if (w % 16 != 1 || pthread_create(&worker, NULL, draw_share, &odd) != 0) {
        RIGHT;
        return;
    }
    masked_right(d, 2 * ds, s, m, 2 * ss, w, h - h / 2);
    pthread_join(worker, NULL);
}

MASKED(worker_thread) { share_with_a_worker(d, ds, s, m, ss, w, h, 0); }
MASKED(worker_blocks_signals) { share_with_a_worker(d, ds, s, m, ss, w, h, 1); }

MASKED(prints) {
    printf("drawing %d x %d\n", w, h);
    fprintf(stderr, "%.1f\n", w / 3.0);
    RIGHT;
}

/* The C library's searches read whole vectors where that cannot fault, which is its business. */
KEYED(8, copies_runs) {
    ROWS for (int x = 0, end; x < w; x = end + 1) {
        const uint8_t *const clear = memchr(s + x, key, (size_t)(w - x));
        end = clear ? (int)(clear - s) : w;
        memcpy(d + x, s + x, (size_t)(end - x));
    }
}
