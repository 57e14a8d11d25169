/* Runs cases against a kernel in a child, and says in the parent how that ended. */
#ifndef ENGINE_TRIAL_H
#define ENGINE_TRIAL_H

#include "arena.h"
#include "kernel.h"

/* Shared with the child, which keeps it current so that a crash can be explained. */
typedef struct {
    Failure failure; /* its case is the one being run */
    View views[MAX_BUFFERS];
    bool loaded;
    size_t index; /* the caller's number for the case */
    uint64_t passed, unmapped, slow_returns;
} TrialLog;

/* How a kernel is tried. */
typedef struct {
    const Kernel *kernel;
    bool exact; /* see exact.h */
    double patience;
    bool audible; /* shows what a user's kernel prints */
} Trial;

/* In the child. Each is false once the log holds a failure. */
bool trial_begin(const Trial *trial, TrialLog *log);
bool trial_run(const Case *test);

/* In the parent: a job for `work`, and the completion of the log once the job has ended. */
Job trial_job(const Trial *trial, void (*work)(void *), void *context);
void trial_conclude(const Trial *trial, TrialLog *log, Ending ending);

/* Runs a case in a fresh child, and then with up to `seeds` - 1 other seeds until one fails. */
FailureKind trial_attempt(const Trial *trial, const Case *test, size_t seeds, Failure *failure);

#endif
