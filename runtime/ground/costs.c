// What each area and each kind of link costs a query.
#include "base/status.h"
#include "runtime/ground/query.h"

#include <string.h>

static double area_cost(const cb_nav_query *query, uint32_t area)
{
    const cb_ground *ground = query->ground;
    return cb_nav_bound_cost(query->costs[cb_nav_plain_area(&ground->settings, area)] *
                             cb_ground_toll(ground, area));
}

void cb_query_weigh(cb_nav_query *query)
{
    const cb_ground *ground = query->ground;
    const uint32_t count = cb_nav_area_total(&ground->settings);
    double least_area = CB_GREATEST_COST;
    for (uint32_t i = 0; i < count; i++) {
        query->weights[i] = area_cost(query, i);
        least_area = CB_MIN(least_area, query->weights[i]);
    }
    query->unit_cost = least_area;
    for (uint32_t i = 0; i < ground->links.table.kind_count; i++) {
        const double least = cb_nav_bound_cost(query->kind_costs[i] * ground->links.least_costs[i]);
        query->unit_cost = CB_MIN(query->unit_cost, least);
    }
    query->least_weight = least_area / query->unit_cost;
    query->uniform = true;
    for (uint32_t i = 0; i < count; i++) {
        query->uniform = query->uniform && query->weights[i] == least_area;
        query->weights[i] /= query->unit_cost;
    }
    query->weighings++;
    query->weighed_at = ground->cost_epoch;
}

double cb_query_link_cost(const cb_nav_query *query, const cb_landing *entrance)
{
    const cb_link_entry *link = entrance->link;
    const double cost = cb_nav_bound_cost(query->kind_costs[link->kind] * link->cost);
    const double length_m = cb_distance(entrance->site->at, entrance->other->site->at);
    return cost == INFINITY ? cost : cost / query->unit_cost * length_m / query->ground->cell_m;
}

cb_status cb_nav_set_area_cost(cb_nav_query *query, const char *area, double cost)
{
    if (!query || !(cost > 0)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_nav_settings *settings = &query->ground->settings;
    for (uint32_t i = 0; i < settings->area_count; i++) {
        if (strcmp(area ? area : "", settings->areas[i].name) == 0) {
            query->costs[i] = cb_nav_bound_cost(cost);
            cb_query_weigh(query);
            return CB_OK;
        }
    }
    return CB_NOT_FOUND;
}

cb_status cb_nav_set_link_cost(cb_nav_query *query, const char *kind, double factor)
{
    if (!query || !(factor > 0)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_link_table *table = &query->ground->links.table;
    cb_status status = kind ? CB_NOT_FOUND : CB_OK;
    query->any_kind_cost = kind ? query->any_kind_cost : factor;
    for (uint32_t i = 0; i < table->kind_count; i++) {
        if (!kind || strcmp(kind, table->kinds[i]) == 0) {
            query->kind_costs[i] = cb_nav_bound_cost(factor);
            status = CB_OK;
        }
    }
    cb_query_weigh(query);
    return status;
}
