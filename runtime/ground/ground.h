// The resident navmesh of every agent, as the world drives it.
#ifndef CB_RUNTIME_GROUND_GROUND_H
#define CB_RUNTIME_GROUND_GROUND_H

#include "base/maths.h"
#include "runtime/ground/nav_format.h"
#include "streaming/states.h"
#include "streaming/store.h"

typedef struct cb_ground cb_ground;
typedef struct cb_ground_tile cb_ground_tile;

// A tile that the world has a zone for, resident or not.
typedef struct cb_ground_slot {
    int32_t tile_x, tile_z;
    cb_box bounds;
} cb_ground_slot;

// The allocator and the settings chunk's bytes must outlive the ground. The slots are copied.
cb_status cb_ground_create(const cb_allocator *allocator, const cb_chunk *settings,
                           const cb_ground_slot *slots, size_t slot_count, cb_ground **ground,
                           cb_error *error);

// Reads the other city-wide chunks, before any tile is attached. The states and their values must
// outlive the ground, and the values change only just before cb_ground_follow_states.
cb_status cb_ground_load_city(cb_ground *ground, const cb_store *store, const cb_states *states,
                              const uint8_t *state_values, cb_error *error);

// The two ends of a world's update, with its tiles detached and attached in between. The first is
// needed only if a state has changed. After a failure, what was not applied waits for the next.
void cb_ground_follow_states(cb_ground *ground);
cb_status cb_ground_update(cb_ground *ground, cb_error *error);

// Discard every tile first.
void cb_ground_destroy(cb_ground *ground);

// Decodes a tile chunk, and checks that it belongs in that slot. Queries may run meanwhile.
cb_status cb_ground_prepare(const cb_ground *ground, size_t slot, const cb_chunk *chunk,
                            cb_ground_tile **tile, cb_error *error);
void cb_ground_discard(const cb_ground *ground, cb_ground_tile *tile);

// Makes a slot resident with its tiles, one for each agent that has ground there; the caller still
// owns them. A failure changes nothing. No query may run during either call.
cb_status cb_ground_attach(cb_ground *ground, size_t slot, cb_ground_tile *const *tiles,
                           size_t tile_count, cb_error *error);
void cb_ground_detach(cb_ground *ground, size_t slot);

// cb_nav_query_create, for a ground that is not in a world.
struct cb_nav_query;
struct cb_nav_query_def;
cb_status cb_ground_query_create(const cb_ground *ground, const struct cb_nav_query_def *def,
                                 struct cb_nav_query **query, cb_error *error);

#endif
