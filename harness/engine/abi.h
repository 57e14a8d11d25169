/* Checks that a kernel obeys the calling convention, on x86-64 and AArch64. */
#ifndef ENGINE_ABI_H
#define ENGINE_ABI_H

#include "operation.h"
#include "platform/platform.h"

enum { KERNEL_STACK_BYTES = 8 << 20 };

typedef struct {
    char fault[MAX_REASON]; /* empty if there was none */
    bool slow_return;       /* a missing vzeroupper */
} AbiReport;

/* A function to call in the kernel's place, from one thread, that fills in the report. */
Function abi_wrap(Function kernel, const Operation *operation, const Case *test, AbiReport *report);

/* What that function derives its junk from, and what it passes for an argument that is a parameter.
 */
uint64_t abi_seed(const Case *test);
uint64_t abi_word(const Operation *operation, const Case *test, size_t argument);

/* Overwrites what a signal handler could, below the stack pointer of a wrapped call. */
void abi_use_stack_below(Stop stop);

#endif
