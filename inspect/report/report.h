// One HTML file that tells what a build broke and changed, and that needs nothing beside it.
#ifndef CB_INSPECT_REPORT_REPORT_H
#define CB_INSPECT_REPORT_REPORT_H

#include "inspect/check/finding.h"
#include "inspect/diff/diff.h"
#include "streaming/store.h"

typedef struct cb_report_def {
    cb_store *store;   // Its state_values are changed.
    const char *agent; // Whose navmesh the map shows. NULL means the first.
    const cb_check_results *results;
    bool fails, is_strict;
    const char *baseline; // The path of the one that the results went through, or NULL.
    const char *old_path; // With the diff, or both NULL.
    const cb_diff *diff;
} cb_report_def;

// Appends the page. Its bytes depend only on the def and the worlds.
cb_status cb_report_write(const cb_report_def *def, cb_writer *page, cb_error *error);

#endif
