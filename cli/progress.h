// Progress on standard error: a bar with the time left on a terminal, a few plain lines in a log.
#ifndef CB_CLI_PROGRESS_H
#define CB_CLI_PROGRESS_H

#include "citybake/core.h"

#include <stdio.h>

typedef struct cb_progress {
    FILE *stream;
    int columns; // Of the terminal, or zero for a log.
    bool drawn;  // The present step has been shown, and is not yet closed.
    char step[32];
    double began_s, shown_s;
    uint64_t shown_done;
    double paced_s; // The step's pace is measured from this time and share.
    double paced_share;
} cb_progress;

cb_progress cb_progress_begin(void);

// A cb_progress_fn, whose `user` is the cb_progress.
void cb_progress_report(void *user, const char *step, uint64_t done, uint64_t total, double share);

// The same, at a given reading of cb_clock_seconds.
void cb_progress_report_at(cb_progress *progress, double now_s, const char *step, uint64_t done,
                           uint64_t total, double share);

// Wipes the bar. Call it before printing anything else; a later report draws the bar again.
void cb_progress_end(cb_progress *progress);

#endif
