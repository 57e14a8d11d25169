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
    /* Groups taken together, so that enough independent work hides each step's latency. */
    STRIDE_GROUPS = LANES == 64 ? 5 : LANES / 16,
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

INLINE Words reached(const Thresholds *thresholds, int first_group, int vector) {
    const uint64_t *const high = thresholds->high + first_group + vector / GROUP_VECTORS;
    return high[0] | (high[1] & thresholds->low_vectors[vector % GROUP_VECTORS]);
}

typedef struct {
    Thresholds starts, ends;
    uint64_t wrapping;
} Edges;

INLINE void evaluate_groups(const Edges *edges, int first, int groups, int limit, uint64_t *shown,
                            uint64_t *dropped) {
    Words on[STRIDE_GROUPS * GROUP_VECTORS], refused[STRIDE_GROUPS * GROUP_VECTORS];
    UNROLL for (int v = 0; v < groups * GROUP_VECTORS; v++) {
        refused[v] = on[v] =
            reached(&edges->starts, first, v) ^ reached(&edges->ends, first, v) ^ edges->wrapping;
    }
    for (int place = 0; place < limit; place++) {
        UNROLL for (int v = 0; v < groups * GROUP_VECTORS; v++) {
            refused[v] &= refused[v] - 1;
        }
    }
    UNROLL for (int v = 0; v < groups * GROUP_VECTORS; v++) {
        ((UnalignedWords *)shown)[v] = on[v] ^ refused[v];
        ((UnalignedWords *)dropped)[v] = refused[v];
    }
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
    Edges edges;
    block_less(&edges.wrapping, wraps, lanes_of(0));
    compare_all(&edges.starts, top);
    compare_all(&edges.ends, bottom);

    int line = 0;
    for (; line + STRIDE_GROUPS * GROUP_LINES <= job.lines; line += STRIDE_GROUPS * GROUP_LINES)
        evaluate_groups(&edges, line / GROUP_LINES, STRIDE_GROUPS, job.limit, job.shown + line,
                        job.dropped + line);
    for (; line + GROUP_LINES <= job.lines; line += GROUP_LINES)
        evaluate_groups(&edges, line / GROUP_LINES, 1, job.limit, job.shown + line,
                        job.dropped + line);
    if (line < job.lines) {
        uint64_t shown[GROUP_LINES], dropped[GROUP_LINES];
        evaluate_groups(&edges, line / GROUP_LINES, 1, job.limit, shown, dropped);
        memcpy(job.shown + line, shown, (size_t)(job.lines - line) * sizeof *shown);
        memcpy(job.dropped + line, dropped, (size_t)(job.lines - line) * sizeof *dropped);
    }
}

#endif
