/* Verifies two kernel files and times them side by side. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "counters.h"
#include "report/comparison.h"

typedef struct {
    double seconds; /* for each operation, after which what is still unclear stays inconclusive */
    bool count_instructions;
} GateOptions;

/* Fills in a comparison whose run is empty but for its seed, and whose basis is set. */
bool gate_compare(Comparison *comparison, char *const paths[SIDES], GateOptions options,
                  GError **error);

#endif
