// The ways off the ledges of a tile's floors that have room for the agent's body.
//
// A leap runs level from its ledge to above its landing, and then straight down. A climb is the
// same way taken backwards. Each depends only on the columns near it, in whole cells from its own
// ledge, so all tiles that see those columns find the same leap.
#ifndef CB_NAVGEN_LEAPS_H
#define CB_NAVGEN_LEAPS_H

#include "navgen/floors.h"

enum { CB_JUMP_DOWN, CB_JUMP_GAP, CB_JUMP_CLIMB, CB_JUMP_KINDS };

// In cells and cell heights. A limit of zero turns its kind off.
typedef struct cb_leap_limits {
    cb_cell_agent walker;
    double radius; // The body's own, which the walker's is rounded up from.
    double gap;    // From lip to lip.
    double run;    // How far from its lip a drop may land.
    int32_t drop, climb;
    int32_t hurdle; // How high above its ledge a leap may lift the feet, if more than a step.
} cb_leap_limits;

typedef struct cb_foothold {
    int32_t x, z; // Its column.
    uint32_t floor;
} cb_foothold;

typedef struct cb_leap {
    cb_foothold ledge, landing;
    uint8_t kind;
    bool both_ways;
} cb_leap;

typedef CB_ARRAY(cb_leap) cb_leaps;

// How many cells a leap's landing can be from its ledge, along X or Z.
int32_t cb_leap_span(const cb_leap_limits *limits);

// How many cells from a ledge the floors must be known, to find its leaps.
int32_t cb_leap_sight(const cb_leap_limits *limits);

// Appends the leaps from every ledge that has those in sight. False if memory ran out.
bool cb_leaps_find(const cb_floors *floors, const cb_leap_limits *limits, cb_leaps *leaps);

static inline int32_t cb_leap_length_squared(const cb_leap *leap)
{
    const int32_t x = leap->landing.x - leap->ledge.x, z = leap->landing.z - leap->ledge.z;
    return x * x + z * z;
}

#endif
