#include "manual.h"

/* Appends `markup`, and then `text` escaped so that roff prints it as it is. */
static void append(GString *page, const char *markup, const char *text) {
    g_string_append(page, markup);
    if (*text == '.')
        g_string_append(page, "\\&");
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        if (character == '-')
            g_string_append(page, "\\-");
        else if (character == '\\')
            g_string_append(page, "\\e");
        else if (character == '\'' || character == '"')
            g_string_append(page, character == '"' ? "\\(dq" : "\\(aq");
        else if (character > '~')
            g_string_append_printf(page, "\\[u%04X]", character);
        else
            g_string_append_unichar(page, character);
    }
}

static void append_command(GString *page, const Command *command) {
    append(page, ".SS blitbench ", command->name);
    append(page, " \\fR[OPTION...] ", command->operands);
    append(page, "\n", command->summary);
    g_string_append_c(page, '.');
    g_autoptr(GPtrArray) options = command_options(command);
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *const option = options->pdata[i];
        append(page, "\n.TP\n\\fB\\-\\-", option->long_name);
        append(page, " \\fI", option->arg_description ? option->arg_description : "");
        append(page, "\\fR\n", option->description);
    }
    g_string_append(page, "\n.PP\nExamples:\n.IP\n.EX");
    for (size_t i = 0; command->examples[i]; i++)
        append(page, "\n", command->examples[i]);
    g_string_append(page, "\n.EE\n");
}

GString *man_page(void) {
    GString *const page = g_string_new(
        ".TH BLITBENCH 1 \"\" \"blitbench " BLITBENCH_VERSION "\" \"User Commands\"\n"
        ".ad l\n"
        ".SH NAME\nblitbench \\- verify and time sprite\\-blit kernels\n"
        ".SH SYNOPSIS\n\\fBblitbench\\fR COMMAND [OPTION...] [OPERAND...]\n"
        ".br\n\\fBblitbench\\fR [COMMAND] \\fB\\-\\-help\\fR\n"
        ".br\n\\fBblitbench \\-\\-version\\fR\n"
        ".SH DESCRIPTION\n"
        "blitbench checks kernels against reference models, and times those that pass.\n"
        "A KERNEL is a C file, an assembly file or a shared library that defines\n"
        "functions such as \\fBblit_masked\\fR.\n"
        "Results go to standard output and progress to standard error.\n"
        ".SH COMMANDS\n");
    for (size_t i = 0; commands[i]; i++)
        append_command(page, commands[i]);
    return g_string_append(
        page, ".SH EXIT STATUS\n"
              ".TP\n0\nAll is well.\n"
              ".TP\n1\nA kernel is wrong, or slower than allowed.\n"
              ".TP\n2\nBad usage or input.\n"
              ".SH ENVIRONMENT\n"
              ".TP\n.B BLIT_MAX_ISA\nThe best instruction set that libblit may choose.\n"
              ".TP\n.B NO_COLOR\nTurns colour off.\n"
              ".SH SEE ALSO\nThe manual, which is installed in share/doc/blitbench.\n");
}
