/* libblit against the fastest library in each headline workload, and against its speed targets. */
#include "figures.h"
#include "summary.h"

#include <math.h>

#define OURS KIND_DISPATCHED, KIND_PLAIN, KIND_PREPARED, KIND_BATCH

static const double cell_target = 2, near_floor = 1.15, memory_target = 1.5;

typedef enum { PATH_PLAIN, PATH_BEST, PATH_AVX2, PATH_SSE2, PATH_NEON, PATH_COUNT } PathId;

typedef struct {
    const char *column, *title;
    double target;
    const char *cell_rule;
    const char *isas[5]; /* for a capped path: the cap, then the sets below it */
} Path;

static const Path paths[PATH_COUNT] = {
    [PATH_PLAIN] = {"plain", "Plain entry points", 3, ", no cell behind a peer", {NULL}},
    [PATH_BEST] =
        {"best", "Best of plain, prepared, batch", 4, ", each cell 2× or near the floor", {NULL}},
    [PATH_AVX2] = {"AVX2", "The same, capped at AVX2", 2.5, "", {"avx2", "sse2", "swar", "scalar"}},
    [PATH_SSE2] = {"SSE2", "The same, capped at SSE2", 1.5, "", {"sse2", "swar", "scalar"}},
    [PATH_NEON] = {"NEON", "The same, capped at NEON", 1.5, "", {"neon", "swar", "scalar"}},
};

/* A geometric mean over the cells, and those among them that fall short. */
typedef struct {
    double log_sum;
    size_t cells;
    GString *short_cells;
} Tally;

/* NULL for a capped path whose instruction set did not run. */
static const Standing *path_standing(const Ranking *ranking, PathId path) {
    if (path == PATH_PLAIN)
        return RANKING_BEST(ranking, KIND_DISPATCHED);
    const char *const *const isas = paths[path].isas;
    const Standing *best = NULL;
    bool cap_ran = !isas[0];
    for (const Standing *s = ranking->standings; s < ranking->standings + ranking->count; s++) {
        const char *const isa = s->timing->isa;
        if (!g_strv_contains((const char *[]){OURS, NULL}, s->timing->kind) ||
            (isas[0] && !(isa && g_strv_contains(isas, isa))))
            continue;
        best = best ? best : s;
        cap_ran = cap_ran || g_strcmp0(isa, isas[0]) == 0;
    }
    return cap_ran ? best : NULL;
}

static double times_faster(const Standing *standing, const Standing *other) {
    return estimate_value(speed_up(standing, other));
}

/* Why the path falls short in this cell, or NULL. */
static char *shortfall(const Ranking *ranking, PathId path, const Standing *ours,
                       const Standing *library) {
    const Standing *const peer = RANKING_BEST(ranking, KIND_LIBRARY, KIND_COMPILER);
    const Standing *const floor = RANKING_BEST(ranking, KIND_FLOOR);
    if (path == PATH_PLAIN && times_faster(ours, peer) < 1)
        return g_strdup_printf("%s %s", figure_factor(times_faster(ours, peer)).text,
                               peer->timing->kernel);
    if (path != PATH_BEST || times_faster(ours, library) >= cell_target)
        return NULL;
    const Figure factor = figure_factor(times_faster(ours, library));
    if (!floor)
        return g_strdup(factor.text);
    const double over_floor = times_faster(floor, ours);
    return over_floor <= near_floor
               ? NULL
               : g_strdup_printf("%s, floor %s", factor.text, figure_change(over_floor).text);
}

static Tone tally_add(Tally *tally, const Ranking *ranking, double ratio, const char *why_short) {
    tally->log_sum += log(ratio);
    tally->cells++;
    if (!why_short)
        return TONE_PLAIN;
    g_string_append_printf(tally->short_cells, "%s%s/%s (%s)", tally->short_cells->len ? ", " : "",
                           ranking->workload->operation, ranking->workload->name, why_short);
    return TONE_WARNING;
}

static Table *cell_table(Document *document) {
    document_heading(document, "libblit against the fastest library (times per call)");
    Table *const table = document_table(document);
    table_text_column(table, "workload");
    table_text_column(table, "library");
    table_number_column(table, "time");
    table_number_column(table, "compiler");
    table_number_column(table, "floor");
    for (PathId path = 0; path < PATH_COUNT; path++)
        table_number_column(table, "%s", paths[path].column);
    table_number_column(table, "prepare");
    table_number_column(table, "memory");
    return table;
}

static void add_cell(Table *table, const Ranking *ranking, const Standing *library, Tally speeds[],
                     Tally *memory) {
    table_printf(table, TONE_PLAIN, "%s/%s", ranking->workload->operation, ranking->workload->name);
    table_put(table, TONE_PLAIN, library->timing->kernel);
    table_put_time(table, TONE_PLAIN, library);
    table_put_time(table, TONE_PLAIN, RANKING_BEST(ranking, KIND_COMPILER));
    table_put_time(table, TONE_FAINT, RANKING_BEST(ranking, KIND_FLOOR));
    for (PathId path = 0; path < PATH_COUNT; path++) {
        const Standing *const ours = path_standing(ranking, path);
        g_autofree char *why = ours ? shortfall(ranking, path, ours, library) : NULL;
        const Tone tone =
            ours ? tally_add(&speeds[path], ranking, times_faster(ours, library), why) : TONE_PLAIN;
        table_put_speed_up(table, tone, ours, library);
    }
    const Standing *const prepared = RANKING_BEST(ranking, KIND_PREPARED, KIND_BATCH);
    const double cost = prepared ? prepared->timing->prepare_ns : 0;
    const double ratio = prepared ? prepared->timing->memory_ratio : 0;
    const Figure size = figure_factor(ratio);
    table_put(table, TONE_PLAIN, cost > 0 ? figure_time(cost).text : NULL);
    if (ratio > 0)
        table_put(table,
                  tally_add(memory, ranking, ratio, ratio > memory_target ? size.text : NULL),
                  size.text);
    else
        table_put(table, TONE_PLAIN, NULL);
}

static double tally_mean(const Tally *tally) {
    return exp(tally->log_sum / (double)tally->cells);
}

static void put_verdict(Table *table, const char *title, const Tally *tally, bool mean_is_met) {
    const bool met = mean_is_met && tally->short_cells->len == 0;
    table_put(table, TONE_PLAIN, title);
    table_printf(table, TONE_PLAIN, "%zu", tally->cells);
    table_put(table, TONE_STRONG, figure_factor(tally_mean(tally)).text);
    table_put(table, met ? TONE_GOOD : TONE_WARNING,
              met           ? "met"
              : mean_is_met ? "cells short"
                            : "missed");
}

static void add_verdicts(Document *document, const Tally speeds[], const Tally *memory) {
    Table *const table = document_table(document);
    table_text_column(table, "path");
    table_number_column(table, "cells");
    table_number_column(table, "geomean");
    table_text_column(table, "verdict");
    table_text_column(table, "target");
    for (PathId path = 0; path < PATH_COUNT; path++) {
        if (speeds[path].cells == 0)
            continue;
        put_verdict(table, paths[path].title, &speeds[path],
                    tally_mean(&speeds[path]) >= paths[path].target);
        table_printf(table, TONE_PLAIN, "%g×%s", paths[path].target, paths[path].cell_rule);
    }
    if (memory->cells > 0) {
        put_verdict(table, "Prepared sprites' memory", memory, tally_mean(memory) <= memory_target);
        table_printf(table, TONE_PLAIN, "at most %g× the raw bytes", memory_target);
    }
}

/* Frees the tally's text. */
static void add_short_cells(Document *document, const char *what, const Tally *tally) {
    if (tally->short_cells->len > 0)
        document_say(document, TONE_WARNING, "%s: %s.", what, tally->short_cells->str);
    g_string_free(tally->short_cells, TRUE);
}

void summarise_targets(Document *document, const GPtrArray *operations) {
    Tally speeds[PATH_COUNT], memory = {.short_cells = g_string_new(NULL)};
    for (PathId path = 0; path < PATH_COUNT; path++)
        speeds[path] = (Tally){.short_cells = g_string_new(NULL)};
    Table *table = NULL;
    FOR_EACH (const OperationRankings, operation, operations) {
        FOR_EACH (const Ranking, ranking, operation->rankings) {
            const Standing *const library = RANKING_BEST(ranking, KIND_LIBRARY);
            if (!ranking->workload->headline || !library || !RANKING_BEST(ranking, OURS))
                continue;
            table = table ? table : cell_table(document);
            add_cell(table, ranking, library, speeds, &memory);
        }
    }
    if (table)
        add_verdicts(document, speeds, &memory);
    for (PathId path = 0; path < PATH_COUNT; path++)
        add_short_cells(document,
                        path == PATH_PLAIN ? "Plain is behind a library or the compiler's loop in"
                                           : "Best is under 2× and over 15% above the floor in",
                        &speeds[path]);
    add_short_cells(document, "Prepared sprites take over 1.5× the memory in", &memory);
}
