#include "runtime/ground/route/shores.h"

// The graph's costs are rough, so a smaller share of a plan's cost is not taken for a saving.
#define LEAST_SAVING 0.01

static bool is_usable(const cb_nav_query *query, const cb_dock *dock)
{
    return dock->link.agent == query->agent && dock->landings[CB_DOCK_ASHORE].place.polygon &&
           cb_query_allows_link(query, &dock->link);
}

static bool leads_to_city(const cb_nav_query *query, const cb_dock *dock)
{
    return is_usable(query, dock) && !dock->landings[CB_DOCK_ASHORE].slot->frame;
}

static bool is_coupled(const cb_nav_query *query, const cb_platform *platform)
{
    for (const cb_dock *dock = query->ground->fleet.joined; dock; dock = dock->next_joined) {
        const cb_frame *shore = dock->landings[CB_DOCK_ASHORE].slot->frame;
        if (shore && is_usable(query, dock) &&
            (dock->platform == platform || shore == &platform->frame)) {
            return true;
        }
    }
    return false;
}

static const cb_platform *platform_under(cb_course_end end)
{
    return end.place.polygon ? cb_frame_platform(cb_polygon_frame(end.place.polygon)) : NULL;
}

cb_course_end cb_shore_of(const cb_nav_query *query, cb_course_end end)
{
    const cb_platform *platform = platform_under(end);
    const cb_landing *shore = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; platform && i < platform->dock_count; i++) {
        if (leads_to_city(query, &platform->docks[i])) {
            shore = &platform->docks[i].landings[CB_DOCK_ASHORE];
            count++;
        }
    }
    return count == 1 && !is_coupled(query, platform)
               ? (cb_course_end){shore->site->at, shore->place}
               : end;
}

// Whether boarding at one dock and leaving by the other could save more than `saving`, taking the
// way between them and the way onward as straight.
static bool is_short_cut(cb_course *plan, cb_place start, const cb_dock *on, const cb_dock *off,
                         double saving)
{
    const cb_place boarding = on->landings[CB_DOCK_ASHORE].place;
    const cb_place leaving = off->landings[CB_DOCK_ASHORE].place;
    const double across = cb_flat_distance(boarding.at, leaving.at) + saving;
    const double limit = plan->cost - cb_flat_distance(leaving.at, plan->goal);
    if (cb_flat_distance(start.at, boarding.at) + across >= limit) {
        return false;
    }
    const double by_platform = cb_course_cost_to(plan, start, boarding) + across;
    return by_platform < limit && by_platform < cb_course_cost_to(plan, start, leaving);
}

static bool begins_short_cut(cb_course *plan, cb_place start, const cb_dock *on)
{
    const cb_nav_query *query = plan->query;
    const bool coupled = is_coupled(query, on->platform);
    for (const cb_dock *off = query->ground->fleet.joined; off; off = off->next_joined) {
        if (off != on && leads_to_city(query, off) &&
            (off->platform == on->platform || (coupled && is_coupled(query, off->platform))) &&
            is_short_cut(plan, start, on, off, LEAST_SAVING * plan->cost)) {
            return true;
        }
    }
    return false;
}

bool cb_shores_could_beat(cb_course *plan, const cb_course_end ends[2])
{
    const cb_nav_query *query = plan->query;
    const cb_course_end start = cb_shore_of(query, ends[0]);
    if (platform_under(start) || platform_under(cb_shore_of(query, ends[1]))) {
        return true;
    }
    for (const cb_dock *on = query->ground->fleet.joined; on; on = on->next_joined) {
        const cb_flat at = on->landings[CB_DOCK_ASHORE].place.at;
        if (leads_to_city(query, on) &&
            cb_flat_distance(start.place.at, at) + cb_flat_distance(at, plan->goal) < plan->cost &&
            begins_short_cut(plan, start.place, on)) {
            return true;
        }
    }
    return false;
}
