/* Results as versioned JSON, which results/schema.json describes. */
#ifndef FORMATS_RESULTS_FILE_H
#define FORMATS_RESULTS_FILE_H

#include "results.h"

#define RESULTS_FORMAT "blitbench-results"
enum { RESULTS_FORMAT_VERSION = 1, RESULTS_MAX_FILE_BYTES = 1 << 26, RESULTS_MAX_TIMINGS = 1000 };

extern const char *const status_names[STATUS_UNSUPPORTED + 1];

json_t *results_json(const Results *results);
/* One line, with its newline. */
char *results_text(const Results *results);

/* In what is read, no list of timings or samples is empty and every sample is positive. */
Results *results_read(const char *path, GError **error);

/* One record alone, as another program hands it over. */
json_t *verification_json(const Verification *verification);
bool verification_read(const json_t *object, Verification *verification, GError **error);

/* Whether results_read found sound JSON of some other kind. */
bool results_is_foreign(const GError *error);

/* A document on one line, with its newline. */
char *json_line(const json_t *document, int digits);

#endif
