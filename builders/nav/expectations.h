// Bakes what `citybake check` needs to know of the scene: its routes, its combinations of states,
// and the ends of its links that may lack ground.
#ifndef CB_BUILDERS_NAV_EXPECTATIONS_H
#define CB_BUILDERS_NAV_EXPECTATIONS_H

#include "builders/nav/link_table.h"

// Adds no chunk if there is nothing to say. False if memory ran out.
bool cb_expectations_link(const cb_link_input *input, const cb_joined_links *links,
                          cb_output *output, cb_strings *warnings);

#endif
