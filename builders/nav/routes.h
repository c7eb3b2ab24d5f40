// The route graph: a panel in each unit's summary, and all of them in one city-wide chunk.
#ifndef CB_BUILDERS_NAV_ROUTES_H
#define CB_BUILDERS_NAV_ROUTES_H

#include "builders/nav/sites.h"
#include "builders/pipeline/builder.h"
#include "navgen/tile.h"

// Both return false if memory ran out.
bool cb_routes_summarize(const cb_nav_tile_data *tile, const cb_nav_grid *grid,
                         const cb_site_reports *sites, cb_writer *summary);
bool cb_routes_link(const cb_link_input *input, cb_output *output);

#endif
