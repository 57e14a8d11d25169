#include "abi.h"

#include "isolate.h"
#include "platform/registers.h"

#include <string.h>
#include <sys/mman.h>

uint64_t abi_seed(const Case *test) {
    return random_mix(test->seed, 0xAB1);
}

#ifndef HAS_REGISTER_CALL

uint64_t abi_word(const Operation *operation, const Case *test, size_t argument) {
    return (uint64_t)test->values[operation->arguments[argument].index];
}

Function abi_wrap(Function kernel, const Operation *operation, const Case *test,
                  AbiReport *report) {
    (void)operation;
    (void)test;
    (void)report;
    return kernel;
}

void abi_use_stack_below(Stop stop) {
    (void)stop;
}

#else

enum { STACK_GUARD_BYTES = 1 << 20, HANDLER_BYTES = 4 << 10 };

static struct {
    Function kernel;
    const Operation *operation;
    const Case *test;
    AbiReport *report;
    uint64_t *stack_end;
} wrapped;

static uint64_t *stack_end(void) {
    static uint8_t *base;
    if (!base) {
        base = mmap(NULL, KERNEL_STACK_BYTES + 2 * STACK_GUARD_BYTES, PROT_NONE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (base == MAP_FAILED ||
            mprotect(base + STACK_GUARD_BYTES, KERNEL_STACK_BYTES, PROT_READ | PROT_WRITE) != 0)
            give_up("mapping the kernel's stack");
    }
    return (uint64_t *)(base + STACK_GUARD_BYTES + KERNEL_STACK_BYTES);
}

void abi_use_stack_below(Stop stop) {
    /* Other threads, and languages that switch stacks, have no such room. */
    if ((uintptr_t)wrapped.stack_end - stop.stack < KERNEL_STACK_BYTES / 2)
        memset((uint8_t *)stop.stack - RED_ZONE_BYTES - HANDLER_BYTES, 0xC5, HANDLER_BYTES);
}

uint64_t abi_word(const Operation *operation, const Case *test, size_t argument) {
    const Argument *const described = &operation->arguments[argument];
    const uint64_t passed = (uint64_t)test->values[described->index];
    const uint64_t own = (1ULL << described->bits) - 1, junk = random_mix(abi_seed(test), argument);
    const bool is_signed = described->type[0] != 'u';
    const uint64_t value = is_signed && passed & (own / 2 + 1) ? passed | ~own : passed & own;
    const uint64_t specified = own | ((1ULL << EXTENDED_BITS) - 1);
    return test->dirty_arguments ? (value & specified) | (junk & ~specified) : value;
}

/* Stands in for a kernel of any signature. Words past the real arguments are ignored. */
#ifdef __clang__
__attribute__((no_sanitize("function")))
#endif
static void
stand_in(uint64_t a0, uint64_t a1, uint64_t a2, uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6,
         uint64_t a7, uint64_t a8, uint64_t a9, uint64_t a10, uint64_t a11, uint64_t a12,
         uint64_t a13) {
    uint64_t words[MAX_ARGUMENTS] = {a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13};
    const CheckedCall call = {wrapped.kernel, words, argument_count(wrapped.operation),
                              abi_seed(wrapped.test), wrapped.test->dirty_stack};
    for (size_t i = 0; i < call.count; i++)
        if (wrapped.operation->arguments[i].kind == ARGUMENT_PARAMETER)
            words[i] = abi_word(wrapped.operation, wrapped.test, i);
    platform_dirty_heap(call.dirty);
    wrapped.report->slow_return =
        checked_call(&call, wrapped.stack_end, wrapped.report->fault, MAX_REASON);
    platform_dirty_heap(false);
}

Function abi_wrap(Function kernel, const Operation *operation, const Case *test,
                  AbiReport *report) {
    wrapped.stack_end = stack_end();
    wrapped.kernel = kernel;
    wrapped.operation = operation;
    wrapped.test = test;
    wrapped.report = report;
    return (Function)stand_in;
}

#endif
