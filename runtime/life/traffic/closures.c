// What a checkpoint may have put in the road. Only cars that it closed too late for ask.
#include "runtime/life/traffic/traffic.h"

// Two spheres side by side stand for a car's body, and clear kerbs.
#define SPHERE_M 0.6
#define ASIDE_M 0.55
#define LIFT_M 0.9

static cb_status cast_side(const cb_traffic *self, cb_vec3 from, cb_vec3 to, int side,
                           cb_collision_hit *hit)
{
    const cb_vec3 across = {from.z - to.z, 0, to.x - from.x};
    cb_vec3 offset = cb_scale(across, side * ASIDE_M / CB_MAX(cb_length(across), 1e-9));
    offset.y = LIFT_M;
    offset = cb_add(offset, self->roads->lanes->origin);
    return cb_moment_cast(&self->moment, cb_add(from, offset), cb_add(to, offset), SPHERE_M, hit);
}

double cb_traffic_clear_m(const cb_traffic *self, cb_vec3 from, cb_vec3 to)
{
    double clear_m = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        cb_collision_hit hit;
        if (cast_side(self, from, to, side, &hit) == CB_NOT_LOADED || hit.blocked) {
            clear_m = CB_MIN(clear_m, hit.distance_m);
        }
    }
    return clear_m;
}

bool cb_driver_is_buried(const cb_traffic *self, const cb_driver *car)
{
    const cb_vec3 nose = cb_scale(car->pose.facing, car->length_m / 2 - SPHERE_M / 2);
    bool is_buried = false;
    for (int side = -1; side <= 1; side += 2) {
        cb_collision_hit hit;
        is_buried |= cast_side(self, cb_sub(car->pose.at, nose), cb_add(car->pose.at, nose), side,
                               &hit) == CB_OK &&
                     hit.blocked;
    }
    return is_buried;
}
