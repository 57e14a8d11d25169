/* libblit: sprite kernels, dispatched at run time to the best that this CPU can run. */
#ifndef BLIT_BLIT_H
#define BLIT_BLIT_H

#include "cpc.h"
#include "lines.h"
#include "pick.h"
#include "place.h"
#include "prepared.h"
#include "rect.h"

/* The instruction set in use, such as "avx2". BLIT_MAX_ISA in the environment caps it. */
BLIT_API const char *blit_isa(void);

#endif
