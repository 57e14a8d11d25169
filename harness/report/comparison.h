/* What `compare` found, and the rule that turns a ratio into a verdict. */
#ifndef REPORT_COMPARISON_H
#define REPORT_COMPARISON_H

#include "document.h"
#include "statistics.h"

typedef enum {
    BASIS_PAIRED,       /* two kernel files, timed side by side */
    BASIS_INSTRUCTIONS, /* two kernel files, by their instruction counts alone */
    BASIS_Z80,          /* two Z80 routines, by their exact NOPs */
    BASIS_SAME_MACHINE, /* two runs' times */
    BASIS_BASELINE,     /* two machines' times, each over its own baseline; never a gate */
} Basis;

typedef enum {
    VERDICT_SLOWER,
    VERDICT_INCONCLUSIVE,
    VERDICT_FASTER,
    VERDICT_WITHIN,
    VERDICT_COUNT
} Judgement;

/* Each is per call, and 0 if it was not measured. */
typedef struct {
    double ns, instructions, cycles, z80_nops;
} Cost;

typedef struct {
    char *operation, *workload;
    char *kernel; /* NULL where OLD and NEW are themselves the kernels */
    Cost old, new;
    double ratio; /* new over old; 0 if it could not be measured */
    Interval interval;
    Judgement verdict;
} Change;

typedef struct {
    char *old_name, *new_name;
    Basis basis;
    double threshold;   /* 0.02 for 2% */
    bool strict;        /* an inconclusive change fails too */
    GPtrArray *changes; /* of Change */
    GPtrArray *missing; /* sentences on what could not be compared */
    GPtrArray *notes;   /* sentences on what else differs */
    /* The verdicts that count. For kernel files, also the times, as kernels "old" and "new" with
     * one sample from each process. */
    Results *run;
} Comparison;

Comparison *comparison_new(const char *old_name, const char *new_name, double threshold);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

Change *comparison_add(Comparison *comparison, const char *operation, const char *workload,
                       const char *kernel);

/* Slower only if the whole interval lies past the threshold, and inconclusive if it straddles it.
 */
void change_judge(Change *change, double ratio, Interval interval, double threshold);

void change_judge_exactly(Change *change, double ratio, double threshold);

size_t comparison_count(const Comparison *comparison, Judgement verdict);
bool change_fails(const Comparison *comparison, const Change *change);
bool comparison_passes(const Comparison *comparison);

/* Fills in a comparison whose own run is the new one. */
void compare_runs(Comparison *comparison, const Results *old);
/* Adds a change for each size that both routines were counted at. */
void compare_z80_costs(Comparison *comparison, const Verification *old, const Verification *new,
                       const char *kernel);

void comparison_compose(Document *document, const Comparison *comparison, bool detail);
char *comparison_json(const Comparison *comparison);
char *comparison_csv(const Comparison *comparison);
char *comparison_junit(const Comparison *comparison);

#endif
