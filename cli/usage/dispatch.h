// From a command line to an exit code.
#ifndef CB_CLI_USAGE_DISPATCH_H
#define CB_CLI_USAGE_DISPATCH_H

#include "citybake/core.h"

enum { CB_EXIT_YES, CB_EXIT_NO, CB_EXIT_BAD_INPUT, CB_EXIT_SYSTEM };

int cb_exit_code(cb_status status);

// Runs the command that `words` (without the program's name) ask for, and returns its exit code.
int cb_dispatch(const char *const *words, size_t count);

#endif
