#include "deep.h"

#include "command.h"
#include "engine/replay.h"
#include "kernel_files.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void end_with_parent(void *unused) {
    (void)unused;
    platform_end_with_parent();
}

/* False if Valgrind is missing or gave no verdict. */
static bool ask_valgrind(const Kernel *kernel, uint64_t seed, const char *replay,
                         Verdict *verdict) {
    g_autofree char *verifier = companion_path("blitbench-verify");
    g_autofree char *filter = g_strdup_printf("--filter=%s/%s", kernel->operation->name,
                                              kernel->library ? "*" : kernel->name);
    g_autofree char *cases =
        replay ? g_strconcat("--replay=", replay, NULL) : g_strdup_printf("--seed=%" PRIu64, seed);
    const char *const words[] = {"valgrind",
                                 "--log-file=/dev/null",
                                 "--vgdb=no",
                                 "--error-limit=no",
                                 "--undef-value-errors=no",
                                 "--partial-loads-ok=no",
                                 "--leak-check=no",
                                 "--num-callers=1",
                                 "--read-inline-info=no",
                                 verifier,
                                 "--exact",
                                 "--slowness=20",
                                 filter,
                                 cases,
                                 kernel->library ? "--symbol" : NULL,
                                 kernel->symbol,
                                 kernel->library,
                                 NULL};
    GPid child = 0;
    int output = -1;
    if (!g_spawn_async_with_pipes(NULL, (char **)words, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                                      G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                                  end_with_parent, NULL, &child, NULL, &output, NULL, NULL))
        return false;
    FILE *const stream = fdopen(output, "rb");
    const bool answered = fread(verdict, sizeof *verdict, 1, stream) == 1;
    fclose(stream);
    waitpid(child, NULL, 0);
    return answered;
}

static bool ask_reporting_build(const Kernel *kernel, uint64_t seed, const char *replay,
                                Verdict *verdict, GError **error) {
    const VerifyOptions options = {seed, DEPTH_EXACT, .slowness = 10};
    Kernel reporting = *kernel;
    char reason[MAX_REASON];
    Case test;
    if (!kernel_rebuild(&reporting, BUILD_REPORTING, error))
        return false;
    if (replay && replay_parse(strchr(replay, ':') + 1, kernel->operation, &test, reason))
        verify_case(&reporting, &test, &options, verdict);
    else
        verify_kernels(&reporting, 1, &options, verdict);
    return true;
}

/* Whether the check reached an answer. The kernel has passed natively, so anything but an access
 * outside the rows is the tool's failure to run it. */
static bool merge(Verdict *verdict, const Verdict *exact) {
    const uint64_t cases = verdict->cases + exact->cases;
    if (exact->failure.kind == FAILURE_OUTSIDE)
        *verdict = *exact;
    verdict->failure.instruction = 0; /* it is in another build */
    verdict->cases = cases;
    return exact->failure.kind == FAILURE_NONE || exact->failure.kind == FAILURE_OUTSIDE;
}

bool deep_check(const Kernel *kernel, uint64_t seed, const char *replay, Verdict *verdict,
                const char **unchecked, GError **error) {
    g_autofree Verdict *exact = g_new0(Verdict, 1);
    bool checked = false, has_valgrind = true;
    if (kernel_is_c_source(kernel)) {
        if (!ask_reporting_build(kernel, seed, replay, exact, error))
            return false;
        checked = merge(verdict, exact);
    }
    if (!verdict->failure.kind && g_strcmp0(kernel->isa, "avx512") != 0) {
        /* This fails, and changes nothing, if the source itself asks for such instructions. */
        Kernel plain = *kernel;
        if (kernel_is_c_source(kernel))
            kernel_rebuild(&plain, BUILD_FOR_VALGRIND, NULL);
        has_valgrind = ask_valgrind(&plain, seed, replay, exact);
        checked |= has_valgrind && merge(verdict, exact);
    }
    *unchecked =
        checked ? NULL
        : has_valgrind
            ? "not every access was checked to the byte: Valgrind cannot run its instructions"
            : "not every access was checked to the byte: that needs Valgrind, which did not "
              "run";
    return true;
}
