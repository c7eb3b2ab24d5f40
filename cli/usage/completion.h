// Bash's completion of the command line, made from the table of commands.
#ifndef CB_CLI_USAGE_COMPLETION_H
#define CB_CLI_USAGE_COMPLETION_H

#include <stdio.h>

void cb_completion_print(FILE *stream);

#endif
