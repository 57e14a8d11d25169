#include "machines.h"

#include "formats/results_merge.h"

static void view_free(void *record) {
    Results *const view = record;
    g_ptr_array_unref(view->verifications);
    g_ptr_array_unref(view->workloads);
    g_free(view);
}

static void machine_free(void *record) {
    Machine *const machine = record;
    g_free(machine->name);
    g_ptr_array_unref(machine->operations);
    g_ptr_array_unref(machine->commits);
    g_free(machine);
}

/* The run's provenance, over the records of `earlier` (which may be NULL) and then its own. */
static Results *overlay(const Results *earlier, const Results *run) {
    Results *const view = g_memdup2(run, sizeof *run);
    view->verifications = g_ptr_array_new();
    view->workloads = g_ptr_array_new();
    if (earlier) {
        g_ptr_array_extend(view->verifications, earlier->verifications, NULL, NULL);
        g_ptr_array_extend(view->workloads, earlier->workloads, NULL, NULL);
        view->art = view->art ? view->art : earlier->art;
    }
    results_overlay(view, run);
    return view;
}

static void add_run(Machine *machine, const Results *run) {
    guint at = 0;
    while (at < machine->commits->len &&
           g_strcmp0(((const Results *)machine->commits->pdata[at])->commit, run->commit) != 0)
        at++;
    const Results *const earlier = at < machine->commits->len ? machine->commits->pdata[at] : NULL;
    Results *const view = overlay(earlier, run);
    if (earlier)
        g_ptr_array_remove_index(machine->commits, at);
    g_ptr_array_insert(machine->commits, (int)at, view);
    machine->latest = machine->commits->pdata[machine->commits->len - 1];
    machine->run_count++;
}

/* What may set two machines apart, in the order in which names mention it. */
enum { TRAIT_COUNT = 6 };

static const char *trait(const Results *run, size_t index) {
    return (const char *[TRAIT_COUNT]){results_machine(run), run->cpu,   run->architecture,
                                       run->compiler,        run->flags, run->art}[index];
}

/* A run that timed nothing has no art, and suits any. */
static bool trait_differs(const Results *a, const Results *b, size_t index) {
    return trait(a, index) && trait(b, index) && !g_str_equal(trait(a, index), trait(b, index));
}

static size_t first_difference(const Results *a, const Results *b) {
    size_t index = 0;
    while (index < TRAIT_COUNT && !trait_differs(a, b, index))
        index++;
    return index;
}

static char *distinct_name(const Machine *machine, const GPtrArray *machines) {
    bool needed[TRAIT_COUNT + 1] = {false};
    FOR_EACH (const Machine, other, machines)
        needed[first_difference(machine->latest, other->latest)] = true;
    GString *const name = g_string_new(trait(machine->latest, 0));
    for (size_t index = 1; index < TRAIT_COUNT; index++)
        if (needed[index])
            g_string_append_printf(name, ", %s", trait(machine->latest, index));
    return g_string_free(name, FALSE);
}

GPtrArray *group_machines(const GPtrArray *runs) {
    GPtrArray *const machines = g_ptr_array_new_with_free_func(machine_free);
    FOR_EACH (const Results, run, runs) {
        Machine *home = NULL;
        FOR_EACH (Machine, machine, machines)
            if (!home && first_difference(machine->latest, run) == TRAIT_COUNT)
                home = machine;
        if (!home) {
            home = g_new0(Machine, 1);
            home->commits = g_ptr_array_new_with_free_func(view_free);
            g_ptr_array_add(machines, home);
        }
        add_run(home, run);
    }
    FOR_EACH (Machine, machine, machines) {
        machine->name = distinct_name(machine, machines);
        machine->operations = rank_operations(machine->latest);
    }
    return machines;
}

const OperationRankings *machine_operation(const Machine *machine, const char *name) {
    FOR_EACH (const OperationRankings, operation, machine->operations)
        if (g_str_equal(operation->name, name))
            return operation;
    return NULL;
}

GPtrArray *timed_operations(const GPtrArray *machines) {
    GPtrArray *const operations = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Machine, machine, machines)
        FOR_EACH (OperationRankings, operation, machine->operations)
            if (g_hash_table_add(seen, (char *)operation->name))
                g_ptr_array_add(operations, operation);
    return operations;
}
