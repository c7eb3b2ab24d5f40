#include "tests/svo/distance.h"

#include <string.h>

static double point_to_segment(cb_vec3 point, cb_vec3 a, cb_vec3 b)
{
    const cb_vec3 along = cb_sub(b, a);
    const double square = cb_dot(along, along);
    const double t = square > 0 ? cb_dot(cb_sub(point, a), along) / square : 0;
    return cb_distance(point, cb_lerp(a, b, CB_CLAMP(t, 0, 1)));
}

double exact_point_distance(const cb_vec3 triangle[3], cb_vec3 point)
{
    const cb_vec3 normal = cb_triangle_normal(triangle[0], triangle[1], triangle[2]);
    double nearest = INFINITY;
    bool is_over = cb_length(normal) > 1e-9;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 a = triangle[i], b = triangle[(i + 1) % 3];
        nearest = fmin(nearest, point_to_segment(point, a, b));
        is_over = is_over && cb_dot(cb_triangle_normal(a, b, point), normal) > 0;
    }
    return is_over ? fabs(cb_dot(cb_sub(point, triangle[0]), normal)) / cb_length(normal) : nearest;
}

// INFINITY unless the nearest points lie between the ends of both.
static double between_segments(cb_vec3 a, cb_vec3 b, cb_vec3 c, cb_vec3 d)
{
    const cb_vec3 u = cb_sub(b, a), v = cb_sub(d, c), w = cb_sub(c, a), n = cb_cross(u, v);
    const double s = cb_dot(cb_cross(w, v), n) / cb_dot(n, n);
    const double t = cb_dot(cb_cross(w, u), n) / cb_dot(n, n);
    return s >= 0 && s <= 1 && t >= 0 && t <= 1 ? cb_distance(cb_lerp(a, b, s), cb_lerp(c, d, t))
                                                : HUGE_VAL;
}

// Whether anything is left once the box's six sides have clipped the triangle.
static bool meets(const cb_vec3 triangle[3], cb_box box)
{
    static const cb_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    cb_vec3 polygon[32] = {triangle[0], triangle[1], triangle[2]}, kept[32];
    size_t count = 3;
    for (int side = 0; side < 6; side++) {
        const cb_vec3 inward = cb_scale(axes[side / 2], side % 2 ? -1 : 1);
        const cb_vec3 origin = side % 2 ? box.max : box.min;
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            const cb_vec3 a = polygon[i], b = polygon[(i + 1) % count];
            const double from = cb_dot(cb_sub(a, origin), inward);
            const double to = cb_dot(cb_sub(b, origin), inward);
            if (from >= 0) {
                kept[left++] = a;
            }
            if (from * to < 0) {
                kept[left++] = cb_lerp(a, b, from / (from - to));
            }
        }
        memcpy(polygon, kept, left * sizeof *kept);
        count = left;
    }
    return count > 0;
}

static cb_vec3 corner_of(cb_box box, int i)
{
    return (cb_vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                     i & 4 ? box.max.z : box.min.z};
}

double exact_box_distance(const cb_vec3 triangle[3], cb_box box)
{
    if (meets(triangle, box)) {
        return 0;
    }
    double nearest = INFINITY;
    for (int k = 0; k < 3; k++) {
        nearest = fmin(nearest, cb_box_distance(box, triangle[k]));
    }
    for (int i = 0; i < 8; i++) {
        nearest = fmin(nearest, exact_point_distance(triangle, corner_of(box, i)));
        for (int bit = 1; bit < 8; bit *= 2) {
            for (int k = 0; k < 3 && !(i & bit); k++) {
                nearest = fmin(nearest, between_segments(corner_of(box, i), corner_of(box, i | bit),
                                                         triangle[k], triangle[(k + 1) % 3]));
            }
        }
    }
    return nearest;
}
