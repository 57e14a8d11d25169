#define LINE_LANES 16
#include "fair.h"
#include "rotate.h"

ROTATE_KERNEL(avx2)
SCHEDULE_KERNEL(avx2)
