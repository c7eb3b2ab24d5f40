// Keeping one agent on its way while the world changes under it.
//
// A follower holds a goal and the next stretch of the way there. It notices when a state, region,
// cut-out or dock cuts that way, or the agent strays from it, and finds another. Each call borrows
// a query, always of the same agent and world, so one query serves all the followers of a thread.
#ifndef CITYBAKE_FOLLOWER_H
#define CITYBAKE_FOLLOWER_H

#include "citybake/nav.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_follower cb_follower;

typedef struct cb_follower_def {
    uint32_t struct_size;
    uint32_t
        max_points; // Of the way that it holds at once, which may be less than all. Default 64.
    double reach_m; // The agent is at a point when this near it. Default 0.2.
    double stray_m; // Farther than this from its way, it needs a new one. Default 1.5.
} cb_follower_def;

typedef struct cb_follower_step {
    uint32_t struct_size;
    bool arrived;   // The agent is at the goal.
    bool repaired;  // The way was cut or left, and this is a new one.
    cb_vec3 target; // Where to head now.

    // NULL while walking. Otherwise the agent is on a link that ends at `target`. The game carries
    // it there, and until it arrives the follower checks nothing.
    const char *link_kind, *link_name;
    double remaining_m; // Along the way that is held.
} cb_follower_step;

// Takes all the memory that the follower will need. The world must outlive it. `def` may be NULL.
CB_API cb_status cb_follower_create(const cb_world *world, const cb_follower_def *def,
                                    cb_follower **follower, cb_error *error);
CB_API void cb_follower_destroy(cb_follower *follower);

// The next update finds the way. A goal on a platform moves with it.
CB_API cb_status cb_follower_set_goal(cb_follower *follower, cb_nav_query *query, cb_vec3 goal);

// Call it each tick with where the agent is. Unless it returns CB_OK, the target is that position,
// and the follower keeps its goal and tries again once the world has changed.
//   CB_NOT_LOADED  The agent has come as far as resident zones lead.
//   CB_NOT_FOUND   There is no goal, or its platform has been removed.
// The other statuses are those of cb_nav_find_path.
CB_API cb_status cb_follower_update(cb_follower *follower, cb_nav_query *query, cb_vec3 position,
                                    cb_follower_step *step);

#ifdef __cplusplus
}
#endif

#endif
