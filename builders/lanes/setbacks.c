// Decides where the lanes stop short of each junction. A stretch that is left with no room for a
// lane becomes part of its junctions, which become one.
#include "base/sets.h"
#include "builders/lanes/draft.h"

#define LEAST_SETBACK_M 6.0 // Room to turn round in, or to merge.
#define MOST_SETBACK_M 200.0
#define LEAST_STRETCH_M (CB_MIN_LANE_M + 2)
#define DOUBLED_M 40.0 // A stretch this long that never leaves another is no part of a junction.
#define RETREAT_M 2.0
#define STEP_M 0.5

static cb_draft_stretch *stretch_of(const cb_lane_draft *draft, cb_junction_arm arm)
{
    return &draft->stretches.items[arm.stretch];
}

static double length_of(const cb_draft_stretch *stretch)
{
    return stretch->ends_m[1] - stretch->ends_m[0];
}

// Whether a point is between the kerbs of the first `out_m` of an arm.
static bool is_on_arm(const cb_lane_draft *draft, cb_junction_arm arm, double out_m, cb_vec3 at)
{
    const cb_draft_stretch *stretch = stretch_of(draft, arm);
    const double from_m = arm.end ? stretch->ends_m[1] - out_m : stretch->ends_m[0];
    const uint32_t last = cb_road_segment(draft, stretch->road, from_m + out_m);
    for (uint32_t i = cb_road_segment(draft, stretch->road, from_m); i <= last; i++) {
        const cb_vec3 *ends = &draft->life->points.items[i];
        const cb_vec3 step = cb_sub(ends[1], ends[0]), offset = cb_sub(at, ends[0]);
        const double length_m = cb_level_length(step),
                     ahead_m = cb_level_dot(step, offset) / length_m;
        const double right_m = cb_level_cross(step, offset) / length_m;
        const double along_m = draft->along_m[i] + ahead_m;
        const int side = right_m > 0 ? CB_ROAD_RIGHT : CB_ROAD_LEFT;
        if (ahead_m > -STEP_M && ahead_m < length_m + STEP_M && along_m >= from_m - 0.01 &&
            along_m <= from_m + out_m + 0.01 &&
            fabs(right_m) < cb_road_width_m(cb_road_of(draft, stretch->road), side) - 0.01 &&
            fabs(offset.y - step.y * ahead_m / length_m) < CB_LEVEL_M) {
            return true;
        }
    }
    return false;
}

static bool lies_on(const cb_lane_draft *draft, cb_junction_arm arm, double out_m,
                    cb_junction_arm other)
{
    const cb_scene_road *road = cb_road_of(draft, stretch_of(draft, arm)->road);
    const double other_m =
        length_of(stretch_of(draft, other)) / (arm.stretch == other.stretch ? 2 : 1);
    const cb_way_pose pose = cb_arm_pose(draft, arm, out_m);
    const double right_m = cb_road_width_m(road, (int)arm.end);
    const double left_m = cb_road_width_m(road, !arm.end);
    for (int i = 0; i <= 2; i++) {
        const double aside_m = (right_m + left_m) * i / 2 - left_m;
        if (is_on_arm(draft, other, fmin(other_m, 2 * out_m + 50),
                      cb_add(pose.at, cb_scale(cb_level_right(pose.facing), aside_m)))) {
            return true;
        }
    }
    return false;
}

// A waiting car's nose stays behind the other road's sidewalk, where people cross.
static bool clear_of(cb_lane_draft *draft, cb_junction_arm arm, cb_junction_arm other)
{
    cb_draft_stretch *own = stretch_of(draft, arm);
    const cb_draft_stretch *theirs = stretch_of(draft, other);
    const cb_scene_road *road = cb_road_of(draft, theirs->road);
    const cb_way_pose start = cb_arm_pose(draft, arm, 0.01),
                      across = cb_arm_pose(draft, other, 0.01);
    const double sine = cb_level_cross(across.facing, start.facing);
    const double lead_m = fmax(cb_level_dot(cb_sub(start.at, across.at), start.facing), 0);
    const int side = (sine < 0) != other.end;
    const double most_m = fmin(length_of(own) - STEP_M, MOST_SETBACK_M);
    double out_m = fmax(cb_road_width_m(road, side) * fabs(sine) - lead_m, STEP_M);
    while (out_m < most_m && lies_on(draft, arm, out_m, other)) {
        out_m += STEP_M;
    }
    if (out_m >= most_m && out_m > DOUBLED_M) {
        own->is_gone =
            arm.stretch > other.stretch || length_of(theirs) > length_of(own) + DOUBLED_M;
        return !own->is_gone ||
               cb_road_warn(draft, own->road, CB_ROAD_DOUBLED, cb_arm_pose(draft, arm, 0).at);
    }
    const double beyond_m =
        out_m > STEP_M ? road->sidewalk_m[side] + CB_CAR_LENGTH_M / 2 + STEP_M : 0;
    own->cleared_m[arm.end] = fmax(own->cleared_m[arm.end], out_m + beyond_m);
    return true;
}

// An arm that begins beyond all the others, past a stretch that the junction took in, needs less.
static double least_setback_m(const cb_lane_draft *draft, const cb_junction_arm *arms, size_t count,
                              size_t own)
{
    const cb_way_pose start = cb_arm_pose(draft, arms[own], 0.01);
    double lead_m = count > 1 && count <= CB_MAX_ARMS ? LEAST_SETBACK_M : 0;
    for (size_t i = 0; lead_m > 0 && i < count; i++) {
        const cb_vec3 offset = cb_sub(start.at, cb_arm_pose(draft, arms[i], 0).at);
        lead_m = i == own ? lead_m
                          : fmin(lead_m, cb_level_dot(offset, start.facing) - 2 * LEAST_SETBACK_M);
    }
    return LEAST_SETBACK_M - fmax(lead_m, 0);
}

static bool set_back_node(cb_lane_draft *draft, const cb_junction_arm *arms, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; count <= CB_MAX_ARMS && k < count; k++) {
            const cb_draft_stretch *own = stretch_of(draft, arms[i]),
                                   *theirs = stretch_of(draft, arms[k]);
            if (k != i && !own->is_gone && !theirs->is_gone &&
                cb_roads_coexist(draft, own->road, theirs->road) &&
                !clear_of(draft, arms[i], arms[k])) {
                return false;
            }
        }
        cb_draft_stretch *stretch = stretch_of(draft, arms[i]);
        const uint32_t end = arms[i].end;
        stretch->setbacks_m[end] =
            fmax(least_setback_m(draft, arms, count, i), stretch->cleared_m[end]) +
            stretch->retreats[end] * RETREAT_M;
    }
    return true;
}

static int by_node(const void *left, const void *right)
{
    const cb_junction_arm *a = left, *b = right;
    return a->node != b->node         ? CB_COMPARE(a->node, b->node)
           : a->stretch != b->stretch ? CB_COMPARE(a->stretch, b->stretch)
                                      : CB_COMPARE(a->end, b->end);
}

// Returns whether any was.
static bool absorb_short_stretches(cb_lane_draft *draft)
{
    bool any = false;
    for (size_t i = 0; i < draft->stretches.count; i++) {
        cb_draft_stretch *s = &draft->stretches.items[i];
        if (!s->is_gone && length_of(s) - s->setbacks_m[0] - s->setbacks_m[1] < LEAST_STRETCH_M) {
            cb_sets_join(draft->parents, s->nodes[0], s->nodes[1]);
            any = s->is_gone = true;
        }
    }
    return any;
}

static bool list_arms(cb_lane_draft *draft)
{
    draft->arms.count = 0;
    for (uint32_t i = 0; i < draft->stretches.count; i++) {
        const cb_draft_stretch *stretch = &draft->stretches.items[i];
        for (uint32_t end = 0; !stretch->is_gone && end < 2; end++) {
            if (!CB_PUSH(
                    draft->arms,
                    (cb_junction_arm){cb_sets_find(draft->parents, stretch->nodes[end]), i, end})) {
                return false;
            }
        }
    }
    cb_sort(draft->arms.items, draft->arms.count, sizeof(cb_junction_arm), by_node);
    return true;
}

bool cb_lane_draft_set_back(cb_lane_draft *draft)
{
    absorb_short_stretches(draft);
    bool ok;
    do {
        ok = list_arms(draft);
        for (size_t i = 0, count; ok && i < draft->arms.count; i += count) {
            count = cb_arms_of_node(draft, i);
            ok = set_back_node(draft, &draft->arms.items[i], count);
        }
    } while (ok && absorb_short_stretches(draft));
    return ok && list_arms(draft);
}
