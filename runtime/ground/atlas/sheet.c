#include "runtime/ground/atlas/sheet.h"

#include "base/memory.h"
#include "runtime/ground/grid.h"

#include <string.h>

cb_joins cb_sheet_joins(const cb_ground *ground, const cb_sheet *sheet, size_t slot, int side)
{
    const cb_slot *keeper = side & 1 ? &ground->slots[slot] : ground->slots[slot].neighbours[side];
    return keeper ? sheet->pages[keeper - ground->slots].joins[side / 2] : (cb_joins){0};
}

// Counts the joins, and writes them unless `joins` is NULL.
static uint32_t list_joins(const cb_chart *ours, int side, const cb_chart *theirs, double tolerance,
                           cb_join *joins)
{
    uint32_t count = 0, first = theirs->first_gates[side ^ 1];
    const uint32_t end = theirs->first_gates[(side ^ 1) + 1];
    for (uint32_t i = ours->first_gates[side]; i < ours->first_gates[side + 1]; i++) {
        const cb_gate *a = &ours->gates[i];
        while (first < end && theirs->gates[first].to <= a->from) {
            first++;
        }
        for (uint32_t k = first; k < end && theirs->gates[k].from < a->to; k++) {
            const cb_gate *b = &theirs->gates[k];
            const double from = (double)CB_MAX(a->from, b->from) / CB_PLANE_STEPS;
            const double to = (double)CB_MIN(a->to, b->to) / CB_PLANE_STEPS;
            if (from < to && cb_profiles_meet(cb_gate_profile(ours, a), cb_gate_profile(theirs, b),
                                              from, to, tolerance)) {
                if (joins) {
                    joins[count] = (cb_join){{a->island, b->island}};
                }
                count++;
            }
        }
    }
    return count;
}

static void drop_joins(const cb_allocator *allocator, cb_joins *joins)
{
    cb_release(allocator, joins->borrowed ? NULL : joins->items);
    *joins = (cb_joins){0};
}

// `side` is east or south.
static bool join_side(const cb_ground *ground, cb_sheet *sheet, const cb_slot *slot, int side)
{
    if (!slot || !slot->neighbours[side]) {
        return true;
    }
    cb_page *page = &sheet->pages[slot - ground->slots];
    cb_joins *joins = &page->joins[side / 2];
    drop_joins(ground->allocator, joins);
    const cb_chart *theirs = sheet->pages[slot->neighbours[side] - ground->slots].chart;
    if (!page->chart || !theirs) {
        return true;
    }
    const double tolerance = cb_seam_tolerance(&ground->settings, sheet->agent);
    const uint32_t count = list_joins(page->chart, side, theirs, tolerance, NULL);
    joins->items = cb_allocate(ground->allocator, count, sizeof *joins->items);
    if (joins->items) {
        joins->count = list_joins(page->chart, side, theirs, tolerance, joins->items);
    }
    return joins->items != NULL;
}

uint32_t cb_sheet_variant(const cb_ground *ground, const cb_sheet *sheet, size_t slot)
{
    const cb_atlas *atlas = &ground->atlas;
    for (uint32_t i = atlas->variants[slot].first; i < atlas->variants[slot].end; i++) {
        const cb_baked_chart *baked = &atlas->table.charts[i];
        if (baked->agent == sheet->agent &&
            cb_when_holds(ground->states, baked->when, sheet->state_values)) {
            return i;
        }
    }
    return CB_UNCHARTED;
}

static uint32_t site_island(const cb_ground *ground, const cb_page *page,
                            const cb_ground_tile *tile, const cb_link_site *site)
{
    uint32_t island = ground->atlas.table.site_islands[site - ground->links.table.sites];
    if (tile) {
        const cb_flat at = {site->at.x / ground->cell_m, site->at.z / ground->cell_m};
        const cb_polygon *polygon = cb_tile_find_polygon(tile, site->patch, at);
        island = polygon ? (uint32_t)(polygon->island - tile->graph.islands) : CB_UNCHARTED;
    }
    return page->chart && island < page->chart->island_count ? island : CB_UNCHARTED;
}

static void find_berths(const cb_ground *ground, cb_sheet *sheet, uint32_t slot,
                        const cb_ground_tile *tile)
{
    const cb_ground_slot *place = &ground->slots[slot].place;
    const cb_visitors visitors = cb_links_visitors(&ground->links, slot);
    for (const uint32_t *i = visitors.first; i != visitors.end; i++) {
        const cb_link_entry *link = &ground->links.table.links[*i / 2];
        if (link->agent != sheet->agent) {
            continue;
        }
        const cb_link_site *site =
            cb_link_site_in(ground, link, (int)(*i % 2), sheet->state_values);
        if (site && site->tile_x == place->tile_x && site->tile_z == place->tile_z) {
            sheet->berths[*i] =
                (cb_berth){slot, site_island(ground, &sheet->pages[slot], tile, site)};
        } else if (sheet->berths[*i].slot == slot) {
            sheet->berths[*i].island = CB_UNCHARTED;
        }
    }
}

// Trims a drawn chart as a baked one is trimmed, so that a sliver which a cut-out has left on its
// own changes nothing.
static bool trim(const cb_ground *ground, cb_sheet *sheet, uint32_t slot)
{
    cb_chart *chart = sheet->pages[slot].drawn;
    uint32_t *places = cb_allocate(ground->allocator, chart->island_count, sizeof *places);
    if (!places) {
        return false;
    }
    const cb_visitors visitors = cb_links_visitors(&ground->links, slot);
    for (const uint32_t *i = visitors.first; i != visitors.end; i++) {
        if (cb_sheet_berths_in(ground, sheet, *i, slot)) {
            places[sheet->berths[*i].island] = 1;
        }
    }
    cb_chart_trim(chart, places);
    // A landing is listed once for each of its sites in the slot, and those come together.
    for (const uint32_t *i = visitors.first; i != visitors.end; i++) {
        if ((i == visitors.first || *i != i[-1]) && cb_sheet_berths_in(ground, sheet, *i, slot)) {
            sheet->berths[*i].island = places[sheet->berths[*i].island];
        }
    }
    cb_release(ground->allocator, places);
    return true;
}

bool cb_sheet_berths_in(const cb_ground *ground, const cb_sheet *sheet, uint32_t landing,
                        size_t slot)
{
    const cb_berth berth = sheet->berths[landing];
    return ground->links.table.links[landing / 2].agent == sheet->agent && berth.slot == slot &&
           berth.island != CB_UNCHARTED;
}

static void drop_chart(const cb_allocator *allocator, cb_page *page)
{
    if (page->drawn) {
        cb_chart_free(allocator, page->drawn);
        cb_release(allocator, page->drawn);
    }
    page->chart = page->drawn = NULL;
}

bool cb_sheet_turn(const cb_ground *ground, cb_sheet *sheet, size_t slot,
                   const cb_ground_tile *tile)
{
    const cb_allocator *allocator = ground->allocator;
    cb_page *page = &sheet->pages[slot];
    drop_chart(allocator, page);
    page->baked = cb_sheet_variant(ground, sheet, slot);
    if (tile) {
        page->chart = page->drawn = cb_allocate(allocator, 1, sizeof *page->drawn);
        if (!page->drawn ||
            !cb_chart_make(allocator, tile, ground->settings.tile_cells, page->drawn)) {
            drop_chart(allocator, page);
            return false;
        }
    } else if (page->baked != CB_UNCHARTED) {
        page->chart = &ground->atlas.table.charts[page->baked].chart;
    }
    find_berths(ground, sheet, (uint32_t)slot, tile);
    const cb_slot *here = &ground->slots[slot];
    return (!tile || trim(ground, sheet, (uint32_t)slot)) &&
           join_side(ground, sheet, here, CB_SIDE_EAST) &&
           join_side(ground, sheet, here, CB_SIDE_SOUTH) &&
           join_side(ground, sheet, here->neighbours[CB_SIDE_WEST], CB_SIDE_EAST) &&
           join_side(ground, sheet, here->neighbours[CB_SIDE_NORTH], CB_SIDE_SOUTH);
}

bool cb_sheet_copy(const cb_ground *ground, const cb_sheet *original, cb_sheet *copy)
{
    const size_t landings = 2 * (size_t)ground->links.table.link_count;
    *copy = *original;
    copy->pages = cb_allocate(ground->allocator, ground->slot_count, sizeof *copy->pages);
    copy->berths = cb_allocate_raw(ground->allocator, landings, sizeof *copy->berths);
    if (!copy->pages || !copy->berths) {
        return false;
    }
    memcpy(copy->berths, original->berths, landings * sizeof *copy->berths);
    for (size_t i = 0; i < ground->slot_count; i++) {
        cb_page *page = &copy->pages[i];
        *page = original->pages[i];
        page->drawn = NULL;
        page->joins[0].borrowed = page->joins[1].borrowed = true;
    }
    return true;
}

void cb_sheet_free(const cb_ground *ground, cb_sheet *sheet)
{
    for (size_t i = 0; sheet->pages && i < ground->slot_count; i++) {
        drop_chart(ground->allocator, &sheet->pages[i]);
        drop_joins(ground->allocator, &sheet->pages[i].joins[0]);
        drop_joins(ground->allocator, &sheet->pages[i].joins[1]);
    }
    cb_release(ground->allocator, sheet->pages);
    sheet->pages = NULL;
}

uint32_t cb_page_island(const cb_page *page, const cb_island *island)
{
    const uint32_t number = (uint32_t)(island - island->tile->graph.islands);
    return page->chart ? cb_chart_find(page->chart, number) : CB_UNCHARTED;
}
