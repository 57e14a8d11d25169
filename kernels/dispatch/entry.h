#ifndef BLIT_ENTRY_H
#define BLIT_ENTRY_H

#include "catalogue.h"
#include "kernel.h"

/* Defines chosen_OPERATION, through which a public function reaches its kernel in one jump.
 * It starts at the scalar kernel so that calls from earlier constructors work. */
#define DISPATCH(operation)                                                                        \
    static __typeof__(blit_##operation) *chosen_##operation = blit_##operation##_scalar;           \
    __attribute__((constructor)) static void choose_##operation(void) {                            \
        chosen_##operation =                                                                       \
            (__typeof__(blit_##operation) *)blit_best_kernel(#operation)->function;                \
    }                                                                                              \
    _Static_assert(1, "takes the semicolon")

#endif
