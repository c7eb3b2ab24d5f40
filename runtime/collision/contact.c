#include "runtime/collision/contact.h"

#include "citybake/collision.h"

#define SKIN CB_COLLISION_SKIN_M

static double square(cb_vec3 a)
{
    return cb_dot(a, a);
}

// How far inside an edge the point is, times the lengths of the edge and the normal.
static double inset(cb_vec3 from, cb_vec3 to, cb_vec3 normal, cb_vec3 point)
{
    return cb_dot(cb_cross(cb_sub(to, from), cb_sub(point, from)), normal);
}

static bool is_over(const cb_vec3 corners[3], cb_vec3 normal, cb_vec3 point)
{
    return inset(corners[0], corners[1], normal, point) >= 0 &&
           inset(corners[1], corners[2], normal, point) >= 0 &&
           inset(corners[2], corners[0], normal, point) >= 0;
}

cb_vec3 cb_triangle_nearest(const cb_vec3 corners[3], cb_vec3 point)
{
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    if (square(normal) > 0 && is_over(corners, normal, point)) {
        const double height = cb_dot(cb_sub(point, corners[0]), normal);
        return cb_sub(point, cb_scale(normal, height / square(normal)));
    }
    cb_vec3 nearest = corners[0];
    for (int i = 0; i < 3; i++) {
        const cb_vec3 edge = cb_sub(corners[(i + 1) % 3], corners[i]);
        const double along = cb_dot(cb_sub(point, corners[i]), edge);
        const double share = along <= 0 ? 0 : along >= square(edge) ? 1 : along / square(edge);
        const cb_vec3 on_edge = cb_add(corners[i], cb_scale(edge, share));
        if (square(cb_sub(on_edge, point)) < square(cb_sub(nearest, point))) {
            nearest = on_edge;
        }
    }
    return nearest;
}

// For a point in the triangle's plane.
static bool is_within_skin(const cb_vec3 corners[3], cb_vec3 normal, cb_vec3 point)
{
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 from = corners[i], to = corners[(i + 1) % 3];
        const double room = inset(from, to, normal, point);
        if (room < 0) {
            if (room * room > SKIN * SKIN * square(normal) * square(cb_sub(to, from))) {
                return false;
            }
            inside = false;
        }
    }
    return inside || square(cb_sub(cb_triangle_nearest(corners, point), point)) <= SKIN * SKIN;
}

bool cb_contact_ray(const cb_cast *cast, const cb_vec3 corners[3], cb_contact *contact)
{
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    const double start = -cb_dot(normal, corners[0]), rate = cb_dot(normal, cast->direction);
    const double end = start + rate * cast->length_m, skin_squared = SKIN * SKIN * square(normal);
    const bool starts_on = start * start <= skin_squared, ends_on = end * end <= skin_squared;
    if (starts_on || ends_on) {
        if (cast->shape == CB_CAST_SIGHT || (starts_on && (ends_on || rate > 0))) {
            return false;
        }
    } else if ((start < 0) == (end < 0)) {
        return false;
    }
    const double distance_m = CB_CLAMP(-start / rate, 0, cast->length_m);
    const cb_vec3 at = cb_scale(cast->direction, distance_m);
    if (!(distance_m < contact->distance_m)) {
        return false;
    }
    const double height = start + rate * distance_m; // Zero, unless the ray was cut off.
    const cb_vec3 foot =
        starts_on || ends_on ? cb_sub(at, cb_scale(normal, height / square(normal))) : at;
    if (!is_within_skin(corners, normal, foot)) {
        return false;
    }
    *contact = (cb_contact){distance_m, rate < 0 ? normal : cb_scale(normal, -1)};
    return true;
}

// When a point that leaves zero at `velocity` comes within the radius of `centre`, or INFINITY.
// Working from the nearest approach keeps the precision that the usual quadratic loses far away.
static double time_to_reach(cb_vec3 centre, cb_vec3 velocity, double radius_m)
{
    const double closing = cb_dot(centre, velocity);
    if (closing <= 0) {
        return INFINITY;
    }
    const double inverse = 1 / square(velocity), nearest = closing * inverse;
    const double room = radius_m * radius_m - square(cb_sub(centre, cb_scale(velocity, nearest)));
    return room >= 0 ? nearest - sqrt(room * inverse) : INFINITY;
}

static double reach_edge(cb_vec3 from, cb_vec3 to, cb_vec3 direction, double radius_m)
{
    const cb_vec3 edge = cb_sub(to, from);
    const double inverse = 1 / square(edge);
    const double start = -cb_dot(from, edge) * inverse, rate = cb_dot(direction, edge) * inverse;
    const double time = time_to_reach(cb_add(from, cb_scale(edge, start)),
                                      cb_sub(direction, cb_scale(edge, rate)), radius_m);
    const double share = start + rate * time;
    return time >= -SKIN && share >= 0 && share <= 1 ? time : INFINITY;
}

// A triangle's plane, with the normal that faces the start.
typedef struct plane {
    cb_vec3 front;       // The triangle's own normal.
    double height, rate; // The start's height above it, and the rise for each metre.
} plane;

// For a sphere that does not begin in the triangle.
static double reach_triangle(const cb_vec3 corners[3], const plane *face, cb_vec3 direction,
                             double radius_m)
{
    if (face->height >= radius_m) {
        if (face->rate >= 0) {
            return INFINITY;
        }
        const double time = (radius_m - face->height) / face->rate;
        if (is_over(corners, face->front, cb_scale(direction, time))) {
            return time;
        }
    }
    double first = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double corner = time_to_reach(corners[i], direction, radius_m);
        const double edge = reach_edge(corners[i], corners[(i + 1) % 3], direction, radius_m);
        first = CB_MIN(first, CB_MIN(corner, edge));
    }
    return CB_MAX(first, 0);
}

bool cb_contact_sphere(const cb_cast *cast, const cb_vec3 corners[3], cb_contact *contact)
{
    plane face = {.front = cb_triangle_normal(corners[0], corners[1], corners[2])};
    if (square(face.front) == 0) {
        return false;
    }
    const double side = cb_dot(face.front, corners[0]) > 0 ? -1 : 1;
    const cb_vec3 up = cb_scale(face.front, side / cb_length(face.front));
    face.height = -cb_dot(up, corners[0]);
    face.rate = cb_dot(up, cast->direction);
    const double radius_m = cast->radius_m, core_m = radius_m - SKIN;
    const double limit_m = CB_CLAMP(contact->distance_m, 0, cast->length_m);
    if (face.height > radius_m && face.height + face.rate * limit_m > radius_m) {
        return false;
    }
    const double gap_m = face.height > radius_m
                             ? face.height
                             : cb_length(cb_triangle_nearest(corners, (cb_vec3){0, 0, 0}));
    double distance_m = gap_m - radius_m;
    if (gap_m >= core_m) {
        distance_m =
            gap_m <= radius_m ? 0 : reach_triangle(corners, &face, cast->direction, radius_m);
    }
    if (!(distance_m < contact->distance_m) ||
        (gap_m >= core_m &&
         !(reach_triangle(corners, &face, cast->direction, core_m) <= cast->length_m))) {
        return false;
    }
    const cb_vec3 centre = cb_scale(cast->direction, CB_MAX(distance_m, 0));
    const cb_vec3 away = cb_sub(centre, cb_triangle_nearest(corners, centre));
    *contact = (cb_contact){distance_m, square(away) > 1e-20 ? away : up};
    return true;
}
