/* Where the results of verify and bench go. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "formats/results.h"

/* --out, --junit, --markdown, --label, --commit and --detail. */
extern const GOptionEntry output_options[];

/* Whether the files asked for can be written, so that a long run can fail at its start. */
bool outputs_check(GError **error);

/* Records provenance, writes the files asked for, and prints the JSON document or the terminal
 * report. False only if a file could not be written; the report is printed even then. */
bool outputs_emit(Results *results, GError **error);

#endif
