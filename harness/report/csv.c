#include "csv.h"

#include "document.h"
#include "formats/results_file.h"
#include "ranking.h"

#include <math.h>
#include <string.h>

void csv_text(GString *csv, const char *text) {
    g_autofree char *printable = printable_text(text ? text : "", false);
    /* Spreadsheets would run these as formulas, and some split fields at semicolons. */
    const char lead = printable[strspn(printable, " ")];
    const bool formula = lead && strchr("=+-@", lead);
    const char *const quote = strpbrk(printable, ",\";") ? "\"" : "";
    g_string_append(g_string_append(csv, quote), formula ? "'" : "");
    for (const char *at = printable; *at; at++)
        g_string_append_len(csv, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    g_string_append_c(g_string_append(csv, quote), ',');
}

void csv_number(GString *csv, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (value > 0 && isfinite(value))
        g_string_append(csv, g_ascii_formatd(text, sizeof text, "%.6g", value));
    g_string_append_c(csv, ',');
}

void csv_end_row(GString *csv) {
    csv->str[csv->len - 1] = '\n';
}

static void append_texts(GString *csv, size_t count, const char *const texts[]) {
    for (size_t i = 0; i < count; i++)
        csv_text(csv, texts[i]);
}

enum { NUMBER_COLUMNS = 8 };

static void append_standing(GString *csv, const Ranking *ranking, const Standing *standing) {
    const WorkloadResult *const workload = ranking->workload;
    const Timing *const timing = standing->timing;
    const Standing *const baseline = ranking_find(ranking, BASELINE_KERNEL);
    const Interval interval = estimate_interval(standing->time, REPORT_RISK);
    append_texts(csv, 7,
                 (const char *[]){workload->operation, workload->name, timing->kernel, timing->kind,
                                  timing->isa, "timed", workload->unit_noun});
    const double numbers[NUMBER_COLUMNS] = {(double)standing->rank,
                                            estimate_value(standing->time),
                                            interval.low,
                                            interval.high,
                                            units_per_second(ranking, standing),
                                            baseline ? estimate_value(speed_up(standing, baseline))
                                                     : 0,
                                            timing->prepare_ns,
                                            timing->memory_ratio};
    for (size_t i = 0; i < NUMBER_COLUMNS; i++)
        csv_number(csv, numbers[i]);
    csv_end_row(csv);
}

static void append_run(GString *csv, const Results *run) {
    g_autoptr(GString) origin = g_string_new(NULL);
    append_texts(origin, 6,
                 (const char *[]){results_machine(run), run->cpu, run->architecture, run->compiler,
                                  run->commit, run->date});
    g_autoptr(GHashTable) timed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const WorkloadResult, workload, run->workloads) {
        g_autoptr(Ranking) ranking = ranking_new(workload);
        for (const Standing *s = ranking->standings; s < ranking->standings + ranking->count; s++) {
            append_standing(g_string_append(csv, origin->str), ranking, s);
            g_hash_table_add(timed, kernel_id(workload->operation, s->timing->kernel));
        }
    }
    FOR_EACH (const Verification, v, run->verifications) {
        g_autofree char *id = kernel_id(v->operation, v->kernel);
        if (g_hash_table_contains(timed, id))
            continue;
        append_texts(g_string_append(csv, origin->str), 7 + NUMBER_COLUMNS,
                     (const char * [7 + NUMBER_COLUMNS]){v->operation, NULL, v->kernel, v->kind,
                                                         NULL, status_names[v->status]});
        csv_end_row(csv);
    }
}

char *csv_of_runs(const GPtrArray *runs) {
    GString *const csv = g_string_new(
        "machine,cpu,architecture,compiler,commit,date,operation,workload,kernel,kind,isa,status,"
        "unit,rank,ns_per_call,ns_low,ns_high,units_per_second,speed_up,prepare_ns,memory_ratio\n");
    FOR_EACH (const Results, run, runs)
        append_run(csv, run);
    return g_string_free(csv, FALSE);
}
