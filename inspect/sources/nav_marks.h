// A navmesh's regions and links, as the source's agent meets them in the store's state.
#ifndef CB_INSPECT_SOURCES_NAV_MARKS_H
#define CB_INSPECT_SOURCES_NAV_MARKS_H

#include "inspect/sources/nav_source.h"

// What the regions over a polygon's area multiply its cost by. INFINITY if one is closed.
double cb_nav_toll(const cb_nav_source *source, uint32_t area);

static inline bool cb_nav_is_closed(const cb_nav_source *source, const cb_nav_surface *surface,
                                    uint32_t polygon)
{
    return cb_nav_toll(source, surface->areas[surface->tile.polygons[polygon].area]) == INFINITY;
}

// Finds the link's start and goal. False if it is another agent's, masked, or not there now.
bool cb_nav_link_ends(const cb_nav_source *source, const cb_link_entry *link,
                      const cb_link_site *ends[2]);

// The least that a metre of any link can cost the agent in any state, or INFINITY.
double cb_nav_least_link_cost(const cb_nav_source *source);

#endif
