#ifndef ENGINE_LAP_H
#define ENGINE_LAP_H

#include <stddef.h>

/* One sample: `ready` runs untimed, then `body` is timed. */
typedef struct {
    void (*ready)(void *context);
    void (*body)(void *context);
    void *context;
    double seconds;
} Lap;

/* Takes the laps in order. */
typedef void Stopwatch(Lap *laps, size_t count);

#endif
