#include "runtime/life/traffic/traffic.h"

#define LEAST_STEP_M 1.0

// Below zero within the chase's corridor. It changes by at most a metre for each metre moved.
static double distance_outside(const cb_traffic *self, cb_vec3 at)
{
    at = cb_add(at, self->roads->lanes->origin);
    double least = INFINITY;
    for (uint32_t i = 0; i < self->chase_count; i++) {
        const cb_vec3 from = self->chase[i ? i - 1 : 0], step = cb_sub(self->chase[i], from);
        const double square = cb_dot(step, step);
        const double share = square > 0 ? cb_dot(cb_sub(at, from), step) / square : 0;
        const cb_vec3 offset = cb_sub(at, cb_add(from, cb_scale(step, CB_CLAMP(share, 0, 1))));
        least = CB_MIN(least, cb_dot(offset, offset));
    }
    return sqrt(least) - self->chase_radius_m;
}

bool cb_chase_holds(const cb_traffic *self, cb_vec3 at)
{
    return distance_outside(self, at) < 0;
}

static float first_meeting(const cb_traffic *self, uint32_t way, cb_box bounds)
{
    const cb_lanes *lanes = self->roads->lanes;
    const cb_turn *turn = cb_way_turn(lanes, way);
    const float *end = lanes->points[lanes->lanes[turn ? turn->to : way].first_point].at;
    const double reach_m = cb_way_length(lanes, way) + self->chase_radius_m;
    if (cb_box_distance(bounds, cb_vec3_of_floats(end)) > reach_m) {
        return INFINITY;
    }
    const cb_lane_course course = cb_course_of(lanes, way);
    for (double along_m = 0; along_m <= course.length_m;) {
        const double outside_m = distance_outside(self, cb_course_point(&course, along_m));
        if (outside_m < 0) {
            return (float)along_m;
        }
        along_m += CB_MAX(outside_m, LEAST_STEP_M);
    }
    return INFINITY;
}

static void mark_ways(cb_traffic *self)
{
    cb_roads *roads = self->roads;
    cb_box bounds = cb_box_empty();
    for (uint32_t i = 0; i < self->chase_count; i++) {
        bounds = cb_box_include(bounds, cb_sub(self->chase[i], roads->lanes->origin));
    }
    for (uint32_t i = 0; i < cb_way_count(roads->lanes); i++) {
        roads->ways[i].chase_m = first_meeting(self, i, bounds);
    }
    roads->knows_chase = true;
}

void cb_traffic_follow_chase(cb_traffic *self)
{
    const cb_roads *roads = self->roads;
    const bool is_new = !roads->knows_chase;
    if (is_new) {
        mark_ways(self);
    }
    for (uint32_t i = 0; (is_new || self->chase_count > 0) && i < self->car_count; i++) {
        cb_driver *car = self->cars[i];
        const bool was_in = car->is_in_chase;
        car->is_in_chase =
            roads->ways[car->way].chase_m < INFINITY && cb_chase_holds(self, car->pose.at);
        if (car->is_in_chase && (is_new || !was_in) && !car->has_turn && car->turn != CB_NO_WAY &&
            roads->ways[cb_way_turn(roads->lanes, car->turn)->to].chase_m < INFINITY) {
            cb_driver_give_up_turn(self, car);
            cb_driver_choose_turn(self, car);
        }
    }
}
