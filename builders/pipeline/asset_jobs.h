// The jobs that bake assets, which the plan finds by asking each tile's unit what it uses.
#ifndef CB_BUILDERS_PIPELINE_ASSET_JOBS_H
#define CB_BUILDERS_PIPELINE_ASSET_JOBS_H

#include "builders/pipeline/plan.h"

// Sets each job's uses, and fills plan->assets with one job for each id among them.
cb_status cb_asset_jobs_list(cb_plan *plan, const cb_crew *crew, cb_error *error);

// Gives the asset's one chunk, and its warnings as the summary.
cb_status cb_asset_job_bake(const cb_job *job, cb_output *output, cb_error *error);

// Repeats what each asset's bake said.
cb_status cb_asset_jobs_warn(const cb_plan *plan, cb_strings *warnings, cb_error *error);

// Of the ids and destinations. Zero if there are none.
cb_digest cb_uses_digest(const cb_uses *uses);

#endif
