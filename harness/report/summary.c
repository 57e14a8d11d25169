#include "summary.h"

#include "figures.h"

/* Up to the first, every ranking is shown; up to the second, every winner. */
enum { FEW_WORKLOADS = 4, LISTABLE_WORKLOADS = 40 };

void table_put_speed_up(Table *table, Tone tone, const Standing *standing, const Standing *other) {
    table_put(table, tone,
              standing && other ? figure_factor(estimate_value(speed_up(standing, other))).text
                                : NULL);
}

void table_put_time(Table *table, Tone tone, const Standing *standing) {
    table_put(table, tone, standing ? figure_time(estimate_value(standing->time)).text : NULL);
}

/* `workload` gives the nouns, or is NULL where they differ between rows. */
static void add_speed_columns(Table *table, const WorkloadResult *workload) {
    table_number_column(table, "per %s", workload ? workload->call_noun : "call");
    table_number_column(table, "error");
    if (workload)
        table_number_column(table, "%ss/s", workload->unit_noun);
    else
        table_text_column(table, "per second");
    table_number_column(table, "vs " BASELINE_KERNEL);
}

static void put_speed(Table *table, Tone tone, const Ranking *ranking, const Standing *standing,
                      bool with_noun) {
    const Figure rate = figure_scaled(units_per_second(ranking, standing));
    table_put_time(table, tone, standing);
    table_put(table, TONE_FAINT, figure_uncertainty(estimate_uncertainty(standing->time)).text);
    if (with_noun)
        table_printf(table, tone, "%s %ss", rate.text, ranking->workload->unit_noun);
    else
        table_put(table, tone, rate.text);
    table_put_speed_up(table, tone, standing, ranking_find(ranking, BASELINE_KERNEL));
}

/* "=" marks a kernel that the rounds cannot tell from the winner. */
static const char *level_mark(const Ranking *ranking, const Standing *standing) {
    return standing->rank > 1 && is_level_with(standing, ranking_winner(ranking)) ? "=" : "";
}

void summarise_ranking(Document *document, const Ranking *ranking) {
    const WorkloadResult *const workload = ranking->workload;
    document_heading(document, "%s/%s (%s %ss per %s)", workload->operation, workload->name,
                     figure_scaled(workload->units_per_call).text, workload->unit_noun,
                     workload->call_noun);
    Table *const table = document_table(document);
    table_number_column(table, "rank");
    table_text_column(table, "kernel");
    add_speed_columns(table, workload);
    table_number_column(table, "vs " BUCKETS_KERNEL);
    table_number_column(table, "to prepare");
    table_number_column(table, "memory");
    for (const Standing *s = ranking->standings; s < ranking->standings + ranking->count; s++) {
        const Timing *const timing = s->timing;
        const Tone tone = g_str_equal(timing->kind, KIND_USER) ? TONE_STRONG
                          : s->rank == 1                       ? TONE_GOOD
                          : s->rank == 0                       ? TONE_FAINT
                                                               : TONE_PLAIN;
        if (s->rank)
            table_printf(table, tone, "%s%zu", level_mark(ranking, s), s->rank);
        else
            table_put(table, tone, NULL);
        table_put(table, tone, timing->kernel);
        put_speed(table, tone, ranking, s, false);
        table_put_speed_up(table, tone, s, ranking_find(ranking, BUCKETS_KERNEL));
        table_put(table, tone,
                  timing->prepare_ns > 0 ? figure_time(timing->prepare_ns).text : NULL);
        table_put(table, tone,
                  timing->memory_ratio > 0 ? figure_factor(timing->memory_ratio).text : NULL);
    }
}

static void put_winner(Table *table, const Ranking *ranking) {
    const Standing *const winner = ranking_winner(ranking);
    if (!winner)
        return;
    table_printf(table, TONE_PLAIN, "%s/%s", ranking->workload->operation, ranking->workload->name);
    table_put(table, TONE_GOOD, winner->timing->kernel);
    put_speed(table, TONE_PLAIN, ranking, winner, true);
    table_put_speed_up(table, TONE_PLAIN, winner, ranking_find(ranking, BUCKETS_KERNEL));
}

void summarise_winners(Document *document, const GPtrArray *operations, bool every_workload) {
    document_heading(document, every_workload ? "The winner of each workload"
                                              : "The winner of each operation, at a typical size");
    Table *const table = document_table(document);
    table_text_column(table, "workload");
    table_text_column(table, "winner");
    add_speed_columns(table, NULL);
    table_number_column(table, "vs " BUCKETS_KERNEL);
    FOR_EACH (const OperationRankings, operation, operations)
        FOR_EACH (const Ranking, ranking, operation->rankings)
            if (every_workload || ranking == typical_ranking(operation))
                put_winner(table, ranking);
}

static const char *winner_name(const OperationRankings *operation, size_t band) {
    const Standing *const winner = ranking_winner(operation->rankings->pdata[band]);
    return winner ? winner->timing->kernel : "none";
}

/* "avx2 (8, 16), batch-avx2 (32)" */
static char *band_winners(const OperationRankings *operation) {
    GString *const text = g_string_new(NULL);
    for (size_t band = 0; band < operation->series_length; band++) {
        if (band > 0 && g_str_equal(winner_name(operation, band), winner_name(operation, band - 1)))
            g_string_append(text, ", ");
        else
            g_string_append_printf(text, "%s%s (", band > 0 ? "), " : "",
                                   winner_name(operation, band));
        g_string_append_printf(text, "%d",
                               ((const Ranking *)operation->rankings->pdata[band])->workload->size);
    }
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

void summarise_bands(Document *document, const GPtrArray *operations) {
    Table *table = NULL;
    FOR_EACH (const OperationRankings, operation, operations) {
        if (operation->series_length == 0)
            continue;
        if (!table) {
            document_heading(document, "The winner in each size band");
            table = document_table(document);
            table_text_column(table, "operation");
            table_text_column(table, "winner (sizes up to)");
        }
        g_autofree char *winners = band_winners(operation);
        table_put(table, TONE_PLAIN, operation->name);
        table_put(table, TONE_PLAIN, winners);
    }
}

static Table *user_table(Document *document, const WorkloadResult *workload, const char *kernel) {
    document_heading(document, "Your kernel for %s: %s", workload->operation, kernel);
    Table *const table = document_table(document);
    table_text_column(table, "workload");
    table_number_column(table, "rank");
    add_speed_columns(table, workload);
    table_number_column(table, "vs " BUCKETS_KERNEL);
    table_number_column(table, "vs libblit");
    table_text_column(table, "winner");
    return table;
}

static void put_user_row(Table *table, const Ranking *ranking, const Standing *standing) {
    const Standing *const winner = ranking_winner(ranking);
    const Tone tone = standing == winner ? TONE_GOOD : TONE_PLAIN;
    table_put(table, TONE_PLAIN, ranking->workload->name);
    table_printf(table, tone, "%s%zu of %zu", level_mark(ranking, standing), standing->rank,
                 ranking->ranked);
    put_speed(table, TONE_PLAIN, ranking, standing, false);
    table_put_speed_up(table, TONE_PLAIN, standing, ranking_find(ranking, BUCKETS_KERNEL));
    table_put_speed_up(table, TONE_PLAIN, standing, RANKING_BEST(ranking, KIND_DISPATCHED));
    table_put(table, tone, winner->timing->kernel);
}

void summarise_user_kernels(Document *document, const GPtrArray *operations) {
    FOR_EACH (const OperationRankings, operation, operations) {
        g_autoptr(GHashTable) tables = g_hash_table_new(g_str_hash, g_str_equal);
        FOR_EACH (const Ranking, ranking, operation->rankings) {
            for (size_t i = 0; i < ranking->ranked; i++) {
                const Timing *const timing = ranking->standings[i].timing;
                if (!g_str_equal(timing->kind, KIND_USER))
                    continue;
                if (!g_hash_table_contains(tables, timing->kernel))
                    g_hash_table_insert(tables, timing->kernel,
                                        user_table(document, ranking->workload, timing->kernel));
                put_user_row(g_hash_table_lookup(tables, timing->kernel), ranking,
                             &ranking->standings[i]);
            }
        }
    }
}

void summarise_provenance(Document *document, const Results *results) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s, %s; libblit by %s %s", results->cpu, results->architecture,
                    results->compiler, results->flags);
    if (results->art)
        g_string_append_printf(text, "; %s", results->art);
    g_string_append_printf(text, "; seed %" G_GUINT64_FORMAT, results->seed);
    if (results->commit)
        g_string_append_printf(text, "; commit %s", results->commit);
    if (results->missing_shards)
        g_string_append_printf(text, "; of %d shards, missing: %s", results->shard_count,
                               results->missing_shards);
    else if (results->shard_count > 1)
        g_string_append_printf(text, "; shard %d of %d", results->shard, results->shard_count);
    document_say(document, TONE_FAINT, "%s; %s", text->str, results->date);
}

static void summarise_timings(Document *document, const Results *results, bool detail) {
    g_autoptr(GPtrArray) operations = rank_operations(results);
    const bool few = results->workloads->len <= FEW_WORKLOADS;
    if (detail || few) {
        FOR_EACH (const OperationRankings, operation, operations)
            FOR_EACH (const Ranking, ranking, operation->rankings)
                summarise_ranking(document, ranking);
    } else {
        summarise_ranking(document, typical_ranking(operations->pdata[0]));
    }
    document_say(document, TONE_FAINT, RANKING_KEY "%s",
                 detail || few ? "" : " --detail ranks every workload like this.");
    const bool listable = results->workloads->len <= LISTABLE_WORKLOADS;
    if (!few)
        summarise_winners(document, operations, listable);
    if (!listable)
        summarise_bands(document, operations);
    summarise_targets(document, operations);
    if (!few)
        summarise_user_kernels(document, operations);
}

void summarise_run(Document *document, const Results *results, bool detail) {
    const bool timed = results->workloads->len > 0;
    if (timed)
        summarise_provenance(document, results);
    summarise_verifications(document, results, detail);
    summarise_z80_costs(document, results);
    if (!timed)
        return;
    summarise_timings(document, results, detail);
    /* The failures themselves have scrolled away by now. */
    if (!results_all_passed(results))
        document_add(document, BLOCK_HEADING, TONE_BAD,
                     "Kernels that failed verification (above) were not timed.");
}
