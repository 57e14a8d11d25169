/* Anything that can be verified and timed. */
#ifndef ENGINE_KERNEL_H
#define ENGINE_KERNEL_H

#include "../kinds.h"
#include "scene.h"

typedef struct Kernel Kernel;

/* For what is not one function with the operation's signature: prepared sprites, peers. */
typedef struct {
    /* Makes one call, preparation included. NULL if only a workload's picture can be checked. */
    void (*call)(const Kernel *, const Word *words);
    /* Prepares the scene's sources. NULL if this kernel cannot draw them. */
    void *(*open)(const Kernel *, const Scene *);
    /* Optional: follows a new deal, outside the timing. */
    void (*bind)(void *state, const Scene *);
    /* Makes calls [first, first + count), which are whole frames. */
    void (*run)(void *state, size_t first, size_t count);
    /* Optional: how many sources were prepared, and their size over their raw size. */
    void (*cost)(const void *state, size_t *sources, double *memory_ratio);
    void (*close)(void *state);
    bool draws_nothing; /* a floor: timed, but it has no picture to check */
} Adapter;

struct Kernel {
    const Operation *operation;
    const char *name;
    const char *kind;
    const char *isa;  /* NULL if unknown */
    bool unsupported; /* known to need instructions that this CPU lacks */

    /* A function or an adapter; or a library and the symbol of one, loaded only in a child. */
    Function function;
    const Adapter *adapter;
    const void *detail; /* for the adapter */
    const char *library, *symbol;
    bool symbol_is_adapter;
};

#endif
