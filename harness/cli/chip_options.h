/* --machine and the options that set a chip's mode. */
#ifndef CLI_CHIP_OPTIONS_H
#define CLI_CHIP_OPTIONS_H

#include "command.h"

#include <blit/lines.h>

extern const GOptionEntry chip_options[];

/* Whether any of them was given. */
bool chip_wanted(void);

/* The machine that they describe. It is an error if they describe none. */
bool chip_from_options(BlitMachine *machine, GError **error);

#endif
