#include "runtime/ground/query.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/route/journey.h"
#include "runtime/reload/roster.h"

#include <string.h>

enum { DEFAULT_NODES = 1 << 18, MAX_NODES = 1 << 28, SPARE_VIEWS = 64 };

#define DEFAULT_SNAP_M 2.0

static bool take_memory(cb_nav_query *query, uint32_t nodes)
{
    const cb_allocator *allocator = query->ground->allocator;
    const uint32_t areas = cb_nav_area_total(&query->ground->settings);
    const uint32_t kinds = query->ground->links.table.kind_count;
    query->marks.capacity = nodes;
    query->open_capacity = nodes / 4 + SPARE_VIEWS;
    query->costs = cb_allocate(allocator, areas, sizeof *query->costs);
    query->kind_costs = cb_allocate(allocator, kinds, sizeof *query->kind_costs);
    query->weights = cb_allocate(allocator, areas, sizeof *query->weights);
    query->marks.items = cb_allocate_raw(allocator, nodes, sizeof *query->marks.items);
    query->marks.buckets = cb_allocate_raw(allocator, nodes, sizeof *query->marks.buckets);
    query->steps = cb_allocate_raw(allocator, nodes, sizeof *query->steps);
    query->views = cb_allocate_raw(allocator, query->open_capacity, sizeof *query->views);
    query->open = cb_allocate_raw(allocator, query->open_capacity, sizeof *query->open);
    query->fan = cb_allocate_raw(allocator, CB_MAX_FAN, sizeof *query->fan);
    query->samples = cb_allocate_raw(allocator, CB_MAX_HEIGHT_SAMPLES, sizeof *query->samples);
    query->journey = cb_journey_create(query);
    return query->journey && query->costs && query->kind_costs && query->weights &&
           query->marks.items && query->marks.buckets && query->steps && query->views &&
           query->open && query->fan && query->samples;
}

cb_status cb_nav_find_agent(const cb_nav_settings *settings, const char *name, uint32_t *agent,
                            cb_error *error)
{
    for (*agent = 0; *agent < settings->agent_count; ++*agent) {
        if (!name || strcmp(name, settings->agents[*agent].name) == 0) {
            return CB_OK;
        }
    }
    return name ? CB_FAIL(error, CB_NOT_FOUND, "the world has no navmesh for agent \"%s\"", name)
                : CB_FAIL(error, CB_NOT_FOUND, "the world has no agent that walks");
}

cb_status cb_ground_query_create(const cb_ground *ground, const cb_nav_query_def *def,
                                 cb_nav_query **query, cb_error *error)
{
    if (!ground || !query) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a query needs a world, and somewhere to be put");
    }
    *query = NULL;
    cb_nav_query_def ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, def, "cb_nav_query_def", error));
    if (!(ours.snap_m >= 0)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "snap_m must be a distance, or zero for the default");
    }
    if (ours.max_nodes > MAX_NODES) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "max_nodes must be at most %d", MAX_NODES);
    }
    if (ours.flags & ~(uint64_t)CB_NAV_FOLLOW_GROUND) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "flags holds a bit that this library does not know");
    }
    uint32_t agent;
    CB_TRY(cb_nav_find_agent(&ground->settings, ours.agent, &agent, error));
    cb_nav_query *made = cb_allocate(ground->allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    made->ground = ground;
    made->agent = agent;
    made->any_kind_cost = 1;
    made->follows_ground = ours.flags & CB_NAV_FOLLOW_GROUND;
    made->snap_m = ours.snap_m > 0 ? ours.snap_m : DEFAULT_SNAP_M;
    if (!take_memory(made, ours.max_nodes ? ours.max_nodes : DEFAULT_NODES)) {
        cb_nav_query_destroy(made);
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < ground->settings.area_count; i++) {
        made->costs[i] = cb_nav_bound_cost(ground->settings.areas[i].cost);
    }
    for (uint32_t i = 0; i < ground->links.table.kind_count; i++) {
        made->kind_costs[i] = 1;
    }
    cb_query_weigh(made);
    *query = made;
    return CB_OK;
}

void cb_nav_query_destroy(cb_nav_query *query)
{
    if (!query) {
        return;
    }
    const cb_allocator *allocator = query->ground->allocator;
    cb_roster_remove(query->ground->roster, query);
    cb_journey_free(allocator, query->journey);
    void *const blocks[] = {
        query->costs,         query->kind_costs, query->weights, query->marks.items,
        query->marks.buckets, query->steps,      query->views,   query->open,
        query->samples,       query->fan,        query};
    for (size_t i = 0; i < CB_COUNT_OF(blocks); i++) {
        cb_release(allocator, blocks[i]);
    }
}
