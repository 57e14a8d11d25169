#include "search.h"

#include <sys/times.h>
#include <unistd.h>

enum { SEED_BUDGET_BYTES = 1 << 17, INTERRUPTION_BYTES = 1 << 15, LONGEST_SLOWNESS = 4 };
#define SETUP_SECONDS 0.003

static double slowness(const Trial *trial) {
    return trial->patience / DEFAULT_PATIENCE;
}

static double cpu_seconds(void) {
    struct tms used;
    times(&used);
    return (double)(used.tms_utime + used.tms_stime + used.tms_cutime + used.tms_cstime) /
           (double)sysconf(_SC_CLK_TCK);
}

Search search_start(const Trial *trial, Failure *failure, double seconds) {
    seconds *= slowness(trial) < LONGEST_SLOWNESS ? slowness(trial) : LONGEST_SLOWNESS;
    return (Search){*trial, failure, platform_seconds(), cpu_seconds(),
                    failure->kind == FAILURE_HANG ? seconds / 4 : seconds};
}

double search_progress(const Search *search) {
    /* A sleeping kernel uses no CPU, and a hang is to be reported promptly. */
    const double cpu = cpu_seconds() - search->started_cpu,
                 clock = (platform_seconds() - search->started) /
                         (search->failure->kind == FAILURE_HANG ? 1 : 8);
    return (cpu > clock ? cpu : clock) / search->seconds;
}

bool search_has_time(const Search *search) {
    return search_progress(search) < 1;
}

FailureKind search_try(const Search *search, const Case *test, size_t seeds, double margin,
                       Failure *found) {
    const Operation *const operation = search->trial.kernel->operation;
    const size_t affordable =
        1 + SEED_BUDGET_BYTES / (case_bytes(operation, test) +
                                 (probe_interrupts(test->probe) ? INTERRUPTION_BYTES : 1));
    Trial hasty = search->trial;
    const double expected = SETUP_SECONDS * slowness(&hasty) + 2 * hasty.pace.first_seconds +
                            pace_allowance(&hasty.pace, operation, test);
    if (search->failure->kind != FAILURE_HANG)
        margin *= 30;
    hasty.patience = margin * expected < hasty.patience ? margin * expected : hasty.patience;
    if (!trial_attempt(&hasty, test, seeds < affordable ? seeds : affordable, found) ||
        found->test.seed == test->seed)
        return found->kind;
    /* The seeds ran in one child, where a kernel with a memory could blame the wrong one. */
    const Case reseeded = found->test;
    return trial_attempt(&hasty, &reseeded, 1, found);
}

static bool is_about_addresses(FailureKind kind) {
    return kind == FAILURE_WRONG_OUTPUT || kind == FAILURE_BROKEN_RULE || kind == FAILURE_OUTSIDE ||
           kind == FAILURE_WRITE_BACK || kind == FAILURE_SOURCE_WRITE || kind == FAILURE_CRASH;
}

bool kinds_are_related(FailureKind a, FailureKind b) {
    return a == b || (is_about_addresses(a) && is_about_addresses(b));
}
