#ifndef CLI_PROVENANCE_H
#define CLI_PROVENANCE_H

#include "formats/results.h"

extern char *provenance_label, *provenance_commit;
#define PROVENANCE_OPTIONS                                                                         \
    {"label",                                                                                      \
     0,                                                                                            \
     0,                                                                                            \
     G_OPTION_ARG_FILENAME,                                                                        \
     &provenance_label,                                                                            \
     "Name this machine in reports (default: its CPU)",                                            \
     "NAME"},                                                                                      \
    {                                                                                              \
        "commit", 0, 0, G_OPTION_ARG_FILENAME, &provenance_commit,                                 \
            "Record your kernels' commit, for trends (default: blitbench's own)", "ID"             \
    }

/* Fills in when, where and from what the results were made. */
void provenance_record(Results *results);

#endif
