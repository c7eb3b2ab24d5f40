// The inside of a crowd, and the steps of one mover's tick.
//
// A tick reads other movers only through the figures that cb_crowd_begin took of them, and writes
// only its own mover and body. That is why batches cannot affect each other.
#ifndef CB_RUNTIME_MOTION_GROUND_MOVER_H
#define CB_RUNTIME_MOTION_GROUND_MOVER_H

#include "citybake/crowd.h"
#include "runtime/ground/query.h"
#include "runtime/motion/ground/velocity.h"
#include "runtime/reload/roster.h"

// Who goes first: a priority, and below it a claim, if the mover has been held up. An older claim
// is higher. A mover that gives way borrows the rank of the one that it gives way to, and so clears
// those behind it in turn, as in priority inheritance (Okumura and others, 2019).
typedef struct cb_rank {
    uint64_t value;
    uint32_t hops; // From the mover whose rank it is.
} cb_rank;

enum { CB_INDEX_BITS = 20, CB_CLAIM_BITS = 56 };

// Points are in the frame of its platform, unless they say otherwise.
typedef struct cb_ground_mover {
    bool present, clamped, on_link, due;
    uint32_t agent;
    cb_ground_mover_def def;
    double height_m;

    cb_ground_intent intent;
    bool target_is_local; // Its vector has been taken into the platform's frame.

    cb_platform_id platform;
    cb_frame frame;   // The platform's, as of this tick.
    cb_vec3 left_at;  // The body's position in the world, as the crowd last wrote it.
    bool placed;      // The game has put it there, so it may be on any mesh or none.
    cb_place place;   // It has no polygon while off the mesh.
    uint64_t seen_at; // The ground's epoch, when the place or the exit was found.
    cb_flat owed_m;
    cb_status status;
    cb_vec3 exit; // While it is eased on to the mesh.

    bool has_corner; // It is going round a wall that hides its target.
    cb_flat corner, corner_way, corner_for;
    double corner_wait_s; // Until it may search again.

    double held_s, free_s;
    uint64_t claim;
    cb_rank rank;
    cb_vec3 heading; // In the world: the way that it presses, or zero.
    bool arrived, crowded_out, giving_way;
    bool at_goal; // It covers the target at which it will stop.
} cb_ground_mover;

// A mover as others see it, in the world.
typedef struct cb_figure {
    cb_vec3 velocity, heading;
    cb_vec3 target; // If it is settled.
    cb_rank rank;
    bool settled; // It is at its goal, or crowded out.
    bool stands;
    bool avoids;
} cb_figure;

// The little of it that a search for neighbours reads.
typedef struct cb_mover_outline {
    cb_vec3 position;
    double radius_m, height_m;
    uint32_t index;
    uint32_t row; // Of the hash's cells. Rows may share a bucket.
} cb_mover_outline;

struct cb_crowd {
    const cb_ground *ground;
    cb_crowd_def def;
    cb_ground_mover *movers;

    cb_body *bodies;
    uint32_t body_count;
    double dt_s;
    uint64_t tick, epoch;

    cb_figure *figures;         // By index.
    cb_mover_outline *outlines; // By bucket, then by index.
    uint32_t *buckets;          // Where each begins, and where the last ends.
    uint32_t bucket_count, outline_count;
    double widest_m;
};

typedef struct cb_neighbour {
    const cb_figure *figure;
    const cb_mover_outline *outline;
    double gap_m; // Between the two discs.
    double distance_m;
    cb_flat towards, velocity, heading; // In the mover's frame.
} cb_neighbour;

// One mover's tick. Flat vectors are in metres, in its frame.
typedef struct cb_stride {
    const cb_crowd *crowd;
    cb_nav_query *query;
    cb_ground_mover *mover;
    uint32_t index;
    double dt_s, speed_m_s;
    cb_vec3 position; // In its frame.
    cb_flat velocity;
    cb_limits limits;
    cb_neighbour neighbours[CB_MAX_NEIGHBOURS]; // The nearest first.
    uint32_t neighbour_count;
} cb_stride;

// Plans leave some acceleration over for swerving.
#define CB_BRAKING_SHARE 0.8

// refit.c
extern const cb_tenant_kind cb_crowd_tenant;

// neighbours.c
void cb_crowd_take_figures(cb_crowd *crowd);
void cb_stride_find_neighbours(cb_stride *stride, double within_m);

// footing.c. True if the mover is on the mesh. Otherwise it has been eased towards it, or left.
bool cb_stride_find_footing(cb_stride *stride, cb_body *body);

// wish.c. The velocity that it would take among walls alone, which are the limits so far.
cb_flat cb_stride_wish(cb_stride *stride);

// manners.c. The wish, changed to let others by; and afterwards, whether it has been held up.
cb_flat cb_stride_give_way(cb_stride *stride, cb_flat wish);
void cb_stride_note_progress(cb_stride *stride, cb_flat wish);

// stride.c
void cb_mover_tick(const cb_crowd *crowd, cb_nav_query *query, uint32_t index);

static inline bool cb_same_point(cb_vec3 a, cb_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline const cb_frame *cb_mover_frame(const cb_ground_mover *mover)
{
    return mover->platform ? &mover->frame : NULL;
}

static inline cb_flat cb_mover_level(const cb_ground_mover *mover, cb_vec3 way)
{
    way = mover->platform ? cb_transform_vector(&mover->frame.to_local, way) : way;
    return (cb_flat){way.x, way.z};
}

static inline cb_vec3 cb_mover_raise(const cb_ground_mover *mover, cb_flat level)
{
    const cb_vec3 way = {level.x, 0, level.z};
    return mover->platform ? cb_transform_vector(&mover->frame.to_world, way) : way;
}

static inline cb_vec3 cb_mover_target(const cb_ground_mover *mover)
{
    return cb_frame_to_world(mover->target_is_local ? &mover->frame : NULL, mover->intent.vector);
}

// Boards a platform, or steps off it if that is NULL.
static inline void cb_mover_board(cb_ground_mover *mover, const cb_platform *platform)
{
    mover->intent.vector = cb_mover_target(mover);
    mover->target_is_local = mover->has_corner = false;
    mover->platform = platform ? cb_platform_id_of(platform) : 0;
    if (platform) {
        mover->frame = platform->frame;
    }
}

static inline uint64_t cb_mover_own_rank(const cb_ground_mover *mover)
{
    return (uint64_t)mover->def.priority << CB_CLAIM_BITS | mover->claim;
}

#endif
