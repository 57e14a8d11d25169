/* Does what a user would with the output of `blitbench verify`. */
#ifndef TESTS_VERIFYING_H
#define TESTS_VERIFYING_H

#include "support/run.h"

#include <stdio.h>
#include <string.h>

#define SAMPLE(file) SOURCE_DIR "/tests/verify/kernels/" file

/* Criterion lists skipped tests only when asked to be verbose. */
#define skip_visibly(reason)                                                                       \
    do {                                                                                           \
        fprintf(stderr, "skipped %s: %s\n", criterion_current_test->name, reason);                 \
        cr_skip_test(reason);                                                                      \
    } while (0)

/* The first group of the first match, or NULL. */
static inline char *first_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* Pastes the printed replay command into a shell. */
static inline Run run_replay(Run failed) {
    g_autofree char *command = first_match("  replay +(.*)", failed.out);
    cr_assert_not_null(command, "no replay command in:\n%s", failed.out);
    g_autofree char *path = g_strconcat("PATH=" BUILD_DIR ":", g_getenv("PATH"), NULL);
    return RUN("env", path, "sh", "-c", command);
}

/* Builds it as its first lines say, and runs it. */
static inline Run run_reproducer(const char *name) {
    g_autofree char *command = first_match("// Build with: (.*)", read_text(scratch_path(name)));
    assert_status(RUN("sh", "-c", command), 0);
    return RUN("./a.out");
}

#endif
