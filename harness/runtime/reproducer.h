#define _DEFAULT_SOURCE
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Rows lie in `slots` runs of pages, `pitch` bytes apart. Every other page faults. */
typedef struct {
    const char *name;
    const uint8_t *before, *expected;
    int writable;
    size_t rows, row_bytes;
    ptrdiff_t stride;
    size_t origin, slots, slot_bytes, pitch;
    uint8_t *base, *first;
} Buffer;

enum { GUARD = 1 << 20, FILLER = 0xA5 };

static void place(Buffer *b) {
    uint8_t *const memory = mmap(NULL, b->slots * b->pitch + 2 * GUARD, PROT_NONE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        perror("mmap");
        exit(2);
    }
    b->base = memory + GUARD;
    b->first = b->base + b->origin;
    for (size_t i = 0; i < b->slots; i++) {
        mprotect(b->base + i * b->pitch, b->slot_bytes, PROT_READ | PROT_WRITE);
        memset(b->base + i * b->pitch, FILLER, b->slot_bytes);
    }
    for (size_t y = 0; y < b->rows; y++)
        memcpy(b->first + (ptrdiff_t)y * b->stride, b->before + y * b->row_bytes, b->row_bytes);
    for (size_t i = 0; i < b->slots && !b->writable; i++)
        mprotect(b->base + i * b->pitch, b->slot_bytes, PROT_READ);
}

static int check(const Buffer *b) {
    int faults = 0;
    for (size_t y = 0; y < b->rows && b->writable; y++) {
        uint8_t *const row = b->first + (ptrdiff_t)y * b->stride;
        for (size_t x = 0; x < b->row_bytes && b->expected; x++)
            if (row[x] != b->expected[y * b->row_bytes + x] && faults++ < 10)
                printf("%s row %zu byte %zu: expected %02X, actual %02X\n", b->name, y, x,
                       b->expected[y * b->row_bytes + x], row[x]);
        memset(row, FILLER, b->row_bytes);
    }
    for (size_t i = 0; i < b->slots * b->slot_bytes && b->writable; i++) {
        const uint8_t *const byte = b->base + i / b->slot_bytes * b->pitch + i % b->slot_bytes;
        if (*byte != FILLER && faults++ < 10)
            printf("%s[%td] is outside the rows, and was written\n", b->name, byte - b->first);
    }
    return faults;
}
