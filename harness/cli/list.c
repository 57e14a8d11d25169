#include "command.h"

#include <blit/blit.h>
#include <stdio.h>

static ExitStatus run(char *const operands[], GError **error) {
    (void)operands;
    (void)error;
    printf("libblit uses %s\n", blit_isa());
    return EXIT_WELL;
}

const Command list_command = {
    .name = "list",
    .operands = "",
    .summary = "Show the operations, their kernels and what this CPU can run",
    .examples = {"blitbench list"},
    .run = run,
};
