// What a box covers from above between two heights. The box may be turned, tilted or sheared.
#ifndef CB_NAVGEN_SHADOW_H
#define CB_NAVGEN_SHADOW_H

#include "base/maths.h"

enum { CB_SHADOW_POINTS = 24 }; // Each of a box's twelve edges gives two at most.

// A convex outline, whose heights mean nothing. It may be a line, a point or empty.
typedef struct cb_shadow {
    cb_vec3 corners[2 * CB_SHADOW_POINTS];
    int count;
} cb_shadow;

// `box` transforms the cube from -0.5 to 0.5.
void cb_shadow_cast(const cb_transform *box, double low, double high, cb_shadow *shadow);

// Whether any of the unit square at (x, z) is nearer than `radius`, which is more than a half.
bool cb_shadow_nears_cell(const cb_shadow *shadow, int32_t x, int32_t z, double radius);

#endif
