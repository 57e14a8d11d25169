/* A stand-alone C program that makes a failing call, for a debugger. */
#ifndef CLI_REPRODUCER_H
#define CLI_REPRODUCER_H

#include "engine/verify.h"

/* The text of a program to be saved at `path`; NULL if the failure is not that of one call. */
char *reproducer_source(const Kernel *kernel, const Verdict *verdict, const char *path);

#endif
