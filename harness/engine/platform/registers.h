/* Calls a function on a stack of ours and with every register chosen, then reads them back.
 * Reproducers carry this file and those that implement it, so they use nothing else of ours. */
#ifndef ENGINE_REGISTERS_H
#define ENGINE_REGISTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__)
#define HAS_REGISTER_CALL 1
/* Compilers rely on narrow arguments being extended to 32 bits, though the ABI does not say so. */
enum { ARGUMENT_REGISTERS = 6, PRESERVED_REGISTERS = 6, EXTENDED_BITS = 32 };
enum { RED_ZONE_BYTES = 128, RETURN_ADDRESS_BYTES = 8 };
#elif defined(__aarch64__)
#define HAS_REGISTER_CALL 1
enum { ARGUMENT_REGISTERS = 8, PRESERVED_REGISTERS = 19, EXTENDED_BITS = 0 };
enum { RED_ZONE_BYTES = 0, RETURN_ADDRESS_BYTES = 0 };
#endif

#ifdef HAS_REGISTER_CALL

/* The assembly knows these offsets. */
typedef struct {
    uint64_t target;                         /* 0 */
    uint64_t stack;                          /* 8; updated */
    uint64_t junk;                           /* 16; for scratch registers */
    uint64_t caller_stack;                   /* 24 */
    uint64_t flags;                          /* 32; on return */
    uint64_t arguments[8];                   /* 40 */
    uint64_t preserved[PRESERVED_REGISTERS]; /* 104; updated */
} Registers;

extern Registers registers __attribute__((visibility("hidden")));
extern const char *const preserved_names[PRESERVED_REGISTERS];

/* Makes the call. Returns what it did wrong to the CPU's modes, or NULL. `slow` is set if it left
 * the CPU in a state that is legal but slows the caller. */
const char *registers_call(bool *slow);

typedef struct {
    void (*target)(void);
    const uint64_t *arguments;
    size_t count;
    uint64_t seed;
    bool dirty; /* junk, not zeros, in the stack and scratch registers */
} CheckedCall;

/* Makes the call on the stack that ends there, and describes any breach of the calling convention
 * in `fault`. Returns what registers_call calls `slow`. */
bool checked_call(const CheckedCall *call, uint64_t *stack_end, char *fault, size_t size);

#endif

#endif
