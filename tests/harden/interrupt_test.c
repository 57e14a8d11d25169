/* Whenever a run is stopped, the earlier output stays, and no process or temporary file does. */
#include "harden.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void lead_a_group(void *unused) {
    (void)unused;
    setpgid(0, 0);
    signal(SIGINT, SIG_DFL);
}

/* Orphans become this process's children, so they are all gone once there is none to wait for. */
static bool descendants_end(void) {
    for (int tries = 0; tries < 3000; tries++) {
        if (waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD)
            return true;
        g_usleep(10000);
    }
    return false;
}

static void stop_after(const char *const argv[], unsigned milliseconds, int stop) {
    const char *const earlier = scratch_file("out.json", "earlier");
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", scratch_path("tmp"), 1);
    GPid pid = 0;
    int status = 0;
    cr_assert(g_spawn_async(scratch_path(""), (char **)argv, environment,
                            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                                G_SPAWN_STDERR_TO_DEV_NULL,
                            lead_a_group, NULL, &pid, NULL));
    g_usleep(1000UL * milliseconds);
    /* Ctrl-C reaches the whole group; a CI runner may signal only the process that it started. */
    kill(stop == SIGINT ? -pid : pid, stop);
    waitpid(pid, &status, 0);
    cr_assert(descendants_end(), "a child outlived signal %d at %u ms", stop, milliseconds);
    cr_assert_eq(count_entries(scratch_path("tmp")), 0, "at %u ms", milliseconds);
    cr_assert_eq(count_entries(scratch_path("")), 2);
    if (WIFSIGNALED(status) && read_text(earlier)[0] != '{')
        cr_assert_str_eq(read_text(earlier), "earlier");
    else
        assert_status(BLITBENCH("report", earlier), 0);
    cr_assert(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == stop), "%#x", status);
}

static void stop_at_many_moments(const char *const argv[]) {
    cr_assert_eq(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    cr_assert_eq(g_mkdir(scratch_path("tmp"), 0700), 0);
    for (unsigned milliseconds = 5; milliseconds < 500; milliseconds *= 3) {
        stop_after(argv, milliseconds, SIGINT);
        stop_after(argv, milliseconds, SIGTERM);
    }
}
#define STOP(...)                                                                                  \
    stop_at_many_moments((const char *const[]){program, __VA_ARGS__, "--out", "out.json", NULL})

Test(interrupt, verify) {
    STOP("verify", "--deep", masked_kernel);
}

Test(interrupt, bench) {
    STOP("bench", "--filter", "masked");
}

Test(interrupt, compare) {
    STOP("compare", masked_kernel, masked_kernel);
}
