// A diff on standard output.
#ifndef CB_CLI_REPORTS_DIFF_H
#define CB_CLI_REPORTS_DIFF_H

#include "inspect/diff/diff.h"

// For people, with at most `top` rows in each list.
void cb_print_diff(const cb_diff *diff, size_t top);

// All of it, as JSON.
void cb_emit_diff(const cb_diff *diff);

#endif
