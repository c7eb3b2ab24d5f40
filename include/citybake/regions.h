// Named parts of the ground that open, close or change cost, such as gates and crime scenes.
//
// A change takes effect at the next cb_world_update, for every agent, and whether or not the
// region's zones are resident. Each call returns CB_NOT_FOUND for a name that the scene lacks.
#ifndef CITYBAKE_REGIONS_H
#define CITYBAKE_REGIONS_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_region_info {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    bool open;            // As queries see it.
    const char *name;     // Lives as long as the world.
    double cost;
} cb_region_info;

// No query of any kind enters a closed region.
CB_API cb_status cb_region_set_open(cb_world *world, const char *name, bool open);

// Multiplies the cost of the ground within it. `cost` is finite and above zero.
CB_API cb_status cb_region_set_cost(cb_world *world, const char *name, double cost);

// Regions are numbered from zero, in the order of their names.
CB_API uint32_t cb_region_count(const cb_world *world);
CB_API cb_status cb_region_get_info(const cb_world *world, uint32_t region, cb_region_info *info);

#ifdef __cplusplus
}
#endif

#endif
