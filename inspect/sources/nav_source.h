// One agent's navmesh, read from a world a tile at a time, as triangles in the scene's coordinates.
#ifndef CB_INSPECT_SOURCES_NAV_SOURCE_H
#define CB_INSPECT_SOURCES_NAV_SOURCE_H

#include "base/memory.h"
#include "runtime/ground/link_format.h"
#include "runtime/ground/nav_format.h"
#include "runtime/ground/platform_format.h"
#include "streaming/store.h"

// What the tools call the ground that is in no named area.
#define CB_DEFAULT_AREA "default"

typedef struct cb_nav_source {
    const cb_store *store;
    cb_chunk chunk;
    cb_nav_settings settings; // All zero if the world has no navmesh.
    uint32_t agent;
    cb_chunk link_chunk;
    cb_link_table links; // Of every agent and state.
    // What multiplies each kind's cost, and then that of docks. Like the regions, it may be
    // changed.
    double *kind_costs;
    cb_chunk platform_chunk;
    cb_platform_table platforms;
} cb_nav_source;

typedef struct cb_nav_triangle {
    uint32_t corners[3]; // Counter-clockwise from above.
    uint32_t polygon;
    uint32_t area; // Into the settings' areas, whatever regions lie over it.
} cb_nav_triangle;

// A tile with its detail heights. No triangle is without area, seen from above.
typedef struct cb_nav_surface {
    cb_nav_tile_data tile;
    uint32_t areas[UINT8_MAX + 1]; // For each of the tile's areas, the settings' area or overlay.
    CB_ARRAY(cb_vec3) points;      // The tile's vertices, then its detail vertices.
    CB_ARRAY(cb_nav_triangle) triangles;
} cb_nav_surface;

typedef cb_status cb_nav_visitor(void *user, const cb_nav_surface *surface, cb_error *error);

// `agent` NULL means the first, and then a world without a navmesh opens too, with no tiles. An
// unknown agent is CB_NOT_FOUND. Close the source whatever the result.
cb_status cb_nav_source_open(const cb_store *store, const char *agent, cb_nav_source *source,
                             cb_error *error);
void cb_nav_source_close(cb_nav_source *source);

// CB_NOT_FOUND, with the remedy, if the world has no navmesh.
cb_status cb_nav_source_require(const cb_nav_source *source, cb_error *error);

const char *cb_nav_area_name(const cb_nav_source *source, uint32_t area);

typedef enum cb_name_of {
    CB_NAME_OF_AGENT,
    CB_NAME_OF_AREA,
    CB_NAME_OF_REGION,
    CB_NAME_OF_PLATFORM,
    CB_NAME_OF_KIND
} cb_name_of;

// NULL past the last.
const char *cb_nav_name_at(const cb_nav_source *source, cb_name_of what, uint32_t index);

// Finds a name among the source's, or returns CB_NOT_FOUND with a suggestion. Areas go by the names
// that cb_nav_area_name gives.
cb_status cb_nav_name_find(const cb_nav_source *source, cb_name_of what, const char *typed,
                           uint32_t *index, cb_error *error);

// Visits the tiles that meet `within`, seen from above, or all of them if it is NULL.
cb_status cb_nav_source_visit(const cb_nav_source *source, const cb_box *within,
                              cb_nav_visitor *visitor, void *user, cb_error *error);

// Visits the tile of one gameplay zone, if it has one.
cb_status cb_nav_source_visit_zone(const cb_nav_source *source, uint32_t zone,
                                   cb_nav_visitor *visitor, void *user, cb_error *error);

// In square metres, seen from above.
double cb_nav_triangle_area(const cb_nav_surface *surface, const cb_nav_triangle *triangle);

// Whether the zone is of that kind and meets `within`, seen from above. NULL meets everything.
bool cb_zone_is_wanted(const cb_zone_entry *zone, const char *kind, const cb_box *within);

#endif
