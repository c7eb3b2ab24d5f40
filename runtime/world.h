// What the tools may see of an open world.
#ifndef CB_RUNTIME_WORLD_H
#define CB_RUNTIME_WORLD_H

#include "runtime/ground/ground.h"
#include "streaming/store.h"

const cb_store *cb_world_store(const cb_world *world);

// NULL if the world was baked without a navmesh.
const cb_ground *cb_world_ground(const cb_world *world);
cb_ground *cb_world_change_ground(cb_world *world);

#endif
