#include "runtime/ground/why/trial.h"

#include "base/memory.h"

#include <string.h>

typedef struct tile_reader {
    const cb_inquiry *inquiry;
    size_t slot;
    cb_ground_tile *tile;
} tile_reader;

static cb_status take_tile(void *user, const cb_chunk *chunk, cb_error *error)
{
    tile_reader *reader = user;
    return chunk->layer != reader->inquiry->query->agent || reader->tile
               ? CB_OK
               : cb_ground_prepare(reader->inquiry->ground, reader->slot, chunk, &reader->tile,
                                   error);
}

cb_ground_tile *cb_inquiry_read_tile(cb_inquiry *inquiry, size_t slot, const uint8_t *values)
{
    const cb_store *store = inquiry->ground->store;
    const cb_ground_slot *place = &inquiry->ground->slots[slot].place;
    tile_reader reader = {inquiry, slot, NULL};
    for (uint32_t i = 0; i < store->table.zone_count && inquiry->status == CB_OK; i++) {
        const cb_zone_entry *zone = &store->table.zones[i];
        if (zone->tile_x == place->tile_x && zone->tile_z == place->tile_z &&
            strcmp(zone->kind, CB_ZONE_GAMEPLAY) == 0) {
            inquiry->status = cb_store_visit_variants(store, i, CB_CHUNK_NAV_TILE, values,
                                                      take_tile, &reader, inquiry->error);
        }
    }
    return reader.tile;
}

static void *copy_of(cb_inquiry *inquiry, const void *items, size_t count, size_t item_size)
{
    void *copy = cb_allocate(inquiry->ground->allocator, count, item_size);
    if (cb_inquiry_has_memory(inquiry, copy) && items) {
        memcpy(copy, items, count * item_size);
    }
    return copy;
}

// The trial gets its own of all that a change can touch. Tiles still name the real slots.
static bool copy_world(cb_trial *trial)
{
    cb_inquiry *in = trial->inquiry;
    const cb_ground *real = in->ground;
    const size_t agents = real->settings.agent_count, areas = cb_nav_area_total(&real->settings);
    cb_ground *ground = &trial->ground;
    ground->slots = copy_of(in, real->slots, real->slot_count, sizeof *real->slots);
    ground->tiles = copy_of(in, real->tiles, real->slot_count * agents, sizeof *real->tiles);
    ground->table = copy_of(in, NULL, real->table_size, sizeof *real->table);
    ground->regions.present =
        copy_of(in, real->regions.present, real->settings.region_count, sizeof(cb_nav_region));
    ground->cutouts.items =
        copy_of(in, real->cutouts.items, real->cutouts.capacity, sizeof(cb_cutout));
    trial->query.ground = ground;
    trial->query.costs = copy_of(in, in->query->costs, areas, sizeof(double));
    trial->query.weights = copy_of(in, NULL, areas, sizeof(double));
    trial->query.kind_costs =
        copy_of(in, in->query->kind_costs, real->links.table.kind_count, sizeof(double));
    trial->state_values = copy_of(in, real->state_values, real->states->state_count, 1);
    trial->own_tiles = copy_of(in, NULL, real->slot_count, sizeof *trial->own_tiles);
    trial->turned = copy_of(in, NULL, real->slot_count, sizeof *trial->turned);
    if (!cb_inquiry_has_memory(in, cb_sheet_copy(real, &in->volume->sheet, &trial->sheet))) {
        return false;
    }
    trial->sheet.state_values = trial->state_values;
    for (size_t i = 0; i < real->slot_count; i++) {
        ground->slots[i].tiles = &ground->tiles[i * agents];
    }
    for (size_t i = 0; i < real->table_size; i++) {
        ground->table[i] = real->table[i] ? &ground->slots[real->table[i] - real->slots] : NULL;
    }
    return true;
}

static void make_change(cb_trial *trial, cb_change change)
{
    switch (change.kind) {
    case CB_CAUSE_REGION:
        trial->ground.regions.present[change.index].open = true;
        break;
    case CB_CAUSE_STATE:
        trial->state_values[change.index] = (uint8_t)change.value;
        break;
    case CB_CAUSE_AREA:
        trial->query.costs[change.index] = 1;
        break;
    case CB_CAUSE_LINK_KIND:
        trial->query.kind_costs[change.index] = 1;
        break;
    case CB_CAUSE_CUTOUT:
        trial->ground.cutouts.items[change.index].id = 0;
        break;
    default:
        break;
    }
}

bool cb_inquiry_is_near(const cb_inquiry *inquiry, const cb_slot *slot, cb_vec3 at)
{
    const cb_box box = slot->place.bounds;
    const cb_vec3 nearest = {CB_CLAMP(at.x, box.min.x, box.max.x), at.y,
                             CB_CLAMP(at.z, box.min.z, box.max.z)};
    return cb_distance(at, nearest) <= inquiry->query->snap_m;
}

// Whether a point that the trial must find on the mesh may lie in the slot.
static bool holds_anchor(const cb_inquiry *inquiry, const cb_slot *slot)
{
    bool holds = cb_inquiry_is_near(inquiry, slot, inquiry->ends[0]) ||
                 cb_inquiry_is_near(inquiry, slot, inquiry->ends[1]);
    for (const cb_dock *dock = inquiry->ground->fleet.joined; dock; dock = dock->next_joined) {
        holds = holds || dock->landings[CB_DOCK_ASHORE].slot == slot;
    }
    return holds;
}

// Whether some cut-out that the trial keeps, or with `kept` false one that it lifts, is over a
// slot.
static bool lies_under(const cb_trial *trial, const cb_slot *slot, bool kept)
{
    const cb_ground *real = trial->inquiry->ground;
    const double radius_m = real->settings.agents[trial->query.agent].radius_m;
    for (uint32_t i = 0; slot->resident && i < real->cutouts.capacity; i++) {
        if (real->cutouts.items[i].id != 0 && (trial->ground.cutouts.items[i].id != 0) == kept &&
            cb_cutout_may_reach(&real->cutouts.items[i].def, radius_m, slot->place.bounds)) {
            return true;
        }
    }
    return false;
}

// A baked chart will do, unless the slot is cut or a point must be found in it.
static bool turn_slot(cb_trial *trial, size_t index)
{
    cb_inquiry *inquiry = trial->inquiry;
    const cb_slot *slot = &inquiry->ground->slots[index];
    const bool is_cut = lies_under(trial, slot, true);
    cb_ground_tile *tile = NULL;
    if (is_cut || holds_anchor(inquiry, slot)) {
        tile = trial->own_tiles[index] = cb_inquiry_read_tile(inquiry, index, trial->state_values);
        trial->ground.slots[index].resident = true;
    }
    trial->ground.slots[index].tiles[trial->query.agent] = tile;
    trial->turned[index] = true;
    return cb_inquiry_has_memory(inquiry,
                                 !tile || !is_cut || cb_cuts_apply_to(&trial->ground, tile)) &&
           cb_inquiry_has_memory(inquiry,
                                 cb_sheet_turn(inquiry->ground, &trial->sheet, index, tile));
}

static bool turn_slots(cb_trial *trial)
{
    const cb_ground *real = trial->inquiry->ground;
    bool any = false;
    for (size_t i = 0; i < real->slot_count; i++) {
        const cb_page *page = &trial->inquiry->volume->sheet.pages[i];
        if (page->baked != cb_sheet_variant(real, &trial->sheet, i) ||
            (page->drawn && lies_under(trial, &real->slots[i], false))) {
            any = true;
            if (!turn_slot(trial, i)) {
                return false;
            }
        }
    }
    trial->lands = any ? &trial->own_lands : &trial->inquiry->volume->lands;
    return !any || cb_inquiry_has_memory(trial->inquiry,
                                         cb_lands_build(real, &trial->sheet, &trial->own_lands));
}

bool cb_trial_begin(cb_inquiry *inquiry, cb_changes changes, cb_trial *trial)
{
    *trial = (cb_trial){.inquiry = inquiry, .ground = *inquiry->ground, .query = *inquiry->query};
    if (!copy_world(trial)) {
        return false;
    }
    for (size_t i = 0; i < changes.count; i++) {
        make_change(trial, changes.items[i]);
    }
    cb_query_weigh(&trial->query);
    return turn_slots(trial) && cb_trial_anchor(trial, changes);
}

void cb_trial_end(cb_trial *trial)
{
    const cb_ground *real = trial->inquiry->ground;
    for (size_t i = 0; trial->own_tiles && i < real->slot_count; i++) {
        cb_ground_discard(real, trial->own_tiles[i]);
    }
    cb_sheet_free(real, &trial->sheet);
    cb_lands_free(real->allocator, &trial->own_lands);
    cb_web_free(real->allocator, &trial->extras);
    void *const blocks[] = {trial->ground.slots,
                            trial->ground.tiles,
                            trial->ground.table,
                            trial->ground.regions.present,
                            trial->ground.cutouts.items,
                            trial->query.costs,
                            trial->query.weights,
                            trial->query.kind_costs,
                            trial->state_values,
                            trial->own_tiles,
                            trial->turned,
                            trial->sheet.berths,
                            (void *)trial->strays,
                            trial->sides};
    for (size_t i = 0; i < CB_COUNT_OF(blocks); i++) {
        cb_release(real->allocator, blocks[i]);
    }
}
