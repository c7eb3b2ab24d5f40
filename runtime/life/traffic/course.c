#include "runtime/life/traffic/lanes.h"

// A car on a lane faces along the chord between its axles, so it swings smoothly through a bend.
#define HALF_WHEELBASE_M 1.25

float cb_lane_measure(cb_lane_point *points, uint32_t count)
{
    double along_m = 0;
    for (uint32_t i = 0; i < count; i++) {
        along_m += cb_distance(cb_vec3_of_floats(points[i].at),
                               cb_vec3_of_floats(points[i ? i - 1 : 0].at));
        points[i].along_m = (float)along_m;
    }
    return (float)along_m;
}

static cb_lane_course course_of_lane(const cb_lanes *lanes, uint32_t index)
{
    const cb_lane *lane = &lanes->lanes[index];
    return (cb_lane_course){.points = &lanes->points[lane->first_point],
                            .point_count = lane->point_count,
                            .length_m = lane->length_m};
}

uint32_t cb_course_piece(const cb_lane_course *course, double along_m)
{
    uint32_t low = 0, high = course->point_count - 1;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(course->points[middle].along_m <= along_m ? &low : &high) = middle;
    }
    return low;
}

static double share_of(double value, double low, double high)
{
    return value <= low ? 0 : value >= high ? 1 : (value - low) / (high - low);
}

static cb_vec3 lane_point(const cb_lane_course *course, double along_m)
{
    const cb_lane_point *a = &course->points[cb_course_piece(course, along_m)], *b = a + 1;
    return cb_lerp(cb_vec3_of_floats(a->at), cb_vec3_of_floats(b->at),
                   share_of(along_m, a->along_m, b->along_m));
}

static cb_vec3 direction_of(cb_vec3 step)
{
    const double length = cb_length(step);
    return length > 1e-9 ? cb_scale(step, 1 / length) : (cb_vec3){0, 0, 1};
}

static cb_vec3 lane_facing(const cb_lane_course *course, double along_m)
{
    return direction_of(cb_sub(lane_point(course, along_m + HALF_WHEELBASE_M),
                               lane_point(course, along_m - HALF_WHEELBASE_M)));
}

cb_lane_course cb_course_of_turn(const cb_lanes *lanes, const cb_turn *turn)
{
    const cb_lane_course from = course_of_lane(lanes, turn->from),
                         to = course_of_lane(lanes, turn->to);
    const cb_vec3 start = cb_vec3_of_floats(from.points[from.point_count - 1].at);
    const cb_vec3 end = cb_vec3_of_floats(to.points[0].at);
    const cb_turn_shape *shape = &lanes->shapes[turn->shape];
    cb_lane_course course = {
        .turn = shape,
        .controls = {start,
                     cb_add(start,
                            cb_scale(lane_facing(&from, from.length_m), shape->handles_m[0])),
                     cb_sub(end, cb_scale(lane_facing(&to, 0), shape->handles_m[1])), end},
        .length_m = shape->length_m};
    // A handle that carried a ramp's slope on would take the car into the road at its foot.
    for (int i = 1; i <= 2; i++) {
        course.controls[i].y =
            CB_CLAMP(course.controls[i].y, CB_MIN(start.y, end.y), CB_MAX(start.y, end.y));
    }
    return course;
}

cb_lane_course cb_course_of(const cb_lanes *lanes, uint32_t way)
{
    const cb_turn *turn = cb_way_turn(lanes, way);
    return turn ? cb_course_of_turn(lanes, turn) : course_of_lane(lanes, way);
}

// The curve's parameter at a distance.
static double parameter_at(const cb_lane_course *course, double along_m)
{
    const uint8_t *knots = course->turn->knots;
    const double mark = along_m / course->length_m * UINT8_MAX;
    int piece = 0;
    while (piece < CB_TURN_KNOTS - 1 && knots[piece] <= mark) {
        piece++;
    }
    const double low = piece ? knots[piece - 1] : 0;
    const double high = piece < CB_TURN_KNOTS - 1 ? knots[piece] : UINT8_MAX;
    return (piece + share_of(mark, low, high)) / CB_TURN_KNOTS;
}

// De Casteljau's last two points: the curve's point lies between them, and its tangent joins them.
static void tangent_at(const cb_lane_course *course, double t, cb_vec3 ends[2])
{
    const cb_vec3 *c = course->controls, middle = cb_lerp(c[1], c[2], t);
    ends[0] = cb_lerp(cb_lerp(c[0], c[1], t), middle, t);
    ends[1] = cb_lerp(middle, cb_lerp(c[2], c[3], t), t);
}

cb_vec3 cb_course_curve(const cb_lane_course *course, double t)
{
    cb_vec3 ends[2];
    tangent_at(course, t, ends);
    return cb_lerp(ends[0], ends[1], t);
}

cb_vec3 cb_course_point(const cb_lane_course *course, double along_m)
{
    return course->turn ? cb_course_curve(course, parameter_at(course, along_m))
                        : lane_point(course, along_m);
}

cb_way_pose cb_course_pose(const cb_lane_course *course, double along_m)
{
    if (!course->turn) {
        along_m = CB_CLAMP(along_m, 0, course->length_m);
        return (cb_way_pose){lane_point(course, along_m), lane_facing(course, along_m)};
    }
    const double t = parameter_at(course, along_m);
    cb_vec3 ends[2];
    tangent_at(course, t, ends);
    return (cb_way_pose){cb_lerp(ends[0], ends[1], t), direction_of(cb_sub(ends[1], ends[0]))};
}
