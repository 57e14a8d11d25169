/* What a kernel's file includes. Each listed kernel is declared with the type of its public
 * function, so a wrong signature does not compile. */
#ifndef BLIT_KERNEL_H
#define BLIT_KERNEL_H

#include <blit/blit.h>

#define LISTED(operation, name, isa)                                                               \
    __attribute__((visibility("hidden"))) __typeof__(blit_##operation) blit_##operation##_##name;
#include "kernel_list.h"

#define INLINE static inline __attribute__((always_inline))

/* In a .simd.c file, the name of the operation's kernel for the instruction set being built. */
#define KERNEL(operation) KERNEL_FOR(operation, BLIT_ISA)
#define KERNEL_FOR(operation, isa) KERNEL_NAME(operation, isa)
#define KERNEL_NAME(operation, isa) blit_##operation##_##isa

#endif
