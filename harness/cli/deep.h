/* The byte-exact part of `verify --deep`. */
#ifndef CLI_DEEP_H
#define CLI_DEEP_H

#include "engine/verify.h"
#include "formats/error.h"

/* Checks a kernel that has passed so far: by a build that reports its accesses if it is C, and by
 * Valgrind if that can run it. With a replay string, checks just that case. A failure replaces
 * the verdict. `unchecked` is set to why neither could be used, or to NULL. */
bool deep_check(const Kernel *kernel, uint64_t seed, const char *replay, Verdict *verdict,
                const char **unchecked, GError **error);

#endif
