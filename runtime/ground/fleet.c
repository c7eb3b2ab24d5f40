#include "runtime/ground/fleet.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/deck.h"
#include "streaming/bundle.h"

#include <string.h>

cb_status cb_fleet_load(cb_ground *ground, cb_chunk chunk, cb_error *error)
{
    cb_fleet *fleet = &ground->fleet;
    fleet->chunk = chunk;
    CB_TRY(cb_platform_table_read(&chunk, ground->settings.agent_count,
                                  ground->states ? ground->states->when_count : 1,
                                  ground->allocator, &fleet->table, error));
    fleet->open_weights = cb_allocate(ground->allocator, cb_nav_area_total(&ground->settings),
                                      sizeof *fleet->open_weights);
    return fleet->open_weights && cb_docks_add_kind(ground) ? CB_OK : CB_FAIL_MEMORY(error);
}

// Turns an index into one within its block, and returns the block's number.
static uint32_t split_index(uint32_t *index)
{
    uint32_t block = 0;
    while (block < CB_FLEET_BLOCKS && *index >= (uint32_t)CB_FLEET_FIRST_BLOCK << block) {
        *index -= (uint32_t)CB_FLEET_FIRST_BLOCK << block++;
    }
    return block;
}

cb_platform *cb_fleet_find(const cb_fleet *fleet, cb_platform_id id)
{
    uint32_t index = (uint32_t)id - 1;
    const uint32_t block = split_index(&index);
    if (block == CB_FLEET_BLOCKS || !fleet->blocks[block]) {
        return NULL;
    }
    cb_platform *platform = &fleet->blocks[block][index];
    return platform->generation == id >> 32 && platform->model ? platform : NULL;
}

static bool add_spare(const cb_allocator *allocator, cb_fleet *fleet)
{
    uint32_t index = fleet->record_count;
    const uint32_t block = split_index(&index);
    if (block == CB_FLEET_BLOCKS) {
        return false;
    }
    if (!fleet->blocks[block]) {
        fleet->blocks[block] =
            cb_allocate(allocator, (size_t)CB_FLEET_FIRST_BLOCK << block, sizeof(cb_platform));
    }
    if (!fleet->blocks[block]) {
        return false;
    }
    fleet->spare = &fleet->blocks[block][index];
    fleet->spare->index = fleet->record_count++;
    return true;
}

static void take_pose(cb_platform *platform)
{
    const cb_transform *t = &platform->wanted;
    cb_transform back = {
        {t->x.x, t->y.x, t->z.x}, {t->x.y, t->y.y, t->z.y}, {t->x.z, t->y.z, t->z.z}, {0, 0, 0}};
    back.origin = cb_scale(cb_transform_vector(&back, t->origin), -1);
    platform->frame = (cb_frame){*t, back};
    platform->bounds = cb_transform_box(t, platform->model->bounds);
    platform->moved = false;
}

cb_status cb_fleet_add(cb_ground *ground, const cb_platform_model *model,
                       const cb_transform *to_world, cb_platform **platform, cb_error *error)
{
    cb_fleet *fleet = &ground->fleet;
    if (!fleet->spare && !add_spare(ground->allocator, fleet)) {
        return CB_FAIL_MEMORY(error);
    }
    cb_platform *made = fleet->spare;
    CB_TRY(cb_deck_build(ground, model, &made->frame, &made->deck, error));
    made->docks = cb_allocate(ground->allocator, model->dock_count,
                              ground->settings.agent_count * sizeof *made->docks);
    if (!made->docks) {
        cb_deck_free(ground, &made->deck);
        return CB_FAIL_MEMORY(error);
    }
    fleet->spare = made->next;
    made->next = fleet->arriving;
    fleet->arriving = made;
    made->model = model;
    made->wanted = *to_world;
    made->leaving = false;
    take_pose(made);
    cb_docks_begin(ground, made);
    *platform = made;
    return CB_OK;
}

const cb_platform_model *cb_fleet_find_model(const cb_fleet *fleet, const char *name)
{
    for (uint32_t i = 0; i < fleet->table.model_count; i++) {
        if (strcmp(name, fleet->table.models[i].name) == 0) {
            return &fleet->table.models[i];
        }
    }
    return NULL;
}

// Into the first spare record.
static cb_status copy_platform(cb_ground *ground, const cb_platform *old, cb_error *error)
{
    const cb_platform_model *model = cb_fleet_find_model(&ground->fleet, old->model->name);
    if (!model) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "platform \"%s\" is gone, and is in use; remove those made from it first",
                       old->model->name);
    }
    cb_platform *made;
    CB_TRY(cb_fleet_add(ground, model, &old->wanted, &made, error));
    for (uint32_t i = 0; i < made->dock_count; i++) {
        for (uint32_t j = 0; j < old->dock_count; j++) {
            made->docks[i].open |= old->docks[j].open &&
                                   strcmp(made->docks[i].link.name, old->docks[j].link.name) == 0;
        }
    }
    return CB_OK;
}

cb_status cb_fleet_inherit(cb_ground *ground, const cb_fleet *old, cb_error *error)
{
    cb_fleet *fleet = &ground->fleet;
    cb_platform *spares = NULL;
    for (uint32_t i = 0; i < old->record_count; i++) {
        uint32_t index = i;
        const uint32_t block = split_index(&index);
        const cb_platform *theirs = &old->blocks[block][index];
        if (!add_spare(ground->allocator, fleet)) {
            return CB_FAIL_MEMORY(error);
        }
        cb_platform *record = fleet->spare;
        record->generation = theirs->generation;
        if (theirs->model && !theirs->leaving) {
            CB_TRY(copy_platform(ground, theirs, error));
        } else if (record->generation < UINT32_MAX) {
            record->generation++;
            record->next = spares;
            spares = record;
        }
    }
    fleet->spare = spares;
    return CB_OK;
}

// Searches that are under way may hold its polygons, so the epoch rises.
static void scrap_deck(cb_ground *ground, cb_deck *deck)
{
    for (size_t i = 0; i < deck->tile_count; i++) {
        if (deck->tiles[i]) {
            cb_docks_unseat(ground, deck->tiles[i]);
        }
    }
    ground->polygon_count -= deck->polygon_count;
    cb_deck_free(ground, deck);
    ground->epoch++;
}

static void retire(cb_ground *ground, cb_platform *platform)
{
    scrap_deck(ground, &platform->deck);
    cb_release(ground->allocator, platform->docks);
    platform->model = NULL;
    if (platform->generation < UINT32_MAX) { // Otherwise its ids would come round again.
        platform->generation++;
        platform->next = ground->fleet.spare;
        ground->fleet.spare = platform;
    }
}

static void admit(cb_ground *ground)
{
    cb_fleet *fleet = &ground->fleet;
    cb_platform **end = &fleet->arriving;
    for (; *end; end = &(*end)->next) {
        ground->polygon_count += (*end)->deck.polygon_count;
        fleet->stirred = true;
    }
    *end = fleet->present;
    fleet->present = fleet->arriving;
    fleet->arriving = NULL;
}

static cb_status follow_states(cb_ground *ground, cb_platform *platform, cb_error *error)
{
    if (!cb_deck_is_stale(ground, platform->model, &platform->deck)) {
        return CB_OK;
    }
    cb_deck deck;
    CB_TRY(cb_deck_build(ground, platform->model, &platform->frame, &deck, error));
    scrap_deck(ground, &platform->deck);
    platform->deck = deck;
    ground->polygon_count += deck.polygon_count;
    return CB_OK;
}

cb_status cb_fleet_update(cb_ground *ground, cb_error *error)
{
    cb_fleet *fleet = &ground->fleet;
    cb_status status = CB_OK;
    admit(ground);
    for (cb_platform **place = &fleet->present; *place;) {
        cb_platform *platform = *place;
        if (platform->leaving) {
            *place = platform->next;
            retire(ground, platform);
            continue;
        }
        if (platform->moved) {
            take_pose(platform);
            fleet->stirred = true;
        }
        status = status == CB_OK ? follow_states(ground, platform, error) : status;
        place = &platform->next;
    }
    ground->has_frames = fleet->present != NULL;
    cb_docks_update(ground);
    return status;
}

void cb_fleet_free(cb_ground *ground)
{
    cb_fleet *fleet = &ground->fleet;
    admit(ground);
    while (fleet->present) {
        cb_platform *platform = fleet->present;
        fleet->present = platform->next;
        retire(ground, platform);
    }
    for (int i = 0; i < CB_FLEET_BLOCKS; i++) {
        cb_release(ground->allocator, fleet->blocks[i]);
    }
    cb_release(ground->allocator, fleet->open_weights);
    cb_platform_table_free(ground->allocator, &fleet->table);
    cb_chunk_free(ground->allocator, &fleet->chunk);
    *fleet = (cb_fleet){0};
}
