// Text for people. Whatever may hold a user's names goes through cb_print_line.
#ifndef CB_CLI_PRINT_H
#define CB_CLI_PRINT_H

#include "base/status.h"

#include <stdio.h>

// Prints one line and ends it. Control characters, newlines among them, and bytes that are not
// UTF-8 appear as \xNN, so that a name can neither drive a terminal nor forge a line of a log.
void cb_print_line(FILE *stream, const char *format, ...) CB_PRINTF(2, 3);

// One line on standard error.
void cb_print_warning(const char *message);

// Flushes standard output. CB_ERR_IO if this or any earlier write to it failed.
cb_status cb_print_flush(cb_error *error);

// Returned by value, so that it can be an argument: printf("%s", cb_spell_bytes(size).text).
typedef struct cb_spelled {
    char text[32];
} cb_spelled;

cb_spelled cb_spell_bytes(uint64_t bytes);   // "1.5 MB", in powers of ten.
cb_spelled cb_spell_count(uint64_t count);   // "12,345".
cb_spelled cb_spell_seconds(double seconds); // "4.2 s", "3 min 05 s", "1 h 20 min".

// A finite number to four decimal places, without trailing zeros: "-3.25".
cb_spelled cb_spell_metres(double metres);

typedef struct cb_spelled_point {
    char text[3 * sizeof(cb_spelled)];
} cb_spelled_point;

// As the command line takes it: "-3.25,0,12".
cb_spelled_point cb_spell_point(cb_vec3 point);

// The length of the UTF-8 character at the start of a string, or zero if it is not a valid one.
size_t cb_utf8_length(const char *text);

#endif
