#include "runtime/ground/route/journey.h"

#include "base/memory.h"
#include "runtime/ground/atlas/connect.h"
#include "runtime/ground/route/shores.h"
#include "runtime/ground/tighten.h"

// Ends that are no farther apart than this get an exact search first.
#define SHORT_M 256.0

// After this many, whatever was interrupted runs to its end in one call, so that it cannot starve.
enum { MAX_RESTARTS = 3 };

enum { NODES_A_CORNER = 16, SPARE_CORNERS = 256 };

cb_journey *cb_journey_create(cb_nav_query *query)
{
    const cb_allocator *allocator = query->ground->allocator;
    cb_journey *j = cb_allocate(allocator, 1, sizeof *j);
    if (!j) {
        return NULL;
    }
    j->query = query;
    j->trail.capacity = query->marks.capacity / NODES_A_CORNER + SPARE_CORNERS;
    j->trail.corners = cb_allocate_raw(allocator, j->trail.capacity, sizeof *j->trail.corners);
    if (!cb_course_create(query, &j->plan) || !j->trail.corners) {
        cb_journey_free(allocator, j);
        return NULL;
    }
    return j;
}

void cb_journey_free(const cb_allocator *allocator, cb_journey *journey)
{
    if (journey) {
        cb_course_free(allocator, &journey->plan);
        cb_release(allocator, journey->trail.corners);
        cb_release(allocator, journey);
    }
}

void cb_journey_begin(cb_journey *journey, cb_journey_kind kind, cb_vec3 from, cb_vec3 to)
{
    journey->kind = kind;
    journey->phase = CB_PHASE_START;
    journey->asked[0] = from;
    journey->asked[1] = to;
    journey->restarts = 0;
    journey->riders[0].platform = journey->riders[1].platform = 0;
}

void cb_journey_board(cb_journey *journey)
{
    for (int i = 0; i < 2 && journey->query->ground->has_frames; i++) {
        cb_vec3 point;
        cb_place place;
        const cb_frame *frame =
            cb_query_snap(journey->query, journey->asked[i], &point, &place) == CB_OK
                ? cb_polygon_frame(place.polygon)
                : NULL;
        if (frame) {
            journey->riders[i] = (cb_rider){cb_platform_id_of(cb_frame_platform(frame)),
                                            cb_frame_to_local(frame, point)};
        }
    }
}

static void carry_riders(cb_journey *j)
{
    for (int i = 0; i < 2; i++) {
        const cb_platform *platform =
            cb_fleet_find(&j->query->ground->fleet, j->riders[i].platform);
        if (platform) {
            j->asked[i] = j->ends[i].point =
                cb_frame_to_world(&platform->frame, j->riders[i].local);
            j->goal_point = i == 1 ? j->asked[i] : j->goal_point;
        }
    }
}

void cb_journey_finish(cb_journey *journey, cb_status status)
{
    journey->phase = CB_PHASE_DONE;
    journey->status = status;
    if (status == CB_OK && journey->trail.count > 0) {
        cb_tighten(journey->query, cb_trail_chain(&journey->trail));
    }
}

static bool plans_ahead(const cb_journey *j)
{
    return j->kind == CB_JOURNEY_ROUTE || j->kind == CB_JOURNEY_PLAN;
}

void cb_journey_plan(cb_journey *journey)
{
    journey->phase = CB_PHASE_PLAN;
    journey->planned = false;
    journey->plan.resident_only = !plans_ahead(journey);
    const cb_course_end ends[2] = {cb_shore_of(journey->query, journey->ends[0]),
                                   cb_shore_of(journey->query, journey->ends[1])};
    cb_course_begin(&journey->plan, ends);
}

static void head_for(cb_journey *j, cb_course_end goal)
{
    j->goal = cb_corner_at(goal.place);
    j->goal_point = goal.point;
    cb_trail_begin(&j->trail, j->ends[0].place);
    j->trail.rides = j->trail.rides || cb_polygon_frame(goal.place.polygon);
}

// Nothing beats a straight line over the cheapest ground.
static bool goes_straight(cb_journey *j)
{
    const cb_place from = j->ends[0].place, to = j->goal.step.place;
    const double cost = j->trail.rides ? INFINITY : cb_straight_cost(j->query, from, to);
    if (cost > cb_flat_distance(from.at, to.at) * (1 + 1e-9)) {
        return false;
    }
    j->trail.corners->step.cost = cost;
    return cb_trail_append(&j->trail, to);
}

// False if the way needs a plan.
static bool try_without_plan(cb_journey *j)
{
    if (cb_distance(j->ends[0].point, j->goal_point) <= SHORT_M) {
        cb_journey_search_whole(j, CB_STRETCH_TRIAL);
    } else if (goes_straight(j)) {
        cb_journey_finish(j, CB_OK);
    } else {
        return false;
    }
    return true;
}

// Flooding the resident islands between two far ends takes a good part of the time that their path
// does, and a path that is found proves as much. So the atlas is taken at its word until one is
// not.
static cb_status find_reach(cb_journey *j)
{
    const cb_polygon *from = j->ends[0].place.polygon, *to = j->ends[1].place.polygon;
    if (j->kind == CB_JOURNEY_PLAN || cb_distance(j->ends[0].point, j->ends[1].point) <= SHORT_M) {
        return cb_query_reach(j->query, from, to);
    }
    const cb_status known = cb_query_connects(j->query, from, to);
    j->presumes = known == CB_OK;
    return known == CB_OK || known == CB_UNREACHABLE ? known : cb_query_reach(j->query, from, to);
}

static cb_status find_ends(cb_journey *j)
{
    cb_status found[2];
    for (int i = 0; i < 2; i++) {
        cb_course_end *end = &j->ends[i];
        found[i] = cb_query_snap(j->query, j->asked[i], &end->point, &end->place);
        if (found[i] != CB_OK) {
            *end = (cb_course_end){.point = j->asked[i]};
        }
    }
    if (found[0] != CB_OK || found[1] != CB_OK) {
        return found[0] == CB_OFF_MESH || found[1] == CB_OFF_MESH ? CB_OFF_MESH : CB_NOT_LOADED;
    }
    return find_reach(j);
}

static void set_out(cb_journey *j)
{
    j->planned = false;
    j->arrives = true;
    j->trail.count = 0;
    j->trail.rides = false;
    j->plan.doubt_count = 0;
    if (plans_ahead(j) && (j->reach == CB_OK || j->reach == CB_NOT_LOADED)) {
        cb_journey_plan(j);
    } else if (j->reach != CB_OK) {
        cb_journey_finish(j, j->reach);
    } else {
        head_for(j, j->ends[1]);
        if (j->kind == CB_JOURNEY_EXACT || j->query->ground->network.post_count == 0) {
            cb_journey_search_whole(j, CB_STRETCH_WHOLE);
        } else if (!try_without_plan(j)) {
            cb_journey_plan(j);
        }
    }
}

static void start(cb_journey *j)
{
    j->presumes = false;
    j->reach = find_ends(j);
    set_out(j);
}

bool cb_journey_confirm(cb_journey *journey)
{
    cb_journey *j = journey;
    if (!j->presumes || !j->arrives) {
        return true;
    }
    j->presumes = false;
    j->reach = cb_query_reach(j->query, j->ends[0].place.polygon, j->ends[1].place.polygon);
    if (j->reach == CB_OK) {
        return true;
    }
    set_out(j);
    return false;
}

// Where the plan leaves resident ground, unless it never does.
static cb_course_end find_last_stop(cb_journey *j)
{
    const cb_route_graph *network = &j->query->ground->network;
    cb_course_end stop = j->ends[0];
    j->last_post = CB_NO_POST;
    uint32_t post = j->plan.post;
    for (; post != CB_NO_POST && cb_post_panel(network, post)->slot->resident;
         post = j->plan.labels[post].link) {
        const cb_place place = cb_post_place(network, post);
        if (place.polygon) {
            stop.place = place;
            j->last_post = post;
        }
    }
    j->arrives = post == CB_NO_POST && j->reach == CB_OK;
    if (j->last_post != CB_NO_POST) {
        stop.point = cb_query_lift(j->query, stop.place.polygon, stop.place.at);
    }
    return j->arrives ? j->ends[1] : stop;
}

static void prefetch_plan(const cb_journey *j)
{
    uint32_t posts[CB_PREFETCHED_POSTS], count = 0;
    for (uint32_t post = j->plan.post; post != CB_NO_POST && count < CB_PREFETCHED_POSTS;
         post = j->plan.labels[post].link) {
        posts[count++] = post;
    }
    cb_posts_prefetch(&j->query->ground->network, posts, count);
}

static void follow_plan(cb_journey *j)
{
    prefetch_plan(j);
    j->planned = true;
    j->reached = j->passed = CB_NO_POST;
    j->next = j->plan.post;
    j->settled = j->misses = 0;
    j->excess = 0;
    j->at_goal = false;
    j->phase = CB_PHASE_CHOOSE;
    if (!plans_ahead(j)) {
        head_for(j, j->ends[1]);
        return;
    }
    const cb_course_end stop = find_last_stop(j);
    if (j->kind == CB_JOURNEY_PLAN || !j->ends[0].place.polygon) {
        cb_journey_finish(j, CB_OK);
        return;
    }
    head_for(j, stop);
    if (j->plan.doubt_count == 0) {
        (void)try_without_plan(j);
    }
}

static void continue_plan(cb_journey *j, uint64_t until)
{
    const cb_status status = cb_course_continue(&j->plan, until);
    if (status == CB_OK && !(j->reach == CB_OK && cb_shores_could_beat(&j->plan, j->ends))) {
        follow_plan(j);
    } else if (status != CB_PENDING && j->reach != CB_OK) {
        cb_journey_finish(j, j->reach);
    } else if (status != CB_PENDING) {
        // The way leads over something that the graph knows nothing of, such as a platform.
        j->arrives = true;
        head_for(j, j->ends[1]);
        cb_journey_search_whole(j, CB_STRETCH_WHOLE);
    }
}

// Finds again all that points into a tile. False if the work so far is lost.
static bool survives_update(cb_journey *j)
{
    const uint32_t agent = j->query->agent;
    if (j->phase == CB_PHASE_DONE || !cb_trail_revalidate(&j->trail, j->query) ||
        !cb_corner_relocate(&j->goal, agent)) {
        return false;
    }
    j->ends[0].place = j->trail.corners->step.place;
    j->ends[1].place = j->goal.step.place;
    if (j->phase == CB_PHASE_SEARCH) {
        const cb_landing *hop = j->stretch.hop;
        if (!cb_corner_relocate(&j->stretch.aim, agent) || (hop && !hop->other->place.polygon)) {
            return false;
        }
        cb_journey_search_again(j);
    }
    return true;
}

static void catch_up(cb_journey *j)
{
    cb_nav_query *query = j->query;
    const cb_ground *ground = query->ground;
    cb_query_refresh(query);
    carry_riders(j);
    if (j->phase != CB_PHASE_START &&
        (j->network_epoch != ground->network.epoch || j->weighings != query->weighings ||
         (j->epoch != ground->epoch && !survives_update(j)))) {
        j->phase = CB_PHASE_START;
        j->restarts++;
    }
    if (j->phase == CB_PHASE_SEARCH && j->stretch.era != query->marks.era) {
        cb_journey_search_again(j);
    }
    j->epoch = ground->epoch;
    j->network_epoch = ground->network.epoch;
    j->weighings = query->weighings;
}

cb_status cb_journey_continue(cb_journey *journey, uint64_t work)
{
    cb_journey *j = journey;
    catch_up(j);
    const uint64_t now = j->query->work;
    const uint64_t until =
        j->restarts >= MAX_RESTARTS || work > UINT64_MAX - now ? UINT64_MAX : now + CB_MAX(work, 1);
    while (j->phase != CB_PHASE_DONE && j->query->work < until) {
        if (j->phase == CB_PHASE_START) {
            start(j);
        } else if (j->phase == CB_PHASE_PLAN) {
            continue_plan(j, until);
        } else if (j->phase == CB_PHASE_CHOOSE) {
            cb_journey_choose(j);
        } else {
            cb_journey_search(j, j->stretch.restarts >= MAX_RESTARTS ? UINT64_MAX : until);
        }
    }
    return j->phase == CB_PHASE_DONE ? j->status : CB_PENDING;
}
