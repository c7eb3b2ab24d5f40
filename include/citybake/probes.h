// Reflection probes. A world holds only their places. The game owns an array of cube maps, and a
// cache says which probe each of those slots stands for, and what to render into them next.
//
// Only cb_probe_cache_create allocates. Calls that take a non-const cache must not overlap any
// other on it, and cb_probe_cache_update must not overlap the world's update.
#ifndef CITYBAKE_PROBES_H
#define CITYBAKE_PROBES_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CB_PROBE_FACES 6
#define CB_PROBE_MAX_BLEND 4

typedef struct cb_probe_cache cb_probe_cache;

typedef struct cb_probe_cache_def {
    uint32_t struct_size;
    uint32_t slot_count; // Default 64, and at most 1,024.
    uint32_t mip_count;  // Of each cube map, with its top level. Default 7, and at most 16.
    float range_m;       // No probe is taken up from farther away. Default 256.
} cb_probe_cache_def;

// One frame's work: a face to render, or a mip of all six faces to filter from the one above.
typedef struct cb_probe_step {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    uint32_t slot;
    cb_vec3 position; // Of the camera.
    uint32_t mip;     // Zero for a face.
    uint32_t face;    // From 0 to 5, for +X, -X, +Y, -Y, +Z and -Z. Zero for a mip.
} cb_probe_step;

typedef struct cb_probe_info {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    bool ready;           // All its steps were handed out.
    bool indoors;         // It serves only the points within its box.
    cb_vec3 position;
    cb_vec3 min, max; // The space around it, for correcting parallax.
} cb_probe_info;

typedef struct cb_probe_blend {
    uint32_t count; // Zero if no slot is ready for the point: reflect the sky.
    uint32_t slots[CB_PROBE_MAX_BLEND];
    float weights[CB_PROBE_MAX_BLEND]; // The greatest first. They add up to one.
} cb_probe_blend;

// `def` may be NULL. The world must outlive the cache.
CB_API cb_status cb_probe_cache_create(const cb_world *world, const cb_probe_cache_def *def,
                                       cb_probe_cache **cache, cb_error *error);

// NULL is ignored.
CB_API void cb_probe_cache_destroy(cb_probe_cache *cache);

// Call it each frame, after the world's update. It gives the slots to the nearest probes of the
// resident `art` zones. Every slot starts again when a state that light varies with has changed, or
// the world was reloaded.
CB_API cb_status cb_probe_cache_update(cb_probe_cache *cache, cb_vec3 viewer);

// Call it in a frame with time to spare, and do the step before drawing with any slot. It finishes
// the probe that it began, and then turns to the nearest.
//   CB_NOT_FOUND  There is nothing to do.
CB_API cb_status cb_probe_cache_next_step(cb_probe_cache *cache, cb_probe_step *step);

// Starts the probes within `radius_m` again, as when a building has fallen. INFINITY takes all.
CB_API cb_status cb_probe_cache_invalidate(cb_probe_cache *cache, cb_vec3 centre, double radius_m);

// The ready slots to reflect at a point: those of the rooms that hold it, or else the nearest of
// those outdoors.
CB_API cb_status cb_probe_cache_blend(const cb_probe_cache *cache, cb_vec3 at,
                                      cb_probe_blend *blend);

//   CB_NOT_FOUND  The slot is empty.
CB_API cb_status cb_probe_cache_get_slot(const cb_probe_cache *cache, uint32_t slot,
                                         cb_probe_info *info);

#ifdef __cplusplus
}
#endif

#endif
