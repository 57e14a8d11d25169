/* Checks that a kernel obeys the calling convention, on x86-64 and AArch64. */
#ifndef ENGINE_ABI_H
#define ENGINE_ABI_H

#include "operation.h"

typedef struct {
    char fault[MAX_REASON]; /* empty if there was none */
    bool slow_return;       /* a missing vzeroupper */
} AbiReport;

/* A function to call in the kernel's place, from one thread, that fills in the report. */
Function abi_wrap(Function kernel, const Operation *operation, const Case *test, AbiReport *report);

#endif
