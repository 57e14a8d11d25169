/* Builds a user's source into a shared library with $CC. */
#ifndef CLI_COMPILER_H
#define CLI_COMPILER_H

#include "formats/error.h"

#include <stdint.h>

typedef enum {
    BUILD_PLAIN,
    BUILD_REPORTING,    /* reports each access: see engine/exact.h */
    BUILD_FOR_VALGRIND, /* without the instructions that Valgrind lacks */
} BuildKind;

typedef struct {
    const char *path;  /* the file to compile, or the name for `text` */
    const char *text;  /* optional */
    const char *flags; /* the user's, split as a shell would; optional */
    BuildKind kind;
} Build;

/* A path to the library, which lives in memory until this process ends; NULL on an error. */
char *compile_library(const Build *build, GError **error);

/* The compiler and the flags that affect the code, as a shell command would start. */
char *compiler_words(void);

/* "FILE:LINE" for an address in a library; NULL if it has no debugging information there. */
char *source_line_at(const char *library, uintptr_t address);

#endif
