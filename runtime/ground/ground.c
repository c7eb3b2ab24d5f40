#include "runtime/ground/ground.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/status.h"
#include "runtime/ground/grid.h"

// The slot's place in the table, or the empty place where it would go.
static cb_slot **table_place(const cb_ground *ground, int64_t tile_x, int64_t tile_z)
{
    for (uint64_t i = cb_scramble((uint64_t)tile_x << 32 ^ (uint32_t)tile_z);; i++) {
        cb_slot **place = &ground->table[i & (ground->table_size - 1)];
        if (!*place || ((*place)->place.tile_x == tile_x && (*place)->place.tile_z == tile_z)) {
            return place;
        }
    }
}

const cb_slot *cb_ground_find_slot(const cb_ground *ground, int64_t tile_x, int64_t tile_z)
{
    return *table_place(ground, tile_x, tile_z);
}

static cb_status lay_out_slots(cb_ground *ground, const cb_ground_slot *slots, cb_error *error)
{
    static const int64_t steps[CB_SIDES][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    ground->bounds = cb_box_empty();
    for (size_t i = 0; i < ground->slot_count; i++) {
        cb_slot **place = table_place(ground, slots[i].tile_x, slots[i].tile_z);
        if (*place) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "tile (%d, %d) is listed twice", slots[i].tile_x,
                           slots[i].tile_z);
        }
        *place = &ground->slots[i];
        (*place)->place = slots[i];
        (*place)->tiles = &ground->tiles[i * ground->settings.agent_count];
        ground->bounds = cb_box_union(ground->bounds, slots[i].bounds);
    }
    for (size_t i = 0; i < ground->slot_count; i++) {
        for (int side = 0; side < CB_SIDES; side++) {
            ground->slots[i].neighbours[side] = *table_place(
                ground, slots[i].tile_x + steps[side][0], slots[i].tile_z + steps[side][1]);
        }
    }
    return CB_OK;
}

static cb_status fill_ground(cb_ground *ground, const cb_chunk *chunk, const cb_ground_slot *slots,
                             cb_error *error)
{
    const cb_allocator *allocator = ground->allocator;
    cb_nav_settings settings;
    CB_TRY(cb_nav_settings_read(chunk, allocator, &settings, error));
    ground->settings = settings;
    ground->cell_m = settings.tile_size_m / settings.tile_cells;
    ground->table_size = 1;
    while (ground->table_size < 2 * ground->slot_count) {
        ground->table_size *= 2;
    }
    ground->slots = cb_allocate(allocator, ground->slot_count, sizeof *ground->slots);
    ground->tiles =
        cb_allocate(allocator, ground->slot_count, settings.agent_count * sizeof *ground->tiles);
    ground->table = cb_allocate(allocator, ground->table_size, sizeof *ground->table);
    if (!ground->slots || !ground->tiles || !ground->table ||
        !cb_region_list_create(allocator, &settings, &ground->regions)) {
        return CB_FAIL_MEMORY(error);
    }
    return lay_out_slots(ground, slots, error);
}

cb_status cb_ground_create(const cb_allocator *allocator, const cb_chunk *settings,
                           const cb_ground_slot *slots, size_t slot_count, cb_ground **ground,
                           cb_error *error)
{
    *ground = cb_allocate(allocator, 1, sizeof **ground);
    if (!*ground) {
        return CB_FAIL_MEMORY(error);
    }
    (*ground)->allocator = allocator;
    (*ground)->slot_count = slot_count;
    const cb_status status = fill_ground(*ground, settings, slots, error);
    if (status != CB_OK) {
        cb_ground_destroy(*ground);
        *ground = NULL;
    }
    return status;
}

void cb_ground_destroy(cb_ground *ground)
{
    if (ground) {
        const cb_allocator *allocator = ground->allocator;
        cb_fleet_free(ground);
        cb_atlas_free(ground);
        cb_route_graph_free(allocator, &ground->network);
        cb_nav_settings_free(allocator, &ground->settings);
        cb_region_list_free(allocator, &ground->regions);
        cb_links_free(allocator, &ground->links);
        cb_cutout_list_free(allocator, &ground->cutouts);
        cb_release(allocator, ground->slots);
        cb_release(allocator, ground->tiles);
        cb_release(allocator, ground->table);
        cb_release(allocator, ground);
    }
}

static cb_status fill_tile(const cb_ground *ground, const cb_nav_tile_data *data,
                           cb_ground_tile *tile, cb_error *error)
{
    const cb_ground_slot *place = &tile->slot->place;
    if (data->tile_x != place->tile_x || data->tile_z != place->tile_z) {
        return CB_FAIL(error, CB_ERR_CORRUPT,
                       "the navmesh of tile (%d, %d) is filed under (%d, %d)", data->tile_x,
                       data->tile_z, place->tile_x, place->tile_z);
    }
    uint32_t areas[UINT8_MAX + 1] = {0};
    for (uint32_t i = 0; i < data->area_count && i < CB_COUNT_OF(areas); i++) {
        areas[i] = cb_nav_area_of_key(&ground->settings, data->areas[i]);
        if (areas[i] == cb_nav_area_total(&ground->settings)) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "the navmesh uses an area that the world lacks");
        }
    }
    CB_TRY(cb_surface_build(ground->allocator, &ground->settings, data, &tile->surface, error));
    const cb_graph_source source = {.tile = tile,
                                    .data = data,
                                    .areas = areas,
                                    .origin = tile->surface.origin,
                                    .tile_cells = ground->settings.tile_cells};
    if (!cb_graph_build(ground->allocator, &source, &tile->graph) ||
        !cb_rim_build(ground->allocator, &source, &tile->graph, &tile->rim)) {
        return CB_FAIL_MEMORY(error);
    }
    return CB_OK;
}

cb_status cb_slot_prepare(const cb_ground *ground, const cb_slot *slot, const cb_chunk *chunk,
                          cb_ground_tile **tile, cb_error *error)
{
    *tile = NULL;
    if (chunk->layer >= ground->settings.agent_count) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "the navmesh is for an agent that the world lacks");
    }
    cb_nav_tile_data data;
    CB_TRY(cb_nav_tile_read(chunk, &ground->settings, ground->allocator, &data, error));
    cb_ground_tile *made = cb_allocate(ground->allocator, 1, sizeof *made);
    if (made) {
        made->slot = slot;
        made->agent = chunk->layer;
    }
    const cb_status status = made ? fill_tile(ground, &data, made, error) : CB_FAIL_MEMORY(error);
    cb_nav_tile_free(ground->allocator, &data);
    if (status == CB_OK) {
        *tile = made;
    } else {
        cb_ground_discard(ground, made);
    }
    return status;
}

cb_status cb_ground_prepare(const cb_ground *ground, size_t slot, const cb_chunk *chunk,
                            cb_ground_tile **tile, cb_error *error)
{
    return cb_slot_prepare(ground, &ground->slots[slot], chunk, tile, error);
}

void cb_ground_discard(const cb_ground *ground, cb_ground_tile *tile)
{
    if (tile) {
        cb_cuts_undo(ground->allocator, tile);
        cb_release(ground->allocator, tile->rim.edges);
        cb_graph_free(ground->allocator, &tile->graph);
        cb_surface_free(ground->allocator, &tile->surface);
        cb_release(ground->allocator, tile);
    }
}

cb_ground_tile *cb_tile_across(const cb_ground_tile *tile, int side)
{
    const cb_slot *slot = tile->slot->neighbours[side];
    return slot ? slot->tiles[tile->agent] : NULL;
}

bool cb_tile_join(const cb_ground *ground, cb_ground_tile *tile)
{
    for (int side = 0; side < CB_SIDES; side++) {
        cb_ground_tile *other = cb_tile_across(tile, side);
        if (!other) {
            continue;
        }
        if (!cb_seam_find(ground, tile, side, other, &tile->seams[side])) {
            return false;
        }
        cb_seam_join(&tile->seams[side]);
        other->seams[side ^ 1] = tile->seams[side];
    }
    return true;
}

void cb_tile_part(const cb_ground *ground, cb_ground_tile *tile)
{
    for (int side = 0; side < CB_SIDES; side++) {
        cb_ground_tile *other = cb_tile_across(tile, side);
        if (other) {
            cb_seam_part(&tile->seams[side]);
            cb_release(ground->allocator, tile->seams[side].crossings);
            tile->seams[side] = other->seams[side ^ 1] = (cb_seam){0};
        }
    }
}

// Stands a tile in its slot, and joins it to its resident neighbours.
static cb_status seat_tile(cb_ground *ground, cb_slot *slot, cb_ground_tile *tile, cb_error *error)
{
    if (slot->tiles[tile->agent]) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "tile (%d, %d) has two navmeshes for one agent",
                       slot->place.tile_x, slot->place.tile_z);
    }
    if (!cb_cuts_apply_to(ground, tile)) {
        return CB_FAIL_MEMORY(error);
    }
    slot->tiles[tile->agent] = tile;
    ground->polygon_count += tile->graph.polygon_count;
    cb_links_seat(ground, tile);
    return cb_tile_join(ground, tile) ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_ground_attach(cb_ground *ground, size_t slot, cb_ground_tile *const *tiles,
                           size_t tile_count, cb_error *error)
{
    if (ground->slots[slot].resident) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the slot is resident already");
    }
    for (size_t i = 0; i < tile_count; i++) {
        const cb_status status = seat_tile(ground, &ground->slots[slot], tiles[i], error);
        if (status != CB_OK) {
            cb_ground_detach(ground, slot);
            return status;
        }
    }
    ground->slots[slot].resident = true;
    ground->resident_count++;
    ground->epoch++;
    return CB_OK;
}

void cb_ground_detach(cb_ground *ground, size_t slot)
{
    cb_slot *leaving = &ground->slots[slot];
    for (uint32_t agent = 0; agent < ground->settings.agent_count; agent++) {
        cb_ground_tile *tile = leaving->tiles[agent];
        if (tile) {
            cb_tile_part(ground, tile);
            cb_links_unseat(ground, tile);
            ground->polygon_count -= tile->graph.polygon_count;
        }
        leaving->tiles[agent] = NULL;
    }
    ground->resident_count -= leaving->resident;
    leaving->resident = false;
    ground->epoch++;
}

unsigned cb_tile_missing_sides(const cb_ground_tile *tile)
{
    unsigned sides = 0;
    for (int side = 0; side < CB_SIDES; side++) {
        const cb_slot *slot = tile->slot->neighbours[side];
        sides |= slot && !slot->resident ? 1U << side : 0;
    }
    return sides;
}
