// Lays the lanes beside each stretch's centre line, once its bends are rounded.
#include "builders/lanes/draft.h"

#define ROUNDING_M 12.0 // The most that is cut from each side of a bend.
#define PIECE_BEND 0.1  // In radians.
#define LEAST_PIECE_M 0.2

typedef struct layer {
    cb_lane_draft *draft;
    CB_ARRAY(cb_vec3) line;
} layer;

static bool extend(layer *l, cb_vec3 at)
{
    if (l->line.count > 1 &&
        cb_level_length(cb_sub(at, l->line.items[l->line.count - 1])) < LEAST_PIECE_M) {
        l->line.count--;
    }
    return CB_PUSH(l->line, at);
}

// Close to the angle between two steps, in radians, while that is small.
static double bend_between(cb_vec3 a, cb_vec3 b)
{
    return cb_distance(cb_normalise(a), cb_normalise(b));
}

static bool round_bend(layer *l, cb_vec3 before, cb_vec3 at, cb_vec3 after)
{
    const cb_vec3 in = cb_sub(at, before), out = cb_sub(after, at);
    const double in_m = cb_level_length(in), out_m = cb_level_length(out);
    const double bend = bend_between(cb_level_unit(in), cb_level_unit(out));
    if (bend < PIECE_BEND / 2) {
        return extend(l, at);
    }
    const double reach_m = fmin(fmin(in_m, out_m) / 2, ROUNDING_M);
    const cb_vec3 from = cb_lerp(at, before, reach_m / in_m),
                  to = cb_lerp(at, after, reach_m / out_m);
    const int pieces = (int)ceil(bend / PIECE_BEND);
    bool ok = true;
    for (int i = 0; ok && i <= pieces; i++) {
        const double t = (double)i / pieces;
        ok = extend(l, cb_lerp(cb_lerp(from, at, t), cb_lerp(at, to, t), t));
    }
    return ok;
}

static bool trace_centre(layer *l, const cb_draft_stretch *stretch)
{
    const cb_lane_draft *draft = l->draft;
    const double from_m = stretch->ends_m[0] + stretch->setbacks_m[0];
    const double to_m = stretch->ends_m[1] - stretch->setbacks_m[1];
    const cb_vec3 start = cb_road_pose(draft, stretch->road, from_m).at;
    const cb_vec3 end = cb_road_pose(draft, stretch->road, to_m).at;
    const uint32_t first = cb_road_segment(draft, stretch->road, from_m + 1) + 1;
    const uint32_t last = cb_road_segment(draft, stretch->road, to_m - 1);
    const cb_vec3 *points = draft->life->points.items;
    l->line.count = 0;
    bool ok = extend(l, start);
    for (uint32_t i = first; ok && i <= last; i++) {
        ok = round_bend(l, i == first ? start : points[i - 1], points[i],
                        i == last ? end : points[i + 1]);
    }
    return ok && extend(l, end);
}

static cb_vec3 piece_of(const cb_lane_point *points, uint32_t i)
{
    return cb_level_unit(
        cb_sub(cb_vec3_of_floats(points[i + 1].at), cb_vec3_of_floats(points[i].at)));
}

static void limit_speeds(cb_lane_point *points, uint32_t count)
{
    for (uint32_t i = 0; i + 1 < count; i++) {
        const cb_vec3 piece = piece_of(points, i);
        const double bend = (i > 0 ? bend_between(piece_of(points, i - 1), piece) : 0) +
                            (i + 2 < count ? bend_between(piece, piece_of(points, i + 1)) : 0);
        points[i].speed_m_s =
            cb_bend_speed(points[i].speed_m_s, points[i + 1].along_m - points[i].along_m, bend / 2);
    }
}

// Inside a tight bend the offset line doubles back, and those points are left out.
static bool add_points(layer *l, const cb_scene_road *road, int side, double aside_m)
{
    cb_lane_draft *draft = l->draft;
    const size_t last = l->line.count - 1;
    cb_vec3 previous = {0};
    for (size_t n = 0; n <= last; n++) {
        const size_t i = side ? last - n : n;
        const cb_vec3 *line = l->line.items;
        const cb_vec3 in =
            cb_level_unit(i > 0 ? cb_sub(line[i], line[i - 1]) : cb_sub(line[1], line[0]));
        const cb_vec3 out = i < last ? cb_level_unit(cb_sub(line[i + 1], line[i])) : in;
        const cb_vec3 forward = cb_scale(cb_level_unit(cb_add(in, out)), side ? -1 : 1);
        const cb_vec3 at = cb_add(line[i], cb_scale(cb_level_right(forward), aside_m));
        if (n == 0 || cb_level_dot(cb_sub(at, previous), forward) > LEAST_PIECE_M / 2) {
            cb_lane_point point = {.speed_m_s = (float)road->speed_m_s};
            cb_vec3_to_floats(cb_sub(at, draft->origin), point.at);
            previous = at;
            if (!CB_PUSH(draft->points, point)) {
                return false;
            }
        }
    }
    return true;
}

static bool lay_side(layer *l, cb_draft_stretch *stretch, int side)
{
    cb_lane_draft *draft = l->draft;
    const cb_scene_road *road = cb_road_of(draft, stretch->road);
    stretch->lane_counts[side] = 0;
    stretch->first_lanes[side] = (uint32_t)draft->lanes.count;
    for (int i = 0; i < road->lanes[side]; i++) {
        cb_lane lane = {.first_point = (uint32_t)draft->points.count};
        if (!add_points(l, road, side, (i + 0.5) * road->lane_width_m)) {
            return false;
        }
        cb_lane_point *points = &draft->points.items[lane.first_point];
        lane.point_count = (uint32_t)draft->points.count - lane.first_point;
        lane.length_m = cb_lane_measure(points, lane.point_count);
        if (lane.length_m < CB_MIN_LANE_M) {
            draft->points.count = lane.first_point;
            return cb_road_warn(draft, stretch->road, CB_ROAD_CRAMPED, l->line.items[0]);
        }
        limit_speeds(points, lane.point_count);
        stretch->lane_counts[side]++;
        if (!cb_whens_add_condition(draft->input->whens, draft->input->scene, road->condition,
                                    &lane.when) ||
            !CB_PUSH(draft->lanes, lane) ||
            !CB_PUSH(draft->sources, (uint32_t)(stretch - draft->stretches.items))) {
            return false;
        }
    }
    return true;
}

// A short road that meets others mid-way is only a part of their junction, and is no fault.
static bool warn_of_lone_stubs(cb_lane_draft *draft)
{
    for (size_t i = 0; i < draft->stretches.count; i++) {
        const cb_draft_stretch *s = &draft->stretches.items[i];
        const bool is_whole = (i == 0 || s[-1].road != s->road) &&
                              (i + 1 == draft->stretches.count || s[1].road != s->road);
        if (is_whole && s->is_gone &&
            !cb_road_warn(draft, s->road, CB_ROAD_TOO_SHORT, cb_road_pose(draft, s->road, 0).at)) {
            return false;
        }
    }
    return true;
}

bool cb_lane_draft_lay(cb_lane_draft *draft)
{
    layer l = {.draft = draft};
    draft->points.count = draft->lanes.count = draft->sources.count = 0;
    if (draft->stretches.count > 0) {
        const cb_vec3 at = cb_road_pose(draft, draft->stretches.items[0].road, 0).at;
        draft->origin = (cb_vec3){round(at.x), round(at.y), round(at.z)};
    }
    bool ok = warn_of_lone_stubs(draft);
    for (size_t i = 0; ok && i < draft->stretches.count; i++) {
        cb_draft_stretch *stretch = &draft->stretches.items[i];
        ok = stretch->is_gone ||
             (trace_centre(&l, stretch) && lay_side(&l, stretch, CB_ROAD_RIGHT) &&
              lay_side(&l, stretch, CB_ROAD_LEFT));
    }
    free(l.line.items);
    return ok;
}
