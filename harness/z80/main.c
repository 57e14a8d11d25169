/* blitbench-z80 runs one routine for blitbench, and prints what it found as JSON. It is a program
 * of its own because libz80ex, and so the linked program, is under the GPL. */
#include "count.h"

#include <stdio.h>

static gboolean verify_wanted, deep, count_wanted;
static char *seed;
static const GOptionEntry options[] = {
    {"verify", 0, 0, G_OPTION_ARG_NONE, &verify_wanted, "Check it against the reference", NULL},
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed, "Seed of the checks", "N"},
    {"deep", 0, 0, G_OPTION_ARG_NONE, &deep, "Check for longer", NULL},
    {"count", 0, 0, G_OPTION_ARG_NONE, &count_wanted, "Count T-states and NOPs", NULL},
    G_OPTION_ENTRY_NULL};

static json_t *examine(const Routine *routine) {
    g_autoptr(Machine) machine = machine_new(routine);
    Verdict verdict = {0};
    if (verify_wanted)
        verify_routine(machine, seed ? g_ascii_strtoull(seed, NULL, 10) : 0, deep, &verdict);
    json_t *const counts =
        count_wanted && !verdict.summary ? count_routine(machine, &verdict) : NULL;
    if (counts)
        json_object_set_new(counts, "code_bytes", json_integer(routine->size));
    const char *const note = machine_risked_interrupt(machine) && !verdict.summary
                                 ? "SP leaves the stack while interrupts are on; on a real CPC "
                                   "one would overwrite what SP points at, so use DI and EI"
                                 : NULL;
    json_t *const findings = json_pack("{sI ss* ss* ss* so*}", "cases", (json_int_t)verdict.cases,
                                       "summary", verdict.summary, "explanation",
                                       verdict.explanation, "note", note, "counts", counts);
    g_free(verdict.summary);
    g_free(verdict.explanation);
    return findings;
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
    g_autoptr(json_t) findings = examine(&routine);
    json_print(findings);
    return 0;
}
