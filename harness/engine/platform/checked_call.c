#include "registers.h"

#ifdef HAS_REGISTER_CALL
#include <stdio.h>
#include <string.h>

/* Most calls prepare the top of the stack; a few go deep enough for a row-sized array. */
enum { CALLER_WORDS = 128, SHALLOW_BYTES = 8 << 10, DEEP_BYTES = 272 << 10 };

Registers registers;

static void prepare_stack(uint64_t *frame, uint64_t junk) {
    static size_t dirty_bytes;
    const uint8_t fillers[] = {0xFF, 0x01, 0x80, (uint8_t)(junk | 2)};
    size_t bytes = junk / 4 % 8 ? SHALLOW_BYTES : DEEP_BYTES;
    if (!junk)
        bytes = dirty_bytes > SHALLOW_BYTES ? dirty_bytes : SHALLOW_BYTES;
    memset((uint8_t *)frame - bytes, junk ? fillers[junk % 4] : 0, bytes);
    dirty_bytes = !junk ? 0 : bytes > dirty_bytes ? bytes : dirty_bytes;
}

bool checked_call(const CheckedCall *call, uint64_t *stack_end, char *fault, size_t size) {
    const size_t stacked = call->count > ARGUMENT_REGISTERS ? call->count - ARGUMENT_REGISTERS : 0;
    const uint64_t seed = call->seed;
    /* The ABI promises 16-byte alignment and no more. */
    uint64_t *const frame = stack_end - CALLER_WORDS - 2 * (seed >> 62);
    bool slow = false;

    registers.target = (uintptr_t)call->target;
    registers.stack = (uintptr_t)frame;
    registers.junk = call->dirty ? seed : 0;
    prepare_stack(frame, registers.junk);
    for (size_t i = 0; i < CALLER_WORDS; i++)
        frame[i] = seed ^ i;
    for (size_t i = 0; i < PRESERVED_REGISTERS; i++)
        registers.preserved[i] = ~seed + i;
    for (size_t i = 0; i < call->count; i++)
        *(i < ARGUMENT_REGISTERS ? &registers.arguments[i] : &frame[i - ARGUMENT_REGISTERS]) =
            call->arguments[i];

    const char *const mode_fault = registers_call(&slow);
    if (mode_fault)
        snprintf(fault, size, "%s", mode_fault);
    for (size_t i = CALLER_WORDS; i-- > stacked;)
        if (frame[i] != (seed ^ i))
            snprintf(fault, size,
                     "overwrote its caller's stack, at offset %zu from the stack pointer on entry",
                     i * sizeof *frame + RETURN_ADDRESS_BYTES);
    for (size_t i = PRESERVED_REGISTERS; i-- > 0;)
        if (registers.preserved[i] != ~seed + i)
            snprintf(fault, size, "did not preserve the callee-saved register %s",
                     preserved_names[i]);
    if (registers.stack != (uintptr_t)frame)
        snprintf(fault, size, "returned with the stack pointer moved by %td bytes",
                 (ptrdiff_t)(registers.stack - (uintptr_t)frame));
    return slow;
}

#endif
