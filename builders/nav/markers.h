// The scene's regions and the ends of its links, as markers for the tiles that they reach.
#ifndef CB_BUILDERS_NAV_MARKERS_H
#define CB_BUILDERS_NAV_MARKERS_H

#include "builders/nav/sites.h"
#include "builders/pipeline/builder.h"
#include "navgen/overlays.h"

// How far the end of a scene's link may be from the ground, as for the ends of a path.
#define CB_LINK_SNAP_M 2.0

cb_status cb_nav_markers(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                         cb_error *error);

bool cb_link_serves_layer(const cb_scene *scene, const cb_link *link, uint32_t layer);

// The id under which tiles report a scene's link. Links that differ only in `when` share one.
uint64_t cb_scene_link_id(const cb_link *link);

// Both append, and return false if memory ran out. The reports' texts point into the markers.
bool cb_markers_read_regions(const cb_unit *unit, cb_overlays *overlays);
bool cb_markers_find_sites(const cb_unit *unit, const cb_nav_tile_data *tile,
                           const cb_nav_grid *grid, cb_site_reports *sites);

#endif
