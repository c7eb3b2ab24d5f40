// The list of what went into a unit. The cache keeps it, so that a later build can say what
// changed.
#ifndef CB_BUILDERS_PIPELINE_INPUTS_H
#define CB_BUILDERS_PIPELINE_INPUTS_H

#include "builders/pipeline/plan.h"

// The job must have its key.
void cb_inputs_write(const cb_job *job, cb_writer *list);

// Appends words for how the job's inputs differ from an earlier list, or returns false if that list
// cannot be read or memory ran out.
bool cb_inputs_compare(const cb_job *job, cb_bytes earlier, cb_writer *text);

#endif
