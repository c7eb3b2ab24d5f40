// The platforms of a world: their models, and those that the game has made from them.
#ifndef CB_RUNTIME_GROUND_FLEET_H
#define CB_RUNTIME_GROUND_FLEET_H

#include "citybake/platforms.h"
#include "runtime/ground/docks.h"

// Where a mesh that moves stands now. Its tiles keep the coordinates that they were baked in.
typedef struct cb_frame {
    cb_transform to_world, to_local;
} cb_frame;

// A platform's own copy of its model's mesh, in one state. Its slots are always resident.
typedef struct cb_deck {
    struct cb_slot *slots;
    struct cb_ground_tile **tiles; // The slots' arrays, end to end. Some are NULL.
    bool *standing;                // For each of the model's tiles, whether it is among those.
    size_t slot_count, tile_count, polygon_count;
} cb_deck;

typedef struct cb_platform {
    cb_frame frame; // As queries see it. First, so that a slot's frame leads to its platform.
    cb_box bounds;  // In the world.
    struct cb_platform *next;
    const cb_platform_model *model; // NULL while this record is spare.
    cb_deck deck;
    cb_dock *docks; // By the model's dock, then by agent.
    uint32_t dock_count;
    uint32_t index, generation;

    cb_transform wanted;
    bool moved, leaving;
} cb_platform;

// Each block is twice the size of the last. None ever moves, so queries may run during an add.
enum { CB_FLEET_FIRST_BLOCK = 8, CB_FLEET_BLOCKS = 24 };

typedef struct cb_fleet {
    cb_chunk chunk;
    cb_platform_table table;
    uint32_t dock_kind;
    double *open_weights; // For a dock's search for ground, which minds no cost or closed region.

    cb_platform *blocks[CB_FLEET_BLOCKS];
    uint32_t record_count;
    cb_platform *present, *arriving, *spare; // Three lists, each the newest first.

    cb_dock *joined;
    bool stirred;       // Some pose or dock has changed since the docks were last updated.
    uint64_t docked_at; // The ground's epoch at that time.
} cb_fleet;

// Takes the chunk over, whatever the result. Call it after cb_links_load, and before any query.
cb_status cb_fleet_load(struct cb_ground *ground, cb_chunk chunk, cb_error *error);
void cb_fleet_free(struct cb_ground *ground);

cb_status cb_fleet_add(struct cb_ground *ground, const cb_platform_model *model,
                       const cb_transform *to_world, cb_platform **platform, cb_error *error);

// NULL if there is none of that name.
const cb_platform_model *cb_fleet_find_model(const cb_fleet *fleet, const char *name);

// Gives a fleet that has no platforms those of another world's, under their ids.
cb_status cb_fleet_inherit(struct cb_ground *ground, const cb_fleet *old, cb_error *error);

// NULL if the id has ended, or was never given.
cb_platform *cb_fleet_find(const cb_fleet *fleet, cb_platform_id id);

// The last step of an update. After a failure, a platform keeps the mesh of its earlier state.
cb_status cb_fleet_update(struct cb_ground *ground, cb_error *error);

static inline cb_platform_id cb_platform_id_of(const cb_platform *platform)
{
    return (uint64_t)platform->generation << 32 | (platform->index + 1);
}

// NULL for the city.
static inline const cb_platform *cb_frame_platform(const cb_frame *frame)
{
    return (const cb_platform *)frame;
}

// Both leave the point as it is if there is no frame.
static inline cb_vec3 cb_frame_to_world(const cb_frame *frame, cb_vec3 local)
{
    return frame ? cb_transform_point(&frame->to_world, local) : local;
}

static inline cb_vec3 cb_frame_to_local(const cb_frame *frame, cb_vec3 point)
{
    return frame ? cb_transform_point(&frame->to_local, point) : point;
}

#endif
