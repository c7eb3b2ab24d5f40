#include "builders/lanes/sweep.h"

#define MARGIN_M 0.06 // For what lies between the places that are sampled.
#define SLOP_M 0.25   // A swath is split if it is this much wider than the car, on each side.
#define LEAST_SWATH_M 0.1
#define LONGEST_IN_TURN_M 8.0 // So that a car is soon clear of those that it has crossed.
#define RUN_M 64.0

static cb_swath swath_between(const cb_way_pose poses[3], double from_m, double to_m)
{
    const cb_vec3 axis = cb_level_unit(poses[1].facing), right = cb_level_right(axis);
    cb_box local = cb_box_empty();
    for (int i = 0; i < 3; i++) {
        const cb_vec3 offset = cb_sub(poses[i].at, poses[1].at),
                      facing = cb_level_unit(poses[i].facing);
        const double cosine = fabs(cb_level_dot(facing, axis)),
                     sine = fabs(cb_level_dot(facing, right));
        const cb_vec3 at = {cb_level_dot(offset, axis), poses[i].at.y, cb_level_dot(offset, right)};
        const cb_vec3 half = {(CB_CAR_LENGTH_M * cosine + CB_CAR_WIDTH_M * sine) / 2 + MARGIN_M,
                              CB_LEVEL_M / 2,
                              (CB_CAR_LENGTH_M * sine + CB_CAR_WIDTH_M * cosine) / 2 + MARGIN_M};
        local = cb_box_union(local, (cb_box){cb_sub(at, half), cb_add(at, half)});
    }
    const cb_vec3 middle = cb_lerp(local.min, local.max, 0.5), half = cb_sub(local.max, middle);
    cb_vec3 centre =
        cb_add(poses[1].at, cb_add(cb_scale(axis, middle.x), cb_scale(right, middle.z)));
    centre.y = middle.y;
    const cb_vec3 reach = {half.x * fabs(axis.x) + half.z * fabs(axis.z), half.y,
                           half.x * fabs(axis.z) + half.z * fabs(axis.x)};
    return (cb_swath){
        centre, axis, half.x, half.z, from_m, to_m, {cb_sub(centre, reach), cb_add(centre, reach)}};
}

cb_swath cb_swath_of(const cb_lane_course *course, double from_m, double to_m)
{
    const cb_way_pose poses[] = {cb_course_pose(course, from_m),
                                 cb_course_pose(course, (from_m + to_m) / 2),
                                 cb_course_pose(course, to_m)};
    return swath_between(poses, from_m, to_m);
}

static bool is_apart_along(const cb_swath *a, const cb_swath *b)
{
    const cb_vec3 offset = cb_sub(b->centre, a->centre);
    const double cosine = fabs(cb_level_dot(a->axis, b->axis)),
                 sine = fabs(cb_level_cross(a->axis, b->axis));
    return fabs(cb_level_cross(a->axis, offset)) >
               a->half_width_m + b->half_length_m * sine + b->half_width_m * cosine ||
           fabs(cb_level_dot(a->axis, offset)) >
               a->half_length_m + b->half_length_m * cosine + b->half_width_m * sine;
}

bool cb_swaths_overlap(const cb_swath *a, const cb_swath *b)
{
    return cb_boxes_meet(a->bounds, b->bounds) && !is_apart_along(a, b) && !is_apart_along(b, a);
}

static bool keep(cb_swaths *self, uint32_t way, cb_swath swath)
{
    const cb_swath_run *last = self->runs.count ? &self->runs.items[self->runs.count - 1] : NULL;
    if (!last || last->way != way || swath.to_m - self->items.items[last->first].from_m > RUN_M) {
        if (!CB_PUSH(self->runs, (cb_swath_run){way, (uint32_t)self->items.count, 0}) ||
            !CB_PUSH(self->bounds, swath.bounds)) {
            return false;
        }
    }
    cb_box *bounds = &self->bounds.items[self->bounds.count - 1];
    *bounds = cb_box_union(*bounds, swath.bounds);
    self->runs.items[self->runs.count - 1].count++;
    return CB_PUSH(self->items, swath);
}

typedef struct mark {
    double along_m;
    cb_way_pose pose;
} mark;

static mark mark_at(const cb_lane_course *course, double along_m)
{
    return (mark){along_m, cb_course_pose(course, along_m)};
}

static bool cover(cb_swaths *self, uint32_t way, const cb_lane_course *course, mark from, mark to)
{
    const mark middle = mark_at(course, (from.along_m + to.along_m) / 2);
    const cb_swath swath =
        swath_between((cb_way_pose[]){from.pose, middle.pose, to.pose}, from.along_m, to.along_m);
    const double length_m = to.along_m - from.along_m;
    const bool fits = swath.half_width_m < CB_CAR_WIDTH_M / 2 + SLOP_M &&
                      cb_level_dot(from.pose.facing, to.pose.facing) > 0 &&
                      fabs(from.pose.at.y - to.pose.at.y) < CB_LEVEL_M / 4 &&
                      length_m <= (course->turn ? LONGEST_IN_TURN_M : RUN_M);
    return fits || length_m < LEAST_SWATH_M
               ? keep(self, way, swath)
               : cover(self, way, course, from, middle) && cover(self, way, course, middle, to);
}

bool cb_swaths_make(const cb_lanes *graph, cb_swaths *swaths)
{
    bool ok = true;
    for (uint32_t way = 0; ok && way < cb_way_count(graph); way++) {
        const cb_lane_course course = cb_course_of(graph, way);
        const uint32_t pieces = course.turn ? 2 : course.point_count - 1;
        mark from = mark_at(&course, 0);
        for (uint32_t i = 1; ok && i <= pieces; i++) {
            const mark to = mark_at(&course, course.turn ? course.length_m * i / pieces
                                                         : course.points[i].along_m);
            ok = cover(swaths, way, &course, from, to);
            from = to;
        }
    }
    return ok;
}

void cb_swaths_free(cb_swaths *swaths)
{
    free(swaths->items.items);
    free(swaths->runs.items);
    free(swaths->bounds.items);
}
