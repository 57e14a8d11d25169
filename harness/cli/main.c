#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_overview(FILE *out) {
    fputs("blitbench verifies and times sprite-blit kernels.\n\n"
          "Usage: blitbench COMMAND [OPTION...] [OPERAND...]\n\n",
          out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nRun 'blitbench COMMAND --help' for options and examples.\n"
          "Exit status: 0 all is well, 1 a kernel is wrong or too slow, 2 bad usage or input.\n",
          out);
}

static const Command *find_command(const char *name, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        g_ptr_array_add(names, (char *)commands[i]->name);
    }
    g_ptr_array_add(names, NULL);
    fail_unknown(error, "command", name, (const char *const *)names->pdata);
    return NULL;
}

static bool fail_unknown_option(const Command *command, const char *option, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GPtrArray) options = command_options(command);
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *const option = options->pdata[i];
        g_autofree char *name = g_strconcat("--", option->long_name, NULL);
        g_strv_builder_add(builder, name);
    }
    g_strv_builder_add(builder, "--help");
    g_auto(GStrv) names = g_strv_builder_end(builder);
    return fail_unknown(error, "option", option, (const char *const *)names);
}

static GOptionContext *option_context(const Command *command) {
    GOptionContext *const context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    g_autoptr(GString) examples = g_string_new("Examples:\n");
    for (size_t i = 0; command->examples[i]; i++)
        g_string_append_printf(examples, "  %s\n", command->examples[i]);
    g_option_context_set_description(context, examples->str);
    for (size_t i = 0; command->options[i]; i++)
        g_option_context_add_main_entries(context, command->options[i], NULL);
    /* Left for run_command, which lets negative numbers through and suggests a spelling. */
    g_option_context_set_ignore_unknown_options(context, TRUE);
    return context;
}

static ExitStatus run_command(const Command *command, int argc, char **argv, GError **error) {
    g_autofree char *program = g_strconcat("blitbench ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = option_context(command);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return EXIT_BAD_INPUT;
    int count = 0;
    bool options_ended = false;
    for (int i = 1; i < argc; i++) {
        const char *const word = argv[i];
        if (options_ended || word[0] != '-' || !word[1] || g_ascii_isdigit(word[1]))
            argv[count++] = argv[i];
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (!fail_unknown_option(command, word, error))
            return EXIT_BAD_INPUT;
    }
    argv[count] = NULL;
    if (count < command->min_operands || count > command->max_operands) {
        (void)fail(error, "too %s operands\nUsage: %s [OPTION...] %s\nFor example: %s",
                   count < command->min_operands ? "few" : "many", program, command->operands,
                   command->examples[0]);
        return EXIT_BAD_INPUT;
    }
    return command->run(argv, error);
}

static ExitStatus run(int argc, char **argv, GError **error) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    const bool help = g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]);
    if (help && argc == 2) {
        print_overview(stdout);
        return EXIT_WELL;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("blitbench " BLITBENCH_VERSION);
        return EXIT_WELL;
    }
    const Command *const command = find_command(argv[help ? 2 : 1], error);
    if (!command)
        return EXIT_BAD_INPUT;
    return help ? run_command(command, 2, (char *[]){argv[2], "--help", NULL}, error)
                : run_command(command, argc - 1, argv + 1, error);
}

/* A stream that was closed at the start must not lend its number to one of our files. */
static void occupy_closed_streams(void) {
    int file = 0;
    while ((file = open("/dev/null", O_RDONLY)) >= 0 && file <= STDERR_FILENO) {
    }
    close(file);
}

int main(int argc, char **argv) {
    occupy_closed_streams();
    /* Only the character set follows the user's locale: numbers in files must not. */
    setlocale(LC_CTYPE, "");
    g_autoptr(GError) error = NULL;
    const ExitStatus status = run(argc, argv, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !error)
        (void)fail(&error, "standard output: %s", g_strerror(errno));
    if (error)
        fprintf(stderr, "blitbench: %s\n", error->message);
    return (int)(error ? EXIT_BAD_INPUT : status);
}
