#ifndef CLI_REPRODUCER_H
#define CLI_REPRODUCER_H

#include "engine/failure.h"
#include "engine/kernel.h"

/* A C program that makes the failing call with the same data, strides and guard pages, and needs
 * only the kernel's own file. NULL for a failure in a scene, which is not one call. */
char *reproducer_source(const Kernel *kernel, const Failure *failure);

#endif
