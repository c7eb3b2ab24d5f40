// Which columns to search, and when to stop. The straight line comes first, and then squares about
// the two ends, fine near them and coarse far off, which grow until there is a route.
#include "runtime/motion/trip/planner.h"

#include <stdlib.h>

enum { LINE_COLUMNS = 24, LEG_COLUMNS = 48, FIRST_REACH = 4, LEVELS = 32, POLISHES = 2 };

// A route within this factor of a straight line is not worth improving.
#define GOOD_ENOUGH 1.05

typedef struct column {
    int64_t x, z;
} column;

// At level n, every 2^n-th column has been searched within `reach` columns of an end.
typedef struct survey {
    cb_planner *planner;
    column centres[CB_TRIP_ENDS], low, high; // The last two are the bounds of flight.
    int64_t reach[CB_TRIP_ENDS][LEVELS];
    double least_toll; // Of the transitions that a route needs, if it has any.
    double margin_m;   // How far a crossing's ends may lie from its column.
} survey;

static column column_at(const cb_planner *p, cb_vec3 at)
{
    const double limit = (double)CB_AIR_CELL_LIMIT * CB_CELL_VOXELS;
    const double x = floor(at.x / p->query->voxel_m), z = floor(at.z / p->query->voxel_m);
    return (column){(int64_t)CB_CLAMP(x, -limit, limit), (int64_t)CB_CLAMP(z, -limit, limit)};
}

static cb_vec3 middle_of(const cb_planner *p, int64_t x, int64_t z)
{
    return (cb_vec3){((double)x + 0.5) * p->query->voxel_m, 0,
                     ((double)z + 0.5) * p->query->voxel_m};
}

static bool has_budget(cb_planner *p)
{
    p->met_limit |= p->columns >= p->query->max_columns;
    return p->columns < p->query->max_columns;
}

static void visit(const survey *s, cb_vec3 at)
{
    cb_planner *p = s->planner;
    const double way_m = cb_level_distance(p->crossings[CB_TRIP_START].to, at) +
                         cb_level_distance(at, p->crossings[CB_TRIP_GOAL].from);
    if (way_m * p->least_cost + s->least_toll < p->cost && has_budget(p)) {
        cb_column_search(p, at);
    }
}

static bool was_visited(const survey *s, int64_t x, int64_t z)
{
    const uint64_t bits = (uint64_t)x | (uint64_t)z;
    for (int level = 0; level < LEVELS && bits % ((uint64_t)1 << level) == 0; level++) {
        for (int end = 0; end < CB_TRIP_ENDS; end++) {
            const column centre = s->centres[end];
            const int64_t away = CB_MAX(llabs(x - centre.x), llabs(z - centre.z));
            if (s->reach[end][level] > 0 && away <= s->reach[end][level]) {
                return true;
            }
        }
    }
    return false;
}

static int64_t round_up(int64_t value, int64_t step)
{
    return value + (step - value % step) % step;
}

static void visit_square(survey *s, int end, int level, int64_t steps)
{
    const int64_t step = (int64_t)1 << level, reach = steps * step;
    const column centre = s->centres[end];
    const column low = {CB_MAX(centre.x - reach, s->low.x), CB_MAX(centre.z - reach, s->low.z)};
    const column high = {CB_MIN(centre.x + reach, s->high.x), CB_MIN(centre.z + reach, s->high.z)};
    for (int64_t z = round_up(low.z, step); z <= high.z && has_budget(s->planner); z += step) {
        for (int64_t x = round_up(low.x, step); x <= high.x; x += step) {
            if (!was_visited(s, x, z)) {
                visit(s, middle_of(s->planner, x, z));
            }
        }
    }
    s->reach[end][level] = reach;
}

static bool covers_all(const survey *s, int end, int level)
{
    const column centre = s->centres[end];
    const int64_t reach = s->reach[end][level];
    return centre.x - reach <= s->low.x && centre.x + reach >= s->high.x &&
           centre.z - reach <= s->low.z && centre.z + reach >= s->high.z;
}

// Whether all that is joined to an end lies where every column has been searched.
static bool is_enclosed(const survey *s, int end)
{
    cb_planner *p = s->planner;
    const int64_t reach = s->reach[end][0] - (int64_t)ceil(s->margin_m / p->query->voxel_m);
    const column c = s->centres[end];
    const cb_box box = {cb_raised(middle_of(p, c.x - reach, c.z - reach), -INFINITY),
                        cb_raised(middle_of(p, c.x + reach, c.z + reach), INFINITY)};
    bool marks[CB_MAX_SPACES], within = reach > 0;
    cb_trip_spaces_spread(p, end, marks);
    for (uint32_t i = 0; i < p->space_count && within; i++) {
        within = !marks[i] || (p->spaces[i].medium == CB_MEDIUM_GROUND
                                   ? cb_ground_lies_within(p, i, box)
                                   : cb_box_distance(box, p->spaces[i].point) == 0);
    }
    for (int64_t i = -reach; i < reach && within; i++) {
        const column ring[] = {{i, -reach}, {reach, i}, {-i, reach}, {-reach, -i}};
        for (int side = 0; side < 4 && within; side++) {
            within =
                !cb_column_meets(p, middle_of(p, c.x + ring[side].x, c.z + ring[side].z), marks);
        }
    }
    return within;
}

// Where a walk in a straight line is stopped is where a short flight would begin or end.
static void pin_at_walls(cb_planner *p)
{
    for (int end = 0; end < CB_TRIP_ENDS; end++) {
        const cb_trip_crossing *here = &p->crossings[end], *there = &p->crossings[!end];
        cb_nav_hit hit = {.struct_size = sizeof hit};
        if (p->spaces[here->source].medium != CB_MEDIUM_GROUND ||
            cb_nav_cast_ray(p->query->ground, here->to, there->to, &hit) != CB_OK || !hit.blocked) {
            continue;
        }
        const cb_transition_kind kind =
            end == CB_TRIP_START ? CB_TRANSITION_TAKE_OFF : CB_TRANSITION_LANDING;
        const cb_vec3 back = cb_level_direction(cb_sub(here->to, there->to));
        const cb_vec3 wall = hit.point;
        for (int i = 0; i < FIRST_REACH; i++) {
            const cb_vec3 at = cb_add(wall, cb_scale(back, p->query->voxel_m * (1 << i)));
            if (cb_nav_cast_ray(p->query->ground, wall, at, &hit) != CB_OK ||
                cb_column_pin(p, hit.point, kind, end)) {
                break;
            }
        }
    }
}

// Goes along a leg from one end, and pins the first place where the transition has room.
static void pin_along(cb_planner *p, const cb_trip *leg, cb_transition_kind kind, int side)
{
    const double stride_m = CB_MAX(p->query->voxel_m, leg->length_m / LEG_COLUMNS);
    double along_m = 0;
    for (uint32_t i = 0; kind != CB_TRANSITION_NONE && i + 1 < leg->count; i++) {
        const cb_vec3 a = leg->points[side == CB_TRIP_START ? i : leg->count - 1 - i];
        const cb_vec3 b = leg->points[side == CB_TRIP_START ? i + 1 : leg->count - 2 - i];
        const double length_m = cb_distance(a, b);
        while (along_m < length_m) {
            if (!has_budget(p) || cb_column_pin(p, cb_lerp(a, b, along_m / length_m), kind, side)) {
                return;
            }
            along_m += stride_m;
        }
        along_m -= length_m;
    }
}

// A crossing that is near in a straight line may be far on foot, such as one just behind the wall
// of a room. The route's own legs pass the better places: the first open sky outside the door.
static void polish(cb_planner *p)
{
    for (uint32_t i = 0; i + 1 < p->route_count; i++) {
        const cb_trip_crossing *a = &p->route[i], *b = a + 1;
        const uint32_t medium = p->spaces[a->target].medium;
        const bool could_fly = p->route_count == CB_TRIP_ENDS && medium == CB_MEDIUM_GROUND;
        cb_trip leg = {.capacity = CB_LEG_POINTS, .points = p->points};
        if (cb_leg_find(p->query, medium, a->to, b->from, &leg) == CB_OK) {
            pin_along(p, &leg, could_fly ? CB_TRANSITION_TAKE_OFF : b->kind, CB_TRIP_START);
            pin_along(p, &leg, could_fly ? CB_TRANSITION_LANDING : a->kind, CB_TRIP_GOAL);
        }
    }
    cb_planner_search(p);
}

static bool is_good_enough(const survey *s)
{
    const cb_planner *p = s->planner;
    const double way_m = cb_distance(p->crossings[CB_TRIP_START].to, p->crossings[CB_TRIP_GOAL].to);
    return p->cost <= GOOD_ENOUGH * (way_m * p->least_cost + s->least_toll);
}

static void visit_line(const survey *s)
{
    cb_planner *p = s->planner;
    const cb_vec3 from = p->crossings[CB_TRIP_START].to, to = p->crossings[CB_TRIP_GOAL].to;
    const double voxels = ceil(cb_level_distance(from, to) / p->query->voxel_m);
    const int steps = (int)CB_CLAMP(voxels, 1, LINE_COLUMNS);
    for (int i = 0; i <= steps; i++) {
        visit(s, cb_lerp(from, to, (double)i / steps));
    }
    pin_at_walls(p);
    cb_planner_search(p);
}

// Returns true if there is a route, or else there is no use in going on.
static bool visit_squares(survey *s, int64_t steps, cb_status *failure)
{
    cb_planner *p = s->planner;
    visit_square(s, CB_TRIP_START, 0, steps);
    visit_square(s, CB_TRIP_GOAL, 0, steps);
    cb_planner_search(p);
    if (p->route_count == 0 && !p->met_limit &&
        (covers_all(s, CB_TRIP_START, 0) || covers_all(s, CB_TRIP_GOAL, 0) ||
         is_enclosed(s, CB_TRIP_START) || is_enclosed(s, CB_TRIP_GOAL))) {
        *failure = CB_UNREACHABLE;
        return true;
    }
    for (int end = 0; end < CB_TRIP_ENDS; end++) {
        for (int level = 1; level < LEVELS && !covers_all(s, end, level - 1); level++) {
            visit_square(s, end, level, CB_MAX(FIRST_REACH, steps / 4));
        }
    }
    cb_planner_search(p);
    return p->route_count > 0 || !has_budget(p) || covers_all(s, CB_TRIP_START, 0);
}

static void begin(cb_planner *p, survey *s, bool same_medium)
{
    const cb_trip_query *q = p->query;
    const cb_box bounds = q->air->air->settings.bounds;
    const uint32_t media = p->request.media;
    *s = (survey){.planner = p,
                  .low = column_at(p, bounds.min),
                  .high = column_at(p, bounds.max),
                  .least_toll = INFINITY};
    p->kinds = 0;
    p->least_cost = INFINITY;
    for (int i = CB_TRANSITION_TAKE_OFF; i < CB_TRANSITION_KINDS; i++) {
        const uint32_t source = cb_kind_source((cb_transition_kind)i);
        const bool wades = i >= CB_TRANSITION_WADE_IN;
        if (media & source) {
            p->least_cost = CB_MIN(p->least_cost, cb_medium_rate(q, source));
        }
        if (media & source && media & cb_kind_target((cb_transition_kind)i) &&
            q->transition_costs[i] < INFINITY && !(wades && media & CB_MEDIUM_AIR)) {
            p->kinds |= 1U << i;
            s->least_toll = CB_MIN(s->least_toll, q->transition_costs[i] * (same_medium ? 2 : 1));
            const double span_m =
                wades ? q->wade_m
                      : cb_level_distance(cb_root_clip_end(&q->clips[i])->offset, (cb_vec3){0});
            s->margin_m = CB_MAX(s->margin_m, span_m + q->radius_m + 2 * q->voxel_m);
        }
    }
}

cb_status cb_planner_plan(cb_planner *planner, const uint32_t media[CB_TRIP_ENDS],
                          const cb_vec3 ends[CB_TRIP_ENDS])
{
    cb_planner *p = planner;
    p->met_absent = p->met_limit = false;
    p->space_count = p->leg_count = p->route_count = 0;
    p->crossing_count = CB_TRIP_ENDS;
    p->cost = INFINITY;
    p->changed = true;
    survey s;
    begin(p, &s, media[0] == media[1]);
    for (int end = 0; end < CB_TRIP_ENDS; end++) {
        const uint32_t space = cb_trip_space_at(p, media[end], ends[end]);
        if (space == CB_NO_SPACE) {
            return p->met_absent ? CB_NOT_LOADED : CB_OFF_MESH;
        }
        p->crossings[end] = (cb_trip_crossing){
            .source = space, .target = space, .merits = 1, .from = ends[end], .to = ends[end]};
        s.centres[end] = column_at(p, ends[end]);
    }
    cb_planner_search(p);
    cb_status failure = p->kinds ? CB_OUT_OF_BUDGET : CB_UNREACHABLE;
    bool done = p->kinds == 0 || is_good_enough(&s);
    if (!done) {
        visit_line(&s);
        done = is_good_enough(&s);
    }
    for (int64_t steps = FIRST_REACH; !done; steps *= 2) {
        done = visit_squares(&s, steps, &failure) || steps > INT32_MAX / 2;
    }
    double before = INFINITY;
    for (int i = 0; i < POLISHES && p->kinds && p->cost < before && !is_good_enough(&s); i++) {
        before = p->cost;
        polish(p);
    }
    if (p->route_count > 0) {
        return CB_OK;
    }
    if (p->met_absent) {
        return CB_NOT_LOADED;
    }
    return p->met_limit ? CB_OUT_OF_BUDGET : failure;
}
