// Shows a check the ground of each agent, once for all the settings in which it is the same.
#ifndef CB_INSPECT_CHECK_GROUND_SURVEY_H
#define CB_INSPECT_CHECK_GROUND_SURVEY_H

#include "inspect/check/check.h"
#include "inspect/check/shores.h"
#include "inspect/sources/origins.h"

typedef struct cb_ground_survey {
    cb_checker *checker; // Its store is in the first of the settings.
    const cb_origins *origins;
    const cb_nav_source *source;
    const cb_nav_agent *agent;
    const cb_shores *shores;
    const bool *holds; // By setting.
} cb_ground_survey;

typedef cb_status cb_ground_visitor(void *user, const cb_ground_survey *survey, cb_error *error);

// `least_area_m2` is as for cb_shores_find. Adds the number of visits to *count.
cb_status cb_ground_survey_run(cb_checker *checker, const cb_origins *origins, double least_area_m2,
                               cb_ground_visitor *visitor, void *user, size_t *count,
                               cb_error *error);

// Reports it in each of the survey's settings, with a command that asks why no short path joins two
// points. The sighting's command and arguments are ignored.
cb_status cb_ground_survey_report(const cb_ground_survey *survey, cb_sighting sighting,
                                  cb_vec3 from, cb_vec3 to, cb_error *error);

#endif
