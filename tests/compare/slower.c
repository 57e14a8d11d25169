/* For scripts/gate-trials: about 5% slower than steady.c on masked/up-to-32. */
#define PERIOD 19
#include "repeating.c"
