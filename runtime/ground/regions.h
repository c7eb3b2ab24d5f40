// Named regions as they stand now, and as the game wants them after the next update.
#ifndef CB_RUNTIME_GROUND_REGIONS_H
#define CB_RUNTIME_GROUND_REGIONS_H

#include "runtime/ground/nav_format.h"

struct cb_ground;

// Both lists are in the order of the settings' regions.
typedef struct cb_region_list {
    cb_nav_region *present, *wanted;
    bool changed;
} cb_region_list;

// False if memory ran out. Free them either way.
bool cb_region_list_create(const cb_allocator *allocator, const cb_nav_settings *settings,
                           cb_region_list *regions);
void cb_region_list_free(const cb_allocator *allocator, cb_region_list *regions);

// The region's index, or the number of regions.
uint32_t cb_region_list_find(const cb_nav_settings *settings, const char *name);

// True if anything changed.
bool cb_region_list_apply(const cb_nav_settings *settings, cb_region_list *regions);

// What the regions over a polygon's `area` multiply its cost by: INFINITY if one is closed.
double cb_ground_toll(const struct cb_ground *ground, uint32_t area);

#endif
