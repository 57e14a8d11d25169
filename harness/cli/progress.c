#include "progress.h"

#include "engine/platform/platform.h"

#include <stdio.h>
#include <unistd.h>

static const char *current = "";
static double last_shown;

void progress_start(const char *activity) {
    current = activity;
    last_shown = platform_seconds();
}

void progress_show(size_t finished, size_t count) {
    const bool terminal = isatty(STDERR_FILENO);
    const double now = platform_seconds();
    if (finished == count) {
        if (terminal)
            fputs("\r\033[K", stderr);
    } else if (now - last_shown > (terminal ? 0.1 : 5)) {
        fprintf(stderr, terminal ? "\r%s: %zu%%\033[K" : "%s: %zu%%\n", current,
                100 * finished / count);
        last_shown = now;
    }
}
