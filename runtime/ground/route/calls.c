// The calls that find paths and routes.
#include "base/def.h"
#include "base/status.h"
#include "citybake/routes.h"
#include "runtime/ground/path.h"
#include "runtime/ground/route/journey.h"
#include "runtime/ground/walk.h"

static cb_status read_path(const cb_nav_path *path, cb_nav_path *ours)
{
    CB_TRY(cb_def_read(ours, sizeof *ours, path, "cb_nav_path", NULL));
    ours->count = ours->link_count = 0;
    ours->length_m = ours->cost = 0;
    return CB_OK;
}

// Carries the journey on, and writes its trail if it has come to one.
static cb_status travel(cb_journey *journey, uint64_t work, cb_nav_path *path)
{
    cb_nav_path ours;
    CB_TRY(read_path(path, &ours));
    const bool sound = journey->phase != CB_PHASE_IDLE && (ours.points || ours.capacity == 0);
    cb_status status = sound ? cb_journey_continue(journey, work) : CB_ERR_ARGUMENT;
    const cb_trail *trail = &journey->trail;
    if (status == CB_OK && trail->count > 0) {
        const cb_vec3 ends[2] = {journey->ends[0].point, journey->goal_point};
        status = cb_path_write(journey->query, &trail->corners->step,
                               &trail->corners[trail->count - 1].step, ends, &ours);
    }
    CB_TRY(cb_def_write(path, &ours, sizeof ours));
    return status;
}

static cb_status begin(cb_nav_query *query, cb_journey_kind kind, cb_vec3 from, cb_vec3 to)
{
    query->journey->phase = CB_PHASE_IDLE;
    if (!cb_point_is_sane(from) || !cb_point_is_sane(to)) {
        return CB_ERR_ARGUMENT;
    }
    cb_journey_begin(query->journey, kind, from, to);
    return CB_OK;
}

static cb_status find_path(cb_nav_query *query, cb_journey_kind kind, cb_vec3 from, cb_vec3 to,
                           cb_nav_path *path)
{
    if (!query || !path) {
        return CB_ERR_ARGUMENT;
    }
    (void)begin(query, kind, from, to); // If that fails, so does this, and it empties the path.
    const cb_status status = travel(query->journey, UINT64_MAX, path);
    query->journey->phase = CB_PHASE_IDLE;
    return status;
}

cb_status cb_nav_find_path(cb_nav_query *query, cb_vec3 from, cb_vec3 to, cb_nav_path *path)
{
    return find_path(query, CB_JOURNEY_PATH, from, to, path);
}

cb_status cb_query_find_exact_path(cb_nav_query *query, cb_vec3 from, cb_vec3 to, cb_nav_path *path)
{
    return find_path(query, CB_JOURNEY_EXACT, from, to, path);
}

cb_status cb_nav_begin_path(cb_nav_query *query, cb_vec3 from, cb_vec3 to)
{
    CB_TRY(query ? begin(query, CB_JOURNEY_PATH, from, to) : CB_ERR_ARGUMENT);
    cb_journey_board(query->journey);
    return CB_OK;
}

cb_status cb_nav_continue_path(cb_nav_query *query, uint32_t work, cb_nav_path *path)
{
    return query && path ? travel(query->journey, work, path) : CB_ERR_ARGUMENT;
}

static void add_zone(cb_nav_query *query, const cb_slot *slot, cb_nav_route *route)
{
    const cb_ground *ground = query->ground;
    if (!slot || slot->frame || !ground->network.zones) {
        return;
    }
    cb_query_mark *mark = cb_marks_get(&query->marks, slot);
    if (mark && mark->flags) {
        return;
    }
    if (mark) {
        mark->flags = 1;
    }
    if (route->zones && route->zone_count < route->zone_capacity) {
        route->zones[route->zone_count] = ground->network.zones[slot - ground->slots];
    }
    route->zone_count++;
}

static void add_point(cb_vec3 point, cb_nav_route *route)
{
    if (route->points && route->point_count < route->point_capacity) {
        route->points[route->point_count] = point;
    }
    route->point_count++;
}

// Posts on the two sides of a seam or a border give one point.
static void add_post(const cb_journey *j, uint32_t index, cb_nav_route *route)
{
    const cb_ground *ground = j->query->ground;
    const cb_post *post = &ground->network.posts[index];
    const uint32_t mooring = j->plan.labels[index].mooring, next = j->plan.labels[index].link;
    add_zone(j->query, cb_post_panel(&ground->network, index)->slot, route);
    if (mooring != CB_NO_POST) {
        add_point(ground->links.landings[mooring].site->at, route);
        add_point(ground->links.landings[mooring ^ 1].site->at, route);
    }
    if (next != CB_NO_POST && j->plan.labels[next].mooring == CB_NO_POST &&
        ground->network.posts[next].cluster != post->cluster) {
        add_point((cb_vec3){post->at.x * ground->cell_m, post->y_m, post->at.z * ground->cell_m},
                  route);
    }
}

// For a way that was found without a plan, such as one over a platform.
static void add_leg(cb_nav_query *query, const cb_step *step, cb_nav_route *route)
{
    const cb_place from = step->place, to = step->link->place;
    if (step->link->via) {
        add_point(cb_query_lift(query, from.polygon, from.at), route);
        add_point(cb_query_lift(query, to.polygon, to.at), route);
        add_zone(query, to.polygon->island->tile->slot, route);
        return;
    }
    const cb_island *island = from.polygon->island;
    for (cb_walk walk = cb_walk_start(query, from, to.at); cb_walk_next(query, &walk);) {
        if (walk.polygon->island != island) {
            island = walk.polygon->island;
            const cb_flat at = cb_flat_along(walk.from, walk.way, walk.enter);
            add_point(cb_query_lift(query, walk.polygon, at), route);
        }
        add_zone(query, island->tile->slot, route);
    }
}

static void describe(const cb_journey *j, bool found, cb_nav_route *route)
{
    cb_nav_query *query = j->query;
    cb_marks_clear(&query->marks);
    add_zone(query, cb_course_end_slot(query, &j->ends[0]), route);
    if (found) {
        add_point(j->ends[0].point, route);
        for (uint32_t post = j->planned ? j->plan.post : CB_NO_POST; post != CB_NO_POST;
             post = j->plan.labels[post].link) {
            add_post(j, post, route);
        }
        const cb_step *step = j->planned ? NULL : &j->trail.corners->step;
        for (; step && step->link; step = step->link) {
            add_leg(query, step, route);
        }
        add_point(j->ends[1].point, route);
        const double cost =
            j->planned ? j->plan.cost : cb_trail_cost(&j->trail, 0, j->trail.count - 1);
        route->cost = cost * query->unit_cost * query->ground->cell_m;
        route->arrives = j->arrives;
    }
    add_zone(query, cb_course_end_slot(query, &j->ends[1]), route);
}

cb_status cb_nav_find_route(cb_nav_query *query, cb_vec3 from, cb_vec3 to, cb_nav_route *route,
                            cb_nav_path *path)
{
    if (!query || !route) {
        return CB_ERR_ARGUMENT;
    }
    cb_nav_route ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, route, "cb_nav_route", NULL));
    ours.arrives = false;
    ours.cost = 0;
    ours.zone_count = ours.point_count = 0;
    cb_journey *journey = query->journey;
    cb_status status = begin(query, path ? CB_JOURNEY_ROUTE : CB_JOURNEY_PLAN, from, to);
    if (path) {
        status = travel(journey, UINT64_MAX, path);
    } else if (status == CB_OK) {
        status = cb_journey_continue(journey, UINT64_MAX);
    }
    const bool found = status == CB_OK || status == CB_ERR_NO_ROOM;
    if (found || status == CB_NOT_LOADED) {
        describe(journey, found, &ours);
    }
    if (ours.arrives && path) {
        ours.cost = path->cost;
    }
    journey->phase = CB_PHASE_IDLE;
    CB_TRY(cb_def_write(route, &ours, sizeof ours));
    return status;
}
