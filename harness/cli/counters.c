#include "counters.h"

#include "engine/isolate.h"
#include "engine/player.h"
#include "report/statistics.h"

#include <linux/perf_event.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ENOUGH_STEPS = 10000, EVENT_ROUNDS = 15 };

/* What the stepped process is calling: a side, or one of these. */
enum { CALLING_EMPTY = SIDES, CALLING_NOTHING };

const Event cycles_event = {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES};

/* Shared with the children. */
typedef struct {
    Scene *scene;
    const Kernel *const *kernels;
    Event event;
    volatile int calling;
    CountOutcome outcome;
    double per_call[SIDES];
} Count;

static bool open_players(const Count *count, Player players[SIDES]) {
    for (int side = 0; side < SIDES; side++) {
        Kernel kernel = *count->kernels[side];
        Failure failure = {0};
        if (!kernel_load(&kernel, &failure) || !player_open(&players[side], &kernel, count->scene))
            return false;
        /* Lazy binding and dispatch happen once, and are not the kernel's cost. */
        player_run(&players[side], 0, count->scene->call_count);
    }
    return true;
}

/* Its count is the harness's share of every other count, and one return. */
__attribute__((no_sanitize("undefined", "address"))) static void empty_kernel(void) {}

__attribute__((noinline)) static void mark_and_call(Count *count, int who, const Player *player,
                                                    size_t call) {
    count->calling = who;
    player_run(player, call, 1);
    count->calling = CALLING_NOTHING;
}

static _Noreturn void be_stepped(Count *count, const Player players[CALLING_NOTHING]) {
    platform_end_with_parent();
    if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0 || raise(SIGSTOP) != 0)
        _exit(1);
    for (size_t call = 0;; call = (call + 1) % count->scene->call_count)
        for (volatile int who = 0; who < CALLING_NOTHING; who++)
            mark_and_call(count, who, &players[who], call);
}

static bool stops_by(pid_t pid, int signal) {
    int status = 0;
    return waitpid(pid, &status, 0) == pid && WIFSTOPPED(status) && WSTOPSIG(status) == signal;
}

static CountOutcome step(Count *count, pid_t pid) {
    long steps[CALLING_NOTHING + 1] = {0}, calls = 0;
    if (!stops_by(pid, SIGSTOP))
        return COUNT_UNAVAILABLE;
    for (int before = CALLING_NOTHING;; before = count->calling) {
        if (ptrace(PTRACE_SINGLESTEP, pid, NULL, NULL) != 0 || !stops_by(pid, SIGTRAP))
            return COUNT_UNAVAILABLE;
        isolate_beat();
        if (++steps[before] > ENOUGH_STEPS + MOST_INSTRUCTIONS_PER_CALL)
            return COUNT_TOO_LONG;
        if (before == CALLING_EMPTY && count->calling == CALLING_NOTHING) {
            calls++;
            if (MAX(steps[OLD], steps[NEW]) >= ENOUGH_STEPS)
                break;
        }
    }
    for (int side = 0; side < SIDES; side++)
        count->per_call[side] = (double)(steps[side] - steps[CALLING_EMPTY]) / (double)calls + 1;
    return COUNTED;
}

static void step_both(void *context) {
    Count *const count = context;
    Player players[CALLING_NOTHING] = {
        [CALLING_EMPTY] = {.kernel.function = empty_kernel, .scene = count->scene}};
    if (!open_players(count, players))
        return;
    /* Each step wakes the other process, which is far quicker on the same core. */
    cpu_set_t core;
    CPU_ZERO(&core);
    CPU_SET((size_t)sched_getcpu(), &core);
    sched_setaffinity(0, sizeof core, &core);
    const pid_t pid = fork();
    if (pid == 0)
        be_stepped(count, players);
    if (pid < 0)
        give_up("starting a child process");
    count->outcome = step(count, pid);
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
}

static double events_per_call(int counter, const Player *player) {
    const Scene *const scene = player->scene;
    const size_t calls = scene->call_count - scene->warm_calls;
    uint64_t before = 0, after = 0;
    player_run(player, 0, scene->warm_calls);
    const bool began = read(counter, &before, sizeof before) == sizeof before;
    player_run(player, scene->warm_calls, calls);
    const bool ended = read(counter, &after, sizeof after) == sizeof after;
    return began && ended ? (double)(after - before) / (double)calls : 0;
}

static void read_events(void *context) {
    Count *const count = context;
    /* Pinned, so that reading fails instead of giving part of a shared counter's count. */
    struct perf_event_attr wanted = {.size = sizeof wanted,
                                     .type = count->event.type,
                                     .config = count->event.config,
                                     .pinned = 1,
                                     .exclude_kernel = 1,
                                     .exclude_hv = 1};
    const int counter = (int)syscall(SYS_perf_event_open, &wanted, 0, -1, -1, 0);
    Player players[SIDES];
    if (counter < 0 || !open_players(count, players))
        return;
    for (int side = 0; side < SIDES; side++) {
        g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
        for (uint64_t round = 0; round < EVENT_ROUNDS; round++) {
            isolate_beat();
            count->scene->deal(count->scene, round);
            const double sample = events_per_call(counter, &players[side]);
            g_array_append_val(samples, sample);
        }
        count->per_call[side] = median_of(samples);
    }
}

static CountOutcome count_in_child(void (*work)(void *), Count task, double per_call[SIDES]) {
    Count *const count = shared_allocate(sizeof *count);
    *count = task;
    count->calling = CALLING_NOTHING;
    count->outcome = COUNT_UNAVAILABLE;
    isolate_run(
        &(Job){.work = work, .context = count, .patience = 8 * DEFAULT_PATIENCE, .silent = true}, 1,
        NULL);
    memcpy(per_call, count->per_call, sizeof count->per_call);
    const CountOutcome outcome = count->outcome;
    shared_free(count, sizeof *count);
    return outcome;
}

CountOutcome count_instructions(Scene *scene, const Kernel *const kernels[SIDES],
                                double per_call[SIDES]) {
    return count_in_child(step_both, (Count){.scene = scene, .kernels = kernels}, per_call);
}

void count_events(Scene *scene, const Kernel *const kernels[SIDES], Event event,
                  double per_call[SIDES]) {
    count_in_child(read_events, (Count){.scene = scene, .kernels = kernels, .event = event},
                   per_call);
}
