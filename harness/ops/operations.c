#include "operations.h"

#include "blit/prepared.h"

#include <catalogue.h>
#include <string.h>
#include <strings.h>

const Operation *const operations[] = {
#define OPERATION(name) &name##_operation,
#include "operations.def"
#undef OPERATION
    NULL};

const char *const operation_names[] = {
#define OPERATION(name) #name,
#include "operations.def"
#undef OPERATION
    NULL};

const char *const operation_symbols[] = {
#define OPERATION(name) "blit_" #name,
#include "operations.def"
#undef OPERATION
    NULL};

size_t operation_index(const char *name) {
    size_t i = 0;
    while (operations[i] && strcasecmp(name, operation_names[i]) != 0 &&
           strcasecmp(name, operation_symbols[i]) != 0)
        i++;
    return i;
}

size_t built_in_kernels(const Operation *operation, Kernel kernels[MAX_BUILT_INS]) {
    size_t count = 0;
    for (const BlitKernel *listed = blit_kernels; listed < blit_kernels + blit_kernel_count;
         listed++)
        if (strcmp(listed->operation, operation->name) == 0)
            kernels[count++] = (Kernel){operation,
                                        listed->name,
                                        KIND_PLAIN,
                                        blit_isa_name(listed->isa),
                                        !blit_cpu_supports(listed->isa),
                                        .function = listed->function};
    const BlitKernel *const best = blit_best_kernel(operation->name);
    if (best)
        kernels[count++] = (Kernel){operation, "libblit", KIND_DISPATCHED, blit_isa_name(best->isa),
                                    .function = best->dispatched};
    return count + prepared_kernels(operation, kernels + count);
}
