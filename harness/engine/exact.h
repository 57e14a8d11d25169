/* Byte-exact bounds checking, for accesses that never reach a guard page. It needs either this
 * process to run under Valgrind, or a kernel that was built to report each of its accesses. */
#ifndef ENGINE_EXACT_H
#define ENGINE_EXACT_H

#include "rig.h"

typedef void AccessHook(uintptr_t address, size_t bytes, bool write);

/* The variable, in a library built to report its accesses, that holds where to report them. */
#define ACCESS_HOOK_SYMBOL "blitbench_access_hook"
AccessHook exact_access_hook;

/* Calls the kernel on a loaded rig. False if it touched a byte outside the rows. */
bool exact_call(const Rig *rig, const Kernel *kernel, Failure *failure);

#endif
