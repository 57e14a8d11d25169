/* Runs work in a child process under a watchdog. This contains accidents, not attacks. */
#ifndef ENGINE_ISOLATE_H
#define ENGINE_ISOLATE_H

#include "platform/platform.h"

#define DEFAULT_PATIENCE 1.5

typedef enum { ENDED_WELL, ENDED_BY_SIGNAL, ENDED_BY_EXIT, ENDED_HUNG } EndingKind;

typedef struct {
    EndingKind kind;
    int code;    /* the signal or exit status */
    bool caught; /* by our handler, which fills in the rest */
    uintptr_t address;
    Stop stop;
    bool unknown_instruction;
} Ending;

typedef struct {
    void (*work)(void *context);
    void *context;
    double patience; /* seconds of CPU allowed between beats; twice that asleep */
    bool silent;     /* drops what the child prints; otherwise it all goes to standard error */
    Ending ending;
} Job;

/* Runs the jobs, as many at once as there are cores. `done`, if given, follows each. */
void isolate_run(Job *jobs, size_t count, void (*done)(size_t finished, size_t count));

/* In the child: shows progress to the watchdog. */
void isolate_beat(void);
/* In the child: seconds to allow between beats from now on, if that is more than the patience. */
void isolate_allow(double seconds);
/* In the child: set while only a kernel should be running. One that damages its return address can
 * land anywhere in our code, so give_up is then a crash like any other. */
void isolate_expect_kernel(bool running);
/* In the child: a function that may deal with a SIGSEGV or SIGTRAP, and returns whether it did. */
typedef bool FaultRepair(int signal, uintptr_t address, void *context);
void isolate_on_fault(FaultRepair *repair);
/* In the child: takes those signals back from a library that set handlers of its own. */
void isolate_catch_faults(void);

/* Zeroed memory through which children report. */
void *shared_allocate(size_t bytes);
void shared_free(void *memory, size_t bytes);

/* For a system call that failed and that nothing can work without. Says why and ends the program
 * with status 2, from a child too, so that no kernel gets the blame. */
_Noreturn void give_up(const char *what);

#endif
