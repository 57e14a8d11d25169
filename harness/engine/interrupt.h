/* Stops a kernel in mid-call, repeatably and on one core: its pages start out inaccessible, and
 * each first read and first write of a page faults into a function of ours. */
#ifndef ENGINE_INTERRUPT_H
#define ENGINE_INTERRUPT_H

#include "rig.h"

/* Before each first write to a page, inverts the page's bytes that are in no row, as another
 * thread drawing beside the kernel might. A kernel that stores back what it read there undoes
 * that. interrupt_end inverts them again, so only such bytes are then left changed. */
void interrupt_with_neighbours(const Rig *rig);

/* Calls `visit` at each first read and first write of a page, up to a limit. */
void interrupt_with(const Rig *rig, void (*visit)(Stop));

void interrupt_end(void);

#endif
