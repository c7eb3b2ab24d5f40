// Rebuilding the octree while the game runs: a fallen tower, a raised bridge, a hole in a wall.
//
// A rebuild takes effect at the next cb_world_update, for every agent that flies or swims. It lies
// over whatever is baked there, so it outlasts unloading and changes of state, and later rebuilds
// lie over earlier ones. It changes neither water nor the navmesh, and saves leave it out.
#ifndef CITYBAKE_AIR_REBUILD_H
#define CITYBAKE_AIR_REBUILD_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// Never zero, and never used twice by one world.
typedef uint64_t cb_air_rebuild_id;

// Empties the box from `min` to `max` before adding anything. Space within an agent's radius of the
// box's faces stays as it was, since what lies outside may block it. So let the box reach that far,
// and two voxels more, beyond what should go, and give again what should stay within it.
#define CB_AIR_REBUILD_REPLACE 1U

// Solid inside.
typedef struct cb_air_box {
    cb_vec3 centre;
    cb_vec3 size_m;     // From side to side. Zero makes a wall of no thickness.
    double yaw_degrees; // Counter-clockwise from above: 90 turns its +X to -Z.
} cb_air_box;

// Nothing that it points to is needed after the call.
typedef struct cb_air_rebuild_def {
    uint32_t struct_size;
    uint32_t flags;   // Any of CB_AIR_REBUILD_REPLACE.
    cb_vec3 min, max; // Read only with that flag.
    const cb_air_box *boxes;
    size_t box_count;
    const cb_vec3 *vertices;
    size_t vertex_count;
    const uint32_t *indices; // Three for each triangle. NULL takes the vertices three by three.
    size_t triangle_count;   // They block from both sides, and fill nothing.
} cb_air_rebuild_def;

// Does the work of building now, while queries may run. A failure leaves the world as it was. `id`
// may be NULL for one that stays for good.
//   CB_NOT_FOUND     The world has no octrees.
//   CB_ERR_ARGUMENT  Among others: its bounds span more than 4,096 cells.
CB_API cb_status cb_air_rebuild(cb_world *world, const cb_air_rebuild_def *def,
                                cb_air_rebuild_id *id, cb_error *error);

// From the next update on, the world is as if that rebuild had never been asked for.
//   CB_NOT_FOUND  It was undone already, or was too small to change a voxel.
CB_API cb_status cb_air_undo_rebuild(cb_world *world, cb_air_rebuild_id id, cb_error *error);

#ifdef __cplusplus
}
#endif

#endif
