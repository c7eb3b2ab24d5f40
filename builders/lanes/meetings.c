// Cuts the roads wherever they cross, end on another, or turn a sharp corner.
#include "base/sets.h"
#include "builders/lanes/draft.h"

#define SLACK_M 1.0        // An end may stop this short of another road's kerb.
#define SHARP_COSINE 0.766 // Of 40 degrees.

typedef struct cut {
    uint32_t road, node;
    double along_m;
} cut;

typedef struct segment {
    uint32_t road, point;
} segment;

typedef struct cutter {
    cb_lane_draft *draft;
    CB_ARRAY(segment) segments;
    CB_ARRAY(cb_box) boxes;
    CB_ARRAY(cut) cuts;
    uint32_t node_count;
} cutter;

static bool add_segments(cutter *c, uint32_t index)
{
    const cb_scene_road *road = cb_road_of(c->draft, index);
    const cb_vec3 *points = c->draft->life->points.items;
    const double reach_m = fmax(cb_road_width_m(road, 0), cb_road_width_m(road, 1)) + SLACK_M;
    const cb_vec3 margin = {reach_m, CB_LEVEL_M / 2, reach_m};
    const uint32_t last = road->first_point + road->point_count - 1;
    double *along_m = c->draft->along_m;
    along_m[road->first_point] = 0;
    for (uint32_t i = road->first_point; i < last; i++) {
        const cb_vec3 step = cb_sub(points[i + 1], points[i]);
        along_m[i + 1] = along_m[i] + cb_level_length(step);
        const cb_box box = cb_box_include((cb_box){points[i], points[i]}, points[i + 1]);
        const bool is_cut =
            i == road->first_point ||
            cb_level_dot(cb_level_unit(step), cb_level_unit(cb_sub(points[i], points[i - 1]))) <
                SHARP_COSINE;
        if (!CB_PUSH(c->segments, (segment){index, i}) ||
            !CB_PUSH(c->boxes, (cb_box){cb_sub(box.min, margin), cb_add(box.max, margin)}) ||
            (is_cut && !CB_PUSH(c->cuts, (cut){index, c->node_count++, along_m[i]}))) {
            return false;
        }
    }
    return CB_PUSH(c->cuts, (cut){index, c->node_count++, along_m[last]});
}

static cb_vec3 point_on(const cutter *c, segment s, double share)
{
    const cb_vec3 *points = &c->draft->life->points.items[s.point];
    return cb_lerp(points[0], points[1], share);
}

static cb_vec3 step_of(const cutter *c, segment s)
{
    return cb_sub(point_on(c, s, 1), point_on(c, s, 0));
}

static double along_of(const cutter *c, segment s, double share)
{
    const double *along_m = &c->draft->along_m[s.point];
    return along_m[0] + (along_m[1] - along_m[0]) * share;
}

// A road meets itself only after it has gone a way round, which `apart_m` is too short for.
static bool meet(cutter *c, segment a, double a_share, segment b, double b_share, double apart_m)
{
    const double a_m = along_of(c, a, a_share), b_m = along_of(c, b, b_share);
    if (fabs(point_on(c, a, a_share).y - point_on(c, b, b_share).y) >= CB_LEVEL_M ||
        (a.road == b.road && fabs(a_m - b_m) < apart_m)) {
        return true;
    }
    c->draft->is_too_tangled = c->node_count >= CB_MAX_ROAD_MEETINGS;
    const uint32_t node = c->node_count++;
    return !c->draft->is_too_tangled && CB_PUSH(c->cuts, (cut){a.road, node, a_m}) &&
           CB_PUSH(c->cuts, (cut){b.road, node, b_m});
}

static bool meet_if_crossing(cutter *c, segment a, segment b)
{
    const cb_vec3 u = step_of(c, a), v = step_of(c, b);
    const cb_vec3 offset = cb_sub(point_on(c, b, 0), point_on(c, a, 0));
    const double cross = cb_level_cross(u, v), edge = 0.5 + 1e-9;
    if (fabs(cross) < 1e-6 * cb_level_length(u) * cb_level_length(v)) {
        return true;
    }
    const double s = cb_level_cross(offset, v) / cross, t = cb_level_cross(offset, u) / cross;
    return fabs(s - 0.5) > edge || fabs(t - 0.5) > edge ||
           meet(c, a, CB_CLAMP(s, 0, 1), b, CB_CLAMP(t, 0, 1), SLACK_M);
}

static bool meet_if_ending(cutter *c, segment a, int end, segment b)
{
    const cb_scene_road *own = cb_road_of(c->draft, a.road);
    if (a.point != own->first_point + (end ? own->point_count - 2 : 0)) {
        return true;
    }
    const cb_vec3 at = point_on(c, a, end), step = step_of(c, b);
    const cb_vec3 offset = cb_sub(at, point_on(c, b, 0));
    const double share = CB_CLAMP(cb_level_dot(offset, step) / cb_level_dot(step, step), 0, 1);
    const int side = cb_level_cross(step, offset) > 0 ? CB_ROAD_RIGHT : CB_ROAD_LEFT;
    const double reach_m = cb_road_width_m(cb_road_of(c->draft, b.road), side) + SLACK_M;
    return cb_level_length(cb_sub(at, point_on(c, b, share))) > reach_m ||
           meet(c, a, end, b, share, 4 * reach_m);
}

static bool visit_pair(void *user, uint32_t lower, uint32_t higher)
{
    cutter *c = user;
    const segment a = c->segments.items[lower], b = c->segments.items[higher];
    return !cb_roads_coexist(c->draft, a.road, b.road) ||
           (meet_if_crossing(c, a, b) && meet_if_ending(c, a, 0, b) && meet_if_ending(c, a, 1, b) &&
            meet_if_ending(c, b, 0, a) && meet_if_ending(c, b, 1, a));
}

static int by_place(const void *left, const void *right)
{
    const cut *a = left, *b = right;
    return a->road != b->road         ? CB_COMPARE(a->road, b->road)
           : a->along_m != b->along_m ? CB_COMPARE(a->along_m, b->along_m)
                                      : CB_COMPARE(a->node, b->node);
}

static bool list_stretches(cutter *c)
{
    cb_lane_draft *draft = c->draft;
    draft->parents = cb_allocate(NULL, c->node_count, sizeof *draft->parents);
    if (!draft->parents) {
        return false;
    }
    cb_sets_reset(draft->parents, c->node_count);
    cb_sort(c->cuts.items, c->cuts.count, sizeof(cut), by_place);
    for (size_t i = 1; i < c->cuts.count; i++) {
        const cut a = c->cuts.items[i - 1], b = c->cuts.items[i];
        if (a.road == b.road &&
            !CB_PUSH(
                draft->stretches,
                (cb_draft_stretch){a.road, {a.node, b.node}, .ends_m = {a.along_m, b.along_m}})) {
            return false;
        }
    }
    return true;
}

bool cb_lane_draft_cut(cb_lane_draft *draft)
{
    cutter c = {.draft = draft};
    draft->along_m = cb_allocate(NULL, draft->life->points.count, sizeof *draft->along_m);
    draft->faults = cb_allocate(NULL, draft->life->roads.count, 1);
    bool ok = draft->along_m && draft->faults;
    for (uint32_t i = 0; ok && i < draft->life->roads.count; i++) {
        ok = !cb_road_has_lanes(cb_road_of(draft, i)) || add_segments(&c, i);
    }
    ok = ok && cb_box_pairs_visit(c.boxes.items, c.boxes.count, visit_pair, &c) &&
         list_stretches(&c);
    free(c.segments.items);
    free(c.boxes.items);
    free(c.cuts.items);
    return ok;
}
