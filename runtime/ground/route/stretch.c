// The exact searches of a journey: which comes next, and what is done with its result.
#include "runtime/ground/route/journey.h"

#include "runtime/ground/walk.h"

// In looks across a polygon. A stretch that takes more was aimed badly.
enum { TRIAL_WORK = 60000, STRETCH_WORK = 30000 };

enum { MAX_MISSES = 3 };

// Of the stretches that lead onward. More saves little time, and lengthens paths quickly.
#define HASTE 0.06

// All in tiles. A stretch aims at least this far on.
#define STRIDE 0.15
// The same, for a post on a border. These are sparse, so a near one would pull the path aside.
#define BORDER_STRIDE 1.0
// A search does not go over a longer leg again, but starts this far before its end.
#define LONG_LEG 0.25
#define RUN_UP 0.1
// A stretch that costs this much more than the plan says casts doubt on the plan.
#define SURPRISE 0.05
// A link that costs more than this is crossed without a search, which would try all else first.
#define DEAR_LINK 0.5

// What it costs to walk that far on the cheapest ground.
static double tiles(const cb_journey *j, double count)
{
    return count * j->query->ground->settings.tile_cells * j->query->least_weight;
}

static void run(cb_journey *j)
{
    cb_stretch *s = &j->stretch;
    s->work_left = s->kind == CB_STRETCH_WHOLE   ? UINT64_MAX
                   : s->kind == CB_STRETCH_TRIAL ? TRIAL_WORK
                                                 : STRETCH_WORK;
    s->target.place = s->aim.step.place;
    s->task = (cb_search_task){
        .start = j->trail.corners[s->from].step.place,
        .targets = &s->target,
        .target_count = 1,
        .haste = s->kind == CB_STRETCH_ONWARD || s->kind == CB_STRETCH_HALFWAY ? HASTE : 0};
    cb_search_begin(j->query, &s->task, &s->search);
    s->era = j->query->marks.era;
    j->phase = CB_PHASE_SEARCH;
}

static void conclude(cb_journey *j, cb_status status);

// Most stretches are straight, and a look along the line finds that much sooner than a search.
static bool runs_straight(cb_journey *j)
{
    cb_stretch *s = &j->stretch;
    cb_step start = {.place = j->trail.corners[s->from].step.place};
    const cb_place aim = s->aim.step.place;
    if (j->trail.rides || !cb_is_in_plain_sight(j->query, start.place, aim)) {
        return false;
    }
    s->target = (cb_search_target){aim, cb_flat_distance(start.place.at, aim.at), &start};
    conclude(j, CB_OK);
    s->target.last = NULL;
    return true;
}

void cb_journey_search_again(cb_journey *journey)
{
    journey->stretch.restarts++;
    run(journey);
}

void cb_journey_search_whole(cb_journey *journey, cb_stretch_kind kind)
{
    if (cb_journey_confirm(journey)) {
        journey->trail.count = 1;
        journey->stretch =
            (cb_stretch){.kind = kind, .to = 1, .aim = journey->goal, .post = CB_NO_POST};
        run(journey);
    }
}

static double planned_cost(const cb_journey *j, uint32_t post)
{
    return post == CB_NO_POST ? 0 : j->plan.costs[post];
}

static bool ends_in_long_leg(const cb_journey *j)
{
    const cb_corner *tip = &j->trail.corners[j->trail.count - 1];
    return !j->trail.rides && !tip->step.via &&
           cb_flat_distance(tip[-1].step.place.at, tip->step.place.at) >
               LONG_LEG * j->query->ground->settings.tile_cells;
}

// The last corner is only where the last stretch was aimed, so the next starts before it.
static void go_onward(cb_journey *j, cb_stretch_kind kind, cb_place aim, uint32_t post,
                      const cb_landing *hop)
{
    const uint32_t tip = j->trail.count - 1;
    j->stretch = (cb_stretch){.kind = kind,
                              .from = tip > j->settled ? tip - 1 : tip,
                              .to = j->trail.count,
                              .aim = cb_corner_at(aim),
                              .post = post,
                              .hop = hop};
    if (runs_straight(j)) {
        return;
    }
    if (j->stretch.from < tip && ends_in_long_leg(j) &&
        cb_trail_draw_back(&j->trail, j->query, RUN_UP * j->query->ground->settings.tile_cells)) {
        j->stretch.from = tip;
        if (runs_straight(j)) {
            return;
        }
    }
    run(j);
}

static void go_past(cb_journey *j, uint32_t slack)
{
    j->stretch = (cb_stretch){.kind = CB_STRETCH_SLACK,
                              .from = slack - 1,
                              .to = slack + 1,
                              .aim = j->trail.corners[slack + 1],
                              .post = CB_NO_POST};
    if (!runs_straight(j)) {
        run(j);
    }
}

static bool on_border(const cb_journey *j, uint32_t post)
{
    return j->query->ground->network.posts[post].kind == CB_POST_BORDER;
}

// False if the post is not worth aiming at.
static bool aim_at(cb_journey *j, uint32_t post)
{
    const cb_ground *ground = j->query->ground;
    const uint32_t mooring = j->plan.labels[post].mooring;
    const cb_landing *link = mooring == CB_NO_POST ? NULL : &ground->links.landings[mooring];
    const bool hops = link && link->place.polygon && link->other->place.polygon &&
                      cb_query_link_cost(j->query, link) > tiles(j, DEAR_LINK);
    const double cost = planned_cost(j, post),
                 end = j->arrives ? j->plan.cost : planned_cost(j, j->last_post);
    const double stride = on_border(j, post) ? BORDER_STRIDE : STRIDE;
    if (!hops && (cost - planned_cost(j, j->reached) < tiles(j, stride) ||
                  end - cost < tiles(j, stride / 2) ||
                  (!link && ground->network.posts[post].kind == CB_POST_INLAND))) {
        return false;
    }
    const cb_place place =
        link ? (hops ? link : link->other)->place : cb_post_place(&ground->network, post);
    if (!place.polygon) {
        return false;
    }
    go_onward(j, CB_STRETCH_ONWARD, place, post, hops ? link : NULL);
    return true;
}

static bool aim_halfway(cb_journey *j)
{
    const uint32_t passed = j->passed;
    j->passed = CB_NO_POST;
    if (passed == CB_NO_POST || j->plan.labels[j->next].mooring != CB_NO_POST) {
        return false;
    }
    const cb_place place = cb_post_halfway(&j->query->ground->network, passed, j->next);
    if (place.polygon) {
        go_onward(j, CB_STRETCH_HALFWAY, place, CB_NO_POST, NULL);
    }
    return place.polygon != NULL;
}

void cb_journey_choose(cb_journey *journey)
{
    cb_journey *j = journey;
    const uint32_t slack = cb_trail_next_slack(&j->trail);
    if (slack) {
        go_past(j, slack);
        return;
    }
    if (j->at_goal) {
        cb_journey_finish(j, CB_OK);
        return;
    }
    while (j->next != CB_NO_POST && (j->arrives || j->last_post != CB_NO_POST)) {
        if (aim_halfway(j)) {
            return;
        }
        const uint32_t post = j->passed = j->next;
        j->next = !j->arrives && post == j->last_post ? CB_NO_POST : j->plan.labels[post].link;
        if (aim_at(j, post)) {
            return;
        }
    }
    go_onward(j, CB_STRETCH_ONWARD, j->goal.step.place, CB_NO_POST, NULL);
}

// Plans again, if cut-outs may be why the last stretch went badly.
static bool doubt_plan(cb_journey *j)
{
    const cb_route_graph *network = &j->query->ground->network;
    bool doubted = false;
    for (uint32_t post = j->reached == CB_NO_POST ? j->plan.post : j->reached; post != CB_NO_POST;
         post = post == j->stretch.post ? CB_NO_POST : j->plan.labels[post].link) {
        doubted = cb_course_doubt(&j->plan, cb_post_panel(network, post)) || doubted;
    }
    if (doubted) {
        cb_journey_plan(j);
    }
    return doubted;
}

static void miss(cb_journey *j)
{
    if (doubt_plan(j)) {
        return;
    }
    if (j->stretch.post == CB_NO_POST || ++j->misses == MAX_MISSES) {
        cb_journey_search_whole(j, CB_STRETCH_WHOLE);
    }
}

static void arrive(cb_journey *j)
{
    const cb_stretch *s = &j->stretch;
    cb_trail *trail = &j->trail;
    if (!cb_trail_splice(trail, s->from, s->to, &s->target) ||
        (s->hop && !cb_trail_hop(trail, s->hop, cb_query_link_cost(j->query, s->hop)))) {
        cb_journey_finish(j, CB_OUT_OF_BUDGET);
        return;
    }
    j->settled = s->hop ? trail->count - 1 : s->from;
    j->at_goal = s->post == CB_NO_POST;
    j->misses = 0;
    const double planned = j->at_goal ? j->plan.cost : planned_cost(j, s->post);
    const double excess = cb_trail_cost(trail, 0, trail->count - 1) - planned;
    if (excess - j->excess <= tiles(j, SURPRISE) || !doubt_plan(j)) {
        j->excess = excess;
        j->reached = s->post;
    }
}

static void take_up_slack(cb_journey *j)
{
    const cb_stretch *s = &j->stretch;
    const double rounding = j->trail.corners[s->from + 1].loose ? 1e-9 : -1e-9;
    if (s->target.cost < cb_trail_cost(&j->trail, s->from, s->to) * (1 + rounding) &&
        cb_trail_splice(&j->trail, s->from, s->to, &s->target)) {
        j->settled = CB_MIN(j->settled, s->from);
    }
}

static void end_whole(cb_journey *j, cb_status status)
{
    if (status == CB_OK) {
        const bool fits = cb_trail_splice(&j->trail, 0, 1, &j->stretch.target);
        cb_journey_finish(j, fits ? CB_OK : CB_OUT_OF_BUDGET);
    } else if (j->stretch.kind == CB_STRETCH_TRIAL) {
        if (!j->planned) {
            cb_journey_plan(j);
        }
    } else if (!j->arrives) { // Cut-outs bar the resident part of the route.
        j->trail.count = 0;
        cb_journey_finish(j, CB_OK);
    } else if (status == CB_UNREACHABLE) {
        // The islands were joined when the journey began, so an update has parted them since.
        const cb_status reach =
            cb_query_reach(j->query, j->ends[0].place.polygon, j->ends[1].place.polygon);
        cb_journey_finish(j, reach == CB_OK ? CB_UNREACHABLE : reach);
    } else {
        cb_journey_finish(j, status);
    }
}

static void conclude(cb_journey *j, cb_status status)
{
    const cb_stretch *s = &j->stretch;
    j->phase = CB_PHASE_CHOOSE;
    if (s->kind == CB_STRETCH_TRIAL || s->kind == CB_STRETCH_WHOLE) {
        end_whole(j, status);
    } else if (s->kind == CB_STRETCH_ONWARD) {
        status == CB_OK ? arrive(j) : miss(j);
    } else if (status == CB_OK && s->kind == CB_STRETCH_HALFWAY) {
        j->settled = cb_trail_splice(&j->trail, s->from, s->to, &s->target) ? s->from : j->settled;
    } else if (status == CB_OK) {
        take_up_slack(j);
    }
}

void cb_journey_search(cb_journey *journey, uint64_t until)
{
    cb_journey *j = journey;
    cb_stretch *s = &j->stretch;
    const uint64_t before = j->query->work;
    const cb_status status = cb_search_continue(&s->search, CB_MIN(until - before, s->work_left));
    s->work_left -= j->query->work - before;
    if (status != CB_PENDING || s->work_left == 0) {
        conclude(j, status == CB_OK && !s->target.last ? CB_UNREACHABLE : status);
    }
}
