#include "overview.h"

#include "figures.h"
#include "summary.h"

/* Past the first, each machine's part is folded; past the second, the longest parts are left out.
 */
enum { FEW_MACHINES = 2, MANY_MACHINES = 12 };

static void put_verdict(Table *table, const Results *results) {
    size_t counts[STATUS_UNSUPPORTED + 1] = {0};
    FOR_EACH (const Verification, verification, results->verifications)
        counts[verification->status]++;
    if (counts[STATUS_FAILED])
        table_printf(table, TONE_BAD, "%zu failed", counts[STATUS_FAILED]);
    else
        table_printf(table, counts[STATUS_PASSED] ? TONE_GOOD : TONE_WARNING, "%zu passed",
                     counts[STATUS_PASSED]);
}

static void add_machines(Document *document, const GPtrArray *machines) {
    document_section(document, "Machines");
    Table *const table = document_table(document);
    const char *const titles[] = {"machine",  "verification", "architecture",
                                  "compiler", "commit",       "runs"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        table_text_column(table, titles[i]);
    bool repeated = false;
    FOR_EACH (const Machine, machine, machines) {
        const Results *const latest = machine->latest;
        table_put(table, TONE_STRONG, machine->name);
        put_verdict(table, latest);
        table_put(table, TONE_PLAIN, latest->architecture);
        table_put(table, TONE_PLAIN, latest->compiler);
        table_put(table, TONE_PLAIN, latest->commit);
        table_printf(table, TONE_PLAIN, "%zu", machine->run_count);
        repeated |= machine->run_count > 1;
        if (latest->missing_shards)
            document_say(document, TONE_WARNING, "%s is incomplete. Of its %d shards, missing: %s.",
                         machine->name, latest->shard_count, latest->missing_shards);
    }
    if (repeated)
        document_say(document, TONE_FAINT,
                     "Figures are from each machine's latest commit, and the latest run of each "
                     "workload at that commit.");
}

void compose_summary(Document *document, const GPtrArray *runs, bool detail) {
    if (runs->len == 1) {
        summarise_run(document, runs->pdata[0], detail);
        return;
    }
    g_autoptr(GPtrArray) machines = group_machines(runs);
    add_machines(document, machines);
    FOR_EACH (const Machine, machine, machines) {
        const bool folded = machines->len > 1 && results_all_passed(machine->latest);
        document_add(document, folded ? BLOCK_FOLD : BLOCK_SECTION, TONE_STRONG, "%s",
                     machine->name);
        summarise_run(document, machine->latest, detail);
        if (folded)
            document_unfold(document);
    }
    if (machines->len > 1)
        add_matrices(document, machines, detail);
}

static void add_verification(Document *document, const Machine *machine) {
    summarise_provenance(document, machine->latest);
    summarise_verifications(document, machine->latest, false);
    summarise_z80_costs(document, machine->latest);
}

static void add_winners(Document *document, const Machine *machine) {
    summarise_user_kernels(document, machine->operations);
    summarise_bands(document, machine->operations);
    document_fold(document, "The winners' figures");
    summarise_winners(document, machine->operations, true);
    document_unfold(document);
    summarise_targets(document, machine->operations);
}

static void add_rankings(Document *document, const Machine *machine) {
    FOR_EACH (const OperationRankings, operation, machine->operations) {
        document_fold(document, "%s", operation->name);
        FOR_EACH (const Ranking, ranking, operation->rankings)
            summarise_ranking(document, ranking);
        document_unfold(document);
    }
}

static void for_each_machine(Document *document, const GPtrArray *machines,
                             void (*add)(Document *, const Machine *)) {
    FOR_EACH (const Machine, machine, machines) {
        const bool must_be_seen = add == add_verification && !results_all_passed(machine->latest);
        const bool folded = machines->len > FEW_MACHINES && !must_be_seen;
        if (machines->len > 1)
            document_add(document, folded ? BLOCK_FOLD : BLOCK_HEADING, TONE_STRONG, "On %s",
                         machine->name);
        add(document, machine);
        if (folded)
            document_unfold(document);
    }
}

void compose_page(Document *document, const GPtrArray *runs) {
    g_autoptr(GPtrArray) machines = group_machines(runs);
    g_autoptr(GPtrArray) operations = timed_operations(machines);
    add_machines(document, machines);
    document_section(document, "Verification");
    for_each_machine(document, machines, add_verification);
    if (operations->len == 0)
        return;
    document_section(document, "Winners");
    for_each_machine(document, machines, add_winners);
    add_throughput_charts(document, machines);
    add_trend_charts(document, machines);
    add_matrices(document, machines, machines->len > 1 && machines->len <= MANY_MACHINES);
    document_section(document, "Every ranking");
    if (machines->len > MANY_MACHINES) {
        document_say(document, TONE_FAINT,
                     "These are listed in reports of up to %d machines, and in CSV.",
                     MANY_MACHINES);
        return;
    }
    document_say(document, TONE_FAINT, RANKING_KEY);
    for_each_machine(document, machines, add_rankings);
}
