/* Many results files as a list of runs. */
#ifndef FORMATS_RESULTS_MERGE_H
#define FORMATS_RESULTS_MERGE_H

#include "results.h"

/* Reads files, and the results files in folders, and joins the shards of each run. Returns
 * Results, oldest first. `paths` ends with NULL. The files read are added to `read`. */
GPtrArray *results_load(const char *const paths[], GPtrArray *read, GError **error);

/* Lends `view`, which must not own its records, those of `later`. A workload replaces an earlier
 * one of its name, and so does a verdict, unless that would hide a failure. */
void results_overlay(Results *view, const Results *later);

/* What stops two shards from being one run, such as "seed"; NULL if nothing. */
const char *results_mismatch(const Results *a, const Results *b);

#endif
