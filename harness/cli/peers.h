#ifndef CLI_PEERS_H
#define CLI_PEERS_H

#include "engine/kernel.h"

#include <glib.h>

/* Adds to a GArray of Kernel what users would otherwise use for the operation, and its floor. */
void peers_add(GArray *kernels, const Operation *operation);

#endif
