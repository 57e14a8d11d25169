#ifndef TESTS_HARDEN_H
#define TESTS_HARDEN_H

#include "support/run.h"

static const char program[] = BUILD_DIR "/blitbench";
static const char masked_kernel[] = SOURCE_DIR "/reference/masked.c";
static const char example_scene[] = SOURCE_DIR "/docs/examples/space/scene.json";
static const char stored_results[] = SOURCE_DIR "/tests/results/version1.json";

/* Runs blitbench after some shell commands, such as ulimit. */
#define AFTER(commands, ...)                                                                       \
    RUN("sh", "-c", (commands " && exec \"$0\" \"$@\""), program, __VA_ARGS__)

static inline size_t count_entries(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    size_t count = 0;
    while (g_dir_read_name(entries))
        count++;
    return count;
}

#endif
