// The navmesh's city-wide chunks, made from the scene and the units' summaries.
#ifndef CB_BUILDERS_NAV_LINK_STEP_H
#define CB_BUILDERS_NAV_LINK_STEP_H

#include "builders/pipeline/builder.h"

cb_status cb_nav_link(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                      cb_error *error);

#endif
