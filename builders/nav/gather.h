// What the navmesh takes from a scene: a layer for each agent that walks, and that layer's grid.
#ifndef CB_BUILDERS_NAV_GATHER_H
#define CB_BUILDERS_NAV_GATHER_H

#include "builders/scene/scene.h"
#include "navgen/tile.h"

// What a material is to the navmesh. Any other value is the hash of an area's name.
enum { CB_SURFACE_GROUND, CB_SURFACE_BLOCKED, CB_SURFACE_WATER };

uint64_t cb_nav_surface(const cb_material *material);

uint32_t cb_nav_layer_count(const cb_scene *scene);
cb_nav_agent cb_nav_agent_of(const cb_scene *scene, uint32_t layer);
cb_nav_grid cb_nav_grid_of(const cb_settings *settings, const cb_nav_agent *agent);
double cb_nav_reach_m(const cb_scene *scene, uint32_t layer);

// Writes a unit's settings, and reads them back.
void cb_nav_gather(const cb_scene *scene, uint32_t layer, cb_writer *settings);
cb_nav_grid cb_nav_read_grid(cb_bytes settings);

#endif
