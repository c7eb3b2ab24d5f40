#include "runtime/ground/deck.h"

#include "base/memory.h"
#include "base/status.h"

static bool stands(const cb_ground *ground, const cb_platform_tile *tile)
{
    return cb_when_holds(ground->states, tile->when, ground->state_values);
}

bool cb_deck_is_stale(const cb_ground *ground, const cb_platform_model *model, const cb_deck *deck)
{
    for (uint32_t i = 0; i < model->tile_count; i++) {
        if (stands(ground, &model->tiles[i]) != deck->standing[i]) {
            return true;
        }
    }
    return false;
}

static bool begins_slot(const cb_platform_model *model, uint32_t i)
{
    const cb_platform_tile *tile = &model->tiles[i];
    return i == 0 || tile->tile_x != tile[-1].tile_x || tile->tile_z != tile[-1].tile_z;
}

// Slots come by z and then x, so those to the west and north are in this row or the one before.
static void meet_neighbours(cb_deck *deck, size_t index)
{
    cb_slot *slot = &deck->slots[index];
    while (index-- > 0) {
        cb_slot *other = &deck->slots[index];
        const int64_t across = (int64_t)slot->place.tile_x - other->place.tile_x;
        const int64_t down = (int64_t)slot->place.tile_z - other->place.tile_z;
        if (down > 1) {
            return;
        }
        if (across >= 0 && across + down == 1) {
            const int side = across ? CB_SIDE_WEST : CB_SIDE_NORTH;
            slot->neighbours[side] = other;
            other->neighbours[side ^ 1] = slot;
        }
    }
}

static cb_status decode(const cb_ground *ground, const cb_platform_tile *baked, const cb_slot *slot,
                        cb_ground_tile **tile, cb_error *error)
{
    const cb_chunk chunk = {.type = CB_CHUNK_NAV_TILE,
                            .version = CB_NAV_TILE_VERSION,
                            .layer = (uint16_t)baked->agent,
                            .content = baked->content};
    return cb_slot_prepare(ground, slot, &chunk, tile, error);
}

cb_status cb_deck_check(const cb_ground *ground, const cb_platform_model *model, cb_error *error)
{
    for (uint32_t i = 0; i < model->tile_count; i++) {
        const cb_platform_tile *baked = &model->tiles[i];
        const cb_slot slot = {.place = {baked->tile_x, baked->tile_z, model->bounds}};
        cb_ground_tile *tile;
        const cb_status status = decode(ground, baked, &slot, &tile, error);
        cb_ground_discard(ground, tile);
        if (status != CB_OK) {
            cb_error_prefix(error, "platform \"%s\"", model->name);
            return status;
        }
    }
    return CB_OK;
}

static cb_status add_tile(const cb_ground *ground, const cb_platform_tile *baked, cb_slot *slot,
                          cb_deck *deck, cb_error *error)
{
    cb_ground_tile **tile = &slot->tiles[baked->agent];
    if (*tile) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: a tile has two navmeshes for one agent");
    }
    CB_TRY(decode(ground, baked, slot, tile, error));
    deck->polygon_count += (*tile)->graph.polygon_count;
    return cb_tile_join(ground, *tile) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status fill_deck(const cb_ground *ground, const cb_platform_model *model,
                           const cb_frame *frame, cb_deck *deck, cb_error *error)
{
    const size_t agents = ground->settings.agent_count;
    size_t slot_count = 0;
    for (uint32_t i = 0; i < model->tile_count; i++) {
        slot_count += begins_slot(model, i);
    }
    deck->slots = cb_allocate(ground->allocator, slot_count, sizeof *deck->slots);
    deck->tiles = cb_allocate(ground->allocator, slot_count * agents, sizeof *deck->tiles);
    deck->standing = cb_allocate(ground->allocator, model->tile_count, sizeof *deck->standing);
    if (!deck->slots || !deck->tiles || !deck->standing) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < model->tile_count; i++) {
        const cb_platform_tile *baked = &model->tiles[i];
        if (begins_slot(model, i)) {
            deck->slots[deck->slot_count] =
                (cb_slot){.frame = frame,
                          .place = {baked->tile_x, baked->tile_z, model->bounds},
                          .resident = true,
                          .tiles = &deck->tiles[deck->tile_count]};
            deck->tile_count += agents;
            meet_neighbours(deck, deck->slot_count++);
        }
        deck->standing[i] = stands(ground, baked);
        if (deck->standing[i]) {
            CB_TRY(add_tile(ground, baked, &deck->slots[deck->slot_count - 1], deck, error));
        }
    }
    return CB_OK;
}

cb_status cb_deck_build(const cb_ground *ground, const cb_platform_model *model,
                        const cb_frame *frame, cb_deck *deck, cb_error *error)
{
    *deck = (cb_deck){0};
    const cb_status status = fill_deck(ground, model, frame, deck, error);
    if (status != CB_OK) {
        cb_error_prefix(error, "platform \"%s\"", model->name);
        cb_deck_free(ground, deck);
    }
    return status;
}

void cb_deck_free(const cb_ground *ground, cb_deck *deck)
{
    for (size_t i = 0; i < deck->tile_count; i++) {
        if (deck->tiles[i]) {
            cb_tile_part(ground, deck->tiles[i]);
            cb_ground_discard(ground, deck->tiles[i]);
            deck->tiles[i] = NULL;
        }
    }
    cb_release(ground->allocator, deck->slots);
    cb_release(ground->allocator, deck->tiles);
    cb_release(ground->allocator, deck->standing);
    *deck = (cb_deck){0};
}
