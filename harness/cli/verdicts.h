/* Verifies kernels and turns the verdicts into results. */
#ifndef CLI_VERDICTS_H
#define CLI_VERDICTS_H

#include "command.h"
#include "engine/verify.h"
#include "formats/results.h"

/* The verdict on each of a GArray of Kernel, for g_free. */
Verdict *verify_with_progress(const GArray *kernels, uint64_t seed, Depth depth);

/* `replay` is the command that shows a failure again; if NULL, one is made from the case. */
Verification *record_verdict(Results *results, const Kernel *kernel, const Verdict *verdict,
                             const char *replay);

/* "blitbench COMMAND" with the words that select just this kernel, on a workload if one is given.
 */
char *command_for_kernel(const char *command, const Kernel *kernel, const Workload *workload);
char *replay_command(const Kernel *kernel, const Verdict *verdict, uint64_t seed);

/* 1 if any kernel failed; otherwise 2, with an error, if a user's kernel could not run here. */
ExitStatus verdicts_status(const Results *results, GError **error);

#endif
