#include "runtime/ground/atlas/atlas.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/status.h"
#include "runtime/ground/grid.h"
#include "streaming/bundle.h"

#include <string.h>

// One thing that a page tells the lands. Its subject is a side, or one of the enum's.
typedef struct fact {
    uint32_t subject, a, b;
} fact;

enum { AREA = CB_SIDES, BRIDGE, BERTH };

typedef struct fact_list {
    fact *items; // NULL if memory ran out.
    size_t count;
} fact_list;

static int compare_facts(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(fact));
}

static void state_facts(const cb_ground *ground, const cb_sheet *sheet, size_t slot,
                        fact_list *list)
{
    const cb_chart *chart = sheet->pages[slot].chart;
    for (uint32_t i = 0; i < chart->island_count; i++) {
        list->items[list->count++] = (fact){AREA, i, chart->islands[i].area};
    }
    for (uint32_t i = 0; i < chart->bridge_count; i++) {
        const uint32_t *pair = chart->bridges[i].islands;
        list->items[list->count++] = (fact){BRIDGE, pair[0], pair[1]};
    }
    for (int side = 0; side < CB_SIDES; side++) {
        const cb_joins joins = cb_sheet_joins(ground, sheet, slot, side);
        for (uint32_t i = 0; i < joins.count; i++) {
            const uint32_t *pair = joins.items[i].islands;
            list->items[list->count++] = (fact){(uint32_t)side, pair[0], pair[1]};
        }
    }
    const cb_visitors visitors = cb_links_visitors(&ground->links, slot);
    for (const uint32_t *i = visitors.first; i != visitors.end; i++) {
        if (cb_sheet_berths_in(ground, sheet, *i, slot)) {
            list->items[list->count++] = (fact){BERTH, *i, sheet->berths[*i].island};
        }
    }
}

// All that the lands take from a page, in order and without repeats.
static fact_list list_facts(const cb_ground *ground, const cb_sheet *sheet, size_t slot)
{
    const cb_chart *chart = sheet->pages[slot].chart;
    const cb_visitors visitors = cb_links_visitors(&ground->links, slot);
    size_t most = visitors.first ? (size_t)(visitors.end - visitors.first) : 0;
    for (int side = 0; side < CB_SIDES; side++) {
        most += cb_sheet_joins(ground, sheet, slot, side).count;
    }
    most += chart ? (size_t)chart->island_count + chart->bridge_count : 0;
    fact_list list = {cb_allocate_raw(ground->allocator, most, sizeof *list.items), 0};
    if (!list.items || !chart) {
        return list;
    }
    state_facts(ground, sheet, slot, &list);
    cb_sort_in_place(list.items, list.count, sizeof *list.items, compare_facts);
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (kept == 0 || compare_facts(&list.items[i], &list.items[kept - 1]) != 0) {
            list.items[kept++] = list.items[i];
        }
    }
    return (fact_list){list.items, kept};
}

// Most cut-outs part nothing from anything, and then the lands stand.
static bool refresh_page(const cb_ground *ground, cb_volume *volume, size_t slot)
{
    cb_sheet *sheet = &volume->sheet;
    const cb_ground_tile *tile = ground->slots[slot].tiles[sheet->agent];
    tile = tile && tile->cut ? tile : NULL;
    if (volume->has_lands && !tile && !sheet->pages[slot].drawn &&
        sheet->pages[slot].baked == cb_sheet_variant(ground, sheet, slot)) {
        return true;
    }
    const fact_list none = {0};
    const fact_list before = volume->has_lands ? list_facts(ground, sheet, slot) : none;
    const bool turned = cb_sheet_turn(ground, sheet, slot, tile);
    const fact_list after = turned && before.items ? list_facts(ground, sheet, slot) : none;
    volume->has_lands = before.items && after.items && before.count == after.count &&
                        memcmp(before.items, after.items, after.count * sizeof(fact)) == 0;
    cb_release(ground->allocator, before.items);
    cb_release(ground->allocator, after.items);
    return turned;
}

static bool refresh_volume(const cb_ground *ground, cb_volume *volume)
{
    const cb_atlas *atlas = &ground->atlas;
    for (uint32_t i = 0; i < atlas->stale_count; i++) {
        if (!refresh_page(ground, volume, atlas->stale[i])) {
            return false;
        }
    }
    if (!volume->has_lands) {
        volume->has_realms = false;
        cb_lands_free(ground->allocator, &volume->lands);
        volume->has_lands = cb_lands_build(ground, &volume->sheet, &volume->lands);
    }
    if (volume->has_lands && (!volume->has_realms || atlas->cost_epoch != ground->cost_epoch)) {
        cb_realms_free(ground->allocator, &volume->realms);
        volume->has_realms = cb_realms_build(ground, &volume->lands, &volume->realms);
    }
    return volume->has_lands && volume->has_realms;
}

cb_status cb_atlas_update(cb_ground *ground, cb_error *error)
{
    cb_atlas *atlas = &ground->atlas;
    for (uint32_t agent = 0; atlas->volumes && agent < ground->settings.agent_count; agent++) {
        if (!refresh_volume(ground, &atlas->volumes[agent])) {
            return CB_FAIL_MEMORY(error);
        }
    }
    for (; atlas->stale_count > 0; atlas->stale_count--) {
        atlas->is_stale[atlas->stale[atlas->stale_count - 1]] = false;
    }
    atlas->cost_epoch = ground->cost_epoch;
    return CB_OK;
}

void cb_atlas_touch(cb_ground *ground, size_t slot)
{
    cb_atlas *atlas = &ground->atlas;
    if (atlas->volumes && !atlas->is_stale[slot]) {
        atlas->is_stale[slot] = true;
        atlas->stale[atlas->stale_count++] = (uint32_t)slot;
    }
}

void cb_atlas_follow_states(cb_ground *ground)
{
    const cb_atlas *atlas = &ground->atlas;
    for (uint32_t agent = 0; atlas->volumes && agent < ground->settings.agent_count; agent++) {
        const cb_sheet *sheet = &atlas->volumes[agent].sheet;
        for (size_t slot = 0; slot < ground->slot_count; slot++) {
            if (sheet->pages[slot].baked != cb_sheet_variant(ground, sheet, slot)) {
                cb_atlas_touch(ground, slot);
            }
        }
    }
}

static cb_status file_charts(cb_ground *ground, cb_error *error)
{
    cb_atlas *atlas = &ground->atlas;
    if (atlas->table.site_count != ground->links.table.site_count) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its atlas was made for other links");
    }
    for (uint32_t i = 0; i < atlas->table.chart_count; i++) {
        const cb_baked_chart *baked = &atlas->table.charts[i];
        const cb_slot *slot = cb_ground_find_slot(ground, baked->tile_x, baked->tile_z);
        if (!slot) {
            return CB_FAIL(error, CB_ERR_CORRUPT,
                           "damaged: its atlas charts tile (%d, %d), which the world lacks",
                           baked->tile_x, baked->tile_z);
        }
        cb_variant_run *run = &atlas->variants[slot - ground->slots];
        *run = (cb_variant_run){run->end > 0 ? run->first : i, i + 1};
    }
    return CB_OK;
}

static bool take_memory(cb_ground *ground)
{
    const cb_allocator *allocator = ground->allocator;
    const size_t landings = 2 * (size_t)ground->links.table.link_count;
    cb_atlas *atlas = &ground->atlas;
    atlas->variants = cb_allocate(allocator, ground->slot_count, sizeof *atlas->variants);
    atlas->is_stale = cb_allocate(allocator, ground->slot_count, sizeof *atlas->is_stale);
    atlas->stale = cb_allocate(allocator, ground->slot_count, sizeof *atlas->stale);
    atlas->berths = cb_allocate(allocator, landings, sizeof *atlas->berths);
    atlas->volumes = cb_allocate(allocator, ground->settings.agent_count, sizeof *atlas->volumes);
    bool taken =
        atlas->variants && atlas->is_stale && atlas->stale && atlas->berths && atlas->volumes;
    for (size_t i = 0; taken && i < landings; i++) {
        atlas->berths[i].island = CB_UNCHARTED;
    }
    for (uint32_t agent = 0; taken && agent < ground->settings.agent_count; agent++) {
        cb_page *pages = cb_allocate(allocator, ground->slot_count, sizeof *pages);
        atlas->volumes[agent].sheet = (cb_sheet){agent, ground->state_values, pages, atlas->berths};
        taken = pages != NULL;
    }
    return taken;
}

cb_status cb_atlas_load(cb_ground *ground, cb_chunk chunk, cb_error *error)
{
    const cb_status status = cb_chart_table_read(&chunk, &ground->settings,
                                                 ground->states ? ground->states->when_count : 1,
                                                 ground->allocator, &ground->atlas.table, error);
    cb_chunk_free(ground->allocator, &chunk);
    CB_TRY(status);
    if (!take_memory(ground)) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(file_charts(ground, error));
    for (size_t slot = 0; slot < ground->slot_count; slot++) {
        cb_atlas_touch(ground, slot);
    }
    return cb_atlas_update(ground, error);
}

void cb_atlas_free(cb_ground *ground)
{
    const cb_allocator *allocator = ground->allocator;
    cb_atlas *atlas = &ground->atlas;
    for (uint32_t agent = 0; atlas->volumes && agent < ground->settings.agent_count; agent++) {
        cb_sheet_free(ground, &atlas->volumes[agent].sheet);
        cb_lands_free(allocator, &atlas->volumes[agent].lands);
        cb_realms_free(allocator, &atlas->volumes[agent].realms);
    }
    cb_chart_table_free(allocator, &atlas->table);
    cb_release(allocator, atlas->variants);
    cb_release(allocator, atlas->volumes);
    cb_release(allocator, atlas->berths);
    cb_release(allocator, atlas->is_stale);
    cb_release(allocator, atlas->stale);
    *atlas = (cb_atlas){0};
}

const cb_volume *cb_atlas_volume(const cb_ground *ground, uint32_t agent)
{
    const cb_atlas *atlas = &ground->atlas;
    const bool is_fresh =
        atlas->volumes && atlas->stale_count == 0 && atlas->cost_epoch == ground->cost_epoch;
    return is_fresh && atlas->volumes[agent].has_realms ? &atlas->volumes[agent] : NULL;
}

uint32_t cb_volume_land(const cb_ground *ground, const cb_volume *volume, const cb_island *island)
{
    if (island->tile->slot->frame) {
        return CB_UNCHARTED;
    }
    const size_t slot = (size_t)(island->tile->slot - ground->slots);
    return cb_land_of(&volume->lands, slot, cb_page_island(&volume->sheet.pages[slot], island));
}
