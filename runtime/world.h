// What the tools may see of an open world.
#ifndef CB_RUNTIME_WORLD_H
#define CB_RUNTIME_WORLD_H

#include "runtime/zones.h"

// Its states are those that queries see.
const cb_store *cb_world_store(const cb_world *world);

const cb_zones *cb_world_zones(const cb_world *world);
cb_zones *cb_world_change_zones(cb_world *world);

// NULL if the world was baked without a navmesh.
const cb_ground *cb_world_ground(const cb_world *world);
cb_ground *cb_world_change_ground(cb_world *world);

// NULL if the world was baked without octrees.
const cb_air *cb_world_air(const cb_world *world);
cb_air *cb_world_change_air(cb_world *world);

// CB_NOT_FOUND, with advice, if it was.
cb_status cb_world_require_air(const cb_world *world, cb_error *error);

// By state, the index of the value that it has after the next update.
const uint8_t *cb_world_wanted_states(const cb_world *world);

// cb_world_set_state for all of them at once. Each index must be one that its state has.
cb_status cb_world_want_states(cb_world *world, const uint8_t *values, cb_error *error);

// Decodes every variant of a zone, and changes nothing.
cb_status cb_world_check_zone(const cb_world *world, uint32_t zone, cb_error *error);

#endif
