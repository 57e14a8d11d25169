#define LINE_LANES 8
#include "fair.h"
#include "rotate.h"

ROTATE_KERNEL(sse2)
SCHEDULE_KERNEL(sse2)
