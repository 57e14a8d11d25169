#include "isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_CHILDREN = 16 };
#define LONGEST_TICK 0.01

/* Written by a child and read by its watchdog. */
typedef struct {
    _Alignas(64) atomic_uint beats;
    atomic_uint allowed_milliseconds;
    bool finished;
    Ending fault;
    char gave_up[120];
} Pulse;

typedef struct {
    Job *job; /* NULL while the slot is free */
    Pulse *pulse;
    pid_t pid;
    unsigned beats;
    double cpu_at_beat, waited;
} Child;

static Pulse *own_pulse;
static bool kernel_is_running;
static FaultRepair *volatile fault_repair;

static _Noreturn void leave_with_message(const char *message) {
    fprintf(stderr, "blitbench: %s\n", message);
    _exit(2);
}

void isolate_expect_kernel(bool running) {
    kernel_is_running = running;
}

void give_up(const char *what) {
    if (kernel_is_running)
        raise(SIGSEGV);
    char message[sizeof own_pulse->gave_up];
    snprintf(message, sizeof message, "%s: %s", what, strerror(errno));
    if (!own_pulse)
        leave_with_message(message);
    memcpy(own_pulse->gave_up, message, sizeof message);
    _exit(2);
}

void *shared_allocate(size_t bytes) {
    void *const memory =
        mmap(NULL, bytes + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        give_up("mapping shared memory");
    return memory;
}

void shared_free(void *memory, size_t bytes) {
    munmap(memory, bytes + 1);
}

void isolate_beat(void) {
    if (own_pulse)
        atomic_fetch_add_explicit(&own_pulse->beats, 1, memory_order_relaxed);
}

void isolate_allow(double seconds) {
    atomic_store_explicit(&own_pulse->allowed_milliseconds,
                          (unsigned)(seconds < 1e3 ? seconds * 1e3 : 1e6), memory_order_relaxed);
}

void isolate_on_fault(FaultRepair *repair) {
    fault_repair = repair;
}

PLATFORM_SIGNAL_HANDLER static void on_signal(int signal, siginfo_t *info, void *context) {
    const uintptr_t address = (uintptr_t)info->si_addr;
    const int interrupted_errno = errno;
    if ((signal == SIGSEGV || signal == SIGTRAP) && fault_repair &&
        fault_repair(signal, address, context)) {
        errno = interrupted_errno;
        return;
    }
    own_pulse->fault =
        (Ending){ENDED_BY_SIGNAL,
                 signal,
                 true,
                 address,
                 platform_stop(context),
                 signal == SIGILL && info->si_code > 0 && !platform_is_trap(info->si_addr)};
    _exit(1);
}

void isolate_catch_faults(void) {
    static char stack[1 << 17];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void be_child(const Job *job, Pulse *pulse, pid_t parent) {
    own_pulse = pulse;
    platform_end_with_parent();
    if (getppid() != parent)
        _exit(1);
    /* A group of its own, so that whatever the kernel starts can be ended with it. */
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    if (job->silent)
        dup2(nothing, STDERR_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, job->silent ? _IOFBF : _IONBF, 0);
    isolate_catch_faults();
    job->work(job->context);
    pulse->finished = true;
    _exit(0);
}

static void start(Child *child, Job *job, Pulse *pulse) {
    memset(pulse, 0, sizeof *pulse);
    const pid_t parent = getpid(), pid = fork();
    if (pid < 0)
        give_up("starting a child process");
    if (pid == 0)
        be_child(job, pulse, parent);
    *child = (Child){.job = job, .pulse = pulse, .pid = pid};
}

static double cpu_seconds(pid_t pid) {
    clockid_t clock;
    struct timespec used = {0, 0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

/* Judged by the child's CPU time and time asleep, so that a busy machine does not make a kernel
 * look hung. */
static bool has_hung(Child *child, double elapsed) {
    const unsigned beats = atomic_load_explicit(&child->pulse->beats, memory_order_relaxed);
    const double cpu = cpu_seconds(child->pid);
    if (beats != child->beats) {
        child->beats = beats;
        child->cpu_at_beat = cpu;
        child->waited = 0;
    } else if (!platform_is_runnable(child->pid)) {
        child->waited += elapsed;
    }
    const double used = cpu - child->cpu_at_beat;
    const bool starting = beats == 0 && child->job->patience < DEFAULT_PATIENCE;
    const double least = starting ? DEFAULT_PATIENCE : child->job->patience;
    const double allowed = child->pulse->allowed_milliseconds * 1e-3;
    const double patience = allowed > least ? allowed : least;
    return used > patience || child->waited > 2 * patience;
}

static bool has_ended(Child *child, double elapsed) {
    siginfo_t info = {0};
    /* Not reaped yet, so that the group's number cannot be reused before it is signalled. */
    waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT);
    const bool running = info.si_pid == 0;
    if (running && !has_hung(child, elapsed))
        return false;
    kill(-child->pid, SIGKILL);
    kill(child->pid, SIGKILL);
    waitpid(child->pid, NULL, 0);

    const Pulse *const pulse = child->pulse;
    if (pulse->gave_up[0])
        leave_with_message(pulse->gave_up);
    const EndingKind kind = pulse->finished              ? ENDED_WELL
                            : running                    ? ENDED_HUNG
                            : info.si_code == CLD_EXITED ? ENDED_BY_EXIT
                                                         : ENDED_BY_SIGNAL;
    child->job->ending =
        pulse->fault.kind ? pulse->fault : (Ending){.kind = kind, .code = info.si_status};
    return true;
}

/* Seconds until a child ended or a tick passed. Time spent suspended does not count. */
static double wait_a_tick(const sigset_t *child_signal, double patience) {
    const double tick = patience / 3 < LONGEST_TICK ? patience / 3 : LONGEST_TICK;
    const double before = platform_seconds();
    sigtimedwait(child_signal, NULL, &(struct timespec){0, (long)(tick * 1e9)});
    const double elapsed = platform_seconds() - before;
    return elapsed < 0.1 ? elapsed : 0.1;
}

void isolate_run(Job *jobs, size_t count, void (*done)(size_t finished, size_t count)) {
    const size_t cores = count > 1 ? platform_core_count() : 1;
    const size_t slots = cores < MAX_CHILDREN ? cores : MAX_CHILDREN;
    Child children[MAX_CHILDREN] = {{0}};
    Pulse *const pulses = shared_allocate(slots * sizeof(Pulse));
    sigset_t child_signal, before;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, &before);
    signal(SIGCHLD, SIG_DFL);
    fflush(NULL);

    for (size_t started = 0, finished = 0; finished < count;) {
        for (size_t i = 0; i < slots && started < count; i++)
            if (!children[i].job)
                start(&children[i], &jobs[started++], &pulses[i]);
        const double elapsed = wait_a_tick(&child_signal, jobs->patience);
        for (size_t i = 0; i < slots; i++) {
            if (children[i].job && has_ended(&children[i], elapsed)) {
                children[i].job = NULL;
                finished++;
                if (done)
                    done(finished, count);
            }
        }
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    shared_free(pulses, slots * sizeof(Pulse));
}
