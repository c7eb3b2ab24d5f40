// The navmesh's city-wide chunk, decoded. docs/formats/nav.md gives its bytes.
#ifndef CB_RUNTIME_GROUND_NAV_SETTINGS_H
#define CB_RUNTIME_GROUND_NAV_SETTINGS_H

#include "base/maths.h"
#include "streaming/chunk.h"

#define CB_CHUNK_NAV_SETTINGS CB_CHUNK_TYPE('N', 'A', 'V', 'S')
#define CB_NAV_SETTINGS_VERSION 1

typedef struct cb_nav_agent {
    const char *name;
    double radius_m, height_m, climb_m, slope_degrees;
} cb_nav_agent;

typedef struct cb_nav_area {
    const char *name; // Area 0 is ordinary ground, and is named "".
    double cost;
} cb_nav_area;

typedef struct cb_nav_region {
    const char *name;
    double cost; // Multiplies that of the ground within it.
    bool open;
} cb_nav_region;

// One area's ground within one set of regions. Tiles keep it apart, as if it were another area.
typedef struct cb_nav_overlay {
    uint64_t key; // What tiles call it, as they call an area by the hash of its name.
    uint32_t area;
    uint32_t first_region, region_count; // In overlay_regions.
} cb_nav_overlay;

typedef struct cb_nav_settings {
    double tile_size_m, cell_height_m;
    uint32_t tile_cells; // Along a side, so a cell is tile_size_m / tile_cells wide.
    uint32_t agent_count, area_count;
    cb_nav_agent *agents; // By layer.
    cb_nav_area *areas;
    uint32_t region_count, overlay_count, overlay_region_count;
    cb_nav_region *regions;   // In the order of their names.
    cb_nav_overlay *overlays; // In the order of their keys.
    uint32_t *overlay_regions;
} cb_nav_settings;

void cb_nav_settings_write(const cb_nav_settings *settings, cb_writer *writer);

// Checks all that the comments above promise. After a failure there is nothing to free. The names
// point into the chunk.
cb_status cb_nav_settings_read(const cb_chunk *chunk, const cb_allocator *allocator,
                               cb_nav_settings *settings, cb_error *error);

// Each array is its own allocation.
void cb_nav_settings_free(const cb_allocator *allocator, cb_nav_settings *settings);

// How far two tiles' or variants' detail meshes may disagree about one floor, in cell heights.
enum { CB_NAV_FLOOR_SLACK = 3 };

// Heights that differ by no more than this are one floor to the agent.
static inline double cb_nav_step_m(const cb_nav_settings *settings, uint32_t agent)
{
    return settings->agents[agent].climb_m + CB_NAV_FLOOR_SLACK * settings->cell_height_m;
}

// A polygon's area counts the areas first, and then the overlays.
static inline uint32_t cb_nav_area_total(const cb_nav_settings *settings)
{
    return settings->area_count + settings->overlay_count;
}

// The number for what a tile calls `key`, or cb_nav_area_total.
uint32_t cb_nav_area_of_key(const cb_nav_settings *settings, uint64_t key);

// NULL for a plain area.
static inline const cb_nav_overlay *cb_nav_overlay_of(const cb_nav_settings *settings,
                                                      uint32_t area)
{
    return area < settings->area_count ? NULL : &settings->overlays[area - settings->area_count];
}

static inline uint32_t cb_nav_plain_area(const cb_nav_settings *settings, uint32_t area)
{
    return area < settings->area_count ? area : cb_nav_overlay_of(settings, area)->area;
}

// Within these bounds, no sum of costs overflows or vanishes.
#define CB_LEAST_COST 1e-9
#define CB_GREATEST_COST 1e12

static inline double cb_nav_bound_cost(double cost)
{
    return cost == INFINITY ? cost : CB_CLAMP(cost, CB_LEAST_COST, CB_GREATEST_COST);
}

// What the regions over an area multiply its cost by, as `regions` has them. INFINITY if one is
// closed.
double cb_nav_toll_of(const cb_nav_settings *settings, const cb_nav_region *regions, uint32_t area);

#endif
