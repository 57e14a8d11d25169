/* Where the results of verify and bench go. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "destinations.h"
#include "report/document.h"

/* --out, --junit, --markdown, --format, --detail, --label and --commit. */
extern const GOptionEntry output_options[];

/* Whether the files asked for can be written, so that a long run can fail at its start. */
bool outputs_check(char *const inputs[], GError **error);

/* Records provenance, writes the files asked for, and prints the JSON document or the terminal
 * report. False only if a file could not be written; the report is printed even then. */
bool outputs_emit(Results *results, GError **error);

/* For `report`: renders a GPtrArray of Results. */
Render render_runs;
extern gboolean detail_wanted;
#define DETAIL_OPTION                                                                              \
    {                                                                                              \
        "detail", 0, 0, G_OPTION_ARG_NONE, &detail_wanted, "Show every kernel in every workload",  \
            NULL                                                                                   \
    }

/* As text, Markdown or HTML. */
char *render_document(const Document *document, const char *title, Format format, bool colour);

#endif
