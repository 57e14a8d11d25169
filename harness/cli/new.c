#include "command.h"
#include "formats/files.h"
#include "kernel_files.h"

#include <stdio.h>
#include <string.h>

static char *out_path;

static const GOptionEntry options[] = {{"out", 'o', 0, G_OPTION_ARG_FILENAME, &out_path,
                                        "The file to write (default OPERATION.c), or - to print it",
                                        "FILE.c"},
                                       G_OPTION_ENTRY_NULL};

static ExitStatus run(char *const operands[], GError **error) {
    const Operation *const operation = operation_named(operands[0], error);
    if (!operation)
        return EXIT_BAD_INPUT;
    const char *const given = operands[1] ? operands[1] : out_path;
    g_autofree char *path = given ? g_strdup(given) : g_strconcat(operation->name, ".c", NULL);
    if (strcmp(path, "-") == 0) {
        fputs(operation->starter, stdout);
        return EXIT_WELL;
    }
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        (void)fail(error, "%s: already exists; name another file with --out", path);
        return EXIT_BAD_INPUT;
    }
    if (!file_write(path, operation->starter, strlen(operation->starter), error))
        return EXIT_BAD_INPUT;
    g_autofree char *word = shell_word(path);
    printf("Wrote %s. Make it faster, then:\n  blitbench verify %s\n  blitbench bench %s\n", path,
           word, word);
    return EXIT_WELL;
}

const Command new_command = {
    .name = "new",
    .operands = "OPERATION [FILE.c]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Write a working kernel file to start from",
    .examples = {"blitbench new masked", "blitbench new keyed32 --out mine.c"},
    .options = {options},
    .run = run,
};
