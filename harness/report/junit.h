#ifndef REPORT_JUNIT_H
#define REPORT_JUNIT_H

#include "formats/results.h"

typedef enum { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_SKIPPED, OUTCOME_COUNT } Outcome;

typedef struct {
    const char *group, *name;
    Outcome outcome;
    const char *message, *details; /* or NULL */
    double seconds;
} TestCase;

/* An XML document in the making: begin, add suites, end. */
GString *junit_begin(void);
void junit_add_suite(GString *xml, const char *name, const GArray *test_cases);
void junit_add_verifications(GString *xml, const Results *results);
char *junit_end(GString *xml);

/* One suite of verifications for each Results. */
char *junit_of_runs(const GPtrArray *runs);

#endif
