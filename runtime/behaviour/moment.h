// A tick's inputs, checked and ready for the questions that every behaviour asks of it.
#ifndef CB_RUNTIME_BEHAVIOUR_MOMENT_H
#define CB_RUNTIME_BEHAVIOUR_MOMENT_H

#include "citybake/tick.h"

typedef struct cb_moment {
    const cb_world *world;
    cb_tick tick;
    bool has_camera;
    cb_vec3 sides[4]; // Unit normals of the view's sides, which point inwards and meet at the eye.
} cb_moment;

// CB_ERR_ARGUMENT, with `moment` untouched, if a number is not finite or is out of range.
cb_status cb_moment_read(cb_moment *moment, const cb_world *world, const cb_tick *tick,
                         cb_error *error);

// Whether any of a sphere may be within the picture, at any distance and whatever stands between.
bool cb_moment_frames(const cb_moment *moment, cb_vec3 centre, double radius_m);

// These two ask the game's physics if it gave any, and otherwise the baked collision.
cb_status cb_moment_cast(const cb_moment *moment, cb_vec3 from, cb_vec3 to, double radius_m,
                         cb_collision_hit *hit);

// Whether something is known to stand between two points. An absent zone hides nothing.
bool cb_moment_is_blocked(const cb_moment *moment, cb_vec3 from, cb_vec3 to);

// Whether one thing stands between the eye and all the points of a body. Rays that are stopped by
// different things, as by a row of lamp posts, leave gaps between them.
bool cb_moment_hides(const cb_moment *moment, const cb_vec3 *points, size_t count);

#endif
