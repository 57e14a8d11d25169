#include "cli/command.h"
#include "support/run.h"

Test(usage, a_mistyped_command_gets_a_suggestion) {
    assert_refused(BLITBENCH("lsit"), "did you mean 'list'?");
}

Test(usage, an_unknown_option_is_refused) {
    assert_refused(BLITBENCH("list", "--hlep"), "unknown option '--hlep'; did you mean '--help'?");
}

Test(usage, a_spare_operand_is_refused) {
    assert_refused(BLITBENCH("list", "extra"), "too many operands");
}

Test(usage, every_command_has_help_with_an_example) {
    for (size_t i = 0; commands[i]; i++) {
        const Run run = BLITBENCH(commands[i]->name, "--help");
        assert_status(run, 0);
        assert_contains(run.out, commands[i]->examples[0]);
    }
}

Test(usage, version) {
    assert_contains(BLITBENCH("--version").out, "blitbench " BLITBENCH_VERSION);
}
