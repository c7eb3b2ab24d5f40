// The baked collision around a unit, ready for the runtime's own casts.
#ifndef CB_BUILDERS_OBSTRUCTIONS_SURROUNDINGS_H
#define CB_BUILDERS_OBSTRUCTIONS_SURROUNDINGS_H

#include "builders/pipeline/builder.h"
#include "runtime/collision/collision.h"

typedef struct cb_surroundings {
    cb_collision *collision;
    CB_ARRAY(cb_collision_tile *) tiles;
    cb_built_chunk *meshes; // One for each of the unit's assets. Those that no tile uses are empty.
    size_t mesh_count;
} cb_surroundings;

// Takes the tiles among unit->baked that reach `within`. The unit's assets must be the collision's.
// It fills zeroed surroundings, which the caller frees even after a failure.
cb_status cb_surroundings_open(const cb_unit *unit, double tile_size_m, cb_box within,
                               cb_surroundings *surroundings, cb_error *error);
void cb_surroundings_free(cb_surroundings *surroundings);

#endif
