#include "runtime/ground/docks.h"

#include "base/memory.h"
#include "runtime/ground/nearest.h"

// A joined dock keeps its landings until it has drifted this far from its shore, so that a ferry
// which rocks at its pier disturbs no search.
#define SLACK_M 0.5

bool cb_docks_add_kind(cb_ground *ground)
{
    cb_links *links = &ground->links;
    const uint32_t count = links->table.kind_count;
    const char **kinds = cb_allocate(ground->allocator, (size_t)count + 1, sizeof *kinds);
    double *costs = cb_allocate(ground->allocator, (size_t)count + 1, sizeof *costs);
    if (!kinds || !costs) {
        cb_release(ground->allocator, kinds);
        cb_release(ground->allocator, costs);
        return false;
    }
    // A scene's own links may have a kind of this name too. Setting its cost reaches both.
    for (uint32_t i = 0; i < count; i++) {
        kinds[i] = links->table.kinds[i];
        costs[i] = links->least_costs[i];
    }
    kinds[count] = CB_DOCK_KIND;
    costs[count] = 1;
    cb_release(ground->allocator, links->table.kinds);
    cb_release(ground->allocator, links->least_costs);
    links->table.kinds = kinds;
    links->least_costs = costs;
    ground->fleet.dock_kind = links->table.kind_count++;
    return true;
}

void cb_docks_begin(const cb_ground *ground, cb_platform *platform)
{
    const uint32_t agents = ground->settings.agent_count;
    platform->dock_count = platform->model->dock_count * agents;
    for (uint32_t i = 0; i < platform->dock_count; i++) {
        cb_dock *dock = &platform->docks[i];
        dock->platform = platform;
        dock->point = &platform->model->docks[i / agents];
        dock->link = (cb_link_entry){.name = dock->point->name,
                                     .cost = 1,
                                     .agent = i % agents,
                                     .kind = ground->fleet.dock_kind,
                                     .both_ways = true};
        for (int end = 0; end < 2; end++) {
            dock->landings[end] = (cb_landing){.link = &dock->link,
                                               .other = &dock->landings[end ^ 1],
                                               .is_entrance = true,
                                               .owner = platform->index + 1};
        }
    }
}

static bool is_joined(const cb_dock *dock)
{
    return dock->landings[CB_DOCK_ABOARD].site != NULL;
}

static void part(cb_ground *ground, cb_dock *dock)
{
    if (!is_joined(dock)) {
        return;
    }
    cb_dock **place = &ground->fleet.joined;
    while (*place != dock) {
        place = &(*place)->next_joined;
    }
    *place = dock->next_joined;
    for (int end = 0; end < 2; end++) {
        cb_landing_lift(&dock->landings[end]);
        dock->landings[end].site = NULL;
        dock->landings[end].slot = NULL;
    }
    ground->epoch++;
}

void cb_docks_unseat(cb_ground *ground, const cb_ground_tile *tile)
{
    for (cb_dock *dock = ground->fleet.joined, *next; dock; dock = next) {
        next = dock->next_joined;
        if (dock->link.agent == tile->agent &&
            (dock->landings[CB_DOCK_ABOARD].slot == tile->slot ||
             dock->landings[CB_DOCK_ASHORE].slot == tile->slot)) {
            part(ground, dock);
        }
    }
}

static const cb_slot *slot_of(cb_place place)
{
    return place.polygon->island->tile->slot;
}

static void land(cb_dock *dock, int end, const cb_slot *slot, cb_place place)
{
    cb_landing *landing = &dock->landings[end];
    dock->sites[end] = (cb_link_site){.tile_x = slot->place.tile_x,
                                      .tile_z = slot->place.tile_z,
                                      .patch = place.polygon ? place.polygon->patch : UINT32_MAX};
    landing->site = &dock->sites[end];
    landing->slot = slot;
    if (place.polygon) {
        cb_landing_put(landing, (cb_polygon *)place.polygon, place.at);
    }
}

static bool is_landed_at(const cb_landing *landing, const cb_slot *slot, cb_place place)
{
    return landing->slot == slot && landing->place.polygon == place.polygon &&
           (!place.polygon || cb_flat_equal(landing->place.at, place.at));
}

// `at` is the dock's point, in the world.
static void seek_shore(cb_ground *ground, const cb_nav_query *query, cb_dock *dock, cb_vec3 at)
{
    const cb_dock_point *point = dock->point;
    const cb_slot *missing;
    const cb_place ashore =
        cb_query_find_ashore(query, dock->platform, at, point->reach_m, &missing);
    const cb_slot *slot = ashore.polygon ? slot_of(ashore) : missing;
    if (!slot) {
        part(ground, dock);
        return;
    }
    dock->joined_at = cb_frame_to_local(slot->frame, at);
    if (is_landed_at(&dock->landings[CB_DOCK_ASHORE], slot, ashore)) {
        return;
    }
    part(ground, dock);
    const cb_place aboard = cb_query_find_aboard(query, dock->platform, point->at, point->reach_m);
    if (aboard.polygon) {
        land(dock, CB_DOCK_ABOARD, slot_of(aboard), aboard);
        land(dock, CB_DOCK_ASHORE, slot, ashore);
        dock->next_joined = ground->fleet.joined;
        ground->fleet.joined = dock;
        ground->epoch++;
    }
}

static bool holds_fast(const cb_nav_query *query, const cb_dock *dock, cb_vec3 at)
{
    const cb_landing *ashore = &dock->landings[CB_DOCK_ASHORE];
    return ashore->place.polygon &&
           cb_distance(cb_frame_to_local(ashore->slot->frame, at), dock->joined_at) <= SLACK_M &&
           cb_distance(cb_query_lift(query, ashore->place.polygon, ashore->place.at), at) <=
               dock->point->reach_m;
}

static void update_dock(cb_ground *ground, cb_dock *dock, bool ground_changed)
{
    if (!dock->open) {
        part(ground, dock);
        return;
    }
    const cb_nav_query query = {
        .ground = ground, .agent = dock->link.agent, .weights = ground->fleet.open_weights};
    const cb_vec3 at = cb_frame_to_world(&dock->platform->frame, dock->point->at);
    if (ground_changed || !holds_fast(&query, dock, at)) {
        seek_shore(ground, &query, dock, at);
    }
    for (int end = 0; end < 2; end++) {
        const cb_place place = dock->landings[end].place;
        dock->sites[end].at = place.polygon ? cb_query_lift(&query, place.polygon, place.at) : at;
    }
}

void cb_docks_update(cb_ground *ground)
{
    cb_fleet *fleet = &ground->fleet;
    const bool ground_changed = fleet->docked_at != ground->epoch;
    if (ground_changed || fleet->stirred) {
        for (cb_platform *platform = fleet->present; platform; platform = platform->next) {
            for (uint32_t i = 0; i < platform->dock_count; i++) {
                update_dock(ground, &platform->docks[i], ground_changed);
            }
        }
    }
    fleet->stirred = false;
    fleet->docked_at = ground->epoch;
}
