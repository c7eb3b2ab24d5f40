// Text for people. Whatever may hold a user's names goes through cb_print_line.
#ifndef CB_CLI_PRINT_H
#define CB_CLI_PRINT_H

#include "base/status.h"
#include "inspect/spell.h"

#include <stdio.h>

// Prints one line and ends it. Control characters, newlines among them, and bytes that are not
// UTF-8 appear as \xNN, so that a name can neither drive a terminal nor forge a line of a log.
void cb_print_line(FILE *stream, const char *format, ...) CB_PRINTF(2, 3);

// One line on standard error.
void cb_print_warning(const char *message);

// Flushes standard output. CB_ERR_IO if this or any earlier write to it failed.
cb_status cb_print_flush(cb_error *error);

#endif
