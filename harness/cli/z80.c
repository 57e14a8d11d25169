#include "z80.h"

#include "command.h"
#include "formats/results_file.h"

#include <signal.h>
#include <sys/prctl.h>

bool z80_is_routine(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, ".asm") || g_str_has_suffix(lower, ".z80") ||
           g_str_has_suffix(lower, ".bin") || g_str_has_prefix(name, "z80:");
}

static void end_with_parent(void *unused) {
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* The runner's standard output. */
static char *run_companion(const char *name, Z80Request request, const char *seed, GError **error) {
    g_autofree char *program = companion_path("blitbench-z80");
    if (!g_file_test(program, G_FILE_TEST_IS_EXECUTABLE)) {
        (void)fail(error,
                   "%s: Z80 routines need %s; install libz80ex-dev and pasmo, and build again",
                   name, program);
        return NULL;
    }
    const char *argv[9] = {program, "--verify", "--seed", seed}, **next = &argv[4];
    if (request.deep)
        *next++ = "--deep";
    if (request.count)
        *next++ = "--count";
    *next++ = "--";
    *next = name;
    g_autofree char *out = NULL, *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, end_with_parent, NULL, &out,
                      &complaint, &status, error))
        return NULL;
    if (status != 0 && *complaint)
        (void)fail(error, "%s", g_strchomp(complaint));
    else if (!g_spawn_check_wait_status(status, error))
        g_prefix_error(error, "%s: %s: ", name, program);
    return status == 0 ? g_steal_pointer(&out) : NULL;
}

bool z80_examine(const char *name, Z80Request request, Results *results, GError **error) {
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, request.seed);
    g_autofree char *out = run_companion(name, request, seed, error);
    g_autoptr(json_t) findings = out ? json_parse(out, "blitbench-z80", error) : NULL;
    if (!findings)
        return false;
    Verification *const verdict = results_add_verification(results);
    if (!verification_read(findings, verdict, error))
        return false;
    if (verdict->status == STATUS_FAILED) {
        g_autofree char *quoted = shell_word(name);
        g_autofree char *account = verdict->explanation;
        verdict->replay =
            g_strdup_printf("blitbench %s %s --seed %s%s", request.count ? "bench" : "verify",
                            quoted, seed, request.deep ? " --deep" : "");
        verdict->explanation = g_strdup_printf("%sreplay: %s", account, verdict->replay);
    }
    return true;
}

char **z80_claim_operands(char *const operands[], Z80Request request, Results *results,
                          GError **error) {
    g_autofree char **others = g_new0(char *, g_strv_length((char **)operands) + 1);
    for (size_t i = 0, kept = 0; operands[i]; i++) {
        if (!z80_is_routine(operands[i]))
            others[kept++] = operands[i];
        else if (!is_repeated(operands, i) && !z80_examine(operands[i], request, results, error))
            return NULL;
    }
    return g_steal_pointer(&others);
}
