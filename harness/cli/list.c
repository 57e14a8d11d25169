#include "command.h"
#include "formats/json.h"
#include "ops/operations.h"

#include <blit/blit.h>
#include <catalogue.h>
#include <stdio.h>

static json_t *describe(size_t index) {
    const Operation *const operation = operations[index];
    Kernel built_in[MAX_BUILT_INS];
    json_t *const kernels = json_array(), *const workloads = json_array();
    for (size_t i = 0, count = built_in_kernels(operation, built_in); i < count; i++)
        json_array_append_new(kernels, json_pack("{ss ss ss sb}", "name", built_in[i].name, "kind",
                                                 built_in[i].kind, "isa", built_in[i].isa,
                                                 "runnable", !built_in[i].unsupported));
    for (const Workload *workload = operation->workloads; workload && workload->name; workload++)
        json_array_append_new(workloads, json_string(workload->name));
    return json_pack("{ss ss ss so so}", "name", operation->name, "symbol",
                     operation_symbols[index], "summary", operation->summary, "kernels", kernels,
                     "workloads", workloads);
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void print_list(const char *label, const json_t *items) {
    enum { INDENT = 13, LINE = 100 };
    int column = 0;
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *const item = json_array_get(items, i);
        const bool lacking = json_is_false(json_object_get(item, "runnable"));
        if (i == 0 || column > LINE - 20)
            column = printf("%s  %-*s", i ? "\n" : "", INDENT - 3, i ? "" : label);
        column += printf(lacking ? " (%s)" : " %s",
                         json_is_string(item) ? json_string_value(item) : text_at(item, "name"));
    }
    if (column)
        putchar('\n');
}

static ExitStatus run(char *const operands[], GError **error) {
    (void)operands;
    (void)error;
    json_t *const sets = json_array(), *const described = json_array();
    for (BlitIsa isa = BLIT_ISA_scalar; isa < BLIT_ISA_COUNT; isa++)
        if (blit_cpu_supports(isa))
            json_array_append_new(sets, json_string(blit_isa_name(isa)));
    for (size_t i = 0; operations[i]; i++)
        json_array_append_new(described, describe(i));
    g_autoptr(json_t) document =
        json_pack("{ss so so}", "isa", blit_isa(), "cpu_supports", sets, "operations", described);
    if (json_wanted) {
        json_print(document);
        return EXIT_WELL;
    }
    for (size_t i = 0; i < json_array_size(described); i++) {
        const json_t *const operation = json_array_get(described, i);
        printf("%s: %s\n", text_at(operation, "name"), text_at(operation, "summary"));
        print_list("kernels", json_object_get(operation, "kernels"));
        print_list("workloads", json_object_get(operation, "workloads"));
    }
    printf("\nThis CPU: libblit uses %s, and kernels in parentheses cannot run\n", blit_isa());
    print_list("supports", sets);
    return EXIT_WELL;
}

const Command list_command = {
    .name = "list",
    .operands = "",
    .summary = "Show the operations, their kernels and what this CPU can run",
    .examples = {"blitbench list"},
    .options = {json_options},
    .run = run,
};
