/* All that the engine needs from the system beyond POSIX, and from the CPU. */
#ifndef ENGINE_PLATFORM_H
#define ENGINE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { ACCESS_UNKNOWN, ACCESS_READ, ACCESS_WRITE } Access;

/* Zeroed memory aligned to a cache line, for free(). */
void *platform_allocate(size_t bytes);

size_t platform_page_size(void);
size_t platform_core_count(void);
double platform_seconds(void);

/* A file with no name, which lives in memory and is inherited by the programs that we start. */
int platform_memory_file(size_t bytes);
/* Has this process killed when its parent ends. */
void platform_end_with_parent(void);

/* Whether a process is running or waiting for a core, rather than asleep. */
bool platform_is_runnable(int process);
/* Whether malloc fills what it returns with junk. */
void platform_dirty_heap(bool dirty);

/* The part of a program or library that is mapped at an address. */
typedef struct {
    uintptr_t start, end;
    uintptr_t bias; /* what loading added to the addresses in its file */
} Segment;
Segment platform_segment(uintptr_t address);

/* Where a signal found a thread. What this architecture does not tell is 0. */
typedef struct {
    uintptr_t instruction, stack;
    Access access;
} Stop;
/* QEMU 7 enters an x86-64 signal handler with its stack misaligned. */
#if defined(__x86_64__)
#define PLATFORM_SIGNAL_HANDLER __attribute__((force_align_arg_pointer))
#else
#define PLATFORM_SIGNAL_HANDLER
#endif

/* From a signal handler's third argument. */
Stop platform_stop(const void *context);
/* Whether an illegal instruction is one that is meant to trap on every CPU. */
bool platform_is_trap(const uint8_t *instruction);

/* Valgrind's byte-exact checks. They do nothing unless this process runs under it. */
bool platform_under_valgrind(void);
void platform_valgrind_allow(const void *address, size_t bytes, bool allowed);
unsigned platform_valgrind_errors(void);

#endif
