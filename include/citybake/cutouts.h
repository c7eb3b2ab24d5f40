// Shapes cut out of the navmesh while the game runs, such as parked cars and crime scenes.
//
// A change takes effect at the next cb_world_update, for every agent, and whether or not the zones
// under it are resident. Each agent keeps its radius clear of a cut-out, on every floor where its
// body would meet it. Cut-outs may overlap and cross tiles. They leave moving platforms alone.
#ifndef CITYBAKE_CUTOUTS_H
#define CITYBAKE_CUTOUTS_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// Never zero. Once its cut-out is removed, calls that are given an id return CB_NOT_FOUND.
typedef uint64_t cb_cutout_id;

typedef enum cb_cutout_shape { CB_CUTOUT_BOX, CB_CUTOUT_CYLINDER } cb_cutout_shape;

typedef struct cb_cutout_def {
    uint32_t struct_size;
    cb_cutout_shape shape; // Default: CB_CUTOUT_BOX. A cylinder stands upright.
    cb_vec3 centre;        // Halfway up.
    cb_vec3 size_m;        // From side to side, each above zero. A cylinder reads only y.
    double radius_m;       // Of a cylinder, above zero.
    double yaw_degrees;    // Of a box, counter-clockwise from above: 90 turns its +X to -Z.
} cb_cutout_def;

// A world holds up to 1,048,576. `id` may be NULL for one that stays for good.
CB_API cb_status cb_cutout_add(cb_world *world, const cb_cutout_def *def, cb_cutout_id *id,
                               cb_error *error);

// Neither allocates. Moving a cut-out to where it is costs the update nothing.
CB_API cb_status cb_cutout_move(cb_world *world, cb_cutout_id id, cb_vec3 centre,
                                double yaw_degrees);
CB_API cb_status cb_cutout_remove(cb_world *world, cb_cutout_id id);

#ifdef __cplusplus
}
#endif

#endif
