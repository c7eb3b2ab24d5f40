// The second wave: jobs that read what other jobs of the same plan baked. See cb_reading.
#ifndef CB_BUILDERS_PIPELINE_READING_H
#define CB_BUILDERS_PIPELINE_READING_H

#include "builders/pipeline/plan.h"

// Has each bin of a reader split wherever a tile that it reads does. False if memory ran out.
bool cb_reading_split(const cb_plan *plan, cb_pass *reader);

// Gives each reader's job its `sources`, which point into the plan's jobs until those next move.
// False if memory ran out.
bool cb_reading_connect(cb_plan *plan);

// Sets `shard` for the readers' jobs and their sources. Each shard gets a band of the city, so that
// it lacks only the sources along its edges, and `own` gets those too. False if memory ran out.
bool cb_reading_deal(cb_plan *plan, uint32_t own, uint32_t shard_count);

static inline bool cb_job_is_reader(const cb_job *job)
{
    return !job->asset && job->pass->builder->reads;
}

// Completes the key with the sources' output. False if one of them has none yet.
bool cb_reading_seal(cb_job *job);

#endif
