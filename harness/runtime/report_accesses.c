/* Linked into a user's kernel by `verify --deep`. Built with -fsanitize=kernel-address, the kernel
 * calls these before each access, and they pass it on to the verifier. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UNCHECKED __attribute__((no_sanitize("kernel-address")))

void (*blitbench_access_hook)(uintptr_t address, size_t bytes, bool write);

UNCHECKED static void report(const void *address, size_t bytes, bool write) {
    if (blitbench_access_hook)
        blitbench_access_hook((uintptr_t)address, bytes, write);
}

#define CALLBACKS(suffix, bytes, ...)                                                              \
    UNCHECKED void __asan_load##suffix##_noabort(__VA_ARGS__) {                                    \
        report(address, bytes, false);                                                             \
    }                                                                                              \
    UNCHECKED void __asan_store##suffix##_noabort(__VA_ARGS__) {                                   \
        report(address, bytes, true);                                                              \
    }

CALLBACKS(1, 1, const void *address)
CALLBACKS(2, 2, const void *address)
CALLBACKS(4, 4, const void *address)
CALLBACKS(8, 8, const void *address)
CALLBACKS(16, 16, const void *address)
CALLBACKS(N, bytes, const void *address, size_t bytes)

UNCHECKED void __asan_handle_no_return(void) {}

/* The linker's --wrap sends the kernel's memcpy and memmove here. */
void *__real_memmove(void *to, const void *from, size_t bytes);

UNCHECKED void *__wrap_memmove(void *to, const void *from, size_t bytes) {
    report(from, bytes, false);
    report(to, bytes, true);
    return __real_memmove(to, from, bytes);
}

UNCHECKED void *__wrap_memcpy(void *to, const void *from, size_t bytes) {
    return __wrap_memmove(to, from, bytes);
}
