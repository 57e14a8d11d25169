#include "cli/command.h"
#include "support/run.h"

#include <string.h>

/* What bash would offer for the last of two or three words, one a line. */
#define COMPLETE(...)                                                                              \
    RUN("bash", "-c",                                                                              \
        ". \"$0\"; COMP_WORDS=(blitbench \"$@\"); COMP_CWORD=$#; _blitbench blitbench \"${!#}\";"  \
        "printf '%s\\n' \"${COMPREPLY[@]}\"",                                                      \
        completion, __VA_ARGS__)                                                                   \
        .out

static const char completion[] = BUILD_DIR "/blitbench.bash";

Test(manual, commands_are_completed) {
    cr_assert_str_eq(COMPLETE("lis"), "list\n");
    cr_assert_str_eq(COMPLETE("help", "lis"), "list\n");
    cr_assert_str_eq(COMPLETE("--v"), "--version\n");
}

Test(manual, operands_are_left_to_file_name_completion) {
    cr_assert_str_eq(COMPLETE("list", ""), "\n");
}

Test(manual, every_option_in_help_is_completed_and_in_the_man_page) {
    g_autoptr(GString) page = g_string_new(read_text(BUILD_DIR "/blitbench.1"));
    g_string_replace(page, "\\-", "-", 0);
    for (size_t i = 0; commands[i]; i++) {
        const char *const offered = COMPLETE(commands[i]->name, "--");
        g_autofree char *heading = g_strconcat(".SS blitbench ", commands[i]->name, " ", NULL);
        assert_contains(page->str, heading);
        g_auto(GStrv) lines = g_strsplit(BLITBENCH(commands[i]->name, "--help").out, "\n  --", 0);
        for (char **line = lines + 1; *line; line++) {
            g_autofree char *option = g_strdup_printf("--%.*s", (int)strcspn(*line, "= "), *line);
            assert_contains(offered, option);
            assert_contains(strstr(page->str, heading), option);
        }
    }
}
