// Independent jobs on several threads, with the outcome that one thread would give.
#ifndef CB_BUILDERS_SCENE_PARALLEL_H
#define CB_BUILDERS_SCENE_PARALLEL_H

#include "base/status.h"

typedef cb_status cb_job(void *user, size_t index, cb_error *error);

// Runs the jobs from `first` up to `end`. Returns the failure of the lowest index, and sets
// *stopped just past it, or to `end`. Jobs from there on may or may not have run.
cb_status cb_run_jobs(cb_job *job, void *user, size_t first, size_t end, int threads,
                      size_t *stopped, cb_error *error);

#endif
