#include "catalogue.h"

#include "kernel.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const BlitKernel blit_kernels[] = {
#define LISTED(operation, name, isa)                                                               \
    {#operation, #name, BLIT_ISA_##isa, (BlitFunction)blit_##operation##_##name,                   \
     (BlitFunction)blit_##operation},
#include "kernel_list.h"
};
const size_t blit_kernel_count = sizeof blit_kernels / sizeof blit_kernels[0];

/* Ranks line the architectures up, so one BLIT_MAX_ISA can serve a whole CI matrix. */
static const struct {
    const char *name;
    int rank;
} isas[BLIT_ISA_COUNT] = {
    [BLIT_ISA_scalar] = {"scalar", 0}, [BLIT_ISA_swar] = {"swar", 1},
    [BLIT_ISA_sse2] = {"sse2", 2},     [BLIT_ISA_avx2] = {"avx2", 3},
    [BLIT_ISA_avx512] = {"avx512", 4}, [BLIT_ISA_neon] = {"neon", 2},
    [BLIT_ISA_sve] = {"sve", 3},       [BLIT_ISA_rvv] = {"rvv", 3},
};

const char *blit_isa_name(BlitIsa isa) {
    return isas[isa].name;
}

BlitIsa blit_isa_named(const char *name) {
    BlitIsa isa = BLIT_ISA_scalar;
    while (isa < BLIT_ISA_COUNT && strcasecmp(name, isas[isa].name) != 0)
        isa++;
    return isa;
}

static bool within_cap(BlitIsa isa) {
    const char *const name = getenv("BLIT_MAX_ISA");
    const BlitIsa cap = name ? blit_isa_named(name) : BLIT_ISA_COUNT;
    return cap == BLIT_ISA_COUNT || isas[isa].rank <= isas[cap].rank;
}

const BlitKernel *blit_best_kernel(const char *operation) {
    for (size_t i = blit_kernel_count; i-- > 0;) {
        const BlitKernel *const kernel = &blit_kernels[i];
        if (strcmp(kernel->operation, operation) == 0 && blit_cpu_supports(kernel->isa) &&
            within_cap(kernel->isa))
            return kernel;
    }
    return NULL;
}

const char *blit_isa(void) {
    return blit_isa_name(blit_best_kernel("masked")->isa);
}
