// Random points and poses, and measures of them that owe nothing to base/rotation.h.
#ifndef CB_TESTS_SUPPORT_POSES_H
#define CB_TESTS_SUPPORT_POSES_H

#include "base/maths.h"
#include "base/random.h"
#include "citybake/pose.h"

static inline cb_vec3 draw_vector(uint64_t *seed, double most)
{
    const double x = cb_random_between(seed, -most, most), y = cb_random_between(seed, -most, most);
    return (cb_vec3){x, y, cb_random_between(seed, -most, most)};
}

static inline cb_pose draw_pose(uint64_t *seed, double most_m)
{
    const cb_vec3 at = draw_vector(seed, most_m), axis = draw_vector(seed, 1);
    return (cb_pose){at, {axis.x, axis.y, axis.z, cb_random_between(seed, -1, 1)}};
}

static inline cb_pose yawed(cb_vec3 at, double degrees)
{
    return (cb_pose){at, {0, sin(degrees * CB_PI / 360), 0, cos(degrees * CB_PI / 360)}};
}

static inline cb_transform matrix_of(cb_pose pose)
{
    const double *q = pose.rotation, none[4] = {0, 0, 0, 1};
    const bool is_zero = q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0;
    return cb_transform_from_parts((cb_vec3){1, 1, 1}, is_zero ? none : q, pose.position);
}

static inline cb_vec3 placed(cb_pose pose, cb_vec3 local)
{
    const cb_transform matrix = matrix_of(pose);
    return cb_transform_point(&matrix, local);
}

// Zero only if both the places and the axes are the same.
static inline double matrix_gap(cb_transform a, cb_transform b)
{
    return cb_distance(a.origin, b.origin) + cb_distance(a.x, b.x) + cb_distance(a.y, b.y);
}

static inline double degrees_between(cb_vec3 a, cb_vec3 b)
{
    return atan2(cb_length(cb_cross(a, b)), cb_dot(a, b)) * 180 / CB_PI;
}

static inline cb_vec3 bone_of(const cb_pose *joints, size_t i)
{
    return cb_sub(joints[i + 1].position, joints[i].position);
}

#endif
