/* Verdicts in words. */
#ifndef ENGINE_EXPLAIN_H
#define ENGINE_EXPLAIN_H

#include "verify.h"

#include <stdio.h>

/* One line, without its newline, such as "read 3 bytes past the end of sprite row 1". */
void explain_kind(FILE *out, const Operation *operation, const Failure *failure);

/* Indented lines: the arguments, the bytes that went in and came out, and the conditions. */
void explain_details(FILE *out, const Operation *operation, const Verdict *verdict);

/* A parameter's value as C would write it. */
void explain_value(FILE *out, const Parameter *parameter, int64_t value);

#endif
