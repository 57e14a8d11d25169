/* Each sprite dropped into the buckets of its own lines: the best method in common use, and so the
 * one to beat. The inner loops have no branch but their own. */
#include "job.h"

typedef struct {
    int room[BLIT_BAND_LINES], slices[BLIT_BAND_LINES];
} Buckets;

typedef void Visit(Job job, Buckets *buckets, size_t line, uint64_t bit, int cost);

INLINE void visit_lines(Job job, Buckets *buckets, int sprite, Visit *visit) {
    const int top = job.top[sprite], bottom = top + job.height[sprite];
    const int cost = job.cost ? job.cost[sprite] : 0;
    const uint64_t bit = sprite_bit(sprite);
    job.shown += block_start(job, sprite);
    job.dropped += block_start(job, sprite);
    for (int line = top, end = least(bottom, job.lines); line < end; line++)
        visit(job, buckets, (size_t)line, bit, cost);
    for (int line = 0, end = least(bottom - BLIT_BAND_LINES, job.lines); line < end; line++)
        visit(job, buckets, (size_t)line, bit, cost);
}

INLINE uint64_t all_if(bool condition) {
    return -(uint64_t)condition;
}

INLINE void take_place(Job job, Buckets *buckets, size_t line, uint64_t bit, int cost) {
    (void)cost;
    (--buckets->room[line] >= 0 ? job.shown : job.dropped)[line] |= bit;
}

INLINE void take_slices(Job job, Buckets *buckets, size_t line, uint64_t bit, int cost, bool kept) {
    const int before = buckets->slices[line] & (int)all_if(kept);
    buckets->slices[line] -= cost & (int)all_if(kept);
    job.shown[line] |= bit & all_if(before > 0);
    job.dropped[line] |= bit & all_if(before < cost);
}

INLINE void take_forwards(Job job, Buckets *buckets, size_t line, uint64_t bit, int cost) {
    take_slices(job, buckets, line, bit, cost, --buckets->room[line] >= 0);
}

INLINE void only_count(Job job, Buckets *buckets, size_t line, uint64_t bit, int cost) {
    (void)job, (void)bit, (void)cost;
    buckets->room[line]--;
}

INLINE void take_backwards(Job job, Buckets *buckets, size_t line, uint64_t bit, int cost) {
    take_slices(job, buckets, line, bit, cost, buckets->room[line]++ >= 0);
}

INLINE void fill(int values[BLIT_BAND_LINES], int value) {
    for (int line = 0; line < BLIT_BAND_LINES; line++)
        values[line] = value;
}

INLINE void clear_outputs(Job job) {
    const size_t words = BLIT_LINES_WORDS(job.count, job.lines);
    uint64_t zero = 0;
#ifdef __aarch64__
    /* Keeps this from becoming memset, whose DC ZVA is lost if it faults under QEMU 7.2, as the
     * verifier's probes make it do. */
    __asm__("" : "+r"(zero));
#endif
    for (size_t i = 0; i < words; i++)
        job.shown[i] = zero;
    for (size_t i = 0; i < words; i++)
        job.dropped[i] = zero;
}

INLINE void buckets_by_count(Job job) {
    Buckets buckets;
    clear_outputs(job);
    fill(buckets.room, job.limit);
    for (int i = 0; i < job.count; i++)
        visit_lines(job, &buckets, i, take_place);
}

INLINE void buckets_by_budget(Job job) {
    Buckets buckets;
    clear_outputs(job);
    fill(buckets.room, job.limit);
    fill(buckets.slices, job.budget);
    if (job.backwards) {
        for (int i = 0; i < job.count; i++)
            visit_lines(job, &buckets, i, only_count);
        for (int i = job.count; i-- > 0;)
            visit_lines(job, &buckets, i, take_backwards);
    } else {
        for (int i = 0; i < job.count; i++)
            visit_lines(job, &buckets, i, take_forwards);
    }
}

EVALUATORS(buckets, buckets_by_count, buckets_by_budget)
