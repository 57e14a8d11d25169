#include "command.h"
#include "formats/results_merge.h"
#include "outputs.h"

static const GOptionEntry options[] = {DESTINATION_OPTIONS, DETAIL_OPTION, G_OPTION_ENTRY_NULL};

static ExitStatus run(char *const operands[], GError **error) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) runs = results_load((const char *const *)operands, inputs, error);
    g_ptr_array_add(inputs, NULL);
    return runs && destinations_check(FORMAT_BY_NAME, (const char *const *)inputs->pdata, error) &&
                   destinations_write(render_runs, runs, true, error)
               ? EXIT_WELL
               : EXIT_BAD_INPUT;
}

const Command report_command = {
    .name = "report",
    .operands = "RESULTS...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .summary = "Turn results files, or folders of them, into a page, a table or one merged file",
    .examples = {"blitbench report x86.json arm.json --out report.html",
                 "blitbench report results.json --detail",
                 "blitbench report shard-*.json --out merged.json --out summary.md"},
    .options = {options, json_options},
    .run = run,
};
