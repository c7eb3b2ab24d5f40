// Joins the tiles' findings into the city's sites, and makes their tree and the list of faults.
#ifndef CB_BUILDERS_SPAWNS_LINK_STEP_H
#define CB_BUILDERS_SPAWNS_LINK_STEP_H

#include "builders/pipeline/builder.h"

cb_status cb_spawns_link(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                         cb_error *error);

#endif
