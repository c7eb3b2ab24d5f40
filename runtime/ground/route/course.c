// A* over posts. Only a post by which one enters an island waits in the heap: those that its row of
// the table improves are left at once, since no row improves on another of the same table.
#include "runtime/ground/route/course.h"

#include "base/memory.h"
#include "base/prefetch.h"
#include "runtime/ground/route/course_ends.h"

#include <string.h>

// A post costs about as much time as this many looks across a polygon.
enum { POST_WORK = 2 };

enum { PAGE_POSTS = 32 };

static size_t page_count(const cb_route_graph *network)
{
    return network->post_count / PAGE_POSTS + (size_t)1;
}

bool cb_course_create(cb_nav_query *query, cb_course *plan)
{
    const cb_allocator *allocator = query->ground->allocator;
    const cb_route_graph *network = &query->ground->network;
    *plan = (cb_course){.query = query};
    plan->costs = cb_allocate_raw(allocator, page_count(network), PAGE_POSTS * sizeof *plan->costs);
    plan->labels = cb_allocate_raw(allocator, network->post_count, sizeof *plan->labels);
    plan->page_eras = cb_allocate(allocator, page_count(network), sizeof *plan->page_eras);
    plan->goals = cb_allocate(allocator, network->largest_panel + (size_t)1, sizeof *plan->goals);
    plan->onward = cb_allocate(allocator, network->largest_panel, sizeof *plan->onward);
    plan->targets = cb_allocate(allocator, network->largest_panel, sizeof *plan->targets);
    return cb_post_heap_create(allocator, network->post_count, &plan->heap) && plan->costs &&
           plan->labels && plan->page_eras && plan->goals && plan->onward && plan->targets;
}

void cb_course_free(const cb_allocator *allocator, cb_course *plan)
{
    void *const blocks[] = {plan->costs, plan->labels, plan->page_eras,
                            plan->goals, plan->onward, plan->targets};
    for (size_t i = 0; i < CB_COUNT_OF(blocks); i++) {
        cb_release(allocator, blocks[i]);
    }
    cb_post_heap_free(allocator, &plan->heap);
}

static const cb_route_graph *network_of(const cb_course *plan)
{
    return &plan->query->ground->network;
}

static bool is_set_up(const cb_course *plan, uint32_t post)
{
    return plan->page_eras[post / PAGE_POSTS] == plan->era;
}

static inline void set_up(cb_course *plan, uint32_t post)
{
    if (!is_set_up(plan, post)) {
        plan->page_eras[post / PAGE_POSTS] = plan->era;
        float *costs = &plan->costs[post - post % PAGE_POSTS];
        for (int i = 0; i < PAGE_POSTS; i++) {
            costs[i] = INFINITY;
        }
    }
}

static void set_up_run(cb_course *plan, uint32_t first, uint32_t count)
{
    for (uint32_t post = first - first % PAGE_POSTS; post < first + count; post += PAGE_POSTS) {
        set_up(plan, post);
    }
}

static inline float distance_left(const cb_course *plan, uint32_t post)
{
    const float straight = (float)cb_flat_distance(network_of(plan)->posts[post].at, plan->goal);
    const float bound =
        plan->landmarks ? cb_landmarks_bound(plan->landmarks, &plan->bearings, post) : 0;
    return CB_MAX(straight, bound);
}

// Most posts that are entered are never crossed, so this reads nothing of the graph. No way from
// `to` to the goal costs less than `left`.
static inline void enter(cb_course *plan, uint32_t to, cb_course_label by, float cost, float left)
{
    set_up(plan, to);
    if (cost < plan->costs[to]) {
        CB_PREFETCH_LINE(&network_of(plan)->posts[to].cluster);
        plan->costs[to] = cost;
        plan->labels[to] = by;
        cb_post_heap_push(&plan->heap, (cb_post_entry){cost + left, to});
    }
}

static double cost_to_site(const cb_course *plan, const cb_mooring *mooring)
{
    const cb_route_graph *network = network_of(plan);
    const cb_post *post = &network->posts[mooring->post];
    return cb_flat_distance(post->at, cb_query_flatten(plan->query, mooring->site->at)) *
           plan->query->weights[network->clusters[post->cluster].area];
}

static void take_links(cb_course *plan, uint32_t from)
{
    const cb_route_graph *network = network_of(plan);
    for (uint32_t i = network->posts[from].first_mooring; i != CB_NO_POST;
         i = network->moorings[i].next) {
        const cb_landing *start = &plan->query->ground->links.landings[i], *end = start->other;
        const bool cut_out = (start->slot->resident && !start->place.polygon) ||
                             (end->slot->resident && !end->place.polygon);
        if (!cut_out && cb_query_allows_link(plan->query, start->link)) {
            const double cost = cost_to_site(plan, &network->moorings[i]) +
                                cb_query_link_cost(plan->query, start) +
                                cost_to_site(plan, &network->moorings[i ^ 1]);
            const uint32_t to = network->moorings[i ^ 1].post;
            enter(plan, to, (cb_course_label){.link = from, .mooring = i},
                  plan->costs[from] + (float)cost, distance_left(plan, to));
        }
    }
}

static void leave(cb_course *plan, uint32_t from, float weight)
{
    const cb_post *post = &network_of(plan)->posts[from];
    const float left = distance_left(plan, from);
    for (int i = 0; i < CB_POST_TWINS && post->twins[i] != CB_NO_POST; i++) {
        const float gap = (float)post->gaps[i] / CB_POST_STEPS;
        enter(plan, post->twins[i], (cb_course_label){.link = from, .mooring = CB_NO_POST},
              plan->costs[from] + weight * gap, left - gap);
    }
    if (post->first_mooring != CB_NO_POST) {
        take_links(plan, from);
    }
}

static inline void walk(cb_course *plan, uint32_t from, uint32_t to, float cost, float weight)
{
    if (cost < plan->costs[to]) {
        plan->costs[to] = cost;
        plan->labels[to].link = from;
        plan->labels[to].mooring = CB_NO_POST;
        leave(plan, to, weight);
    }
}

static bool is_in_doubt(const cb_course *plan, const cb_panel *panel)
{
    for (uint32_t i = 0; i < plan->doubt_count; i++) {
        if (plan->doubts[i] == panel) {
            return true;
        }
    }
    return false;
}

bool cb_course_doubt(cb_course *plan, const cb_panel *panel)
{
    const cb_ground_tile *tile = panel ? panel->slot->tiles[panel->agent] : NULL;
    if (!tile || !tile->cut || plan->doubt_count == CB_MAX_DOUBTS || is_in_doubt(plan, panel)) {
        return false;
    }
    plan->doubts[plan->doubt_count++] = panel;
    return true;
}

static void cross_as_cut(cb_course *plan, const cb_panel *panel, uint32_t from, float weight)
{
    const cb_place place = cb_post_place(network_of(plan), from);
    if (place.polygon) {
        cb_course_measure(plan, panel, place, (cb_place){0});
        set_up_run(plan, panel->first_post, panel->post_count);
        for (uint32_t i = 0; i < panel->post_count; i++) {
            walk(plan, from, panel->first_post + i,
                 plan->costs[from] + weight * plan->goals[i].distance, weight);
        }
    }
}

// Which posts a row improves is too hard for the processor to guess, so they are listed first.
static void cross_by_table(cb_course *plan, const cb_cluster *cluster, uint32_t from, float weight)
{
    const uint32_t first = cluster->first_post, count = cluster->post_count;
    uint16_t spare[CB_MAX_TABLED_POSTS];
    const uint16_t *row = cb_cluster_row(network_of(plan), cluster, from - first, spare);
    const float *costs = &plan->costs[first], cost = plan->costs[from];
    const float scale =
        weight * (float)plan->query->ground->settings.tile_cells / CB_DISTANCE_STEPS;
    uint32_t improved[CB_MAX_TABLED_POSTS], improved_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        improved[improved_count] = i;
        improved_count += cost + scale * (float)row[i] < costs[i];
    }
    for (uint32_t i = 0; i < improved_count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): each was written.
        cb_prefetch(&network_of(plan)->posts[first + improved[i]], sizeof(cb_post));
    }
    for (uint32_t i = 0; i < improved_count; i++) {
        walk(plan, from, first + improved[i], cost + scale * (float)row[improved[i]], weight);
    }
}

static void cross(cb_course *plan, uint32_t from)
{
    const cb_route_graph *network = network_of(plan);
    const cb_cluster *cluster = &network->clusters[network->posts[from].cluster];
    const cb_panel *panel = &network->panels[cluster->panel];
    const uint32_t first = cluster->first_post, count = cluster->post_count;
    const float cost = plan->costs[from], weight = (float)plan->query->weights[cluster->area];
    if (!cb_query_allows(plan->query, cluster->area) ||
        (plan->resident_only && !panel->slot->resident)) {
        return;
    }
    if (count <= CB_MAX_TABLED_POSTS && !cb_cluster_is_folded(cluster)) {
        CB_PREFETCH_LINE(
            &network->distances[cluster->first_distance + (size_t)(from - first) * count]);
    }
    if (plan->landmarks) {
        cb_prefetch(&plan->landmarks->ranges[first], count * sizeof(cb_ranges));
    }
    set_up_run(plan, first, count);
    if (panel == plan->last_panel && cost + plan->onward[from - panel->first_post] < plan->cost) {
        plan->cost = cost + plan->onward[from - panel->first_post];
        plan->post = from;
    }
    const cb_course_label label = plan->labels[from];
    if (label.mooring == CB_NO_POST && label.link - first < count) {
        return; // A row has improved it since it was entered.
    }
    leave(plan, from, weight);
    if (is_in_doubt(plan, panel) && panel->slot->resident) {
        cross_as_cut(plan, panel, from, weight);
    } else if (count <= CB_MAX_TABLED_POSTS) {
        cross_by_table(plan, cluster, from, weight);
    } else {
        for (uint32_t to = first; to < first + count; to++) {
            const double length = cb_flat_distance(network->posts[from].at, network->posts[to].at);
            walk(plan, from, to, cost + weight * (float)length, weight);
        }
    }
}

// Whether a way between two docks could be shorter is judged by the posts that the straight line
// would have the search visit, so it may not skip any of those.
static void take_bearings(cb_course *plan)
{
    const cb_landmarks *landmarks = &network_of(plan)->landmarks;
    const cb_dock *dock = plan->query->ground->fleet.joined;
    const cb_panel *panel = plan->last_panel;
    plan->landmarks = landmarks->ranges && panel && !(dock && dock->next_joined) ? landmarks : NULL;
    if (plan->landmarks) {
        plan->bearings =
            cb_landmarks_locate(landmarks, panel->first_post, panel->post_count, plan->onward);
    }
}

void cb_course_begin(cb_course *plan, const cb_course_end ends[2])
{
    const cb_route_graph *network = network_of(plan);
    if (++plan->era == 0) {
        memset(plan->page_eras, 0, page_count(network) * sizeof *plan->page_eras);
        plan->era = 1;
    }
    plan->heap.count = 0;
    plan->goal = cb_query_flatten(plan->query, ends[1].point);
    plan->last_panel = cb_course_attach(plan, &ends[1], &ends[0]);
    const uint32_t last_count = plan->last_panel ? plan->last_panel->post_count : 0;
    for (uint32_t i = 0; i < last_count; i++) {
        plan->onward[i] = plan->goals[i].distance;
    }
    plan->cost = plan->goals[last_count].distance;
    plan->post = CB_NO_POST;
    take_bearings(plan);

    const cb_panel *panel = plan->first_panel = cb_course_attach(plan, &ends[0], &ends[1]);
    if (panel) {
        set_up_run(plan, panel->first_post, panel->post_count);
    }
    const bool spread_only = cb_course_is_spread_only(plan, panel, &ends[0]);
    for (uint32_t i = 0; panel && i < panel->post_count; i++) {
        const uint32_t post = panel->first_post + i;
        if (spread_only) {
            walk(plan, CB_NO_POST, post, plan->goals[i].distance,
                 (float)cb_query_weight(plan->query, ends[0].place.polygon));
        } else {
            enter(plan, post, (cb_course_label){.link = CB_NO_POST, .mooring = CB_NO_POST},
                  plan->goals[i].distance, distance_left(plan, post));
        }
    }
}

static bool came_to(const cb_course *plan, const cb_panel *panel)
{
    for (uint32_t i = panel->first_post; i < panel->first_post + panel->post_count; i++) {
        if (is_set_up(plan, i) && plan->costs[i] < INFINITY) {
            return true;
        }
    }
    return false;
}

double cb_course_cost_to(cb_course *plan, cb_place start, cb_place place)
{
    const cb_nav_query *query = plan->query;
    const cb_panel *panel =
        cb_route_graph_panel(query->ground, place.polygon->island->tile->slot, query->agent);
    if (panel && panel != plan->first_panel && !came_to(plan, panel)) {
        return INFINITY;
    }
    set_up_run(plan, panel ? panel->first_post : 0, panel ? panel->post_count : 0);
    cb_course_measure(plan, panel, place, start);
    const uint32_t count = panel ? panel->post_count : 0;
    const double weight = cb_query_weight(query, place.polygon);
    double least = weight * plan->goals[count].distance;
    for (uint32_t i = 0; i < count; i++) {
        least = fmin(least, plan->costs[panel->first_post + i] + weight * plan->goals[i].distance);
    }
    return least;
}

static void lead_onward(cb_course *plan)
{
    uint32_t onward = CB_NO_POST;
    for (uint32_t post = plan->post; post != CB_NO_POST;) {
        const uint32_t before = plan->labels[post].link;
        plan->labels[post].link = onward;
        onward = post;
        post = before;
    }
    plan->post = onward;
}

cb_status cb_course_continue(cb_course *plan, uint64_t until)
{
    while (plan->heap.count > 0 && plan->heap.entries[1].estimate < plan->cost) {
        if (plan->query->work >= until) {
            return CB_PENDING;
        }
        plan->query->work += POST_WORK;
        const uint32_t post = cb_post_heap_pop(&plan->heap);
        const cb_route_graph *network = network_of(plan);
        CB_PREFETCH_LINE(&network->clusters[network->posts[plan->heap.entries[1].post].cluster]);
        cross(plan, post);
    }
    lead_onward(plan);
    return plan->cost < INFINITY ? CB_OK : CB_UNREACHABLE;
}
