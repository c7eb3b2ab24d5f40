// Finding where one column of voxels passes from medium to medium.
#include "runtime/motion/trip/planner.h"
#include "runtime/motion/trip/track.h"

// Why a crossing is kept, of all those between the same two spaces.
enum { CHEAPEST, NEAREST_START, NEAREST_GOAL, MERITS, PINNED = MERITS };

enum { MAX_RUNS = 256, MAX_SURFACE_VOXELS = 3 };

static const cb_vec3 TURNS[] = {{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 0, -1}};

// Free voxels of one medium, one over the other. Both points lie just inside.
typedef struct run {
    uint32_t medium;
    cb_vec3 top, bottom;
} run;

// Where two media meet. Its kinds lead from the first point's medium to the second's, and back.
typedef struct border {
    cb_transition_kind kinds[2];
    cb_vec3 points[2];
} border;

// How far down free space goes from a free point, or the point itself if it is not free.
static cb_status sink(const cb_trip_query *query, uint32_t medium, cb_vec3 from, double floor_m,
                      double *bottom_m)
{
    cb_air_hit hit = {.struct_size = sizeof hit};
    const cb_status status = cb_air_sweep(query->air->air, cb_air_sieve_of(query->air, medium),
                                          from, (cb_vec3){from.x, floor_m, from.z}, 0, &hit);
    *bottom_m = status == CB_OK ? hit.point.y : from.y;
    return status;
}

// Lists them from the top down.
static uint32_t find_runs(cb_planner *p, cb_vec3 at, run runs[MAX_RUNS])
{
    const cb_air *air = p->query->air->air;
    const cb_box bounds = air->settings.bounds;
    const double voxel_m = air->voxel_m, cell_m = CB_CELL_VOXELS * voxel_m;
    const double inset_m = CB_AIR_INSET * voxel_m;
    const double floor_m = CB_MAX(bounds.min.y, (air->low.y - 1.0) * cell_m);
    at = (cb_vec3){(floor(at.x / voxel_m) + 0.5) * voxel_m,
                   CB_MIN(bounds.max.y, (air->high.y + 2.0) * cell_m) - inset_m,
                   (floor(at.z / voxel_m) + 0.5) * voxel_m};
    uint32_t count = 0;
    p->columns++;
    for (bool inside = cb_box_distance(bounds, at) == 0; inside && at.y > floor_m;) {
        double bottom_m = at.y;
        for (uint32_t medium = CB_MEDIUM_AIR; medium <= CB_MEDIUM_WATER && bottom_m >= at.y;
             medium *= 2) {
            if (cb_planner_note(p, sink(p->query, medium, at, floor_m, &bottom_m)) != CB_OK) {
                return count;
            }
            if (bottom_m < at.y && p->request.media & medium) {
                runs[count++] = (run){medium, at, {at.x, CB_MIN(bottom_m + inset_m, at.y), at.z}};
            }
        }
        if (count == MAX_RUNS) {
            p->met_limit = true;
            break;
        }
        at.y = floor((bottom_m - inset_m / 2) / voxel_m) * voxel_m - inset_m;
    }
    return count;
}

// A bank must be near. Shallows, in which no voxel is free, may be wide, but their shore is level
// with the water.
static bool find_shore(cb_planner *p, const run *water, cb_vec3 *foot)
{
    const cb_trip_query *q = p->query;
    const bool shallow = water->top.y - water->bottom.y < q->radius_m + 2 * q->voxel_m;
    const double within_m = shallow ? q->wade_m : q->bank_m;
    if (cb_planner_note(p, cb_nav_find_nearest(q->ground, water->top, within_m, foot)) != CB_OK) {
        return false;
    }
    return cb_distance(*foot, water->top) <= q->bank_m ||
           fabs(foot->y - water->top.y) <= 2 * q->voxel_m + q->climb_m;
}

// Writes the borders at the ends of runs[i], of which there are two at most.
static uint32_t find_borders(cb_planner *p, const run *runs, uint32_t i, border borders[2])
{
    const cb_trip_query *q = p->query;
    const run *r = &runs[i];
    const bool walks = p->request.media & CB_MEDIUM_GROUND,
               flies = p->request.media & CB_MEDIUM_AIR;
    uint32_t count = 0;
    cb_vec3 foot;
    if (r->medium == CB_MEDIUM_AIR) {
        const double gap_m = q->radius_m + q->voxel_m;
        if (walks &&
            !cb_planner_note(p, cb_nav_find_nearest(q->ground, cb_raised(r->bottom, -gap_m),
                                                    gap_m + q->voxel_m, &foot))) {
            borders[count++] =
                (border){{CB_TRANSITION_TAKE_OFF, CB_TRANSITION_LANDING}, {foot, r->bottom}};
        }
        return count;
    }
    if (i > 0 && r[-1].medium == CB_MEDIUM_AIR &&
        r[-1].bottom.y - r->top.y < MAX_SURFACE_VOXELS * q->voxel_m) {
        borders[count++] =
            (border){{CB_TRANSITION_DIVE, CB_TRANSITION_SURFACING}, {r[-1].bottom, r->top}};
    }
    const cb_vec3 covered = {r->top.x, CB_MAX(r->top.y - q->radius_m - q->voxel_m / 4, r->bottom.y),
                             r->top.z};
    if (walks && !flies && find_shore(p, r, &foot)) {
        borders[count++] =
            (border){{CB_TRANSITION_WADE_IN, CB_TRANSITION_WADE_OUT}, {foot, covered}};
    }
    return count;
}

// Puts the clip's ends about the border, from which c->from and c->to come.
static void place(const cb_trip_query *query, cb_trip_crossing *c)
{
    const cb_vec3 way = cb_facing_turn(c->facing, cb_root_clip_end(&query->clips[c->kind])->offset);
    const cb_vec3 middle = cb_lerp(c->from, c->to, 0.5);
    switch (c->kind) {
    case CB_TRANSITION_TAKE_OFF:
        c->to = cb_add(c->from, way);
        break;
    case CB_TRANSITION_LANDING:
        c->from = cb_sub(c->to, way);
        break;
    case CB_TRANSITION_DIVE:
    case CB_TRANSITION_SURFACING:
        c->from = cb_sub(middle, cb_scale(way, 0.5));
        c->to = cb_add(middle, cb_scale(way, 0.5));
        break;
    default:
        c->facing = cb_level_direction(cb_sub(c->to, c->from));
    }
}

// Tries four facings, the first of them along the trip, and completes the crossing if one has room.
static bool fit(cb_planner *p, cb_trip_crossing *c)
{
    cb_trip_query *q = p->query;
    const cb_root_clip *clip = &q->clips[c->kind];
    bool turns = false;
    for (uint32_t i = 0; i < clip->count && c->kind < CB_TRANSITION_WADE_IN; i++) {
        turns = turns || clip->keys[i].offset.x != 0 || clip->keys[i].offset.z != 0;
    }
    const cb_vec3 onward =
        cb_level_direction(cb_sub(p->crossings[CB_TRIP_GOAL].from, p->crossings[CB_TRIP_START].to));
    for (int i = 0; i < (turns ? 4 : 1); i++) {
        cb_trip_crossing tried = *c;
        tried.facing = cb_facing_turn(onward, TURNS[i]);
        place(q, &tried);
        cb_root_track track;
        const cb_transition_refusal refusal =
            cb_root_track_lay(q, c->kind, clip, tried.from, tried.to, tried.facing, &track);
        p->met_absent |= refusal == CB_REFUSAL_NOT_LOADED;
        if (!refusal &&
            !(p->request.veto && p->request.veto(p->request.user, c->kind, tried.from, tried.to))) {
            const uint32_t source = cb_kind_source(c->kind), target = cb_kind_target(c->kind);
            *c = tried;
            c->cost = q->transition_costs[c->kind] +
                      cb_distance(c->from, c->to) *
                          (q->medium_costs[source] + q->medium_costs[target]) / 2;
            c->source = cb_trip_space_at(p, source, c->from);
            c->target = cb_trip_space_at(p, target, c->to);
            return c->source != CB_NO_SPACE && c->target != CB_NO_SPACE;
        }
    }
    return false;
}

static double score(const cb_planner *p, const cb_trip_crossing *c, int merit)
{
    const double before_m = cb_distance(p->crossings[CB_TRIP_START].to, c->from);
    const double after_m = cb_distance(c->to, p->crossings[CB_TRIP_GOAL].from);
    if (merit != CHEAPEST) {
        return merit == NEAREST_START ? before_m : after_m;
    }
    return before_m * cb_medium_rate(p->query, cb_kind_source(c->kind)) +
           after_m * cb_medium_rate(p->query, cb_kind_target(c->kind)) +
           cb_distance(c->from, c->to) * p->least_cost;
}

// A roof on the way is seldom worth landing on, so it gets one crossing each way.
static bool is_aside(const cb_planner *p, uint32_t space)
{
    return p->spaces[space].name && space != p->crossings[CB_TRIP_START].source &&
           space != p->crossings[CB_TRIP_GOAL].source;
}

static uint32_t merits_of(const cb_planner *p, const cb_trip_crossing *c)
{
    uint32_t merits =
        is_aside(p, c->source) || is_aside(p, c->target) ? 1U << CHEAPEST : (1U << MERITS) - 1;
    for (uint32_t i = CB_TRIP_ENDS; i < p->crossing_count; i++) {
        const cb_trip_crossing *rival = &p->crossings[i];
        for (int merit = 0; merit < MERITS && rival->source == c->source; merit++) {
            if (rival->target == c->target && rival->merits & 1U << merit &&
                score(p, rival, merit) <= score(p, c, merit)) {
                merits &= ~(1U << merit);
            }
        }
    }
    return merits;
}

static void keep(cb_planner *p, const cb_trip_crossing *c)
{
    uint32_t spare = p->crossing_count;
    for (uint32_t i = CB_TRIP_ENDS; i < p->crossing_count; i++) {
        cb_trip_crossing *rival = &p->crossings[i];
        if (rival->source == c->source && rival->target == c->target) {
            rival->merits &= ~(c->merits & ~(1U << PINNED));
        }
        spare = rival->merits ? spare : i;
    }
    if (spare == CB_MAX_CROSSINGS) {
        p->met_limit = true;
        return;
    }
    p->crossings[spare] = *c;
    p->crossing_count += spare == p->crossing_count;
    p->changed = true;
}

static cb_trip_crossing crossing_of(const border *b, int way)
{
    return (cb_trip_crossing){.kind = b->kinds[way], .from = b->points[way], .to = b->points[!way]};
}

static void offer(cb_planner *p, const border *b)
{
    const uint32_t spaces[2] = {cb_trip_space_at(p, cb_kind_source(b->kinds[0]), b->points[0]),
                                cb_trip_space_at(p, cb_kind_source(b->kinds[1]), b->points[1])};
    for (int way = 0; way < 2 && spaces[0] != CB_NO_SPACE && spaces[1] != CB_NO_SPACE; way++) {
        cb_trip_crossing c = crossing_of(b, way);
        c.source = spaces[way];
        c.target = spaces[!way];
        // Most lose as they stand, and so are never swept.
        if (p->kinds & 1U << c.kind && merits_of(p, &c) && fit(p, &c)) {
            c.merits = merits_of(p, &c);
            if (c.merits) {
                keep(p, &c);
            }
        }
    }
}

void cb_column_search(cb_planner *planner, cb_vec3 at)
{
    run runs[MAX_RUNS];
    const uint32_t count = find_runs(planner, at, runs);
    for (uint32_t i = 0; i < count; i++) {
        border borders[2];
        const uint32_t found = find_borders(planner, runs, i, borders);
        for (uint32_t k = 0; k < found; k++) {
            offer(planner, &borders[k]);
        }
    }
}

static bool pin(cb_planner *p, cb_vec3 at, cb_transition_kind kind, int side, uint32_t space)
{
    run runs[MAX_RUNS];
    const uint32_t count = find_runs(p, at, runs);
    bool pinned = false;
    for (uint32_t i = 0; i < count; i++) {
        border borders[2];
        const uint32_t found = find_borders(p, runs, i, borders);
        for (uint32_t k = 0; k < found; k++) {
            cb_trip_crossing c = crossing_of(&borders[k], borders[k].kinds[1] == kind);
            if (c.kind == kind && fit(p, &c) &&
                (side == CB_TRIP_START ? c.source : c.target) == space) {
                c.merits = 1U << PINNED;
                keep(p, &c);
                pinned = true;
            }
        }
    }
    return pinned;
}

bool cb_column_pin(cb_planner *planner, cb_vec3 at, cb_transition_kind kind, int side)
{
    const cb_trip_query *q = planner->query;
    const uint32_t medium = side == CB_TRIP_START ? cb_kind_source(kind) : cb_kind_target(kind);
    const uint32_t space =
        planner->kinds & 1U << kind ? cb_trip_space_at(planner, medium, at) : CB_NO_SPACE;
    if (space == CB_NO_SPACE) {
        return false;
    }
    bool pinned = pin(planner, at, kind, side, space);
    // A walk hugs walls more closely than voxels can, so look a step to each side of it.
    for (int i = 0; i < 4 && !pinned && medium == CB_MEDIUM_GROUND; i++) {
        const cb_vec3 aside = cb_add(at, cb_scale(TURNS[i], 1.5 * q->voxel_m));
        cb_nav_hit hit = {.struct_size = sizeof hit};
        pinned = cb_nav_cast_ray(q->ground, at, aside, &hit) == CB_OK && !hit.blocked &&
                 pin(planner, aside, kind, side, space);
    }
    return pinned;
}

bool cb_column_meets(cb_planner *planner, cb_vec3 at, const bool marks[CB_MAX_SPACES])
{
    run runs[MAX_RUNS];
    const uint32_t count = find_runs(planner, at, runs);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t space = cb_trip_space_at(planner, runs[i].medium, runs[i].top);
        if (space == CB_NO_SPACE || marks[space]) {
            return true;
        }
    }
    return false;
}
