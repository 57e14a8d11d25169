#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "formats/error.h"

#include <stdint.h>

typedef enum { EXIT_WELL = 0, EXIT_KERNEL_FAULT = 1, EXIT_BAD_INPUT = 2 } ExitStatus;

enum { MAX_OPTION_GROUPS = 6, MAX_EXAMPLES = 4, ANY_NUMBER = G_MAXINT };

typedef struct {
    const char *name;
    const char *operands; /* as usage shows them */
    int min_operands, max_operands;
    const char *summary;
    const char *examples[MAX_EXAMPLES + 1];
    /* Take text as G_OPTION_ARG_FILENAME, which passes bytes through in any locale. */
    const GOptionEntry *options[MAX_OPTION_GROUPS + 1];
    /* `operands` ends with NULL. An error that is set is printed, and makes the status 2. */
    ExitStatus (*run)(char *const operands[], GError **error);
} Command;

/* In the order of commands.def; ends with NULL. */
extern const Command *const commands[];

/* The GOptionEntry of each option that help shows. */
GPtrArray *command_options(const Command *command);

/* Set by --json, which a command offers by listing json_options. */
extern gboolean json_wanted;
extern const GOptionEntry json_options[];

/* A decimal number within a range. `what` names the option or operand in the error. */
bool parse_integer(const char *text, const char *what, int64_t min, int64_t max, int64_t *value,
                   GError **error);

/* Fails with "unknown WHAT 'name'", the nearest of `known` (which ends with NULL) and the list. */
bool fail_unknown(GError **error, const char *what, const char *name, const char *const known[]);

/* The text as one word of a shell command, quoted only if it needs to be. */
char *shell_word(const char *text);

/* Whether an operand is the same as an earlier one. */
bool is_repeated(char *const operands[], size_t index);

/* The path of a program or module that is installed beside blitbench. */
char *companion_path(const char *name);

#endif
