#include "runtime/ground/atlas/lands.h"

#include "base/memory.h"
#include "base/sets.h"
#include "runtime/ground/grid.h"

typedef struct way_list {
    cb_way *items;
    size_t count;
} way_list;

// Joins the islands of one area, and lists the other joins as ways between islands.
static void join_side(const cb_ground *ground, const cb_sheet *sheet, size_t slot, int side,
                      cb_lands *lands, way_list *ways)
{
    const cb_joins joins = sheet->pages[slot].joins[side / 2];
    for (uint32_t i = 0; i < joins.count; i++) {
        const size_t across = (size_t)(ground->slots[slot].neighbours[side] - ground->slots);
        const uint32_t *pair = joins.items[i].islands;
        const uint32_t a = lands->first_islands[slot] + pair[0];
        const uint32_t b = lands->first_islands[across] + pair[1];
        if (sheet->pages[slot].chart->islands[pair[0]].area ==
            sheet->pages[across].chart->islands[pair[1]].area) {
            cb_sets_join(lands->of_islands, a, b);
        } else {
            ways->items[ways->count++] = (cb_way){a, b, CB_ON_FOOT, true};
        }
    }
}

static void join_pages(const cb_ground *ground, const cb_sheet *sheet, cb_lands *lands,
                       way_list *ways)
{
    for (size_t slot = 0; slot < ground->slot_count; slot++) {
        const cb_chart *chart = sheet->pages[slot].chart;
        if (!chart) {
            continue;
        }
        const uint32_t first = lands->first_islands[slot];
        for (uint32_t i = 0; i < chart->bridge_count; i++) {
            const uint32_t *pair = chart->bridges[i].islands;
            ways->items[ways->count++] =
                (cb_way){first + pair[0], first + pair[1], CB_ON_FOOT, true};
        }
        join_side(ground, sheet, slot, CB_SIDE_EAST, lands, ways);
        join_side(ground, sheet, slot, CB_SIDE_SOUTH, lands, ways);
    }
}

static void list_links(const cb_ground *ground, const cb_sheet *sheet, const cb_lands *lands,
                       way_list *ways)
{
    for (size_t i = 0; i < ground->links.table.link_count; i++) {
        const cb_link_entry *link = &ground->links.table.links[i];
        const cb_berth from = sheet->berths[2 * i], to = sheet->berths[2 * i + 1];
        if (link->agent == sheet->agent && from.island != CB_UNCHARTED &&
            to.island != CB_UNCHARTED) {
            ways->items[ways->count++] =
                (cb_way){lands->first_islands[from.slot] + from.island,
                         lands->first_islands[to.slot] + to.island, link->kind, link->both_ways};
        }
    }
}

// Numbers the sets, and builds the web of the ways between them.
static bool weave(const cb_allocator *allocator, uint32_t *sets, uint32_t member_count,
                  way_list ways, cb_web *web)
{
    const uint32_t count = cb_sets_number(sets, member_count);
    size_t kept = 0;
    for (size_t i = 0; i < ways.count; i++) {
        const cb_way way = ways.items[i];
        ways.items[kept] = (cb_way){sets[way.from], sets[way.to], way.kind, way.both_ways};
        kept += sets[way.from] != sets[way.to];
    }
    return cb_web_build(allocator, count, ways.items, kept, web);
}

static bool find_areas(const cb_ground *ground, const cb_sheet *sheet, cb_lands *lands)
{
    lands->areas = cb_allocate(ground->allocator, lands->web.node_count, sizeof *lands->areas);
    for (size_t slot = 0; lands->areas && slot < ground->slot_count; slot++) {
        const cb_chart *chart = sheet->pages[slot].chart;
        for (uint32_t i = 0; chart && i < chart->island_count; i++) {
            lands->areas[cb_land_of(lands, slot, i)] = chart->islands[i].area;
        }
    }
    return lands->areas != NULL;
}

bool cb_lands_build(const cb_ground *ground, const cb_sheet *sheet, cb_lands *lands)
{
    const cb_allocator *allocator = ground->allocator;
    *lands = (cb_lands){0};
    lands->first_islands = cb_allocate(allocator, ground->slot_count + 1, sizeof(uint32_t));
    if (!lands->first_islands) {
        return false;
    }
    size_t most_ways = ground->links.table.link_count;
    uint32_t islands = 0;
    for (size_t slot = 0; slot < ground->slot_count; slot++) {
        const cb_page *page = &sheet->pages[slot];
        if (page->chart) {
            islands += page->chart->island_count;
            most_ways += page->chart->bridge_count + page->joins[0].count + page->joins[1].count;
        }
        lands->first_islands[slot + 1] = islands;
    }
    lands->of_islands = cb_allocate_raw(allocator, islands, sizeof *lands->of_islands);
    way_list ways = {cb_allocate_raw(allocator, most_ways, sizeof *ways.items), 0};
    bool built = lands->of_islands && ways.items;
    if (built) {
        cb_sets_reset(lands->of_islands, islands);
        join_pages(ground, sheet, lands, &ways);
        list_links(ground, sheet, lands, &ways);
        built = weave(allocator, lands->of_islands, islands, ways, &lands->web) &&
                find_areas(ground, sheet, lands);
    }
    cb_release(allocator, ways.items);
    return built;
}

void cb_lands_free(const cb_allocator *allocator, cb_lands *lands)
{
    cb_release(allocator, lands->first_islands);
    cb_release(allocator, lands->of_islands);
    cb_release(allocator, lands->areas);
    cb_web_free(allocator, &lands->web);
    *lands = (cb_lands){0};
}

// Joins a land to those that it both leads to and is led to from, and lists its other ways.
// `leads_to` holds, for each land, one more than the last land seen to be led to from it.
static void join_land(const cb_lands *lands, uint32_t land, const bool *open, uint32_t *leads_to,
                      cb_realms *realms, way_list *ways)
{
    const cb_arc *end = cb_web_arcs(&lands->web, CB_BACKWARD, land + 1);
    for (const cb_arc *arc = cb_web_arcs(&lands->web, CB_BACKWARD, land); arc < end; arc++) {
        leads_to[arc->to] = land + 1;
    }
    end = cb_web_arcs(&lands->web, CB_ONWARD, land + 1);
    for (const cb_arc *arc = cb_web_arcs(&lands->web, CB_ONWARD, land); arc < end; arc++) {
        if (!open[lands->areas[arc->to]]) {
            continue;
        }
        if (leads_to[arc->to] == land + 1) {
            cb_sets_join(realms->of_lands, land, arc->to);
        } else {
            ways->items[ways->count++] = (cb_way){land, arc->to, CB_ON_FOOT, false};
        }
    }
}

bool cb_realms_build(const cb_ground *ground, const cb_lands *lands, cb_realms *realms)
{
    const cb_allocator *allocator = ground->allocator;
    const uint32_t count = lands->web.node_count, areas = cb_nav_area_total(&ground->settings);
    *realms = (cb_realms){cb_allocate_raw(allocator, count, sizeof(uint32_t)), {0}};
    bool *open = cb_allocate(allocator, areas, sizeof *open);
    uint32_t *leads_to = cb_allocate(allocator, count, sizeof *leads_to);
    way_list ways = {
        cb_allocate_raw(allocator, lands->web.first_arcs[CB_ONWARD][count], sizeof *ways.items), 0};
    bool built = realms->of_lands && open && leads_to && ways.items;
    if (built) {
        for (uint32_t area = 0; area < areas; area++) {
            open[area] = cb_ground_toll(ground, area) < INFINITY;
        }
        cb_sets_reset(realms->of_lands, count);
        for (uint32_t land = 0; land < count; land++) {
            if (open[lands->areas[land]]) {
                join_land(lands, land, open, leads_to, realms, &ways);
            }
        }
        built = weave(allocator, realms->of_lands, count, ways, &realms->web);
    }
    cb_release(allocator, open);
    cb_release(allocator, leads_to);
    cb_release(allocator, ways.items);
    return built;
}

void cb_realms_free(const cb_allocator *allocator, cb_realms *realms)
{
    cb_release(allocator, realms->of_lands);
    cb_web_free(allocator, &realms->web);
    *realms = (cb_realms){0};
}
