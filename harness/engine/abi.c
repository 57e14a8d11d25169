#include "abi.h"

#include "platform/registers.h"

#ifndef HAS_REGISTER_CALL

Function abi_wrap(Function kernel, const Operation *operation, const Case *test,
                  AbiReport *report) {
    (void)operation;
    (void)test;
    (void)report;
    return kernel;
}

#else
#include "isolate.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum {
    STACK_BYTES = 8 << 20,
    STACK_GUARD_BYTES = 1 << 20,
    CALLER_WORDS = 128,
    /* Most cases prepare the top of the stack; a few go deep enough for a row-sized array. */
    SHALLOW_BYTES = 8 << 10,
    DEEP_BYTES = 272 << 10,
};

Registers registers;

static struct {
    Function kernel;
    const Operation *operation;
    const Case *test;
    AbiReport *report;
} wrapped;

static uint64_t *caller_frame(void) {
    static uint64_t *frame;
    if (!frame) {
        uint8_t *const base = mmap(NULL, STACK_BYTES + 2 * STACK_GUARD_BYTES, PROT_NONE,
                                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (base == MAP_FAILED ||
            mprotect(base + STACK_GUARD_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE) != 0)
            give_up("mapping the kernel's stack");
        frame = (uint64_t *)(base + STACK_GUARD_BYTES + STACK_BYTES) - CALLER_WORDS - 8;
    }
    /* The ABI promises 16-byte alignment and no more. */
    return frame + 2 * (wrapped.test->seed % 4);
}

static void prepare_stack(uint64_t *frame, uint64_t junk) {
    static size_t dirty_bytes;
    const uint8_t fillers[] = {0xFF, 0x01, 0x80, (uint8_t)(junk | 2)};
    size_t bytes = junk / 4 % 8 ? SHALLOW_BYTES : DEEP_BYTES;
    if (!junk)
        bytes = dirty_bytes > SHALLOW_BYTES ? dirty_bytes : SHALLOW_BYTES;
    memset((uint8_t *)frame - bytes, junk ? fillers[junk % 4] : 0, bytes);
    dirty_bytes = !junk ? 0 : bytes > dirty_bytes ? bytes : dirty_bytes;
}

static uint64_t argument_word(const Argument *argument, uint64_t passed, uint64_t junk) {
    if (argument->kind != ARGUMENT_PARAMETER)
        return passed;
    const uint64_t own = (1ULL << argument->bits) - 1;
    const bool is_signed = argument->type[0] != 'u';
    const uint64_t value = is_signed && passed & (own / 2 + 1) ? passed | ~own : passed & own;
    const uint64_t specified = own | ((1ULL << EXTENDED_BITS) - 1);
    return wrapped.test->dirty_arguments ? (value & specified) | (junk & ~specified) : value;
}

/* Stands in for a kernel of any signature. Words past the real arguments are ignored. */
static void checked_call(uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, uint64_t a4,
                         uint64_t a5, uint64_t a6, uint64_t a7, uint64_t a8, uint64_t a9,
                         uint64_t a10, uint64_t a11, uint64_t a12, uint64_t a13) {
    const uint64_t passed[MAX_ARGUMENTS] = {a0, a1, a2, a3,  a4,  a5,  a6,
                                            a7, a8, a9, a10, a11, a12, a13};
    const uint64_t seed = random_mix(wrapped.test->seed, 0xAB1);
    const size_t count = argument_count(wrapped.operation);
    const size_t stacked = count > ARGUMENT_REGISTERS ? count - ARGUMENT_REGISTERS : 0;
    uint64_t *const frame = caller_frame();

    registers.target = (uintptr_t)wrapped.kernel;
    registers.stack = (uintptr_t)frame;
    registers.junk = wrapped.test->dirty_stack ? seed : 0;
    prepare_stack(frame, registers.junk);
    for (size_t i = 0; i < CALLER_WORDS; i++)
        frame[i] = seed ^ i;
    for (size_t i = 0; i < PRESERVED_REGISTERS; i++)
        registers.preserved[i] = random_mix(seed, i);
    for (size_t i = 0; i < count; i++)
        *(i < ARGUMENT_REGISTERS ? &registers.arguments[i] : &frame[i - ARGUMENT_REGISTERS]) =
            argument_word(&wrapped.operation->arguments[i], passed[i], random_mix(~seed, i));

    char *const fault = wrapped.report->fault;
    const char *const mode_fault = registers_call(&wrapped.report->slow_return);
    if (mode_fault)
        snprintf(fault, MAX_REASON, "%s", mode_fault);
    for (size_t i = CALLER_WORDS; i-- > stacked;)
        if (frame[i] != (seed ^ i))
            snprintf(fault, MAX_REASON, "overwrote its caller's stack, %zu bytes above its own",
                     (i - stacked) * sizeof *frame);
    for (size_t i = PRESERVED_REGISTERS; i-- > 0;)
        if (registers.preserved[i] != random_mix(seed, i))
            snprintf(fault, MAX_REASON, "did not preserve the callee-saved register %s",
                     preserved_names[i]);
    if (registers.stack != (uintptr_t)frame)
        snprintf(fault, MAX_REASON, "returned with the stack pointer moved by %td bytes",
                 (ptrdiff_t)(registers.stack - (uintptr_t)frame));
}

Function abi_wrap(Function kernel, const Operation *operation, const Case *test,
                  AbiReport *report) {
    wrapped.kernel = kernel;
    wrapped.operation = operation;
    wrapped.test = test;
    wrapped.report = report;
    return (Function)checked_call;
}

#endif
