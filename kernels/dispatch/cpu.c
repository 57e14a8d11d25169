/* The library's only platform code: which instruction sets the CPU and the system support. */
#include "catalogue.h"

#if defined(__x86_64__)

static bool has_vector_set(BlitIsa isa) {
    __builtin_cpu_init();
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq");
    return isa == BLIT_ISA_sse2 || (isa == BLIT_ISA_avx2 && avx2) ||
           (isa == BLIT_ISA_avx512 && avx512);
}

#elif defined(__linux__) && (defined(__aarch64__) || defined(__arm__) || defined(__riscv))
#include <sys/auxv.h>

static bool has_vector_set(BlitIsa isa) {
    const unsigned long features = getauxval(AT_HWCAP);
#if defined(__aarch64__)
    return isa == BLIT_ISA_neon || (isa == BLIT_ISA_sve && (features & HWCAP_SVE));
#elif defined(__arm__)
    return isa == BLIT_ISA_neon && (features & HWCAP_ARM_NEON);
#else
    return isa == BLIT_ISA_rvv && (features >> ('V' - 'A') & 1);
#endif
}

#else

static bool has_vector_set(BlitIsa isa) {
#if defined(__aarch64__)
    return isa == BLIT_ISA_neon;
#else
    (void)isa;
    return false;
#endif
}

#endif

bool blit_cpu_supports(BlitIsa isa) {
    return isa == BLIT_ISA_scalar || isa == BLIT_ISA_swar || has_vector_set(isa);
}
