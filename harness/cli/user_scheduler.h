#ifndef CLI_USER_SCHEDULER_H
#define CLI_USER_SCHEDULER_H

#include "command.h"
#include "flicker.h"

/* Verifies the blit_schedule of a kernel file, then plays it in a watched child. A fault is
 * reported here, in the form that --json chooses. */
ExitStatus play_user_scheduler(Play *play, const char *path, uint16_t *orders, GError **error);

#endif
