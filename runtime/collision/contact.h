// When a moving shape first meets one triangle. The shape starts at zero, so corners are measured
// from there, and all is in doubles.
#ifndef CB_RUNTIME_COLLISION_CONTACT_H
#define CB_RUNTIME_COLLISION_CONTACT_H

#include "base/maths.h"

typedef enum cb_cast_shape {
    CB_CAST_RAY,
    CB_CAST_SIGHT,
    CB_CAST_SPHERE,
    CB_CAST_BOX
} cb_cast_shape;

typedef struct cb_cast {
    cb_cast_shape shape;
    cb_vec3 direction; // Of unit length, even if the cast has none.
    double length_m;
    double radius_m;     // A sphere's.
    cb_vec3 half_size_m; // A box's.
    cb_vec3 axes[3];     // A box's, of unit length.
} cb_cast;

typedef struct cb_contact {
    double distance_m; // Below zero if the shape begins that deep in the triangle.
    cb_vec3 normal;    // Towards the shape, and of any length.
} cb_contact;

// Each replaces the contact, and returns true, if the triangle stops the cast sooner. Corners are
// counter-clockwise from the front.
bool cb_contact_ray(const cb_cast *cast, const cb_vec3 corners[3], cb_contact *contact);
bool cb_contact_sphere(const cb_cast *cast, const cb_vec3 corners[3], cb_contact *contact);
bool cb_contact_box(const cb_cast *cast, const cb_vec3 corners[3], cb_contact *contact);

// The middle of what a box with this centre holds or touches of the triangle.
cb_vec3 cb_contact_box_point(const cb_cast *cast, const cb_vec3 corners[3], cb_vec3 centre);

cb_vec3 cb_triangle_nearest(const cb_vec3 corners[3], cb_vec3 point);

#endif
