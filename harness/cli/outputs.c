#include "outputs.h"

#include "command.h"
#include "formats/files.h"
#include "formats/results_file.h"
#include "provenance.h"
#include "report/junit.h"
#include "report/summary.h"

#include <string.h>

static char *json_path, *junit_path, *markdown_path;
static gboolean detail_wanted;

const GOptionEntry output_options[] = {
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &json_path, "Save the results as JSON", "FILE"},
    {"junit", 0, 0, G_OPTION_ARG_FILENAME, &junit_path, "Save the verdicts as JUnit XML", "FILE"},
    {"markdown", 0, 0, G_OPTION_ARG_FILENAME, &markdown_path, "Save the summary as Markdown",
     "FILE"},
    {"label", 0, 0, G_OPTION_ARG_FILENAME, &provenance_label,
     "Name this machine in reports (default: its CPU)", "NAME"},
    {"commit", 0, 0, G_OPTION_ARG_FILENAME, &provenance_commit,
     "Record your kernels' commit, for trends (default: blitbench's own)", "ID"},
    {"detail", 0, 0, G_OPTION_ARG_NONE, &detail_wanted, "Show every kernel in every workload",
     NULL},
    G_OPTION_ENTRY_NULL};

bool outputs_check(GError **error) {
    const char *const paths[] = {json_path, junit_path, markdown_path};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        if (paths[i] && !file_check_writable(paths[i], error))
            return false;
        for (size_t j = 0; j < i; j++)
            if (paths[i] && g_strcmp0(paths[i], paths[j]) == 0)
                return fail(error, "%s: named for two outputs", paths[i]);
    }
    return true;
}

/* Frees the text. */
static bool save(const char *path, char *text, GError **error) {
    g_autofree char *owned = text;
    return file_write(path, owned, strlen(owned), error);
}

/* Readers may then assume that every workload has a timing and every timing a sample. */
static void drop_empty_records(Results *results) {
    for (guint i = results->workloads->len; i-- > 0;) {
        GPtrArray *const timings = ((WorkloadResult *)results->workloads->pdata[i])->timings;
        for (guint j = timings->len; j-- > 0;)
            if (((Timing *)timings->pdata[j])->samples->len == 0)
                g_ptr_array_remove_index(timings, j);
        if (timings->len == 0)
            g_ptr_array_remove_index(results->workloads, i);
    }
}

bool outputs_emit(Results *results, GError **error) {
    drop_empty_records(results);
    provenance_record(results);
    g_autoptr(Document) summary = document_new();
    summarise_run(summary, results, detail_wanted);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_ptr_array_add(runs, results);
    /* Files first: a reader that closes the pipe early must not lose them. */
    const bool saved = (!json_path || save(json_path, results_text(results), error)) &&
                       (!junit_path || save(junit_path, junit_of_runs(runs), error)) &&
                       (!markdown_path || save(markdown_path, document_markdown(summary), error));
    if (json_wanted) {
        g_autofree char *text = results_text(results);
        fputs(text, stdout);
    } else {
        document_print(summary);
    }
    return saved;
}
