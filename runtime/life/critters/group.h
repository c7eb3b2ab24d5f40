// A flock or a pack. It keeps a copy of its corridor, which is convex, so a straight walk between
// two points of it stays on the navmesh.
#ifndef CB_RUNTIME_LIFE_CRITTERS_GROUP_H
#define CB_RUNTIME_LIFE_CRITTERS_GROUP_H

#include "citybake/critters.h"
#include "runtime/behaviour/moment.h"
#include "runtime/life/walks/network.h"

enum { CB_GROUP_MAX_MEMBERS = 12, CB_GROUP_MAX_TRAIL = 6 };

typedef struct cb_group_member {
    cb_critter shown;
    cb_vec3 goal;
    cb_vec3 take_off; // A flying bird always has a clear line back to it.
    double wait_s;
    double pace;  // Multiplies its speeds.
    int32_t stop; // The point of the trail that it heads for, or -1 within the corridor.
} cb_group_member;

typedef struct cb_group {
    uint64_t id, random;
    uint64_t key; // Of its corridor and its kind.
    uint8_t kind;
    int32_t tile_x, tile_z;
    uint64_t tile_hash;
    uint32_t edge;
    cb_vec3 ends[2];
    double half_width_m;
    bool is_adrift; // Its corridor is gone. Until it is unseen, those on the ground stay put.
    bool is_wanted; // The present states ask for it.

    bool is_startled; // Since the last tick.
    bool is_scattered, is_called_back;
    cb_vec3 threat;
    double quiet_s;
    cb_vec3 trail[CB_GROUP_MAX_TRAIL]; // The nodes by which they run away, from one of `ends` on.
    int32_t trail_count;

    uint32_t count;
    cb_group_member members[CB_GROUP_MAX_MEMBERS];
} cb_group;

static inline cb_vec3 cb_group_home(const cb_group *group)
{
    return cb_lerp(group->ends[0], group->ends[1], 0.5);
}

// Gives the group a key and a corridor. The key is the same in every variant that has the edge.
void cb_group_settle(cb_group *group, const cb_walk_tile *tile, uint32_t edge, uint8_t kind);

// Draws the members' places in the corridor.
void cb_group_populate(cb_group *group, uint32_t count);

// Finds its corridor and its trail in the tile's present variant. False if either is gone.
bool cb_group_follow_tile(cb_group *group, const cb_walk_tile *tile);

// Whether a point is this near to a member on the ground, or to a place that one means to return
// to.
bool cb_group_is_near(const cb_group *group, cb_vec3 at, double radius_m);

// Leads away from `threat`. No member may be on the old trail.
void cb_group_plan_trail(cb_group *group, const cb_walk_tile *tile);

// Birds fly if they can, and the rest run along the trail.
void cb_group_scatter(cb_group *group, const cb_moment *moment);
void cb_group_call_back(cb_group *group);

// True if all its members are at home.
bool cb_group_move(cb_group *group, const cb_moment *moment);

// A point of the corridor.
cb_vec3 cb_group_draw_place(cb_group *group);

#endif
