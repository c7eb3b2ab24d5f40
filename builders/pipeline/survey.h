// The first wave of a build: the units of surveys, whose summaries become the markers of the
// builders that asked for them. Surveys are cached like any unit, and a shard bakes those it lacks.
#ifndef CB_BUILDERS_PIPELINE_SURVEY_H
#define CB_BUILDERS_PIPELINE_SURVEY_H

#include "builders/pipeline/bake.h"

// Call it between cb_plan_open and cb_plan_fill. `area` is the build's, or NULL.
cb_status cb_surveys_run(const cb_scene *scene, const cb_area *area, const cb_bakery *bakery,
                         cb_plan *plan, cb_error *error);

#endif
