/* Made-up results whose true figures are known. */
#ifndef TESTS_SAMPLE_RESULTS_H
#define TESTS_SAMPLE_RESULTS_H

#include "formats/results_file.h"
#include "run.h"

/* With provenance and nothing else. It lives until the test ends. */
Results *sample_results(const char *label);

/* A headline workload of 100 pixels per sprite, named after its size. */
WorkloadResult *sample_workload(Results *results, const char *operation, int size);

/* Ten rounds at exactly `ns`, which a drift of ±10% shared by all kernels then disturbs. */
Timing *sample_timing(WorkloadResult *workload, const char *kernel, const char *kind,
                      const char *isa, double ns);

Verification *sample_verification(Results *results, const char *kernel, const char *kind,
                                  VerificationStatus status);

/* masked at five sizes: scalar at 100 ns per unit of size, and avx2 ten times as fast. */
Results *sample_run(const char *label);

void set_text(char **field, const char *text);

/* Writes a file in the scratch folder, and returns `name`. */
const char *sample_save(const Results *results, const char *name);

/* The text with each run of spaces made one, so that tests do not depend on column widths. */
const char *squeezed(const char *text);

#endif
