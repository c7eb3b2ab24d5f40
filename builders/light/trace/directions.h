// Directions that cover the sphere evenly: a Sobol sequence, scrambled as in Burley, "Practical
// Hash-based Owen Scrambling" (2020). Any aligned run of a power of two of them is stratified.
#ifndef CB_BUILDERS_LIGHT_TRACE_DIRECTIONS_H
#define CB_BUILDERS_LIGHT_TRACE_DIRECTIONS_H

#include "base/maths.h"

// A probe's rays come in whole numbers of these.
enum { CB_VOLLEY = 32 };

// The first `count` of the sequence, the same on every machine.
void cb_directions_fill(cb_vec3 *directions, uint32_t count, uint32_t seed);

// The same, but each `run` of them is ordered along a curve, so that neighbours point alike. It is
// a power of two that divides the count.
void cb_directions_fill_runs(cb_vec3 *directions, uint32_t count, uint32_t run, uint32_t seed);

#endif
