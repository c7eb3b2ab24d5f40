// Finds every two ways on which cars could touch. Two turns of one junction get a clearance. Of any
// other two one retreats or is dropped, so that what lanes.h promises holds whatever the roads are
// like.
#include "builders/lanes/draft.h"
#include "builders/lanes/sweep.h"

// Within this bend, two cars a gap apart along a route are farther apart than their corners reach.
#define GENTLE_COSINE 0.5
#define NEAR_END_M 20.0
#define FINE_M 0.25

typedef struct clash {
    uint32_t lower, higher; // Ways, or one way twice.
    cb_vec3 at;
} clash;

typedef struct finder {
    cb_lane_draft *draft;
    cb_lanes graph;
    cb_swaths swaths;
    CB_ARRAY(clash) clashes;
} finder;

static bool ways_coexist(const finder *f, uint32_t a, uint32_t b)
{
    const cb_turn *x = cb_way_turn(&f->graph, a), *y = cb_way_turn(&f->graph, b);
    const uint32_t lanes[] = {x ? x->from : a, x ? x->to : a, y ? y->from : b, y ? y->to : b};
    for (int i = 0; i < 4; i++) {
        if (!cb_roads_coexist(f->draft, cb_road_of_lane(f->draft, lanes[i / 2]),
                              cb_road_of_lane(f->draft, lanes[2 + i % 2]))) {
            return false;
        }
    }
    return true;
}

typedef struct part {
    uint32_t way;
    const cb_swath *swath;
} part;

// Whether two overlapping swaths of one route still overlap for cars that keep their gap. The
// leader's way begins `offset_m` after the follower's.
static bool touch_on_route(const finder *f, part follower, part leader, double offset_m)
{
    const cb_swath *a = follower.swath, *b = leader.swath;
    const double last_m = fmin(a->to_m, offset_m + b->to_m - CB_CAR_GAP_M);
    const bool are_neighbours = offset_m + b->from_m - a->to_m < CB_CAR_GAP_M;
    if (last_m < a->from_m || (are_neighbours && cb_level_dot(a->axis, b->axis) > GENTLE_COSINE)) {
        return false;
    }
    const cb_lane_course behind = cb_course_of(&f->graph, follower.way),
                         ahead = cb_course_of(&f->graph, leader.way);
    const double first_m = fmax(b->from_m, a->from_m + CB_CAR_GAP_M - offset_m);
    const cb_swath rear = cb_swath_of(&behind, a->from_m, last_m),
                   front = cb_swath_of(&ahead, first_m, b->to_m);
    if (!cb_swaths_overlap(&rear, &front)) {
        return false;
    }
    for (int i = 0; last_m - i * FINE_M >= a->from_m; i++) {
        const double to_m = last_m - i * FINE_M, from_m = fmax(to_m - FINE_M, a->from_m);
        const cb_swath x = cb_swath_of(&behind, from_m, to_m);
        const cb_swath y =
            cb_swath_of(&ahead, fmax(b->from_m, from_m + CB_CAR_GAP_M - offset_m), b->to_m);
        if (cb_swaths_overlap(&x, &y)) {
            return true;
        }
    }
    return false;
}

// `a` is on the lower way, or earlier on the same one.
static bool could_touch(const finder *f, part a, part b)
{
    const cb_turn *turn = cb_way_turn(&f->graph, b.way);
    if (a.way == b.way) {
        return touch_on_route(f, a, b, 0);
    }
    const bool leaves = turn && turn->from == a.way, enters = turn && turn->to == a.way;
    const double lane_m = cb_way_length(&f->graph, a.way);
    if (leaves && (!enters || a.swath->from_m + a.swath->to_m > lane_m)) {
        return touch_on_route(f, a, b, lane_m);
    }
    return !enters || touch_on_route(f, b, a, cb_way_length(&f->graph, b.way));
}

static const cb_swath *last_to_overlap(const finder *f, cb_swath_run run, uint32_t other)
{
    const cb_swath *all = f->swaths.items.items;
    const cb_swath_run theirs = f->swaths.runs.items[other];
    for (uint32_t i = run.first + run.count; i-- > run.first;) {
        const bool is_near = cb_boxes_meet(all[i].bounds, f->swaths.bounds.items[other]);
        for (uint32_t k = theirs.first + theirs.count; is_near && k-- > theirs.first;) {
            if (cb_swaths_overlap(&all[i], &all[k])) {
                return &all[i];
            }
        }
    }
    return NULL;
}

// How far a car on one run must go before one may set out on the other. False if they never touch.
static bool raise_clearance(finder *f, uint32_t run, uint32_t other)
{
    const cb_swath_run own = f->swaths.runs.items[run];
    const cb_swath *last = last_to_overlap(f, own, other);
    if (last) {
        const cb_turn *turn = cb_way_turn(&f->graph, own.way);
        const uint32_t lanes = f->graph.lane_count,
                       first = f->graph.junctions[turn->junction].first_turn;
        uint8_t *clearance = &cb_turn_clearances(&f->graph, f->swaths.runs.items[other].way -
                                                                lanes)[own.way - lanes - first];
        *clearance = (uint8_t)fmax(*clearance, fmin(floor(last->to_m) + 1, CB_CLEAR_NEVER));
    }
    return last != NULL;
}

static bool visit_pair(void *user, uint32_t lower, uint32_t higher)
{
    finder *f = user;
    const cb_swath_run a = f->swaths.runs.items[lower], b = f->swaths.runs.items[higher];
    const cb_turn *x = cb_way_turn(&f->graph, a.way), *y = cb_way_turn(&f->graph, b.way);
    if (!ways_coexist(f, a.way, b.way)) {
        return true;
    }
    if (x && x != y && x->junction == y->junction) {
        if (raise_clearance(f, lower, higher)) {
            raise_clearance(f, higher, lower);
        }
        return true;
    }
    const cb_swath *all = f->swaths.items.items;
    for (uint32_t i = a.first; i < a.first + a.count; i++) {
        for (uint32_t k = CB_MAX(b.first, i + 1); k < b.first + b.count; k++) {
            if (cb_swaths_overlap(&all[i], &all[k]) &&
                could_touch(f, (part){a.way, &all[i]}, (part){b.way, &all[k]})) {
                return CB_PUSH(f->clashes,
                               (clash){a.way, b.way, cb_add(all[k].centre, f->graph.origin)});
            }
        }
    }
    return true;
}

static int by_ways(const void *left, const void *right)
{
    const clash *a = left, *b = right;
    const int order =
        a->higher != b->higher ? CB_COMPARE(a->higher, b->higher) : CB_COMPARE(a->lower, b->lower);
    return order                ? order
           : a->at.x != b->at.x ? CB_COMPARE(a->at.x, b->at.x)
                                : CB_COMPARE(a->at.z, b->at.z);
}

// Moves back the end of each lane that is in the way of a turn. Returns whether it moved any.
static bool retreat(const finder *f)
{
    cb_lane_draft *draft = f->draft;
    bool any = false;
    for (size_t i = 0; draft->round < CB_MAX_RETREATS && i < f->clashes.count; i++) {
        const clash c = f->clashes.items[i];
        const cb_turn *turn = cb_way_turn(&f->graph, c.higher);
        if (!turn || f->graph.shapes[turn->shape].turns_back || c.lower >= f->graph.lane_count) {
            continue;
        }
        const uint32_t index = draft->sources.items[c.lower];
        cb_draft_stretch *stretch = &draft->stretches.items[index];
        for (uint32_t end = 0; end < 2; end++) {
            const cb_junction_arm arm = {.stretch = index, .end = end};
            if (stretch->retreats[end] <= draft->round &&
                cb_distance(cb_arm_pose(draft, arm, stretch->setbacks_m[end]).at, c.at) <
                    NEAR_END_M) {
                stretch->retreats[end] = (uint8_t)(draft->round + 1);
                any = true;
            }
        }
    }
    return any;
}

static bool is_dropped(const finder *f, const bool *dropped, uint32_t way)
{
    const cb_turn *turn = cb_way_turn(&f->graph, way);
    return dropped[way] || (turn && (dropped[turn->from] || dropped[turn->to]));
}

// The higher way goes, so a turn yields to a lane, and a later road to an earlier.
static bool choose_dropped(finder *f, bool *dropped)
{
    cb_sort(f->clashes.items, f->clashes.count, sizeof(clash), by_ways);
    for (size_t i = 0; i < f->clashes.count; i++) {
        const clash c = f->clashes.items[i];
        if (!is_dropped(f, dropped, c.lower)) {
            dropped[c.higher] = true;
            if (c.higher < f->graph.lane_count &&
                !cb_road_warn(f->draft, cb_road_of_lane(f->draft, c.higher), CB_ROAD_CRAMPED,
                              c.at)) {
                return false;
            }
        }
    }
    for (uint32_t way = 0; way < cb_way_count(&f->graph); way++) {
        dropped[way] = is_dropped(f, dropped, way);
    }
    return true;
}

static bool make_room_for_clearances(cb_lane_draft *draft)
{
    free(draft->clearances.items);
    draft->clearances.count = 0;
    for (size_t i = 0; i < draft->junctions.count; i++) {
        cb_junction *junction = &draft->junctions.items[i];
        junction->first_clearance = (uint32_t)draft->clearances.count;
        draft->clearances.count += (size_t)junction->turn_count * junction->turn_count;
    }
    draft->clearances.items =
        draft->clearances.count < UINT32_MAX ? cb_allocate(NULL, draft->clearances.count, 1) : NULL;
    return draft->clearances.items != NULL;
}

bool cb_lane_draft_separate(cb_lane_draft *draft)
{
    bool ok = make_room_for_clearances(draft);
    finder f = {.draft = draft, .graph = cb_lane_draft_graph(draft)};
    bool *dropped = cb_allocate(NULL, cb_way_count(&f.graph), sizeof *dropped);
    ok = ok && dropped && cb_swaths_make(&f.graph, &f.swaths) &&
         cb_box_pairs_visit(f.swaths.bounds.items, f.swaths.bounds.count, visit_pair, &f);
    for (uint32_t i = 0; ok && i < f.swaths.runs.count; i++) {
        ok = visit_pair(&f, i, i);
    }
    draft->must_lay_again = ok && retreat(&f);
    ok = ok && (draft->must_lay_again ||
                (choose_dropped(&f, dropped) && cb_lane_draft_drop(draft, dropped)));
    free(dropped);
    free(f.clashes.items);
    cb_swaths_free(&f.swaths);
    return ok;
}
