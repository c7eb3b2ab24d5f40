// What is left of one set of floors when another is taken away, found by clipping their triangles.
#ifndef CB_INSPECT_DIFF_SUBTRACT_H
#define CB_INSPECT_DIFF_SUBTRACT_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct cb_floor_triangle {
    cb_vec3 corners[3]; // Counter-clockwise from above.
} cb_floor_triangle;

typedef CB_ARRAY(cb_floor_triangle) cb_floors;

// Convex, and counter-clockwise from above.
typedef struct cb_remnant {
    uint32_t first_corner, corner_count;
    double area_m2;
    cb_box bounds;
} cb_remnant;

typedef struct cb_remnants {
    CB_ARRAY(cb_remnant) pieces;
    CB_ARRAY(cb_vec3) corners;
} cb_remnants;

// Takes out of both the triangles that both have.
void cb_floors_drop_common(cb_floors *a, cb_floors *b);

// Appends the parts of `floors` that lie within `square` from above, and have none of `others`
// within `step_m` above or below them. False if memory ran out.
bool cb_floors_subtract(const cb_floors *floors, const cb_floors *others, cb_box square,
                        double step_m, cb_remnants *left);

void cb_remnants_free(cb_remnants *remnants);

#endif
