#ifndef REPORT_GBENCH_JSON_H
#define REPORT_GBENCH_JSON_H

#include "formats/results.h"

/* Google Benchmark's JSON, with a benchmark named OPERATION/WORKLOAD/KERNEL for each timing.
 * It has a repetition for every sample, or else one row that holds the estimate. */
char *gbench_json(const Results *results, bool every_sample);

#endif
