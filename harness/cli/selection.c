#include "selection.h"

#include "command.h"

#include <fnmatch.h>

static char *seed_text;
static char **filters;

const GOptionEntry selection_options[] = {
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed_text,
     "Choose the random cases and positions (default 1)", "N"},
    {"filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &filters,
     "Only what matches OPERATION/WORKLOAD/KERNEL or parts of it; may be repeated", "GLOB"},
    G_OPTION_ENTRY_NULL};

bool selected_seed(uint64_t *seed, GError **error) {
    int64_t value = 1;
    const bool valid =
        !seed_text || parse_integer(seed_text, "--seed", 0, INT64_MAX, &value, error);
    *seed = (uint64_t)value;
    return valid;
}

bool is_selected(const Kernel *kernel, const Workload *workload) {
    const char *const parts[] = {kernel->operation->name, workload ? workload->name : NULL,
                                 kernel->name};
    for (unsigned chosen = 1; filters && chosen < 8; chosen++) {
        g_autoptr(GString) name = g_string_new("");
        for (unsigned i = 0; i < 3; i++)
            if (chosen >> i & 1 && parts[i])
                g_string_append_printf(name, "%s%s", name->len ? "/" : "", parts[i]);
        for (size_t i = 0; filters[i] && name->len; i++)
            if (fnmatch(filters[i], name->str, FNM_CASEFOLD) == 0)
                return true;
    }
    return !filters;
}

bool fail_nothing_selected(GError **error) {
    g_autofree char *given = filters ? g_strjoinv("' '", filters) : NULL;
    return given ? fail(error,
                        "--filter '%s' matches nothing to run; 'blitbench list' shows the names",
                        given)
                 : fail(error, "there is nothing to run");
}
