/* Every kernel in the library as plain data, so that none runs before the CPU is checked. */
#ifndef BLIT_CATALOGUE_H
#define BLIT_CATALOGUE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    BLIT_ISA_scalar,
    BLIT_ISA_swar,
    BLIT_ISA_sse2,
    BLIT_ISA_avx2,
    BLIT_ISA_avx512,
    BLIT_ISA_neon,
    BLIT_ISA_sve,
    BLIT_ISA_rvv,
    BLIT_ISA_COUNT
} BlitIsa;

typedef void (*BlitFunction)(void);

typedef struct {
    const char *operation;
    const char *name;
    BlitIsa isa;
    BlitFunction function;
    BlitFunction dispatched; /* the operation's public function */
} BlitKernel;

extern const BlitKernel blit_kernels[];
extern const size_t blit_kernel_count;

const char *blit_isa_name(BlitIsa isa);
/* BLIT_ISA_COUNT if no instruction set has that name. */
BlitIsa blit_isa_named(const char *name);
bool blit_cpu_supports(BlitIsa isa);

/* The operation's last listed kernel that this CPU and BLIT_MAX_ISA allow. */
const BlitKernel *blit_best_kernel(const char *operation);

#endif
