// Exact distances to a triangle, worked from nearest features. The voxelizer uses none of this.
#ifndef CB_TESTS_SVO_DISTANCE_H
#define CB_TESTS_SVO_DISTANCE_H

#include "base/maths.h"

double exact_point_distance(const cb_vec3 triangle[3], cb_vec3 point);

// Zero if they touch or overlap.
double exact_box_distance(const cb_vec3 triangle[3], cb_box box);

#endif
