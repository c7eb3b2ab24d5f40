#include "runtime/ground/links.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/grid.h"
#include "streaming/bundle.h"

static size_t landing_count(const cb_links *links)
{
    return 2 * (size_t)links->table.link_count;
}

static const cb_link_site *first_site(const cb_links *links, const cb_link_entry *link, int end)
{
    return &links->table.sites[link->first_site + (end == CB_LINK_TO ? link->site_counts[0] : 0)];
}

const cb_link_site *cb_link_site_in(const cb_ground *ground, const cb_link_entry *link, int end,
                                    const uint8_t *values)
{
    return cb_link_table_site(&ground->links.table, link, end, ground->states, values);
}

// With `fill`, each slot's number must be where its run ends, and becomes where it starts. Without,
// it counts the run. False if a site is in no slot.
static bool list_visitors(cb_ground *ground, bool fill)
{
    cb_links *links = &ground->links;
    for (size_t i = 0; i < landing_count(links); i++) {
        const cb_link_entry *link = &links->table.links[i / 2];
        const cb_link_site *sites = first_site(links, link, (int)(i % 2));
        for (uint32_t k = 0; k < link->site_counts[i % 2]; k++) {
            const cb_slot *slot = cb_ground_find_slot(ground, sites[k].tile_x, sites[k].tile_z);
            if (!slot) {
                return false;
            }
            uint32_t *number = &links->first_visitors[slot - ground->slots];
            if (fill) {
                links->visitors[--*number] = (uint32_t)i;
            } else {
                ++*number;
            }
        }
    }
    return true;
}

static void make_landings(cb_links *links)
{
    for (uint32_t i = 0; i < links->table.kind_count; i++) {
        links->least_costs[i] = INFINITY;
    }
    for (size_t i = 0; i < landing_count(links); i++) {
        const cb_link_entry *link = &links->table.links[i / 2];
        links->landings[i] = (cb_landing){.link = link,
                                          .other = &links->landings[i ^ 1],
                                          .is_entrance = i % 2 == CB_LINK_FROM || link->both_ways};
        links->least_costs[link->kind] = CB_MIN(links->least_costs[link->kind], link->cost);
    }
}

cb_status cb_links_load(cb_ground *ground, cb_chunk chunk, cb_error *error)
{
    const cb_allocator *allocator = ground->allocator;
    cb_links *links = &ground->links;
    links->chunk = chunk;
    CB_TRY(cb_link_table_read(&chunk, ground->settings.agent_count,
                              ground->states ? ground->states->when_count : 1, allocator,
                              &links->table, error));
    links->least_costs = cb_allocate(allocator, links->table.kind_count, sizeof(double));
    links->landings = cb_allocate(allocator, landing_count(links), sizeof *links->landings);
    links->first_visitors = cb_allocate(allocator, ground->slot_count + 1, sizeof(uint32_t));
    links->visitors = cb_allocate(allocator, links->table.site_count, sizeof(uint32_t));
    if (!links->least_costs || !links->landings || !links->first_visitors || !links->visitors) {
        return CB_FAIL_MEMORY(error);
    }
    if (!list_visitors(ground, false)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "a link ends in a tile that the world lacks");
    }
    for (size_t i = 0; i < ground->slot_count; i++) {
        links->first_visitors[i + 1] += links->first_visitors[i];
    }
    list_visitors(ground, true);
    make_landings(links);
    cb_links_follow_states(ground);
    return CB_OK;
}

void cb_links_free(const cb_allocator *allocator, cb_links *links)
{
    cb_link_table_free(allocator, &links->table);
    cb_chunk_free(allocator, &links->chunk);
    cb_release(allocator, links->least_costs);
    cb_release(allocator, links->landings);
    cb_release(allocator, links->first_visitors);
    cb_release(allocator, links->visitors);
    *links = (cb_links){0};
}

// The landings of one owner lie in one block of memory.
static bool comes_before(const cb_landing *a, const cb_landing *b)
{
    return a->owner != b->owner ? a->owner < b->owner : (uintptr_t)a < (uintptr_t)b;
}

// A polygon's landings stay in order, so that ties between equal ways fall the same whatever the
// order of loading.
void cb_landing_put(cb_landing *landing, cb_polygon *polygon, cb_flat at)
{
    landing->place = (cb_place){polygon, at};
    cb_landing **place = &polygon->landings;
    while (*place && comes_before(*place, landing)) {
        place = &(*place)->next_on_polygon;
    }
    landing->next_on_polygon = *place;
    *place = landing;
    landing->next_on_island = polygon->island->landings;
    polygon->island->landings = landing;
}

void cb_landing_lift(cb_landing *landing)
{
    cb_polygon *polygon = (cb_polygon *)landing->place.polygon;
    if (!polygon) {
        return;
    }
    cb_landing **place = &polygon->landings;
    while (*place != landing) {
        place = &(*place)->next_on_polygon;
    }
    *place = landing->next_on_polygon;
    for (place = &polygon->island->landings; *place != landing;) {
        place = &(*place)->next_on_island;
    }
    *place = landing->next_on_island;
    landing->place.polygon = NULL;
}

static void land(const cb_ground *ground, cb_landing *landing)
{
    const cb_ground_tile *tile = landing->site ? landing->slot->tiles[landing->link->agent] : NULL;
    if (!tile || landing->place.polygon) {
        return;
    }
    const cb_flat at = {landing->site->at.x / ground->cell_m, landing->site->at.z / ground->cell_m};
    cb_polygon *polygon = cb_tile_find_polygon(tile, landing->site->patch, at);
    if (polygon) {
        cb_landing_put(landing, polygon, cb_polygon_settle(polygon, at));
    }
}

void cb_links_follow_states(cb_ground *ground)
{
    for (size_t i = 0; i < landing_count(&ground->links); i++) {
        cb_landing *landing = &ground->links.landings[i];
        const cb_link_site *site =
            cb_link_site_in(ground, landing->link, (int)(i % 2), ground->state_values);
        if (site != landing->site) {
            cb_landing_lift(landing);
            landing->site = site;
            landing->slot = site ? cb_ground_find_slot(ground, site->tile_x, site->tile_z) : NULL;
            land(ground, landing);
        }
    }
}

cb_visitors cb_links_visitors(const cb_links *links, size_t slot)
{
    if (!links->visitors) {
        return (cb_visitors){0};
    }
    const uint32_t *first = &links->first_visitors[slot];
    return (cb_visitors){&links->visitors[first[0]], &links->visitors[first[1]]};
}

static void visit(cb_ground *ground, const cb_ground_tile *tile, bool arriving)
{
    const size_t slot = (size_t)(tile->slot - ground->slots);
    cb_atlas_touch(ground, slot);
    const cb_visitors visitors = cb_links_visitors(&ground->links, slot);
    for (const uint32_t *i = visitors.first; i != visitors.end; i++) {
        cb_landing *landing = &ground->links.landings[*i];
        if (landing->slot != tile->slot || landing->link->agent != tile->agent) {
            continue;
        }
        if (arriving) {
            land(ground, landing);
        } else {
            cb_landing_lift(landing);
        }
    }
}

void cb_links_seat(cb_ground *ground, const cb_ground_tile *tile)
{
    visit(ground, tile, true);
}

void cb_links_unseat(cb_ground *ground, const cb_ground_tile *tile)
{
    visit(ground, tile, false);
    cb_docks_unseat(ground, tile);
}
