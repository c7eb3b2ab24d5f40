// A flood in rounds, of which each crosses one more obstacle than the last.
#include "runtime/ground/why/obstacles.h"

#include "base/memory.h"

typedef struct arrival {
    bool met, backward; // It came against the way of a link.
    uint32_t from, kind;
} arrival;

typedef struct tracer {
    const cb_trial *trial;
    unsigned kinds;
    arrival *arrivals; // By node.
    uint32_t *queue;
    uint32_t count;
} tracer;

static unsigned bars_of_area(const cb_trial *trial, uint32_t area)
{
    const uint32_t plain = cb_nav_plain_area(&trial->ground.settings, area);
    return (cb_ground_toll(&trial->ground, area) == INFINITY ? 1U << CB_CAUSE_REGION : 0) |
           (trial->query.costs[plain] == INFINITY ? 1U << CB_CAUSE_AREA : 0);
}

static bool is_masked(const cb_trial *trial, uint32_t kind)
{
    return kind != CB_ON_FOOT && trial->query.kind_costs[kind] == INFINITY;
}

static void follow(tracer *t, const cb_web *web, int direction, uint32_t node, bool may_cross)
{
    const uint32_t area = cb_trial_area(t->trial, node);
    const cb_arc *end = cb_web_arcs(web, direction, node + 1);
    for (const cb_arc *arc = cb_web_arcs(web, direction, node); arc < end; arc++) {
        if (t->arrivals[arc->to].met) {
            continue;
        }
        const uint32_t next = cb_trial_area(t->trial, arc->to);
        const unsigned bars = (next != area ? bars_of_area(t->trial, next) : 0) |
                              (is_masked(t->trial, arc->kind) ? 1U << CB_CAUSE_LINK_KIND : 0) |
                              (direction == CB_BACKWARD ? 1U << CB_CAUSE_ONE_WAY : 0);
        if (!(bars & ~(may_cross ? t->kinds : 0))) {
            t->arrivals[arc->to] = (arrival){true, direction == CB_BACKWARD, node, arc->kind};
            t->queue[t->count++] = arc->to;
        }
    }
}

// Onward first, so that a way which leads both ways is never taken for a one-way link.
static void leave(tracer *t, uint32_t node, bool may_cross)
{
    const cb_web *lands = &t->trial->lands->web;
    follow(t, &t->trial->extras, CB_ONWARD, node, may_cross);
    for (int direction = 0; node < lands->node_count && direction < (may_cross ? 2 : 1);
         direction++) {
        follow(t, lands, direction, node, may_cross);
    }
}

static bool trace(tracer *t)
{
    const uint32_t start = t->trial->nodes[0], goal = t->trial->nodes[1];
    if (bars_of_area(t->trial, cb_trial_area(t->trial, start)) & ~t->kinds) {
        return false;
    }
    t->arrivals[start] = (arrival){true, false, start, CB_ON_FOOT};
    t->queue[t->count++] = start;
    for (uint32_t first = 0; first < t->count && !t->arrivals[goal].met;) {
        for (uint32_t i = first; i < t->count; i++) {
            leave(t, t->queue[i], false);
        }
        for (const uint32_t end = t->count; first < end; first++) {
            leave(t, t->queue[first], true);
        }
    }
    return t->arrivals[goal].met;
}

// Of the links that an arrival may have come by, the one least out of the way.
static uint32_t find_link(const cb_trial *trial, uint32_t node, arrival by)
{
    const cb_ground *ground = trial->inquiry->ground;
    const uint32_t from = by.backward ? node : by.from, to = by.backward ? by.from : node;
    uint32_t best = CB_UNCHARTED;
    double best_m = INFINITY;
    for (uint32_t i = 0; i < ground->links.table.link_count; i++) {
        const cb_link_entry *link = &ground->links.table.links[i];
        if (link->agent != trial->query.agent || link->kind != by.kind) {
            continue;
        }
        const uint32_t a = cb_trial_berth(trial, 2 * i), b = cb_trial_berth(trial, 2 * i + 1);
        const cb_link_site *site =
            (a == from && b == to) || (link->both_ways && a == to && b == from)
                ? cb_link_site_in(ground, link, 0, trial->state_values)
                : NULL;
        const cb_vec3 *ends = trial->inquiry->ends;
        const double way_m =
            site ? cb_distance(ends[0], site->at) + cb_distance(site->at, ends[1]) : INFINITY;
        if (way_m < best_m) {
            best_m = way_m;
            best = i;
        }
    }
    return best;
}

static void note(cb_changes *changes, cb_change change)
{
    for (size_t i = 0; i < changes->count; i++) {
        if (changes->items[i].kind == change.kind && changes->items[i].index == change.index) {
            return;
        }
    }
    if (change.index != CB_UNCHARTED) {
        changes->items[changes->count++] = change;
    }
}

static void note_arrival(const cb_trial *trial, uint32_t node, arrival by, cb_changes *changes)
{
    const cb_nav_settings *settings = &trial->ground.settings;
    if (is_masked(trial, by.kind)) {
        note(changes, (cb_change){CB_CAUSE_LINK_KIND, by.kind, find_link(trial, node, by)});
    }
    if (by.backward) {
        note(changes, (cb_change){CB_CAUSE_ONE_WAY, find_link(trial, node, by), 0});
    }
    const uint32_t area = cb_trial_area(trial, node), plain = cb_nav_plain_area(settings, area);
    if (trial->query.costs[plain] == INFINITY) {
        note(changes, (cb_change){CB_CAUSE_AREA, plain, 0});
    }
    const cb_nav_overlay *overlay = cb_nav_overlay_of(settings, area);
    for (uint32_t i = 0; overlay && i < overlay->region_count; i++) {
        const uint32_t region = settings->overlay_regions[overlay->first_region + i];
        if (!trial->ground.regions.present[region].open) {
            note(changes, (cb_change){CB_CAUSE_REGION, region, 0});
        }
    }
}

// In the order in which the way meets them. It uses the queue for the way's nodes.
static cb_changes list_obstacles(const tracer *t, cb_changes before)
{
    const cb_ground *ground = &t->trial->ground;
    uint32_t length = 0;
    for (uint32_t node = t->trial->nodes[1];; node = t->arrivals[node].from) {
        t->queue[length++] = node;
        if (node == t->trial->nodes[0]) {
            break;
        }
    }
    const size_t most = before.count + length + ground->settings.region_count +
                        ground->settings.area_count + ground->links.table.kind_count;
    cb_changes changes = {cb_allocate(ground->allocator, most, sizeof *changes.items), 0};
    if (cb_inquiry_has_memory(t->trial->inquiry, changes.items)) {
        for (; changes.count < before.count; changes.count++) {
            changes.items[changes.count] = before.items[changes.count];
        }
        while (length-- > 0) {
            note_arrival(t->trial, t->queue[length], t->arrivals[t->queue[length]], &changes);
        }
    }
    return changes;
}

cb_changes cb_trial_find_obstacles(const cb_trial *trial, unsigned kinds, cb_changes before)
{
    cb_changes found = {0};
    if (trial->nodes[0] == CB_UNCHARTED || trial->nodes[1] == CB_UNCHARTED) {
        return found;
    }
    const cb_allocator *allocator = trial->ground.allocator;
    tracer t = {trial, kinds, cb_allocate(allocator, trial->node_count, sizeof *t.arrivals),
                cb_allocate_raw(allocator, trial->node_count, sizeof *t.queue), 0};
    if (cb_inquiry_has_memory(trial->inquiry, t.arrivals && t.queue) && trace(&t)) {
        found = list_obstacles(&t, before);
    }
    cb_release(allocator, t.arrivals);
    cb_release(allocator, t.queue);
    return found;
}
