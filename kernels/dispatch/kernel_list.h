/* Expands kernels.def through the includer's LISTED(operation, name, isa), leaving out the
 * instruction sets that this build lacks. It is included once for each expansion. */
#ifndef ONE
#define IF_BUILT_scalar(...) __VA_ARGS__
#define IF_BUILT_swar(...) __VA_ARGS__
#ifdef BLIT_HAS_SSE2
#define IF_BUILT_sse2(...) __VA_ARGS__
#define IF_BUILT_avx2(...) __VA_ARGS__
#define IF_BUILT_avx512(...) __VA_ARGS__
#else
#define IF_BUILT_sse2(...)
#define IF_BUILT_avx2(...)
#define IF_BUILT_avx512(...)
#endif
#ifdef BLIT_HAS_NEON
#define IF_BUILT_neon(...) __VA_ARGS__
#else
#define IF_BUILT_neon(...)
#endif
#ifdef BLIT_HAS_SVE
#define IF_BUILT_sve(...) __VA_ARGS__
#else
#define IF_BUILT_sve(...)
#endif
#ifdef BLIT_HAS_RVV
#define IF_BUILT_rvv(...) __VA_ARGS__
#else
#define IF_BUILT_rvv(...)
#endif

#define ONE(operation, name, isa) IF_BUILT_##isa(LISTED(operation, name, isa))
#define EACH_ISA(operation)                                                                        \
    ONE(operation, scalar, scalar)                                                                 \
    ONE(operation, swar, swar)                                                                     \
    ONE(operation, sse2, sse2)                                                                     \
    ONE(operation, avx2, avx2)                                                                     \
    ONE(operation, avx512, avx512)                                                                 \
    ONE(operation, neon, neon)                                                                     \
    ONE(operation, sve, sve)                                                                       \
    ONE(operation, rvv, rvv)
#endif

#include "kernels.def"
#undef LISTED
