#include "runtime/world.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "citybake/nav.h"

#include <string.h>

#define NO_SLOT UINT32_MAX

// A zone holds its tiles while it is wanted or resident.
typedef struct zone_state {
    bool wanted, resident;
    bool queued;   // It is in the list of changes.
    uint32_t slot; // In the ground, or NO_SLOT if the runtime has no use for what it holds.
    uint32_t tile_count;
    cb_ground_tile **tiles;
} zone_state;

struct cb_world {
    cb_store store;
    cb_chunk nav_settings;
    cb_ground *ground;
    zone_state *zones;
    uint32_t *changes; // So that an update's cost does not grow with the world.
    uint32_t change_count;
};

typedef struct zone_loader {
    const cb_world *world;
    zone_state *zone;
} zone_loader;

static cb_status create_ground(cb_world *world, cb_error *error)
{
    const cb_table *table = &world->store.table;
    const cb_allocator *allocator = &world->store.allocator;
    cb_ground_slot *slots = cb_allocate(allocator, table->zone_count, sizeof *slots);
    if (!slots) {
        return CB_FAIL_MEMORY(error);
    }
    uint32_t slot_count = 0;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        const cb_zone_entry *entry = &table->zones[i];
        if (strcmp(entry->kind, CB_ZONE_GAMEPLAY) == 0) {
            world->zones[i].slot = slot_count;
            slots[slot_count++] = (cb_ground_slot){entry->tile_x, entry->tile_z, entry->bounds};
        }
    }
    const cb_status status =
        cb_ground_create(allocator, &world->nav_settings, slots, slot_count, &world->ground, error);
    cb_release(allocator, slots);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, world->store.path);
    }
    return status;
}

static cb_status set_up(cb_world *world, cb_error *error)
{
    const uint32_t count = world->store.table.zone_count;
    world->zones = cb_allocate(&world->store.allocator, count, sizeof *world->zones);
    world->changes = cb_allocate(&world->store.allocator, count, sizeof *world->changes);
    if (!world->zones || !world->changes) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        world->zones[i].slot = NO_SLOT;
    }
    const cb_status status =
        cb_store_unpack(&world->store, CB_CHUNK_NAV_SETTINGS, &world->nav_settings, error);
    if (status == CB_NOT_FOUND) {
        return CB_OK;
    }
    CB_TRY(status);
    CB_TRY(create_ground(world, error));
    return cb_ground_load_city(world->ground, &world->store, NULL, NULL, error);
}

cb_status cb_world_open(const cb_world_def *def, cb_world **world, cb_error *error)
{
    if (!world) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_world_open needs a place for the world");
    }
    *world = NULL;
    cb_store store;
    CB_TRY(cb_store_open(def, &store, error));
    cb_world *opened = cb_allocate(&store.allocator, 1, sizeof *opened);
    if (!opened) {
        cb_store_close(&store);
        return CB_FAIL_MEMORY(error);
    }
    opened->store = store;
    const cb_status status = set_up(opened, error);
    if (status != CB_OK) {
        cb_world_close(opened);
        return status;
    }
    *world = opened;
    return CB_OK;
}

static void discard_tiles(const cb_world *world, zone_state *held)
{
    for (uint32_t i = 0; i < held->tile_count; i++) {
        cb_ground_discard(world->ground, held->tiles[i]);
    }
    cb_release(&world->store.allocator, held->tiles);
    held->tiles = NULL;
    held->tile_count = 0;
}

static void evict(cb_world *world, zone_state *leaving)
{
    if (leaving->resident && leaving->slot != NO_SLOT) {
        cb_ground_detach(world->ground, leaving->slot);
    }
    leaving->resident = false;
    discard_tiles(world, leaving);
}

void cb_world_close(cb_world *world)
{
    if (!world) {
        return;
    }
    const cb_allocator allocator = world->store.allocator;
    for (uint32_t i = 0; world->zones && i < world->store.table.zone_count; i++) {
        evict(world, &world->zones[i]);
    }
    if (world->ground) {
        cb_ground_destroy(world->ground);
    }
    cb_chunk_free(&allocator, &world->nav_settings);
    cb_release(&allocator, world->zones);
    cb_release(&allocator, world->changes);
    cb_store_close(&world->store);
    cb_release(&allocator, world);
}

const cb_store *cb_world_store(const cb_world *world)
{
    return &world->store;
}

const cb_ground *cb_world_ground(const cb_world *world)
{
    return world->ground;
}

cb_ground *cb_world_change_ground(cb_world *world)
{
    return world->ground;
}

uint32_t cb_world_zone_count(const cb_world *world)
{
    return world ? world->store.table.zone_count : 0;
}

cb_status cb_world_zone_info(const cb_world *world, uint32_t zone, cb_zone_info *info)
{
    if (zone >= cb_world_zone_count(world)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_zone_entry *entry = &world->store.table.zones[zone];
    const cb_zone_info ours = {.resident = world->zones[zone].resident,
                               .name = entry->name,
                               .min = entry->bounds.min,
                               .max = entry->bounds.max,
                               .stored_bytes = entry->stored_bytes};
    return cb_def_write(info, &ours, sizeof ours);
}

static cb_status prepare_tile(void *user, const cb_chunk *chunk, cb_error *error)
{
    const zone_loader *loader = user;
    const cb_ground *ground = loader->world->ground;
    zone_state *loading = loader->zone;
    if (loading->tile_count == cb_ground_settings(ground)->agent_count) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it has more navmeshes than agents");
    }
    CB_TRY(cb_ground_prepare(ground, loading->slot, chunk, &loading->tiles[loading->tile_count],
                             error));
    loading->tile_count++;
    return CB_OK;
}

static cb_status prepare(cb_world *world, uint32_t zone, cb_error *error)
{
    zone_loader loader = {world, &world->zones[zone]};
    loader.zone->tiles =
        cb_allocate(&world->store.allocator, cb_ground_settings(world->ground)->agent_count,
                    sizeof *loader.zone->tiles);
    const cb_status status = loader.zone->tiles
                                 ? cb_store_visit_zone(&world->store, zone, CB_CHUNK_NAV_TILE,
                                                       prepare_tile, &loader, error)
                                 : CB_FAIL_MEMORY(error);
    if (status != CB_OK) {
        discard_tiles(world, loader.zone);
    }
    return status;
}

static void want(cb_world *world, uint32_t zone, bool wanted)
{
    zone_state *changing = &world->zones[zone];
    if (changing->wanted != wanted && !changing->queued) {
        changing->queued = true;
        world->changes[world->change_count++] = zone;
    }
    changing->wanted = wanted;
}

static bool needs_reading(const zone_state *asked)
{
    return asked->slot != NO_SLOT && !asked->tiles;
}

cb_status cb_world_load_zone(cb_world *world, uint32_t zone, cb_error *error)
{
    if (zone >= cb_world_zone_count(world)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "there is no zone %u; the world has %u", zone,
                       cb_world_zone_count(world));
    }
    if (needs_reading(&world->zones[zone])) {
        CB_TRY(prepare(world, zone, error));
    }
    want(world, zone, true);
    return CB_OK;
}

static bool is_near(cb_box box, cb_vec3 centre, double radius_m)
{
    const double x = centre.x - CB_CLAMP(centre.x, box.min.x, box.max.x);
    const double z = centre.z - CB_CLAMP(centre.z, box.min.z, box.max.z);
    return x * x + z * z <= radius_m * radius_m;
}

cb_status cb_world_load_near(cb_world *world, cb_vec3 centre, double radius_m, cb_error *error)
{
    if (!world || !cb_is_finite(centre) || !(radius_m >= 0)) {
        return CB_FAIL(
            error, CB_ERR_ARGUMENT,
            "cb_world_load_near needs a world, a finite centre and a radius from zero up");
    }
    // One bad zone should not keep a game from the rest.
    cb_status first_failure = CB_OK;
    for (uint32_t i = 0; i < world->store.table.zone_count; i++) {
        if (is_near(world->store.table.zones[i].bounds, centre, radius_m)) {
            const cb_status status =
                cb_world_load_zone(world, i, first_failure == CB_OK ? error : NULL);
            first_failure = first_failure == CB_OK ? status : first_failure;
        }
    }
    return first_failure;
}

cb_status cb_world_unload_zone(cb_world *world, uint32_t zone)
{
    if (zone >= cb_world_zone_count(world)) {
        return CB_ERR_ARGUMENT;
    }
    want(world, zone, false);
    return CB_OK;
}

static cb_status admit(cb_world *world, uint32_t zone, cb_error *error)
{
    zone_state *arriving = &world->zones[zone];
    if (!arriving->resident && arriving->slot != NO_SLOT) {
        const cb_status status = cb_ground_attach(world->ground, arriving->slot, arriving->tiles,
                                                  arriving->tile_count, error);
        if (status != CB_OK) {
            cb_error_prefix(error, "%s, zone %s", world->store.path,
                            world->store.table.zones[zone].name);
            return status;
        }
    }
    arriving->resident = true;
    return CB_OK;
}

cb_status cb_world_update(cb_world *world, cb_error *error)
{
    if (!world) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_world_update needs a world");
    }
    // Zones leave first, to make room for those that arrive.
    for (uint32_t i = 0; i < world->change_count; i++) {
        zone_state *changing = &world->zones[world->changes[i]];
        if (!changing->wanted) {
            evict(world, changing);
        }
    }
    cb_status first_failure = CB_OK;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < world->change_count; i++) {
        const uint32_t zone = world->changes[i];
        zone_state *changing = &world->zones[zone];
        const cb_status status =
            changing->wanted ? admit(world, zone, waiting == 0 ? error : NULL) : CB_OK;
        changing->queued = status != CB_OK;
        if (changing->queued) {
            first_failure = waiting == 0 ? status : first_failure;
            world->changes[waiting++] = zone;
        }
    }
    world->change_count = waiting;
    const cb_status status =
        world->ground ? cb_ground_update(world->ground, waiting == 0 ? error : NULL) : CB_OK;
    return waiting == 0 ? status : first_failure;
}

cb_status cb_nav_query_create(const cb_world *world, const cb_nav_query_def *def,
                              cb_nav_query **query, cb_error *error)
{
    if (!world || !query) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_nav_query_create needs a world and a place for the query");
    }
    *query = NULL;
    if (!world->ground) {
        return CB_FAIL(error, CB_NOT_FOUND, "%s has no navmesh; build it with `nav` among --only",
                       world->store.path);
    }
    return cb_ground_query_create(world->ground, def, query, error);
}
