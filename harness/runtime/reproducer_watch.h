
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>

/* Has the CPU count this thread's accesses to one byte, where the system allows that. */
static int watch(const uint8_t *byte) {
    struct perf_event_attr event = {.type = PERF_TYPE_BREAKPOINT,
                                    .size = sizeof event,
                                    .bp_type = HW_BREAKPOINT_RW,
                                    .bp_addr = (uintptr_t)byte,
                                    .bp_len = HW_BREAKPOINT_LEN_1,
                                    .exclude_kernel = 1,
                                    .exclude_hv = 1};
    return (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, 0);
}

static int was_accessed(int watcher) {
    uint64_t count = 0;
    const int counted = read(watcher, &count, sizeof count) > 0;
    close(watcher);
    return counted && count > 0;
}
