// Collision's rows in the table of products: a gameplay zone's tile, and the meshes that tiles
// share.
#ifndef CB_RUNTIME_ZONE_COLLISION_H
#define CB_RUNTIME_ZONE_COLLISION_H

#include "runtime/collision/collision.h"
#include "runtime/zone_product.h"

extern const cb_zone_product cb_collision_tile_product, cb_collision_mesh_product;

// NULL if the world was baked without collision.
const cb_collision *cb_world_collision(const cb_world *world);

#endif
