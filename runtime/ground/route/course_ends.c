#include "runtime/ground/route/course_ends.h"

#include "runtime/ground/search_state.h"

// Of an end whose island is unknown: how many metres of distance a metre of height counts for.
#define HEIGHT_WEIGHT 16

// The looks across a polygon that an end may spend on the borders around it.
enum { END_WORK = 500 };

void cb_course_measure(cb_course *plan, const cb_panel *panel, cb_place from, cb_place also)
{
    cb_nav_query *query = plan->query;
    const uint32_t count = panel ? panel->post_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        plan->goals[i].place = cb_post_place_on(&plan->query->ground->network,
                                                panel->first_post + i, from.polygon->island);
    }
    plan->goals[count].place = also;
    cb_marks_clear(&query->marks); // The steps that this overwrites go with the marks.
    query->work += cb_spread(&(cb_spread_task){&from.polygon->island->tile->graph, from,
                                               plan->goals, count + 1, query->steps,
                                               query->marks.capacity * sizeof *query->steps});
}

const cb_slot *cb_course_end_slot(const cb_nav_query *query, const cb_course_end *end)
{
    if (end->place.polygon && !cb_polygon_frame(end->place.polygon)) {
        return end->place.polygon->island->tile->slot;
    }
    const double size_m = query->ground->settings.tile_size_m;
    return cb_ground_find_slot(query->ground, (int64_t)floor(end->point.x / size_m),
                               (int64_t)floor(end->point.z / size_m));
}

static bool is_charted(const cb_course_end *end)
{
    return end->place.polygon && !cb_polygon_frame(end->place.polygon);
}

static float guess(const cb_nav_query *query, cb_vec3 point, cb_flat at, double y_m)
{
    return (float)(cb_flat_distance(cb_query_flatten(query, point), at) +
                   HEIGHT_WEIGHT * fabs(point.y - y_m) / query->ground->cell_m);
}

// Posts are too sparse to price the first crossings of a border, so a search goes out from the end.
// It is cut short, and lowers the costs in plan->goals of the posts that it has seen by then.
static void look_past_borders(cb_course *plan, const cb_panel *panel, cb_place from)
{
    const uint32_t count = panel->post_count;
    for (uint32_t i = 0; i < count; i++) {
        plan->targets[i].place =
            cb_post_place(&plan->query->ground->network, panel->first_post + i);
    }
    const cb_search_task task = {from, plan->targets, count, .within = from.polygon->island->tile,
                                 .on_foot = true};
    cb_search search;
    cb_search_begin(plan->query, &task, &search);
    (void)cb_search_continue(&search, END_WORK);
    for (uint32_t i = 0; i < count; i++) {
        plan->goals[i].distance = fminf(plan->goals[i].distance, (float)plan->targets[i].cost);
    }
}

static bool is_near_borders(const cb_course *plan, const cb_panel *panel, const cb_course_end *end)
{
    if (panel->post_count < 2 || plan->query->uniform || !is_charted(end)) {
        return false;
    }
    const cb_polygon *polygon = end->place.polygon;
    for (const cb_bridge *bridge = polygon->island->bridges; bridge; bridge = bridge->next) {
        if (bridge->to->tile == polygon->island->tile &&
            cb_query_allows(plan->query, bridge->to->area) &&
            plan->query->weights[bridge->to->area] != cb_query_weight(plan->query, polygon)) {
            return true;
        }
    }
    return false;
}

const cb_panel *cb_course_attach(cb_course *plan, const cb_course_end *end,
                                 const cb_course_end *other)
{
    const cb_nav_query *query = plan->query;
    const cb_route_graph *network = &plan->query->ground->network;
    const cb_slot *slot = cb_course_end_slot(query, end);
    const cb_panel *panel = cb_route_graph_panel(query->ground, slot, query->agent);
    const uint32_t count = panel ? panel->post_count : 0;
    if (is_charted(end)) {
        cb_course_measure(plan, panel, end->place, other->place);
        for (uint32_t i = 0; i <= count; i++) {
            plan->goals[i].distance *= (float)cb_query_weight(query, end->place.polygon);
        }
        if (panel && is_near_borders(plan, panel, end)) {
            look_past_borders(plan, panel, end->place);
        }
        return panel;
    }
    for (uint32_t i = 0; i < count; i++) {
        const cb_post *post = &network->posts[panel->first_post + i];
        plan->goals[i].distance = guess(query, end->point, post->at, post->y_m) *
                                  (float)query->weights[network->clusters[post->cluster].area];
    }
    plan->goals[count].distance =
        slot == cb_course_end_slot(query, other)
            ? guess(query, end->point, cb_query_flatten(query, other->point), other->point.y)
            : INFINITY;
    return panel;
}

bool cb_course_is_spread_only(const cb_course *plan, const cb_panel *panel,
                              const cb_course_end *end)
{
    return is_charted(end) && !(panel && is_near_borders(plan, panel, end));
}
