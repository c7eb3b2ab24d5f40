// How far down the water of open surfaces goes.
//
// It fills the gap between barriers that a surface lies in. From there it runs sideways into any
// gap that is lower than its level and beneath a surface, so there is water under a hull or a reef,
// and none in a tunnel through the bed or in the room below a pool.
#ifndef CB_BUILDERS_SVO_FLOOD_H
#define CB_BUILDERS_SVO_FLOOD_H

#include "builders/svo/soundings.h"

// A column with n barriers has gaps 0 to n, upward.
typedef struct cb_flood {
    const cb_voxel_patch *patch;
    cb_columns barriers;
    bool *filled; // For each gap: water ran into it from the side.
} cb_flood;

// Fills a zeroed flood, which the caller frees even if memory ran out.
bool cb_flood_spread(const cb_voxel_patch *patch, const cb_soundings *soundings, cb_flood *flood);
void cb_flood_free(cb_flood *flood);

// Appends the stretches of water beneath an open surface. False if memory ran out.
bool cb_flood_add_depths(const cb_flood *flood, size_t column, double surface, cb_depths *depths);

#endif
