// What a scene asks of the octree: the size of its voxels, its agents and its bounds.
#ifndef CB_BUILDERS_SVO_GRID_H
#define CB_BUILDERS_SVO_GRID_H

#include "builders/scene/scene.h"
#include "runtime/air/air_format.h"

enum { CB_MAX_SVO_TILE_CELLS = 128, CB_MAX_RADIUS_VOXELS = CB_CELL_VOXELS };

// The agents' names are the scene's. There are none if no agent flies or swims.
cb_air_settings cb_svo_settings_of(const cb_scene *scene);

// Refuses a scene that is past the octree's limits.
cb_status cb_svo_check_limits(const cb_scene *scene, cb_error *error);

// The part of the settings that a tile depends on: the sizes and the radii, and no agent or bound.
void cb_svo_grid_write(const cb_air_settings *settings, cb_writer *writer);
cb_air_settings cb_svo_grid_read(cb_bytes bytes);

#endif
