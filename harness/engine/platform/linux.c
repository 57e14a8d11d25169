#include "platform.h"

#include "../isolate.h"

#include <errno.h>
#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#else
#define RUNNING_ON_VALGRIND 0
#define VALGRIND_COUNT_ERRORS 0
#define VALGRIND_MAKE_MEM_DEFINED(address, bytes) ((void)(address), (bytes))
#define VALGRIND_MAKE_MEM_NOACCESS VALGRIND_MAKE_MEM_DEFINED
#endif

void *platform_allocate(size_t bytes) {
    void *memory = NULL;
    if ((errno = posix_memalign(&memory, 64, bytes ? bytes : 1)))
        give_up("allocating memory");
    return memset(memory, 0, bytes);
}

size_t platform_page_size(void) {
    return (size_t)getpagesize();
}

size_t platform_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

double platform_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int platform_memory_file(size_t bytes) {
    const int file = memfd_create("blitbench", 0);
    if (file < 0 || ftruncate(file, (off_t)bytes) != 0)
        give_up("creating a file in memory");
    return file;
}

void platform_end_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

bool platform_is_runnable(int process) {
    char text[200];
    snprintf(text, sizeof text, "/proc/%d/stat", process);
    FILE *const file = fopen(text, "re");
    if (!file)
        return false;
    const char *const name_end = fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
    fclose(file);
    return name_end && strncmp(name_end, ") R", 3) == 0;
}

void platform_dirty_heap(bool dirty) {
#ifdef M_PERTURB
    mallopt(M_PERTURB, dirty ? 0x4B : 0);
#endif
    (void)dirty;
}

static int find_segment(struct dl_phdr_info *object, size_t size, void *context) {
    Segment *const segment = context;
    (void)size;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const uintptr_t start = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr,
                        bytes = object->dlpi_phdr[i].p_memsz;
        if (object->dlpi_phdr[i].p_type == PT_LOAD && segment->start - start < bytes) {
            *segment = (Segment){start, start + bytes, object->dlpi_addr};
            return 1;
        }
    }
    return 0;
}

Segment platform_segment(uintptr_t address) {
    Segment segment = {address, address, 0};
    dl_iterate_phdr(find_segment, &segment);
    return segment;
}

Stop platform_stop(const void *context) {
    const mcontext_t *const machine = &((const ucontext_t *)context)->uc_mcontext;
    Stop stop = {0, 0, ACCESS_UNKNOWN};
#if defined(__x86_64__)
    enum { PAGE_FAULT = 14, BY_WRITE = 2 };
    stop.instruction = (uintptr_t)machine->gregs[REG_RIP];
    stop.stack = (uintptr_t)machine->gregs[REG_RSP];
    if (machine->gregs[REG_TRAPNO] == PAGE_FAULT)
        stop.access = machine->gregs[REG_ERR] & BY_WRITE ? ACCESS_WRITE : ACCESS_READ;
#elif defined(__aarch64__)
    enum { BY_WRITE = 1 << 6 };
    stop.instruction = machine->pc;
    stop.stack = machine->sp;
    const struct _aarch64_ctx *record = (const void *)machine->__reserved;
    for (; record->magic; record = (const void *)((const char *)record + record->size))
        if (record->magic == ESR_MAGIC)
            stop.access =
                ((const struct esr_context *)record)->esr & BY_WRITE ? ACCESS_WRITE : ACCESS_READ;
#endif
    (void)machine;
    return stop;
}

bool platform_is_trap(const uint8_t *instruction) {
#if defined(__x86_64__)
    instruction += *instruction == 0x67; /* Clang's traps carry an address-size prefix. */
    return instruction[0] == 0x0F &&
           (instruction[1] == 0x0B || instruction[1] == 0xB9 || instruction[1] == 0xFF);
#elif defined(__aarch64__)
    return instruction[2] == 0 && instruction[3] == 0;
#elif defined(__arm__)
    return instruction[1] == 0xDE || (instruction[2] == 0xF0 && instruction[3] == 0xE7);
#else
    return instruction[0] == 0 && instruction[1] == 0;
#endif
}

bool platform_under_valgrind(void) {
    return RUNNING_ON_VALGRIND != 0;
}

void platform_valgrind_allow(const void *address, size_t bytes, bool allowed) {
    (void)address, (void)bytes; /* unused where Valgrind does not know the CPU */
    /* NOLINTNEXTLINE(bugprone-branch-clone): there, both are empty */
    if (allowed)
        (void)VALGRIND_MAKE_MEM_DEFINED(address, bytes);
    else
        (void)VALGRIND_MAKE_MEM_NOACCESS(address, bytes);
}

unsigned platform_valgrind_errors(void) {
    return VALGRIND_COUNT_ERRORS;
}
