#include "cli/usage/help.h"
#include "cli/table.h"
#include "cli/usage/completion.h"
#include "cli/usage/man_page.h"

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const char *const words[] = {cb_operand(arguments, 0), cb_operand(arguments, 1)};
    const size_t count = words[1] ? 2 : (words[0] ? 1 : 0);
    size_t used;
    const cb_command *command = cb_command_find(words, count, &used);
    if (cb_flag_given(arguments, "man")) {
        cb_man_page_print(stdout);
    } else if (cb_flag_given(arguments, "bash")) {
        cb_completion_print(stdout);
    } else if (command) {
        cb_help_command(stdout, command);
    } else if (count == 0 || (count == 1 && cb_help_is_group(words[0]))) {
        cb_help_list(stdout, words[0]);
    } else {
        return cb_help_refuse_unknown(words, count, error);
    }
    return CB_OK;
}

const cb_command cb_command_help = {
    .name = "help",
    .operands = {"[COMMAND]", "[SUBCOMMAND]"},
    .summary = "List the commands, or explain one",
    .flags = {{.name = "man", .help = "Print the manual page of every command, as roff."},
              {.name = "bash",
               .help = "Print a script that has bash complete commands and flags."}},
    .examples = {"citybake help build", "citybake help --man"},
    .run = run,
};
