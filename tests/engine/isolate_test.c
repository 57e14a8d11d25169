#include "engine/isolate.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <unistd.h>

static void sleep_for_ever(void *unused) {
    (void)unused;
    isolate_beat();
    for (;;)
        pause();
}

static void spin_for_ever(void *unused) {
    (void)unused;
    isolate_beat();
    for (volatile bool spinning = true; spinning;)
        continue;
}

static void ask_for_longer(void *unused) {
    (void)unused;
    isolate_allow(60);
    isolate_beat();
    usleep(200000);
}

static void leave(void *unused) {
    (void)unused;
    _exit(0);
}

static void crash(void *unused) {
    (void)unused;
    raise(SIGBUS);
}

Test(isolate, each_ending_is_told_apart_and_the_other_jobs_still_run) {
    Job jobs[] = {{.work = sleep_for_ever, .patience = 0.02},
                  {.work = spin_for_ever, .patience = 0.02},
                  {.work = leave, .patience = 9},
                  {.work = crash, .patience = 9},
                  {.work = ask_for_longer, .patience = 0.02}};
    isolate_run(jobs, sizeof jobs / sizeof *jobs, NULL);
    cr_expect_eq(jobs[0].ending.kind, ENDED_HUNG);
    cr_expect_eq(jobs[1].ending.kind, ENDED_HUNG);
    cr_expect(jobs[2].ending.kind == ENDED_BY_EXIT && jobs[2].ending.code == 0);
    cr_expect(jobs[3].ending.kind == ENDED_BY_SIGNAL && jobs[3].ending.code == SIGBUS);
    cr_expect_eq(jobs[4].ending.kind, ENDED_WELL);
}
