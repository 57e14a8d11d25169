/* Runs a thread one instruction at a time, and says what an instruction accesses. x86-64 lets a
 * process do this to itself; AArch64 does not. `context` is a signal handler's third argument. */
#ifndef ENGINE_STEPPING_H
#define ENGINE_STEPPING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__)
#define HAS_STEPPING 1

/* Whether the thread, once the handler returns, gets a SIGTRAP after each instruction. */
void stepping_set(void *context, bool stepping);

/* How many bytes the stopped instruction is certain to access, and from where. 0 for any but the
 * common whole-register instructions, and so for every masked one. */
size_t stepping_access(const void *context, uintptr_t *address);

#endif

#endif
