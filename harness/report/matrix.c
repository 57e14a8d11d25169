/* Kernel by machine. */
#include "figures.h"
#include "overview.h"
#include "summary.h"

static const Ranking *machine_ranking(const Machine *machine, const WorkloadResult *workload) {
    const OperationRankings *const operation = machine_operation(machine, workload->operation);
    if (operation)
        FOR_EACH (const Ranking, ranking, operation->rankings)
            if (g_str_equal(ranking->workload->name, workload->name))
                return ranking;
    return NULL;
}

static void put_cell(Table *table, const Ranking *ranking, const char *kernel) {
    const Standing *const standing = ranking ? ranking_find(ranking, kernel) : NULL;
    if (!standing) {
        table_put(table, TONE_FAINT, "–");
        return;
    }
    const Standing *const baseline = ranking_find(ranking, BASELINE_KERNEL);
    table_printf(table,
                 standing->rank == 1 ? TONE_GOOD
                 : standing->rank    ? TONE_PLAIN
                                     : TONE_FAINT,
                 "%s%s%s %s",
                 baseline ? figure_factor(estimate_value(speed_up(standing, baseline))).text : "",
                 baseline ? " · " : "", figure_time(estimate_value(standing->time)).text,
                 figure_uncertainty(estimate_uncertainty(standing->time)).text);
}

static void add_matrix(Document *document, const GPtrArray *machines,
                       const WorkloadResult *workload) {
    g_autofree char *id = workload_id(workload);
    Table *const table = document_table(document);
    table_text_column(table, id);
    g_autoptr(GPtrArray) rankings = g_ptr_array_new(), kernels = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool same_sprites = true;
    FOR_EACH (const Machine, machine, machines) {
        const Ranking *const ranking = machine_ranking(machine, workload);
        table_number_column(table, "%s", machine->name);
        g_ptr_array_add(rankings, (void *)ranking);
        same_sprites &= !ranking || ranking->workload->digest == workload->digest;
        for (size_t i = 0; ranking && i < ranking->count; i++)
            if (g_hash_table_add(seen, ranking->standings[i].timing->kernel))
                g_ptr_array_add(kernels, ranking->standings[i].timing->kernel);
    }
    FOR_EACH (const char, kernel, kernels) {
        table_put(table, TONE_PLAIN, kernel);
        FOR_EACH (const Ranking, ranking, rankings)
            put_cell(table, ranking, kernel);
    }
    if (!same_sprites)
        document_say(document, TONE_WARNING, "%s had different data on these machines.", id);
}

static void add_other_workloads(Document *document, const GPtrArray *machines,
                                const WorkloadResult *shown) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(seen, shown->name);
    FOR_EACH (const Machine, machine, machines) {
        const OperationRankings *const operation = machine_operation(machine, shown->operation);
        for (guint i = 0; operation && i < operation->rankings->len; i++) {
            const Ranking *const ranking = operation->rankings->pdata[i];
            if (g_hash_table_add(seen, ranking->workload->name))
                add_matrix(document, machines, ranking->workload);
        }
    }
}

void add_matrices(Document *document, const GPtrArray *machines, bool every_workload) {
    g_autoptr(GPtrArray) operations = timed_operations(machines);
    if (operations->len == 0)
        return;
    document_section(document, "Kernel by machine");
    document_say(document, TONE_FAINT,
                 "Each cell holds the speed-up over scalar in the same run, then the time per call "
                 "with its 95%% interval. A dash means that the kernel was not timed there.");
    FOR_EACH (const OperationRankings, operation, operations) {
        const WorkloadResult *const typical = typical_ranking(operation)->workload;
        const bool first = operation == operations->pdata[0];
        if (!first)
            document_fold(document, "%s", operation->name);
        add_matrix(document, machines, typical);
        if (every_workload && first)
            document_fold(document, "%s, other workloads", operation->name);
        if (every_workload)
            add_other_workloads(document, machines, typical);
        if (every_workload || !first)
            document_unfold(document);
    }
}
