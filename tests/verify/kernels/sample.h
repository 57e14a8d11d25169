/* Shorthand for the sample kernels. Each is named OPERATION_WHAT, which is all --symbol needs. */
#define _GNU_SOURCE
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MASKED(name)                                                                               \
    void masked_##name(uint8_t *d, ptrdiff_t ds, const uint8_t *s, const uint8_t *m, ptrdiff_t ss, \
                       int w, int h)
#define INTERLEAVED(name)                                                                          \
    void interleaved_##name(uint8_t *d, ptrdiff_t ds, const uint8_t *s, ptrdiff_t ss, int w, int h)
#define KEYED(bits, name)                                                                          \
    void keyed##bits##_##name(uint##bits##_t *d, ptrdiff_t ds, const uint##bits##_t *s,            \
                              ptrdiff_t ss, int w, int h, uint##bits##_t key)

#define ADVANCE(pointer, bytes) (pointer = (void *)((const char *)pointer + (bytes)))
#define MASKED_ROWS for (int y = 0; y < h; y++, d += ds, s += ss, m += ss)
#define ROWS for (int y = 0; y < h; y++, ADVANCE(d, ds), ADVANCE(s, ss))
#define COLUMNS for (int x = 0; x < w; x++)
#define KEY_SPAN(from, to)                                                                         \
    for (int i = (from); i < (to); i++)                                                            \
    d[i] = s[i] == key ? d[i] : s[i]

typedef uint8_t Vector __attribute__((vector_size(16), aligned(1), may_alias));
#define VECTOR(pointer) (*(Vector *)(pointer))
/* An access that the compiler may neither drop nor narrow. */
#define EXACTLY(type, pointer) (*(volatile type *)(pointer))

static inline void span(uint8_t *d, const uint8_t *s, const uint8_t *m, int from, int to) {
    for (int x = from; x < to; x++)
        d[x] = (d[x] & m[x]) | s[x];
}

static inline void vector(uint8_t *d, const uint8_t *s, const uint8_t *m, int x) {
    VECTOR(d + x) = (VECTOR(d + x) & VECTOR(m + x)) | VECTOR(s + x);
}

/* Draws the whole vectors of a row, and returns where they end. */
static inline int vectors(uint8_t *d, const uint8_t *s, const uint8_t *m, int w) {
    int x = 0;
    for (; x + 16 <= w; x += 16)
        vector(d, s, m, x);
    return x;
}

static __attribute__((noinline, unused)) MASKED(right) {
    MASKED_ROWS span(d, s, m, 0, w);
}
#define RIGHT masked_right(d, ds, s, m, ss, w, h)

/* Draws up to 16 bytes from x by way of three vectors of scratch memory. */
static __attribute__((noinline, unused)) void
staged(uint8_t *scratch, uint8_t *d, const uint8_t *s, const uint8_t *m, int x, int w) {
    const size_t bytes = w - x < 16 ? (size_t)(w - x) : 16;
    memcpy(scratch, d + x, bytes);
    memcpy(scratch + 16, s + x, bytes);
    memcpy(scratch + 32, m + x, bytes);
    vector(scratch, scratch + 16, scratch + 32, 0);
    memcpy(d + x, scratch, bytes);
}

/* Draws a row by way of `w` bytes of scratch memory. */
static __attribute__((noinline, unused)) void buffered(uint8_t *row, uint8_t *d, const uint8_t *s,
                                                       const uint8_t *m, int w) {
    memcpy(row, d, (size_t)w);
    span(row, s, m, 0, w);
    memcpy(d, row, (size_t)w);
}
