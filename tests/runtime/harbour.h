// Two quays with water between them, and the platforms that the tests move about.
//
// The quays' tops are at y = 0, from 10 to 30 m either side of x = 0, and 10 m either side of z =
// 0. At tide=low a causeway joins them, round by z = 40. At cargo=quay a crate stands on the east
// quay, and at cargo=deck a wall crosses the ferry.
//
//   ferry  19 by 6 m about its zero, with a cabin of 4 by 2 m. Docks "bow" and "stern" at x = ±10.
//   barge  40 by 12 m, with a ridge 2 m high across it at x = 0, and a mast at x = 12.
#ifndef CB_TESTS_RUNTIME_HARBOUR_H
#define CB_TESTS_RUNTIME_HARBOUR_H

#include "tests/support/bake.h"

// How far a point of the mesh may lie from where the geometry and the agent's radius put it.
#define HARBOUR_SLACK_M 0.35

typedef struct harbour {
    cb_world *world;
    cb_nav_query *query;
    cb_nav_path path; // The latest.
    cb_vec3 points[64];
    cb_nav_path_link links[8];
} harbour;

// Builds the folder "world". harbour_open does too, and makes it all resident.
void harbour_bake(void);
void harbour_open(harbour *h, uint64_t query_flags);
void harbour_close(harbour *h);

// Each of these ends with an update.
void harbour_update(harbour *h);
cb_platform_id harbour_add(harbour *h, const char *model, cb_pose pose);
void harbour_move(harbour *h, cb_platform_id platform, cb_pose pose);
void harbour_dock(harbour *h, cb_platform_id platform, const char *dock, bool open);
void harbour_set(harbour *h, const char *state, const char *value);

// Also checks that cb_nav_can_reach agrees.
cb_status harbour_path(harbour *h, cb_vec3 from, cb_vec3 to);
uint64_t harbour_epoch(const harbour *h);

static inline cb_pose pose_at(double x, double y, double z)
{
    return (cb_pose){.position = {x, y, z}};
}

#endif
