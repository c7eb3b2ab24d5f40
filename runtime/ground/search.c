// A* over views, after Polyanya (Cui, Harabor and Grastien, 2017). A view is pushed through the
// polygons that it sees, and a vertex at its edge becomes a step that looks into the shadow.
//
// A view is kept as two exact directions, not as two points on a portal, so no decision about what
// it sees is rounded. It is dropped once an end of its portal offers a cheaper way to all of it,
// which is the filter of Xin and Wang (2009).
//
// Views stop where the cost changes. The vertices of such a border, and some points along it,
// become steps that look all round. So ways are exact at uniform cost, and otherwise the best of
// those that cross borders at these points.
#include "runtime/ground/search.h"

#include "base/prefetch.h"
#include "runtime/ground/search_state.h"
#include "runtime/ground/walk.h"

enum { RIGHT, LEFT };

// What has been done at a vertex's present cost. The first two bits are the turns.
enum { LOOKED_ALL_ROUND = 4 };

// A border is halved until its parts are this short, or there are this many.
#define BORDER_SPACING_M 3.0
enum { MAX_BORDER_PARTS = 16 };

// Each point along a border is marked under one of the bytes of its portal.
_Static_assert(MAX_BORDER_PARTS <= sizeof(cb_portal), "a border's points need a key each");

typedef cb_search search;

// One step's look across one polygon.
typedef struct gaze {
    cb_step *step;
    const cb_polygon *polygon;
    double weight;
    cb_cone cone;
    bool all_round;
} gaze;

// The same way, added up in another order, may differ in its last bits.
static bool clearly_less(double a, double b)
{
    return a + a * 1e-12 + 1e-7 < b;
}

static bool sees(const gaze *g, cb_flat way)
{
    return g->all_round ||
           (cb_flat_cross(g->cone.right, way) >= 0 && cb_flat_cross(way, g->cone.left) >= 0);
}

static cb_query_mark *get_mark(search *s, const void *key)
{
    cb_query_mark *mark = cb_marks_get(&s->query->marks, key);
    s->exhausted = s->exhausted || !mark;
    return mark;
}

static cb_portal_view *push(search *s, double estimate)
{
    cb_portal_view *view = cb_open_push(&s->open, estimate);
    s->exhausted = s->exhausted || !view;
    return view;
}

// Where the one target lies, in the coordinates of a polygon that may be on a platform.
static cb_flat goal_for(const search *s, const cb_polygon *polygon)
{
    const cb_place goal = s->task->targets->place;
    if (!s->query->ground->has_frames ||
        cb_polygon_frame(polygon) == cb_polygon_frame(goal.polygon)) {
        return goal.at;
    }
    return cb_query_flatten_for(s->query, polygon, cb_query_lift(s->query, goal.polygon, goal.at));
}

static void add_step(search *s, cb_step step, cb_cone cone)
{
    const cb_search_task *task = s->task;
    const double estimate =
        step.cost +
        (task->target_count == 1
             ? cb_flat_distance(step.place.at, goal_for(s, step.place.polygon)) * (1 + task->haste)
             : 0);
    if (estimate >= s->bound) {
        return;
    }
    s->exhausted = s->exhausted || s->step_count == s->query->marks.capacity;
    cb_portal_view *view = s->exhausted ? NULL : push(s, estimate);
    if (view) {
        s->query->steps[s->step_count] = step;
        *view = (cb_portal_view){.step = &s->query->steps[s->step_count++], .cone = cone};
    }
}

// Notes that `vertex` is in sight at `cost`, and turns there if that could lead somewhere new.
static void sight_vertex(search *s, const gaze *g, const cb_vertex *vertex, cb_query_mark *mark,
                         double cost, int turn)
{
    if (clearly_less(cost, mark->value)) {
        mark->value = cost;
        mark->flags = 0;
    } else if (clearly_less(mark->value, cost) || mark->flags & (1U << turn | LOOKED_ALL_ROUND)) {
        return;
    }
    const cb_flat way = cb_flat_sub(vertex->at, g->step->place.at);
    cb_flat limit = {vertex->walls[turn][0], vertex->walls[turn][1]};
    if (vertex->on_seam || (vertex->between_areas && !s->query->uniform)) {
        limit = (cb_flat){-way.x, -way.z}; // Only its fan can tell what lies around it.
    } else if ((turn == RIGHT ? cb_flat_cross(limit, way) : cb_flat_cross(way, limit)) <= 0) {
        return;
    }
    mark->flags |= 1U << turn;
    add_step(s, (cb_step){{g->polygon, vertex->at}, cost, g->step, mark, NULL, NULL},
             turn == RIGHT ? (cb_cone){limit, way} : (cb_cone){way, limit});
}

// For a portal that no view goes through.
static void sight_ends(search *s, const gaze *g, const cb_portal *portal)
{
    for (int turn = RIGHT; turn <= LEFT; turn++) {
        const cb_vertex *vertex = turn == RIGHT ? portal->right : portal->left;
        const cb_flat way = cb_flat_sub(vertex->at, g->step->place.at);
        cb_query_mark *mark =
            (way.x != 0 || way.z != 0) && sees(g, way) ? get_mark(s, vertex) : NULL;
        if (mark) {
            sight_vertex(s, g, vertex, mark, g->step->cost + g->weight * cb_flat_length(way), turn);
        }
    }
}

static void sight_border(search *s, const gaze *g, const cb_portal *portal)
{
    const cb_flat span = cb_flat_sub(portal->left->at, portal->right->at);
    const double length_m = cb_flat_length(span) * s->query->ground->cell_m;
    int parts = 1;
    while (parts < MAX_BORDER_PARTS && parts * BORDER_SPACING_M < length_m) {
        parts *= 2;
    }
    for (int i = 1; i < parts; i++) {
        const cb_flat at = cb_flat_along(portal->right->at, span, (double)i / parts);
        const cb_flat way = cb_flat_sub(at, g->step->place.at);
        cb_query_mark *mark = sees(g, way) ? get_mark(s, (const char *)portal + i) : NULL;
        const double cost = mark ? g->step->cost + g->weight * cb_flat_length(way) : 0;
        if (mark && clearly_less(cost, mark->value)) {
            mark->value = cost;
            add_step(s, (cb_step){{g->polygon, at}, cost, g->step, mark, portal, NULL},
                     (cb_cone){0});
        }
    }
}

// The part of a portal that a gaze sees. Everything is relative to the step.
typedef struct window {
    cb_flat ends[2]; // Of the whole portal.
    cb_cone cone;
    bool whole[2]; // The window reaches that end.
    cb_flat sides[2];
    double distances[2];
} window;

static bool clip_window(const gaze *g, window *w)
{
    // cppcheck-suppress ctuuninitvar ; the caller sets both ends
    const cb_flat right = w->ends[RIGHT], left = w->ends[LEFT];
    const cb_cone cone = g->cone;
    const double inset = cb_flat_cross(cone.right, right);
    const bool starts_inside = g->all_round || (inset > 0 && cb_flat_cross(right, cone.left) > 0);
    if (!starts_inside && (inset > 0 || cb_flat_cross(cone.right, left) <= 0)) {
        return false;
    }
    w->whole[RIGHT] = starts_inside || inset == 0;
    w->whole[LEFT] = g->all_round || cb_flat_cross(left, cone.left) >= 0;
    w->cone = (cb_cone){w->whole[RIGHT] ? right : cone.right, w->whole[LEFT] ? left : cone.left};
    const cb_flat span = cb_flat_sub(left, right);
    for (int i = RIGHT; i <= LEFT; i++) {
        const cb_flat way = i == RIGHT ? w->cone.right : w->cone.left;
        const double t = w->whole[i] ? 1 : cb_flat_cross(right, span) / cb_flat_cross(way, span);
        w->sides[i] = (cb_flat){way.x * t, way.z * t};
        w->distances[i] = cb_flat_length(w->sides[i]);
    }
    return true;
}

// No way from the step through the window to a target costs less than this.
static double least_onward(const search *s, const gaze *g, const window *w)
{
    const bool guided = s->task->target_count == 1;
    const double gap = guided && g->weight == 1
                           ? 0
                           : cb_flat_gap((cb_flat){0, 0}, w->sides[RIGHT], w->sides[LEFT]);
    if (!guided) {
        return gap * g->weight;
    }
    cb_flat goal = cb_flat_sub(goal_for(s, g->polygon), g->step->place.at);
    const cb_flat span = cb_flat_sub(w->ends[LEFT], w->ends[RIGHT]);
    const double before = cb_flat_cross(span, cb_flat_sub(goal, w->ends[RIGHT]));
    if (before > 0) { // The way must come back, which is as far as to the goal's mirror image.
        goal =
            cb_flat_along(goal, (cb_flat){-span.z, span.x}, 2 * before / cb_flat_dot(span, span));
    }
    const double past_right = cb_flat_cross(goal, w->cone.right);
    const double past_left = cb_flat_cross(w->cone.left, goal);
    const int side = past_right > 0 ? RIGHT : LEFT;
    const double length = past_right > 0 || past_left > 0
                              ? w->distances[side] + cb_flat_distance(w->sides[side], goal)
                              : cb_flat_length(goal);
    const double left = s->task->haste > 0 ? cb_flat_gap(goal, w->sides[RIGHT], w->sides[LEFT]) : 0;
    return length + gap * (g->weight - 1) + left * s->task->haste;
}

static bool is_target(const search *s, const cb_polygon *polygon)
{
    for (uint32_t i = 0; i < s->task->target_count; i++) {
        if (s->task->targets[i].place.polygon == polygon) {
            return true;
        }
    }
    return false;
}

static bool is_outdone(const cb_portal_view *view)
{
    return clearly_less(view->ends[RIGHT]->value, view->limits[RIGHT]) ||
           clearly_less(view->ends[LEFT]->value, view->limits[LEFT]);
}

static void look_through(search *s, const gaze *g, const cb_portal *portal, window *w)
{
    cb_query_mark *const marks[2] = {get_mark(s, portal->right), get_mark(s, portal->left)};
    if (s->exhausted) {
        return;
    }
    cb_portal_view view = {g->step, portal, w->cone, {marks[RIGHT], marks[LEFT]}, {0, 0}};
    for (int i = RIGHT; i <= LEFT; i++) {
        const double along = cb_flat_distance(w->ends[i], w->sides[1 - i]);
        view.limits[i] = g->step->cost + g->weight * (w->distances[1 - i] - along);
    }
    if (is_outdone(&view)) {
        return;
    }
    for (int i = RIGHT; i <= LEFT; i++) {
        if (w->whole[i]) {
            sight_vertex(s, g, i == RIGHT ? portal->right : portal->left, marks[i],
                         g->step->cost + g->weight * w->distances[i], i);
        }
    }
    const double estimate = g->step->cost + least_onward(s, g, w);
    cb_portal_view *pushed = estimate < s->bound ? push(s, estimate) : NULL;
    if (pushed) {
        *pushed = view;
    }
}

static void look_at_portal(search *s, const gaze *g, const cb_portal *portal)
{
    window w; // Zeroing it would cost more than most portals do.
    w.ends[RIGHT] = cb_flat_sub(portal->right->at, g->step->place.at);
    w.ends[LEFT] = cb_flat_sub(portal->left->at, g->step->place.at);
    const double facing = cb_flat_cross(w.ends[RIGHT], w.ends[LEFT]);
    if (facing < 0 || (s->task->within && portal->to->island->tile != s->task->within)) {
        return;
    }
    if (!s->query->uniform && cb_query_weight(s->query, portal->to) != g->weight) {
        sight_ends(s, g, portal);
        if (cb_query_allows(s->query, portal->to->area)) {
            sight_border(s, g, portal);
        }
    } else if (facing == 0) {
        sight_ends(s, g, portal);
    } else if (clip_window(g, &w)) {
        cb_prefetch(portal->to->portals, 3 * sizeof *portal);
        const bool dead_end = s->query->uniform && portal->to->dead_end && !portal->to->landings;
        if (!dead_end || is_target(s, portal->to)) {
            look_through(s, g, portal, &w);
        }
    }
}

static void look_for_targets(search *s, const gaze *g, bool from_inside)
{
    s->bound = 0;
    for (uint32_t i = 0; i < s->task->target_count; i++) {
        cb_search_target *target = &s->task->targets[i];
        const cb_flat way = cb_flat_sub(target->place.at, g->step->place.at);
        if (target->place.polygon == g->polygon && (from_inside || sees(g, way))) {
            const double cost = g->step->cost + g->weight * cb_flat_length(way);
            if (clearly_less(cost, target->cost)) {
                target->cost = cost;
                target->last = g->step;
            }
        }
        s->bound = CB_MAX(s->bound, target->cost);
    }
}

static bool may_enter(const search *s, const cb_polygon *polygon)
{
    return cb_query_allows(s->query, polygon->area) &&
           (!s->task->within || polygon->island->tile == s->task->within);
}

// A link takes two steps. The first only records where it begins, and looks nowhere.
static void take_link(search *s, const gaze *g, const cb_landing *entrance, double cost)
{
    const double beyond = cost + cb_query_link_cost(s->query, entrance);
    cb_query_mark *mark = get_mark(s, entrance->other);
    s->exhausted = s->exhausted || s->step_count == s->query->marks.capacity;
    if (s->exhausted || !clearly_less(beyond, mark->value)) {
        return;
    }
    mark->value = beyond;
    mark->flags = 0;
    cb_step *before = &s->query->steps[s->step_count++];
    *before = (cb_step){.place = entrance->place, .cost = cost, .link = g->step};
    add_step(s, (cb_step){entrance->other->place, beyond, before, mark, NULL, entrance},
             (cb_cone){0});
}

static void look_for_links(search *s, const gaze *g, bool from_inside)
{
    for (const cb_landing *end = g->polygon->landings; end; end = end->next_on_polygon) {
        const cb_flat way = cb_flat_sub(end->place.at, g->step->place.at);
        const cb_polygon *beyond = end->other->place.polygon;
        if (end->is_entrance && beyond && may_enter(s, beyond) &&
            cb_query_allows_link(s->query, end->link) && (from_inside || sees(g, way))) {
            take_link(s, g, end, g->step->cost + g->weight * cb_flat_length(way));
        }
    }
}

static void look_across(search *s, const cb_portal_view *view, const cb_polygon *polygon)
{
    const gaze g = {view->step, polygon, cb_query_weight(s->query, polygon), view->cone,
                    view->cone.right.x == 0 && view->cone.right.z == 0};
    for (const cb_portal *portal = polygon->portals; portal; portal = portal->next) {
        CB_PREFETCH_LINE(portal->to);
        CB_PREFETCH_LINE(portal->right);
        CB_PREFETCH_LINE(portal->left);
    }
    if (is_target(s, polygon)) {
        look_for_targets(s, &g, !view->portal);
    }
    if (!s->task->on_foot) {
        look_for_links(s, &g, !view->portal);
    }
    for (const cb_portal *portal = polygon->portals; portal; portal = portal->next) {
        look_at_portal(s, &g, portal);
    }
}

static void look_around(search *s, cb_portal_view *view)
{
    const cb_step *step = view->step;
    if (step->border) {
        look_across(s, view, step->border->to);
        return;
    }
    const cb_fan fan = cb_fan_gather(s->query, step->place);
    bool all_round = !step->link || step->via;
    for (uint32_t i = 1; i < fan.count && !s->query->uniform; i++) {
        all_round = all_round || cb_query_weight(s->query, fan.polygons[i]) !=
                                     cb_query_weight(s->query, fan.polygons[0]);
    }
    if (all_round ? step->mark->flags & LOOKED_ALL_ROUND : fan.closed) {
        return;
    }
    if (all_round) {
        step->mark->flags |= LOOKED_ALL_ROUND;
        view->cone = (cb_cone){0};
    }
    for (uint32_t i = 0; i < fan.count; i++) {
        if (may_enter(s, fan.polygons[i])) {
            look_across(s, view, fan.polygons[i]);
        }
    }
}

void cb_search_begin(cb_nav_query *query, const cb_search_task *task, cb_search *state)
{
    *state = (search){.query = query,
                      .task = task,
                      .open = {query->open, query->views, .capacity = query->open_capacity},
                      .bound = INFINITY};
    for (uint32_t i = 0; i < task->target_count; i++) {
        task->targets[i].cost = INFINITY;
        task->targets[i].last = NULL;
    }
    cb_marks_clear(&query->marks);
    add_step(state, (cb_step){.place = task->start, .mark = get_mark(state, task)}, (cb_cone){0});
}

cb_status cb_search_continue(cb_search *state, uint64_t work)
{
    search *s = state;
    while (!s->exhausted && s->open.count > 0 &&
           clearly_less(s->open.entries->estimate, s->bound)) {
        if (work-- == 0) {
            return CB_PENDING;
        }
        s->query->work++;
        cb_portal_view view = *cb_open_pop(&s->open);
        if (clearly_less(view.step->mark->value, view.step->cost)) {
            continue;
        }
        if (!view.portal) {
            look_around(s, &view);
        } else if (!is_outdone(&view)) {
            look_across(s, &view, view.portal->to);
        }
    }
    return s->exhausted ? CB_OUT_OF_BUDGET : CB_OK;
}

cb_status cb_search_run(cb_nav_query *query, const cb_search_task *task)
{
    search s;
    cb_search_begin(query, task, &s);
    return cb_search_continue(&s, UINT64_MAX);
}
