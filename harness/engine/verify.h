#ifndef ENGINE_VERIFY_H
#define ENGINE_VERIFY_H

#include "conditions.h"
#include "plan.h"

typedef struct {
    uint64_t seed;
    Depth depth;
    double slowness; /* of an emulator, which the watchdog allows for; 0 or 1 on a real CPU */
    bool no_rival;   /* leaves out the probes that stop reads, which an emulator may not survive */
    void (*progress)(size_t finished, size_t count); /* optional */
} VerifyOptions;

typedef struct {
    Failure failure; /* shrunk; its kind is FAILURE_NONE if the kernel passed */
    bool replays;    /* the failure's case fails alone, not just after the cases before it */
    Depth depth;
    Conditions conditions;
    uint64_t cases;
    uint64_t unmapped;  /* cases left out because the address space is limited */
    bool uninterrupted; /* its threads block signals, so the probes that need them were left out */
    bool slow_return;   /* a missing vzeroupper */
    double seconds;
} Verdict;

/* Verifies each kernel in children of its own. A kernel whose adapter cannot make a single call
 * must not be given. */
void verify_kernels(const Kernel *kernels, size_t count, const VerifyOptions *options,
                    Verdict *verdicts);

/* Runs one case, showing whatever the kernel prints. */
void verify_case(const Kernel *kernel, const Case *test, const VerifyOptions *options,
                 Verdict *verdict);

#endif
