// The threads of a build, and what they tell the outside: progress and a timeline.
#ifndef CB_BUILDERS_PIPELINE_CREW_H
#define CB_BUILDERS_PIPELINE_CREW_H

#include "builders/pipeline/trace.h"

// Called by one thread at a time. `total` is zero while a step's size is unknown. `share` is the
// part of its work that is done, from 0 to 1, since tasks differ in cost.
typedef void cb_progress_fn(void *user, const char *step, uint64_t done, uint64_t total,
                            double share);

typedef struct cb_crew {
    int threads;
    cb_progress_fn *progress; // May be NULL.
    void *progress_user;
    cb_build_trace *trace; // May be NULL.
} cb_crew;

typedef cb_status cb_task_fn(void *user, size_t index, cb_error *error);

// Runs tasks 0 to count - 1, starting them in that order. After a failure no later task starts, and
// the failure returned is the earliest task's, so it is the same at any thread count. Progress is
// reported under the name `step`, unless that is NULL.
cb_status cb_crew_run(const cb_crew *crew, const char *step, size_t count, cb_task_fn *task,
                      void *user, cb_error *error);

// Above zero, and in proportion to the time that the task should take.
typedef double cb_weight_fn(const void *user, size_t index);

// The same, for tasks of unequal cost.
cb_status cb_crew_run_weighted(const cb_crew *crew, const char *step, size_t count,
                               cb_task_fn *task, cb_weight_fn *weight, void *user, cb_error *error);

// Says that a step of unknown size has begun.
void cb_crew_announce(const cb_crew *crew, const char *step);

#endif
