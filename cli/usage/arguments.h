// Checks a command line against what its command declares.
#ifndef CB_CLI_USAGE_ARGUMENTS_H
#define CB_CLI_USAGE_ARGUMENTS_H

#include "base/memory.h"
#include "cli/command.h"

typedef struct cb_given_flag {
    const cb_flag *flag;
    const char *text;
} cb_given_flag;

struct cb_arguments {
    const cb_command *command;
    const char *operands[CB_MAX_OPERANDS];
    size_t operand_count;
    CB_ARRAY(cb_given_flag) given;
};

// A command's own flags, then those that every command takes, then NULL.
const cb_flag *cb_command_flag(const cb_command *command, size_t index);

// `words` follow the command's name, and must outlive the arguments. Stops at --help, without
// asking for what is required. Call cb_arguments_free whatever the result.
cb_status cb_arguments_parse(const cb_command *command, const char *const *words, size_t count,
                             cb_arguments *arguments, cb_error *error);
void cb_arguments_free(cb_arguments *arguments);

#endif
