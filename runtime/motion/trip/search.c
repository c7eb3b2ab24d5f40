// A* over the crossings. A leg counts as a straight line until it is the best hope, and only then
// is its path found.
#include "runtime/air/path.h"
#include "runtime/motion/trip/planner.h"

// After this many legs the search heads for the goal by the fewest transitions, and if it already
// has a route it keeps that.
enum { PATIENCE = 48, NONE = CB_MAX_CROSSINGS };

static cb_status walk(cb_trip_query *query, cb_vec3 from, cb_vec3 to, cb_trip *trip)
{
    const uint32_t room = trip->capacity - CB_MIN(trip->count, trip->capacity);
    const uint32_t links_used = CB_MIN(trip->link_count, trip->link_capacity);
    cb_nav_path path = {.struct_size = sizeof path,
                        .capacity = room,
                        .points = room ? trip->points + trip->count : NULL,
                        .links = trip->links ? trip->links + links_used : NULL,
                        .link_capacity = trip->links ? trip->link_capacity - links_used : 0};
    const cb_status status = cb_nav_find_path(query->ground, from, to, &path);
    for (uint32_t i = 0; status == CB_OK && path.links && i < path.link_count; i++) {
        path.links[i].point += trip->count;
    }
    trip->count += path.count;
    trip->link_count += path.link_count;
    trip->length_m += path.length_m;
    trip->cost += path.cost * query->medium_costs[CB_MEDIUM_GROUND];
    return status;
}

cb_status cb_leg_find(cb_trip_query *query, uint32_t medium, cb_vec3 from, cb_vec3 to,
                      cb_trip *trip)
{
    if (medium == CB_MEDIUM_GROUND) {
        return walk(query, from, to, trip);
    }
    const uint32_t room = trip->capacity - CB_MIN(trip->count, trip->capacity);
    cb_air_path path = {.struct_size = sizeof path,
                        .capacity = room,
                        .points = room ? trip->points + trip->count : NULL,
                        .zones = trip->zones,
                        .zone_capacity = trip->zones ? trip->zone_capacity : 0};
    const cb_status status =
        cb_air_find_path_in(query->air, medium == CB_MEDIUM_WATER, from, to, &path);
    trip->count += path.count;
    trip->zone_count = path.zone_count;
    trip->length_m += path.length_m;
    trip->cost += path.length_m * query->medium_costs[medium];
    return status;
}

double cb_medium_rate(const cb_trip_query *query, uint32_t medium)
{
    return query->medium_costs[medium] *
           (medium == CB_MEDIUM_GROUND ? query->ground->unit_cost : 1);
}

static double straight_cost(const cb_planner *p, const cb_trip_crossing *a,
                            const cb_trip_crossing *b)
{
    return cb_distance(a->to, b->from) * cb_medium_rate(p->query, p->spaces[a->target].medium);
}

static double leg_cost(cb_planner *p, const cb_trip_crossing *a, const cb_trip_crossing *b)
{
    for (uint32_t i = 0; i < CB_MIN(p->leg_count, CB_KNOWN_LEGS); i++) {
        const cb_known_leg *leg = &p->legs[i];
        if (cb_distance(leg->from, a->to) == 0 && cb_distance(leg->to, b->from) == 0) {
            return leg->cost;
        }
    }
    cb_trip trip = {.capacity = CB_LEG_POINTS, .points = p->points};
    const cb_status status = cb_planner_note(
        p, cb_leg_find(p->query, p->spaces[a->target].medium, a->to, b->from, &trip));
    const double cost = status == CB_OK || status == CB_ERR_NO_ROOM
                            ? CB_MAX(trip.cost, straight_cost(p, a, b))
                            : INFINITY;
    p->legs[p->leg_count++ % CB_KNOWN_LEGS] = (cb_known_leg){a->to, b->from, cost};
    return cost;
}

// Whether a leg can lead from the far side of one crossing to the near side of another.
static bool follows(cb_planner *p, uint32_t from, uint32_t to)
{
    return from != CB_TRIP_GOAL && to != CB_TRIP_START &&
           cb_trip_space_leads(p, p->crossings[from].target, p->crossings[to].source);
}

static void reset(cb_planner *p)
{
    for (uint32_t i = 0; i < p->crossing_count; i++) {
        p->arrivals[i] = (cb_arrival){.sure = INFINITY, .hoped = INFINITY, .hops = NONE};
    }
    uint32_t queue[CB_MAX_CROSSINGS] = {CB_TRIP_GOAL}, count = 1;
    p->arrivals[CB_TRIP_GOAL].hops = 0;
    for (uint32_t next = 0; next < count; next++) {
        for (uint32_t i = 0; i < p->crossing_count; i++) {
            if (p->arrivals[i].hops == NONE && p->crossings[i].merits &&
                follows(p, i, queue[next])) {
                p->arrivals[i].hops = p->arrivals[queue[next]].hops + 1;
                queue[count++] = i;
            }
        }
    }
    p->arrivals[CB_TRIP_START].sure = 0;
}

static void hope(cb_planner *p, uint32_t from, uint32_t to)
{
    cb_arrival *a = &p->arrivals[to];
    if (a->closed || a->hops == NONE || a->tried[from / 64] >> from % 64 & 1 ||
        !follows(p, from, to)) {
        return;
    }
    const double cost = p->arrivals[from].sure + p->crossings[to].cost +
                        straight_cost(p, &p->crossings[from], &p->crossings[to]);
    if (cost < a->hoped) {
        a->hoped = cost;
        a->hoped_from = from;
    }
}

static void try_hope(cb_planner *p, uint32_t to)
{
    cb_arrival *a = &p->arrivals[to];
    const uint32_t from = a->hoped_from;
    const double cost = p->arrivals[from].sure + p->crossings[to].cost +
                        leg_cost(p, &p->crossings[from], &p->crossings[to]);
    if (cost < a->sure) {
        a->sure = cost;
        a->sure_from = from;
    }
    a->tried[from / 64] |= (uint64_t)1 << from % 64;
    a->hoped = INFINITY;
    for (uint32_t i = 0; i < p->crossing_count; i++) {
        if (p->arrivals[i].closed) {
            hope(p, i, to);
        }
    }
}

// A straight line to the goal, and a last transition if that is in another medium.
static double cost_to_go(const cb_planner *p, const cb_trip_crossing *c)
{
    const cb_trip_crossing *goal = &p->crossings[CB_TRIP_GOAL];
    const uint32_t medium = p->spaces[goal->source].medium;
    double toll = p->spaces[c->target].medium == medium ? 0 : INFINITY;
    for (int kind = CB_TRANSITION_TAKE_OFF; kind < CB_TRANSITION_KINDS && toll > 0; kind++) {
        if (cb_kind_target((cb_transition_kind)kind) == medium) {
            toll = CB_MIN(toll, p->query->transition_costs[kind]);
        }
    }
    return toll + cb_distance(c->to, goal->from) * p->least_cost;
}

static uint32_t choose(const cb_planner *p, bool hasty)
{
    uint32_t best = NONE, fewest = NONE;
    double least = p->cost;
    for (uint32_t i = 0; i < p->crossing_count; i++) {
        const cb_arrival *a = &p->arrivals[i];
        const double so_far = CB_MIN(a->sure, a->hoped);
        if (a->closed || a->hops == NONE || so_far >= p->cost) {
            continue;
        }
        const double cost = so_far + cost_to_go(p, &p->crossings[i]);
        const uint32_t hops = hasty ? a->hops : NONE;
        if (hops < fewest || (hops == fewest && cost < least)) {
            best = i;
            fewest = hops;
            least = cost;
        }
    }
    return best;
}

static void take_route(cb_planner *p)
{
    uint32_t count = 1;
    for (uint32_t i = CB_TRIP_GOAL; i != CB_TRIP_START; i = p->arrivals[i].sure_from) {
        count++;
    }
    if (count > CB_MAX_TRANSITIONS + CB_TRIP_ENDS) {
        p->met_limit = true;
        return;
    }
    p->cost = p->arrivals[CB_TRIP_GOAL].sure;
    p->route_count = count;
    for (uint32_t i = CB_TRIP_GOAL; count > 0; i = p->arrivals[i].sure_from) {
        p->route[--count] = p->crossings[i];
    }
}

void cb_planner_search(cb_planner *planner)
{
    if (!planner->changed) {
        return;
    }
    planner->changed = false;
    reset(planner);
    const uint32_t first_leg = planner->leg_count;
    for (;;) {
        const uint32_t searched = planner->leg_count - first_leg;
        const bool hasty = searched >= PATIENCE;
        const bool known = CB_MIN(planner->cost, planner->arrivals[CB_TRIP_GOAL].sure) < INFINITY;
        const uint32_t next = hasty && known ? NONE : choose(planner, hasty);
        if (next == NONE || searched >= CB_KNOWN_LEGS) {
            planner->met_limit |= next != NONE;
            break;
        }
        cb_arrival *a = &planner->arrivals[next];
        if (a->hoped < a->sure && !(hasty && a->sure < INFINITY)) {
            try_hope(planner, next);
            continue;
        }
        if (next == CB_TRIP_GOAL) {
            break;
        }
        a->closed = true;
        for (uint32_t i = 0; i < planner->crossing_count; i++) {
            hope(planner, next, i);
        }
    }
    if (planner->arrivals[CB_TRIP_GOAL].sure < planner->cost) {
        take_route(planner);
    }
}
