#ifndef CLI_DIFFERENCE_H
#define CLI_DIFFERENCE_H

#include "engine/failure.h"

#include <glib.h>

/* A PNG of three panels side by side: expected, actual, and the differing pixels in red. */
GBytes *difference_picture(const Excerpt *excerpt);

#endif
