/* Builds a user's source into a shared library with $CC. */
#ifndef CLI_COMPILER_H
#define CLI_COMPILER_H

#include "formats/error.h"

typedef struct {
    const char *path;     /* the file to compile, or the name for `text` */
    const char *text;     /* optional */
    const char *flags;    /* the user's, split as a shell would; optional */
    bool report_accesses; /* see engine/exact.h */
} Build;

/* A path to the library, which lives in memory until this process ends; NULL on an error. */
char *compile_library(const Build *build, GError **error);

#endif
