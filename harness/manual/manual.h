#ifndef MANUAL_MANUAL_H
#define MANUAL_MANUAL_H

#include "cli/command.h"

GString *man_page(void);
GString *bash_completion(void);

#endif
