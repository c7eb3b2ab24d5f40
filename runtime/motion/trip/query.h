// The inside of a trip query: the agent, its animations and its costs.
#ifndef CB_RUNTIME_MOTION_TRIP_QUERY_H
#define CB_RUNTIME_MOTION_TRIP_QUERY_H

#include "citybake/trips.h"
#include "runtime/air/query.h"
#include "runtime/ground/query.h"
#include "runtime/points.h"
#include "runtime/reload/roster.h"

enum { CB_TRANSITION_KINDS = CB_TRANSITION_WADE_OUT + 1, CB_LONGEST_MOTION_M = 1000 };

// A checked cb_root_motion, whose first offset is zero.
typedef struct cb_root_clip {
    uint32_t count;
    cb_root_key keys[CB_MAX_ROOT_KEYS];
    double release_s, switch_s;
} cb_root_clip;

struct cb_trip_query {
    const cb_allocator *allocator;
    cb_nav_query *ground;
    cb_air_query *air;
    uint32_t media;
    uint64_t max_columns;

    // All of these are for an agent with several media.
    double radius_m, voxel_m;
    double height_m, climb_m; // Zero unless it walks.
    double wade_m;            // The widest shallows between navmesh and free water.
    double bank_m;            // The same for a step down into deep water, in any direction.
    struct cb_planner *planner;

    double medium_costs[CB_MEDIUM_GROUND + 1]; // By CB_MEDIUM_ bit.
    double transition_costs[CB_TRANSITION_KINDS];
    cb_root_clip clips[CB_TRANSITION_KINDS];
};

extern const cb_tenant_kind cb_trip_query_tenant;

// As cb_trip_query_create, for one that flies and swims as another agent than it walks as.
cb_status cb_trip_query_create_as(const cb_world *world, const cb_trip_query_def *def,
                                  const char *air_agent, cb_trip_query **query, cb_error *error);

static inline bool cb_has_several(uint32_t media)
{
    return media & (media - 1);
}

static inline bool cb_kind_is_known(cb_transition_kind kind)
{
    return kind >= CB_TRANSITION_TAKE_OFF && kind <= CB_TRANSITION_WADE_OUT;
}

// The media that a transition leaves and enters.
uint32_t cb_kind_source(cb_transition_kind kind);
uint32_t cb_kind_target(cb_transition_kind kind);

cb_status cb_root_clip_read(const cb_root_motion *motion, cb_root_clip *clip, cb_error *error);

static inline const cb_root_key *cb_root_clip_end(const cb_root_clip *clip)
{
    return &clip->keys[clip->count - 1];
}

// Whether the point is free and within the bounds of flight: CB_OK, CB_OFF_MESH or CB_NOT_LOADED.
// The agent need not have the media, since one that wades passes through air.
cb_status cb_trip_test(const cb_trip_query *query, uint32_t media, cb_vec3 at);

static inline cb_vec3 cb_raised(cb_vec3 point, double by_m)
{
    return (cb_vec3){point.x, point.y + by_m, point.z};
}

// Of unit length, and +Z for a direction that is straight up or down.
cb_vec3 cb_level_direction(cb_vec3 direction);

#endif
