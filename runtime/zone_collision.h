// Collision's rows in the table of products: a gameplay zone's tile, and the meshes that tiles
// share.
#ifndef CB_RUNTIME_ZONE_COLLISION_H
#define CB_RUNTIME_ZONE_COLLISION_H

#include "citybake/collision.h"
#include "runtime/collision/collision.h"
#include "runtime/zone_product.h"

extern const cb_zone_product cb_collision_tile_product, cb_collision_mesh_product;

// NULL if the world was baked without collision.
const cb_collision *cb_world_collision(const cb_world *world);

// NULL if the zone has no collision in any state.
cb_collision_slot *cb_zone_collision_slot(const cb_zones *zones, uint32_t zone);

// cb_collision_cast_sphere for tiles that belong to no world.
cb_status cb_collision_cast_among(const cb_collision *collision, cb_vec3 from, cb_vec3 to,
                                  double radius_m, cb_collision_hit *hit);

#endif
