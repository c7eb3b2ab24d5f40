// Generated links: the few of a tile's leaps that are worth keeping.
//
// Whether a leap is kept depends only on what lies near it, and on a lattice anchored at the
// scene's zero. So the tiles of its two ends agree, wherever their border falls.
#ifndef CB_NAVGEN_JUMPS_H
#define CB_NAVGEN_JUMPS_H

#include "navgen/leaps.h"

typedef struct cb_jump_rules {
    cb_leap_limits limits;
    int32_t spacing; // In cells along a ledge. Zero if no links are wanted.
    int32_t detour;  // A walk is short if it is at most twice a leap's length and this many cells.
    double costs[CB_JUMP_KINDS];
} cb_jump_rules;

// A floor, in cells and cell heights from the scene's zero.
typedef struct cb_jump_end {
    int64_t x, y, z;
} cb_jump_end;

typedef struct cb_jump {
    cb_jump_end ends[2]; // Its start and its goal.
    uint8_t kind;
    bool both_ways;
} cb_jump;

typedef CB_ARRAY(cb_jump) cb_jumps;

typedef struct cb_jump_field {
    const cb_floors *floors;
    const uint32_t *region_sets; // See cb_overlays_survey. NULL if there are no regions.
    int32_t border;              // The cells around the tile.
    int64_t corner_x, corner_z;  // Of the first column, in cells from the scene's zero.
} cb_jump_field;

// How many cells around a tile its floors must be known.
int32_t cb_jump_reach(const cb_jump_rules *rules);

// Appends the links that have an end in the tile. False if memory ran out.
bool cb_jumps_find(const cb_jump_field *field, const cb_jump_rules *rules, cb_jumps *jumps);

#endif
