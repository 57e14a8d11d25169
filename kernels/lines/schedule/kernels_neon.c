#define LINE_LANES 8
#include "fair.h"
#include "rotate.h"

ROTATE_KERNEL(neon)
SCHEDULE_KERNEL(neon)
