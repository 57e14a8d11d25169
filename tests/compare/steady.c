/* For scripts/gate-trials: never repeats a sprite. */
#define PERIOD 0
#include "repeating.c"
