// Docks: links that are made at run time, from a platform to whatever ground lies near.
#ifndef CB_RUNTIME_GROUND_DOCKS_H
#define CB_RUNTIME_GROUND_DOCKS_H

#include "runtime/ground/links.h"
#include "runtime/ground/platform_format.h"

struct cb_platform;

enum { CB_DOCK_ABOARD, CB_DOCK_ASHORE };

// One dock of one platform, for one agent. Its landings have sites only while it leads somewhere.
// They hang on polygons like any others, but they and the link are in no table. The sites' points
// are in the world, and follow the platforms. "Ashore" may be another platform.
typedef struct cb_dock {
    struct cb_dock *next_joined; // Among those whose landings have sites.
    const struct cb_platform *platform;
    const cb_dock_point *point;
    bool open, wanted_open;
    bool guessed;      // Its shore is in a zone that it has not seen, so the site has no patch.
    cb_vec3 joined_at; // Where its point was when it was joined, in the shore's frame.
    cb_link_entry link;
    cb_link_site sites[2];
    cb_landing landings[2];
} cb_dock;

// Takes a tile's dock landings off its graph. The next cb_docks_update finds them new places.
void cb_docks_unseat(struct cb_ground *ground, const struct cb_ground_tile *tile);

// Parts every dock that leads to or from the platform.
void cb_docks_release(struct cb_ground *ground, const struct cb_platform *platform);

// Joins and parts docks to suit the poses and the ground. It raises the ground's epoch only if a
// landing has changed its place on a mesh. `disturbed` says that some mesh or dock has changed.
void cb_docks_update(struct cb_ground *ground, bool disturbed);

#endif
