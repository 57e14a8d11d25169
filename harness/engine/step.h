/* Checks each access of a kernel's machine code to the byte, where the CPU allows: the buffers'
 * pages are closed, and each access opens them for one instruction. This finds accesses that never
 * reach a guard page, with no rebuild and no emulator, but at microseconds each. */
#ifndef ENGINE_STEP_H
#define ENGINE_STEP_H

#include "rig.h"

/* Only instructions in `code` are judged: the C library reads beyond what it is asked to. The first
 * access outside the rows goes into `failure`. */
void step_begin(const Rig *rig, Segment code, Failure *failure);
void step_end(void);

#endif
