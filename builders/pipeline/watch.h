// Waits for a build's input files to change. It polls, which works on network drives and with
// editors that save by renaming.
#ifndef CB_BUILDERS_PIPELINE_WATCH_H
#define CB_BUILDERS_PIPELINE_WATCH_H

#include "base/text.h"

// Call it just before a build, and give the result to cb_watch_wait.
int64_t cb_watch_begin(void);

// Returns once one of the files has changed, appeared or gone, and all have been still for a
// moment. A file that was saved during the build counts as changed.
void cb_watch_wait(const cb_strings *files, int64_t began_ns);

#endif
