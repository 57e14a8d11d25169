/* blitbench-z80 runs one routine for blitbench, and prints what it found as JSON. It is a program
 * of its own because libz80ex, and so the linked program, is under the GPL. */
#include "count.h"
#include "formats/results_file.h"

#include <stdio.h>

static gboolean verify_wanted, deep, count_wanted;
static char *seed;
static const GOptionEntry options[] = {
    {"verify", 0, 0, G_OPTION_ARG_NONE, &verify_wanted, "Check it against the reference", NULL},
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed, "Seed of the checks", "N"},
    {"deep", 0, 0, G_OPTION_ARG_NONE, &deep, "Check for longer", NULL},
    {"count", 0, 0, G_OPTION_ARG_NONE, &count_wanted, "Count T-states and NOPs", NULL},
    G_OPTION_ENTRY_NULL};

static void examine(const Routine *routine, Verification *verdict) {
    const int64_t start = g_get_monotonic_time();
    g_autoptr(Machine) machine = machine_new(routine);
    if (verify_wanted)
        verify_routine(machine, seed ? g_ascii_strtoull(seed, NULL, 10) : 0, deep, verdict);
    if (count_wanted && verdict->status == STATUS_PASSED && count_routine(machine, verdict))
        verdict->code_bytes = routine->size;
    if (verdict->status == STATUS_PASSED)
        verdict->note = g_strdup(machine_hazard(machine));
    verdict->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static bool parse_options(int *argc, char ***argv, GError **error) {
    g_autoptr(GOptionContext) context = g_option_context_new("ROUTINE");
    g_option_context_add_main_entries(context, options, NULL);
    return g_option_context_parse(context, argc, argv, error) &&
           ((*argc > 1 && (verify_wanted || count_wanted)) ||
            fail(error, "blitbench-z80 is run by 'blitbench verify' and 'blitbench bench'"));
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    static Routine routine;
    if (!parse_options(&argc, &argv, &error) || !routine_load(&routine, argv[argc - 1], &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    g_autoptr(Results) results = results_new();
    Verification *const verdict = results_add_verification(results);
    verdict->operation = g_strdup("z80");
    verdict->kernel = g_strdup(argv[argc - 1]);
    verdict->kind = g_strdup(KIND_USER);
    examine(&routine, verdict);
    g_autoptr(json_t) findings = verification_json(verdict);
    json_print(findings);
    return 0;
}
