#ifndef REPORT_CSV_H
#define REPORT_CSV_H

#include "formats/results.h"

/* Each appends a field and its comma. NULL, or a number that is not positive and finite, leaves
 * the field empty. */
void csv_text(GString *csv, const char *text);
void csv_number(GString *csv, double value);
void csv_end_row(GString *csv);

/* A row for each timing, and for each verified kernel that has none. */
char *csv_of_runs(const GPtrArray *runs);

#endif
