/* Progress on standard error: one line that is redrawn on a terminal, and a few lines in a log. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stddef.h>

void progress_start(const char *activity);
void progress_show(size_t finished, size_t count);

#endif
