#ifndef CLI_PROVENANCE_H
#define CLI_PROVENANCE_H

#include "formats/results.h"

/* --label and --commit. output_options already includes them. */
extern char *provenance_label, *provenance_commit;

/* Fills in when, where and from what the results were made. */
void provenance_record(Results *results);

#endif
