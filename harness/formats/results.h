/* What a run of verify or bench found. Reports read nothing else. A record owns its strings. */
#ifndef FORMATS_RESULTS_H
#define FORMATS_RESULTS_H

#include "../kinds.h"
#include "json.h"

#include <stdint.h>

/* Runs a statement for each element of a GPtrArray, as `Type *name`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot take them. */
#define FOR_EACH(Type, name, array)                                                                \
    for (Type * name, **name##_at = (Type **)(array)->pdata,                                       \
                      **name##_end = name##_at ? name##_at + (array)->len : NULL;                  \
         name##_at != name##_end && (name = *name##_at, true); name##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef enum { STATUS_PASSED, STATUS_FAILED, STATUS_UNSUPPORTED } VerificationStatus;

/* What one sprite costs a Z80 routine: exact counts from an emulator, and no CPU's time. */
typedef struct {
    int width, height;  /* in bytes and lines */
    int t_states, nops; /* at the screen's top left corner */
    double mean_nops;   /* over fixed places all across the screen */
    int cpctelera_nops; /* by its published formula */
} Z80Cost;

typedef struct {
    char *operation, *kernel, *kind;
    VerificationStatus status;
    uint64_t cases;
    double seconds;
    char *summary;     /* one line; NULL if it passed */
    char *explanation; /* many lines; NULL unless it failed */
    char *replay;      /* a command; NULL unless it failed */
    char *note;        /* advice that is no fault, or NULL */
    GBytes *picture;   /* a PNG of expected, actual and difference, or NULL */
    /* Zero and empty but for a Z80 routine that bench has counted. */
    int code_bytes;
    double t_states_per_byte, nops_per_byte;
    GPtrArray *z80_costs; /* of Z80Cost */
} Verification;

typedef struct {
    char *kernel, *kind;
    char *isa; /* or NULL */
    /* Doubles: nanoseconds per call. Sample i of every kernel in a workload is from the same
     * round, so ratios can be paired. */
    GArray *samples;
    double prepare_ns;   /* per source, where sources are prepared; otherwise 0 */
    double memory_ratio; /* prepared bytes over raw bytes; otherwise 0 */
} Timing;

typedef struct {
    char *operation, *name;
    char *call_noun, *unit_noun; /* "sprite" and "pixel" */
    int size;                    /* orders the operation's size series; 0 outside it */
    bool headline;               /* counts towards the speed targets */
    uint64_t digest;
    double units_per_call;
    GPtrArray *timings; /* of Timing */
} WorkloadResult;

typedef struct {
    char *version, *date;
    char *commit;     /* of the code under test: the user's, or else the same as built_from */
    char *built_from; /* the commit of blitbench itself, or NULL outside a checkout */
    char *label;      /* the user's name for this machine, or NULL */
    char *cpu, *architecture, *system, *compiler, *flags;
    char *art; /* where the sprites came from; NULL if nothing was timed */
    uint64_t seed;
    int shard, shard_count;   /* 1 of 1 for a whole run */
    char *missing_shards;     /* set by merging shards, and never stored: "2, 4", or NULL */
    GPtrArray *verifications; /* of Verification */
    GPtrArray *workloads;     /* of WorkloadResult */
} Results;

/* Each of these adds a zeroed record, whose arrays exist and are empty. */
Results *results_new(void);
Verification *results_add_verification(Results *results);
WorkloadResult *results_add_workload(Results *results);
Z80Cost *verification_add_z80_cost(Verification *verification);
Timing *workload_add_timing(WorkloadResult *workload);

/* "operation/name", which is unique in a run. */
char *workload_id(const WorkloadResult *workload);

/* Unique in a run, and not for showing. */
char *kernel_id(const char *operation, const char *kernel);

/* As UTC, in a form that sorts as text. */
void results_set_date(Results *results, GDateTime *date);

/* What reports call the machine: its label, or else its CPU. */
const char *results_machine(const Results *results);

/* The timing of that kernel, or NULL. */
const Timing *workload_timing(const WorkloadResult *workload, const char *kernel);

bool results_all_passed(const Results *results);

void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

#endif
