// The text of --help, made from the table of commands.
#ifndef CB_CLI_USAGE_HELP_H
#define CB_CLI_USAGE_HELP_H

#include "cli/command.h"

#include <stdio.h>

// Lists every command, or with a `group` such as "cache" only its sub-commands.
void cb_help_list(FILE *stream, const char *group);

void cb_help_command(FILE *stream, const cb_command *command);

// Whether any command is a sub-command of `word`.
bool cb_help_is_group(const char *word);

// Explains why `words` name no command, and suggests one.
cb_status cb_help_refuse_unknown(const char *const *words, size_t count, cb_error *error);

#endif
