// A file of the findings that a team knows of, so that only new ones fail.
#ifndef CB_INSPECT_CHECK_BASELINE_H
#define CB_INSPECT_CHECK_BASELINE_H

#include "inspect/check/finding.h"

// Marks the findings that the file accepts, and fills results->gone.
cb_status cb_baseline_apply(const char *path, cb_check_results *results, cb_error *error);

// Writes a file that accepts all the findings, with one to a line, in a fixed order.
cb_status cb_baseline_write(const char *path, const cb_check_results *results, cb_error *error);

#endif
