// A world as the streamer's source.
#include "base/boxes.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/scenery/light/skies.h"
#include "runtime/streamer/streamer.h"
#include "runtime/world.h"

typedef struct load {
    uint32_t zone;
    bool is_open;
    void *file;
    uint8_t *bytes;
    cb_zone_parts *parts;
} load;

static void close_file(const cb_store *store, load *work)
{
    if (work->is_open) {
        store->files.close(store->files.user, work->file);
        work->is_open = false;
    }
}

static cb_status begin(const cb_store *store, uint32_t zone, void **handle, cb_error *error)
{
    load *work = *handle = cb_allocate(&store->allocator, 1, sizeof *work);
    if (!work) {
        return CB_FAIL_MEMORY(error);
    }
    work->zone = zone;
    CB_TRY(cb_store_open_zone_file(store, zone, &work->file, error));
    work->is_open = true;
    work->bytes =
        cb_allocate_raw(&store->allocator, (size_t)store->table.zones[zone].stored_bytes, 1);
    return work->bytes ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status read_on(const cb_store *store, load *work, uint64_t offset, size_t size,
                         cb_error *error)
{
    if (size > 0 && store->files.read(store->files.user, work->file, offset, work->bytes + offset,
                                      size) != CB_OK) {
        return CB_FAIL(error, CB_ERR_IO, "the read at byte %llu failed",
                       (unsigned long long)offset);
    }
    if (offset + size == store->table.zones[work->zone].stored_bytes) {
        close_file(store, work);
    }
    return CB_OK;
}

static cb_status read_piece(void *world, uint32_t zone, void **handle, uint64_t offset, size_t size,
                            cb_error *error)
{
    const cb_store *store = cb_world_store(world);
    cb_status status = *handle ? CB_OK : begin(store, zone, handle, error);
    if (status == CB_OK) {
        status = read_on(store, *handle, offset, size, error);
    }
    return cb_store_blame_zone(store, zone, status, error);
}

// A world that can be reloaded keeps a copy of each file.
static uint64_t memory_of(const cb_store *store, const cb_zone_entry *entry)
{
    return entry->memory_bytes + (store->reloadable ? entry->stored_bytes : 0);
}

// It decodes a resident zone whole, since the game may change what is held meanwhile.
static cb_status decode(void *world, void *handle, const uint8_t *values, uint64_t *bytes,
                        cb_error *error)
{
    const cb_store *store = cb_world_store(world);
    load *work = handle;
    const cb_zone_entry *entry = &store->table.zones[work->zone];
    const cb_zone_order order = {.zone = work->zone,
                                 .file = {work->bytes, (size_t)entry->stored_bytes},
                                 .values = values,
                                 .limit_bytes = *bytes};
    CB_TRY(cb_zone_prepare(cb_world_zones(world), &order, &work->parts, error));
    cb_release(&store->allocator, work->bytes);
    work->bytes = NULL;
    *bytes = work->parts->bytes;
    return CB_OK;
}

static void discard(void *world, void *handle)
{
    const cb_store *store = cb_world_store(world);
    load *work = handle;
    close_file(store, work);
    cb_zone_parts_free(cb_world_zones(world), work->parts);
    cb_release(&store->allocator, work->bytes);
    cb_release(&store->allocator, work);
}

static void release(void *world, void *remains)
{
    cb_zone_garbage_free(cb_world_zones(world), (cb_zone_garbage){.first = remains});
}

static cb_stream_layout layout(const void *world)
{
    const cb_table *table = &cb_world_store(world)->table;
    return (cb_stream_layout){table->zone_count, table->source.tile_size_m, &table->states};
}

static cb_stream_role role_of(const cb_zone_entry *entry)
{
    switch (entry->role) {
    case CB_ZONE_KIND_GAMEPLAY:
    case CB_ZONE_KIND_ART:
    case CB_ZONE_KIND_OVERLAY:
        return CB_ROLE_BASE;
    case CB_ZONE_KIND_DETAIL:
        return CB_ROLE_DETAIL;
    case CB_ZONE_KIND_ATLAS:
        return CB_ROLE_FAR;
    case CB_ZONE_KIND_GLOBAL:
    case CB_ZONE_KIND_BACKGROUND:
        return CB_ROLE_ALWAYS;
    case CB_ZONE_KIND_MISSION:
    case CB_ZONE_KIND_INTERIOR:
    case CB_ZONE_KIND_SPAWN:
        return CB_ROLE_SCRIPT;
    case CB_ZONE_KIND_ASSET:
        return CB_ROLE_ASSET;
    default:
        return CB_ROLE_NEVER;
    }
}

// Impostors show only beyond the art, so their atlases must come from farther than that does.
static double radius_of(const cb_table *table, const cb_zone_entry *entry)
{
    enum { ATLAS_TILES = 4 };
    return entry->radius_m +
           (entry->role == CB_ZONE_KIND_ATLAS ? ATLAS_TILES * table->source.tile_size_m : 0);
}

static cb_stream_zone describe(const void *world, uint32_t zone)
{
    const cb_zone_entry *entry = &cb_world_store(world)->table.zones[zone];
    const cb_skies *skies = cb_world_zones(world)->skies;
    return (cb_stream_zone){
        .name = entry->name,
        .role = cb_store_takes(cb_world_store(world), entry->role) ? role_of(entry) : CB_ROLE_NEVER,
        .joins = entry->role == CB_ZONE_KIND_GAMEPLAY,
        .holds_light = skies && entry->role == CB_ZONE_KIND_ART &&
                       cb_store_takes(cb_world_store(world), entry->role),
        .tile_x = entry->tile_x,
        .tile_z = entry->tile_z,
        .point = entry->point,
        .radius_m = radius_of(&cb_world_store(world)->table, entry),
        .lit = cb_box_grow(entry->bounds, skies ? skies->spacing_m / 2 : 0),
        .when = entry->when,
        .state = entry->state == CB_NO_STATE ? CB_STREAM_NONE : entry->state,
        .whens = entry->whens,
        .needs = entry->needs,
        .variant_count = entry->variant_count,
        .need_count = entry->need_count,
        .stored_bytes = entry->stored_bytes,
        .memory_bytes = memory_of(cb_world_store(world), entry)};
}

// Asking for an asset keeps the world from dropping it with its last user, behind our back.
static uint64_t adopt(void *world, uint32_t zone)
{
    cb_zones *zones = cb_world_change_zones(world);
    if (!cb_zones_is_wanted(zones, zone)) {
        return 0;
    }
    cb_zones_ask(zones, zone);
    return cb_zones_bytes_of(zones, zone);
}

static const uint8_t *values_of(const void *world)
{
    return cb_world_wanted_states(world);
}

static cb_status offer(void *world, uint32_t zone, void *handle, cb_error *error)
{
    const cb_store *store = cb_world_store(world);
    const cb_status status =
        cb_zones_hand_over(cb_world_change_zones(world), ((load *)handle)->parts, error);
    if (status == CB_OK) {
        cb_release(&store->allocator, handle);
    }
    return cb_store_blame_zone(store, zone, status, error);
}

static void remove_zone(void *world, uint32_t zone)
{
    cb_zones_unload(cb_world_change_zones(world), zone);
}

static void set_values(void *world, const uint8_t *values)
{
    cb_zones_set_values(cb_world_change_zones(world), values);
}

static cb_status update(void *world, cb_error *error)
{
    return cb_world_update(world, error);
}

static void *collect(void *world)
{
    return cb_zones_take_garbage(cb_world_change_zones(world)).first;
}

static void close_source(void *world)
{
    release(world, collect(world));
    cb_world_change_zones(world)->keeps_garbage = false;
}

static const cb_stream_calls calls = {
    .read = read_piece,
    .decode = decode,
    .discard = discard,
    .release = release,
    .layout = layout,
    .describe = describe,
    .adopt = adopt,
    .values = values_of,
    .offer = offer,
    .remove = remove_zone,
    .set_values = set_values,
    .update = update,
    .collect = collect,
    .close = close_source,
};

cb_status cb_streamer_create(cb_world *world, const cb_streamer_def *def, cb_streamer **streamer,
                             cb_error *error)
{
    if (!world || !streamer) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_streamer_create needs a world and a place for the streamer");
    }
    *streamer = NULL;
    cb_zones *zones = cb_world_change_zones(world);
    if (zones->keeps_garbage) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s has a streamer already", zones->store->path);
    }
    zones->keeps_garbage = true;
    CB_TRY(cb_streamer_create_on(&calls, world, &zones->store->allocator, def, streamer, error));
    (*streamer)->watch.world = zones->store->reloadable ? world : NULL;
    return CB_OK;
}
