/* The program that scripts/estimate traces. It prints the name of each call that it makes. Between
 * two marks, every instruction outside main is the kernel's. */
#include <blit/blit.h>
#include <stdbool.h>
#include <stdio.h>

/* A user's kernel file need not define them all. */
#pragma weak blit_masked
#pragma weak blit_interleaved
#pragma weak blit_keyed8
#pragma weak blit_keyed16
#pragma weak blit_keyed32

enum { LARGEST = 64, FRAME_STRIDE = 640 };

static uint32_t frame[LARGEST * FRAME_STRIDE / 4];
static uint8_t mask[LARGEST * LARGEST], pairs[LARGEST * LARGEST * 2], pixels8[LARGEST * LARGEST];
static uint16_t pixels16[LARGEST * LARGEST];
static uint32_t pixels32[LARGEST * LARGEST];

/* The shape matters only to kernels that branch on their data. */
static void draw_disc(int size) {
    for (int i = 0; i < size * size; i++) {
        const int x = 2 * (i % size) + 1 - size, y = 2 * (i / size) + 1 - size;
        const bool opaque = x * x + y * y <= size * size;
        pairs[2 * i] = mask[i] = opaque ? 0x00 : 0xFF;
        pixels32[i] = pixels16[i] = pairs[2 * i + 1] = pixels8[i] = opaque;
    }
}

__attribute__((noinline)) void trace_mark(void) {
    __asm__ volatile("" ::: "memory");
}

#define TRACE(operation, ...)                                                                      \
    if (blit_##operation) {                                                                        \
        printf(#operation " %d\n", size);                                                          \
        trace_mark();                                                                              \
        blit_##operation((void *)frame, FRAME_STRIDE, __VA_ARGS__);                                \
        trace_mark();                                                                              \
    }

int main(void) {
    static const int sizes[] = {8, 16, 27, LARGEST};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        const int size = sizes[i];
        draw_disc(size);
        TRACE(masked, pixels8, mask, size, size, size)
        TRACE(interleaved, pairs, 2 * size, size, size)
        TRACE(keyed8, pixels8, size, size, size, 0)
        TRACE(keyed16, pixels16, 2 * size, size, size, 0)
        TRACE(keyed32, pixels32, 4 * size, size, size, 0)
    }
    return 0;
}
