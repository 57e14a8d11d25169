/* Runs cases against a kernel in a child, and says in the parent how that ended. */
#ifndef ENGINE_TRIAL_H
#define ENGINE_TRIAL_H

#include "arena.h"
#include "kernel.h"

/* How long a kernel's plain cases have taken, so that a slow one is not taken to have hung. */
typedef struct {
    double seconds, bytes, rows;
    double first_seconds; /* a first call may build tables */
} Pace;

/* Several times what the case should take. */
double pace_allowance(const Pace *pace, const Operation *operation, const Case *test);

/* Shared with the child, which keeps it current so that a crash can be explained. */
typedef struct {
    Failure failure; /* its case is the one being run */
    View views[MAX_BUFFERS];
    bool loaded;
    Segment code;
    Pace pace;
    size_t index; /* the caller's number for the case */
    uint64_t passed, unmapped, slow_returns;
} TrialLog;

/* How a kernel is tried. */
typedef struct {
    const Kernel *kernel;
    bool exact; /* see exact.h */
    double patience;
    bool audible;       /* shows what a user's kernel prints */
    bool uninterrupted; /* for a kernel whose threads cannot take the probes' signals */
    Pace pace;          /* as known from earlier children */
} Trial;

/* In the child. Each is false once the log holds a failure. */
bool trial_begin(const Trial *trial, TrialLog *log);
bool trial_run(const Case *test);

/* In the parent: a job for `work`, and the completion of the log once the job has ended. */
Job trial_job(const Trial *trial, void (*work)(void *), void *context);
void trial_conclude(const Trial *trial, TrialLog *log, Ending ending);

/* Whether the probe stops the kernel with signals in mid-call. */
bool probe_interrupts(Probe probe);

/* Runs a case in a fresh child, and then with up to `seeds` - 1 following seeds until one fails. */
FailureKind trial_attempt(const Trial *trial, const Case *test, size_t seeds, Failure *failure);

#endif
