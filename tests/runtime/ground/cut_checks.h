// What cut-outs promise, checked against the distance to their true shapes.
#ifndef CB_TESTS_RUNTIME_GROUND_CUT_CHECKS_H
#define CB_TESTS_RUNTIME_GROUND_CUT_CHECKS_H

#include "base/memory.h"
#include "base/random.h"
#include "runtime/ground/grid.h"
#include "tests/support/check.h"

cb_cutout_def cutout_box(cb_vec3 centre, cb_vec3 size_m, double yaw_degrees);
cb_cutout_def cutout_cylinder(cb_vec3 centre, double radius_m, double height_m);

// Fills `defs` with shapes centred within the box. Many line up with cells, touch, or all but
// repeat one another.
void cutouts_scatter(cb_cutout_def *defs, size_t count, cb_box within, uint64_t *seed);

// From the segment to the shape, seen from above. Zero if they meet.
double cutout_gap(const cb_cutout_def *def, cb_vec3 a, cb_vec3 b);

// The shortest way in the box between points that keeps `radius_m` from every shape, to within half
// a percent of the radii. INFINITY if there is none.
double cutouts_shortest(const cb_cutout_def *defs, size_t count, double radius_m, cb_box within,
                        cb_vec3 from, cb_vec3 to);

// Checks every resident tile against the wanted cut-outs: its pieces are convex, keep the agent's
// radius, neither overlap nor leave out clear ground, and have no wall that nothing accounts for.
void check_cut_ground(const cb_ground *ground);

// Of the resident polygons, seen from above.
double ground_area_m2(const cb_ground *ground);

// A hash of every resident polygon's corners and portals, in their order.
uint64_t ground_fingerprint(const cb_ground *ground);

#endif
