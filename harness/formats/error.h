/* Errors in what the user gave us. Each ends as a message and status 2. */
#ifndef FORMATS_ERROR_H
#define FORMATS_ERROR_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Sets the error and is false, for `return fail(error, "%s: cause", path)`. */
#define fail(error, ...)                                                                           \
    (g_set_error(error, g_quark_from_static_string("blitbench"), 0, __VA_ARGS__), false)

#endif
