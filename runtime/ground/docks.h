// Docks: links that are made at run time, from a platform to whatever ground lies near.
#ifndef CB_RUNTIME_GROUND_DOCKS_H
#define CB_RUNTIME_GROUND_DOCKS_H

#include "runtime/ground/links.h"
#include "runtime/ground/platform_format.h"

struct cb_platform;

enum { CB_DOCK_ABOARD, CB_DOCK_ASHORE };

// One dock of one platform, for one agent. Its landings have sites only while it is joined. They
// hang on polygons like any others, but they and the link are in no table. The sites' points are in
// the world, and follow the platforms. "Ashore" may be another platform. If the shore can only be
// in a zone that is not resident, its landing has that slot, and no polygon.
typedef struct cb_dock {
    struct cb_dock *next_joined;
    const struct cb_platform *platform;
    const cb_dock_point *point;
    bool open;         // As the game last set it. Queries never read this.
    cb_vec3 joined_at; // Where its point was when it was joined, in the shore's frame.
    cb_link_entry link;
    cb_link_site sites[2];
    cb_landing landings[2];
} cb_dock;

// Makes CB_DOCK_KIND one of the kinds of link. False if memory ran out.
bool cb_docks_add_kind(struct cb_ground *ground);

// Fills in a platform's docks, once it has its id.
void cb_docks_begin(const struct cb_ground *ground, struct cb_platform *platform);

// Parts the docks that end on a tile, before its graph goes. The next update joins them afresh.
void cb_docks_unseat(struct cb_ground *ground, const struct cb_ground_tile *tile);

// Joins and parts docks to suit the poses and the ground. It raises the ground's epoch only if a
// landing has changed its place on a mesh.
void cb_docks_update(struct cb_ground *ground);

#endif
