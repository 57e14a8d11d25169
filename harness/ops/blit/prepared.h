#ifndef OPS_BLIT_PREPARED_H
#define OPS_BLIT_PREPARED_H

#include "engine/kernel.h"

/* Writes the kernels that draw the operation from prepared sprites, if any, and counts them. */
size_t prepared_kernels(const Operation *operation, Kernel *kernels);

#endif
