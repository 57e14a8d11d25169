/* The count limit for one block of sprites, with a line in each 64-bit lane.
 *
 * A sprite is on a line if it has started or ended by then but not both, or the opposite if it
 * wraps. Whether a byte is at most 16h + l depends on how it compares with 16h, with 16(h + 1)
 * and, in its low four bits, with l. So 32 comparisons of all the sprites answer for every line. */
#ifndef BLIT_THRESHOLDS_H
#define BLIT_THRESHOLDS_H

typedef uint64_t Words __attribute__((vector_size(LANES)));
typedef Words UnalignedWords __attribute__((aligned(8), may_alias));

enum {
    GROUP_LINES = 16,
    GROUP_VECTORS = GROUP_LINES * 8 / LANES,
    BLOCK_VECTORS = BLOCK / LANES,
    /* Each place costs two instructions on every line, so a higher limit is better counted. */
    THRESHOLDS_MAX_LIMIT = 24,
};

/* For the sprites' starts or ends, the set of those below 16h and of those with low bits <= l. */
typedef struct {
    union {
        uint64_t low[GROUP_LINES];
        Words low_vectors[GROUP_VECTORS];
    };
    uint64_t high[GROUP_LINES + 1];
} Thresholds;

INLINE void compare_all(Thresholds *out, const Lanes values[BLOCK_VECTORS]) {
    Lanes high[BLOCK_VECTORS], low[BLOCK_VECTORS];
    UNROLL for (int v = 0; v < BLOCK_VECTORS; v++) {
        high[v] = values[v] >> 4;
        low[v] = values[v] & 15;
    }
    out->high[0] = 0;
    out->high[GROUP_LINES] = out->low[GROUP_LINES - 1] = UINT64_MAX;
    UNROLL for (int step = 1; step < GROUP_LINES; step++) {
        block_less(&out->low[step - 1], low, lanes_of(step));
        block_less(&out->high[step], high, lanes_of(step));
    }
}

INLINE Words reached(const Thresholds *thresholds, int group, int v) {
    return thresholds->high[group] | (thresholds->high[group + 1] & thresholds->low_vectors[v]);
}

INLINE void evaluate_group(const Thresholds *starts, const Thresholds *ends, uint64_t wrapping,
                           int group, int limit, uint64_t *shown, uint64_t *dropped) {
    Words on[GROUP_VECTORS], refused[GROUP_VECTORS];
    UNROLL for (int v = 0; v < GROUP_VECTORS; v++) {
        refused[v] = on[v] = reached(starts, group, v) ^ reached(ends, group, v) ^ wrapping;
    }
#pragma GCC unroll 10
    for (int place = 0; place < limit; place++) {
        UNROLL for (int v = 0; v < GROUP_VECTORS; v++) {
            refused[v] &= refused[v] - 1;
        }
    }
    UNROLL for (int v = 0; v < GROUP_VECTORS; v++) {
        ((UnalignedWords *)shown)[v] = on[v] ^ refused[v];
        ((UnalignedWords *)dropped)[v] = refused[v];
    }
}

INLINE void evaluate_groups(Job job, const Thresholds *starts, const Thresholds *ends,
                            uint64_t wrapping, int limit) {
    for (int group = 0; group < job.lines / GROUP_LINES; group++)
        evaluate_group(starts, ends, wrapping, group, limit, job.shown + group * GROUP_LINES,
                       job.dropped + group * GROUP_LINES);
}

INLINE void evaluate_by_thresholds(Job job) {
    Lanes top[BLOCK_VECTORS], bottom[BLOCK_VECTORS];
    block_load(top, job.top, job.count);
    block_load(bottom, job.height, job.count);
    Lanes wraps[BLOCK_VECTORS];
    UNROLL for (int v = 0; v < BLOCK_VECTORS; v++) {
        bottom[v] += top[v];
        wraps[v] = (Lanes)(bottom[v] < top[v]);
    }
    Thresholds starts, ends;
    uint64_t wrapping;
    block_less(&wrapping, wraps, lanes_of(0));
    compare_all(&starts, top);
    compare_all(&ends, bottom);

    if (job.limit == 8)
        evaluate_groups(job, &starts, &ends, wrapping, 8);
    else
        evaluate_groups(job, &starts, &ends, wrapping, job.limit);
    const int spare = job.lines % GROUP_LINES, whole = job.lines - spare;
    if (spare) {
        uint64_t shown[GROUP_LINES], dropped[GROUP_LINES];
        evaluate_group(&starts, &ends, wrapping, whole / GROUP_LINES, job.limit, shown, dropped);
        memcpy(job.shown + whole, shown, (size_t)spare * sizeof *shown);
        memcpy(job.dropped + whole, dropped, (size_t)spare * sizeof *dropped);
    }
}

#endif
