/* One case set up in guarded memory, with the answer that the reference gives. */
#ifndef ENGINE_RIG_H
#define ENGINE_RIG_H

#include "arena.h"
#include "kernel.h"

/* A case's buffers as packed rows in ordinary memory. Zero it before first use. */
typedef struct {
    Grid before[MAX_BUFFERS], after[MAX_BUFFERS];
    uint8_t *memory;
    size_t capacity;
} Model;

/* Fills `before` with the case's data and `after` with what the reference makes of it. */
void model_compute(Model *model, const Operation *operation, const Case *test);
/* Fills `before` for the call that PROBE_AGAIN or PROBE_EDITED makes before the case. */
void model_compute_earlier(Model *model, const Operation *operation, const Case *later);
void model_free(Model *model);

/* Zero it before first use. It serves one operation, in one child. */
typedef struct {
    const Operation *operation;
    Case test;
    size_t buffers;
    Arena arenas[MAX_BUFFERS];
    Model model;
    Word words[MAX_ARGUMENTS];
} Rig;

/* False if the case's strides cannot be mapped here. */
bool rig_arrange(Rig *rig, const Operation *operation, const Case *test);
/* Puts the data in place, with noise between the rows. */
void rig_load(const Rig *rig);
/* `function` is the kernel's own or a wrapper of it, and is unused if it has an adapter. */
void rig_call(const Rig *rig, const Kernel *kernel, Function function);
/* Whether the output is right and the noise untouched. */
bool rig_check(const Rig *rig, Failure *failure);

/* Records an access at an address in one of the buffers' views. */
void rig_blame(const Rig *rig, size_t buffer, uintptr_t address, Access access, Failure *failure);
/* Whether an access touches no byte that lies between or beside the rows; if not, records it. */
bool rig_allows(const Rig *rig, uintptr_t address, size_t bytes, Access access, Failure *failure);

#endif
