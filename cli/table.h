// Every command, in the order that help lists them.
#ifndef CB_CLI_TABLE_H
#define CB_CLI_TABLE_H

#include "cli/command.h"

// NULL past the last.
const cb_command *cb_command_at(size_t index);

// The command that the first one or two words name, or NULL. *used is how many they were.
const cb_command *cb_command_find(const char *const *words, size_t count, size_t *used);

// Whether the command is `group` followed by a second word.
bool cb_command_is_in(const cb_command *command, const char *group);

#endif
