#include "outputs.h"

#include "formats/results_file.h"
#include "formats/results_merge.h"
#include "provenance.h"
#include "report/csv.h"
#include "report/gbench_json.h"
#include "report/junit.h"
#include "report/overview.h"

gboolean detail_wanted;

const GOptionEntry output_options[] = {DESTINATION_OPTIONS, DETAIL_OPTION, PROVENANCE_OPTIONS,
                                       G_OPTION_ENTRY_NULL};

char *render_document(const Document *document, const char *title, Format format, bool colour) {
    return format == FORMAT_HTML       ? document_html(document, title)
           : format == FORMAT_MARKDOWN ? document_markdown(document)
                                       : document_terminal(document, colour);
}

/* JSON has no room for a second run. */
static const Results *only_run(const GPtrArray *runs, GError **error) {
    const Results *const run = runs->pdata[0];
    if (runs->len > 1) {
        const char *const mismatch = results_mismatch(run, runs->pdata[1]);
        (void)fail(error, "JSON holds one run, and these files are %u: %s%s", runs->len,
                   mismatch ? "they differ in " : "a run or shard is repeated",
                   mismatch ? mismatch : "");
    } else if (run->missing_shards) {
        (void)fail(error, "the run is incomplete: of its %d shards, missing: %s", run->shard_count,
                   run->missing_shards);
    }
    return runs->len > 1 || run->missing_shards ? NULL : run;
}

char *render_runs(const void *runs, Format format, bool colour, GError **error) {
    if (format == FORMAT_CSV)
        return csv_of_runs(runs);
    if (format == FORMAT_JUNIT)
        return junit_of_runs(runs);
    if (format == FORMAT_JSON || format == FORMAT_GBENCH || format == FORMAT_GBENCH_BRIEF) {
        const Results *const run = only_run(runs, error);
        return !run                    ? NULL
               : format == FORMAT_JSON ? results_text(run)
                                       : gbench_json(run, format == FORMAT_GBENCH);
    }
    g_autoptr(Document) document = document_new();
    if (format == FORMAT_HTML)
        compose_page(document, runs);
    else
        compose_summary(document, runs, detail_wanted);
    return render_document(document, "blitbench report", format, colour);
}

bool outputs_check(char *const inputs[], GError **error) {
    return destinations_check(FORMAT_JSON, (const char *const *)inputs, error);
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
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_ptr_array_add(runs, results);
    return destinations_write(render_runs, runs, false, error);
}
