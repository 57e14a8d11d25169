#ifndef OPS_BLIT_FLOOR_H
#define OPS_BLIT_FLOOR_H

#include "engine/kernel.h"

/* For each sprite, stores one byte in each cache line that its opaque pixels touch, from a list
 * made beforehand. Drawing sprite by sprite cannot cost less. */
extern const Adapter floor_adapter;

#endif
