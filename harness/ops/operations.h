#ifndef OPS_OPERATIONS_H
#define OPS_OPERATIONS_H

#include "engine/kernel.h"

#define OPERATION(name) extern const Operation name##_operation;
#include "operations.def"
#undef OPERATION

/* These end with NULL. Symbols are what a kernel file defines. */
extern const Operation *const operations[];
extern const char *const operation_names[];
extern const char *const operation_symbols[];

/* The index in those lists of the operation with this name or symbol, in any letter case; the
 * index of their end if there is none. */
size_t operation_index(const char *name);

enum { MAX_BUILT_INS = 32 };

/* The operation's kernels in this build, whether or not this CPU can run them. */
size_t built_in_kernels(const Operation *operation, Kernel kernels[MAX_BUILT_INS]);

#endif
