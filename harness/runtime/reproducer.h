#define _DEFAULT_SOURCE
#include <malloc.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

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

enum { GUARD = 1 << 20 };

static uint8_t *slot_byte(const Buffer *b, size_t i) {
    return b->base + i / b->slot_bytes * b->pitch + i % b->slot_bytes;
}

/* What lies between the rows. */
static uint8_t filler(const Buffer *b, const uint8_t *byte) {
    const uint32_t n =
        ((uint32_t)(byte - b->base) + 1) * 0x9E3779B9 + (uint8_t)b->name[0] * 0x85EBCA6B;
    return (uint8_t)((n ^ n >> 15) * 0xC2B2AE35 >> 24);
}

static void protect(const Buffer *b, int writable) {
    for (size_t i = 0; i < b->slots; i++)
        mprotect(b->base + i * b->pitch, b->slot_bytes, PROT_READ | (writable ? PROT_WRITE : 0));
}

/* Maps the buffer, unless `base` is set already, and puts its data in place. */
static void place(Buffer *b) {
    if (!b->base) {
        uint8_t *const memory = mmap(NULL, b->slots * b->pitch + 2 * GUARD, PROT_NONE,
                                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory == MAP_FAILED) {
            perror("mmap");
            _exit(2);
        }
        b->base = memory + GUARD;
    }
    b->first = b->base + b->origin;
    protect(b, 1);
    for (size_t i = 0; i < b->slots * b->slot_bytes; i++)
        *slot_byte(b, i) = filler(b, slot_byte(b, i));
    for (size_t y = 0; y < b->rows; y++)
        memcpy(b->first + (ptrdiff_t)y * b->stride, b->before + y * b->row_bytes, b->row_bytes);
    protect(b, b->writable);
}

static int check(const Buffer *b) {
    int faults = 0;
    for (size_t y = 0; y < b->rows && b->writable; y++) {
        uint8_t *const row = b->first + (ptrdiff_t)y * b->stride;
        for (size_t x = 0; x < b->row_bytes; x++) {
            if (b->expected && row[x] != b->expected[y * b->row_bytes + x] && faults++ < 10)
                printf("%s row %zu byte %zu: expected %02X, actual %02X\n", b->name, y, x,
                       b->expected[y * b->row_bytes + x], row[x]);
            row[x] = filler(b, row + x);
        }
    }
    for (size_t i = 0; i < b->slots * b->slot_bytes && b->writable; i++)
        if (*slot_byte(b, i) != filler(b, slot_byte(b, i)) && faults++ < 10)
            printf("%s[%td] is outside the rows, and was written\n", b->name,
                   slot_byte(b, i) - b->first);
    return faults;
}

static int returned;

static void notice_exit(void) {
    if (!returned) {
        fputs("the kernel ended the process\n", stderr);
        _exit(1);
    }
}
