// Gathers the checks' sightings into findings.
#ifndef CB_INSPECT_CHECK_LOG_H
#define CB_INSPECT_CHECK_LOG_H

#include "inspect/check/check.h"
#include "inspect/check/identity.h"

typedef struct cb_finding_log {
    const char *path; // Of the world.
    const char *kind; // Of the check that is running.
    cb_check_results *results;
    cb_identity_index index; // Its numbers are those of the findings.
} cb_finding_log;

// Spells each finding's states, and puts the errors first.
cb_status cb_finding_log_finish(cb_finding_log *log, cb_error *error);

#endif
