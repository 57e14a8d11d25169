#include "manual.h"

GString *bash_completion(void) {
    GString *const script = g_string_new("# bash completion for blitbench\n"
                                         "_blitbench() {\n"
                                         "    local words='' commands='");
    for (size_t i = 0; commands[i]; i++)
        g_string_append_printf(script, "%s ", commands[i]->name);
    g_string_append(script, "'\n"
                            "    if ((COMP_CWORD == 1)); then\n"
                            "        words=\"$commands help --help --version\"\n"
                            "    elif [[ ${COMP_WORDS[1]} == help ]]; then\n"
                            "        words=$commands\n"
                            "    elif [[ $2 == -* ]]; then\n"
                            "        case ${COMP_WORDS[1]} in\n");
    for (size_t i = 0; commands[i]; i++) {
        g_string_append_printf(script, "        %s) words='", commands[i]->name);
        g_autoptr(GPtrArray) options = command_options(commands[i]);
        for (guint j = 0; j < options->len; j++)
            g_string_append_printf(script, "--%s ", ((GOptionEntry *)options->pdata[j])->long_name);
        g_string_append(script, "--help' ;;\n");
    }
    return g_string_append(script, "        esac\n"
                                   "    fi\n"
                                   "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
                                   "}\n"
                                   "# Where there is no word to offer, bash completes file names.\n"
                                   "complete -o default -F _blitbench blitbench\n");
}
