/* --seed and --filter, which verify and bench share. */
#ifndef CLI_SELECTION_H
#define CLI_SELECTION_H

#include "engine/kernel.h"
#include "formats/error.h"

extern const GOptionEntry selection_options[];

bool selected_seed(uint64_t *seed, GError **error);

/* Whether any --filter matches OPERATION/WORKLOAD/KERNEL, or just some of those three parts, in
 * that order. With no workload, that part is left out. */
bool is_selected(const Kernel *kernel, const Workload *workload);

bool fail_nothing_selected(GError **error);

#endif
