#include "runtime/world.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "citybake/nav.h"
#include "runtime/air/edits.h"
#include "runtime/edition.h"
#include "runtime/ground/inherit.h"
#include "runtime/zone_loading.h"

static cb_status allow_reloading(cb_world *world, cb_error *error)
{
    world->roster = cb_roster_create(&world->now->store.allocator);
    cb_edition_use_roster(world->now, world->roster);
    return world->roster ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_world_open(const cb_world_def *def, cb_world **world, cb_error *error)
{
    if (!world) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_world_open needs a place for the world");
    }
    *world = NULL;
    cb_store store;
    cb_edition *edition;
    CB_TRY(cb_store_open(def, &store, error));
    CB_TRY(cb_edition_create(&store, &edition, error));
    cb_world *opened = cb_allocate(&edition->store.allocator, 1, sizeof *opened);
    if (!opened) {
        cb_edition_destroy(edition);
        return CB_FAIL_MEMORY(error);
    }
    opened->now = edition;
    const cb_status status = edition->store.reloadable ? allow_reloading(opened, error) : CB_OK;
    if (status != CB_OK) {
        cb_world_close(opened);
        return status;
    }
    *world = opened;
    return CB_OK;
}

void cb_world_close(cb_world *world)
{
    if (!world) {
        return;
    }
    const cb_allocator allocator = world->now->store.allocator;
    cb_roster_destroy(world->roster);
    cb_edition_destroy(world->now);
    cb_release(&allocator, world);
}

const cb_store *cb_world_store(const cb_world *world)
{
    return &world->now->store;
}

const cb_zones *cb_world_zones(const cb_world *world)
{
    return &world->now->zones;
}

cb_zones *cb_world_change_zones(cb_world *world)
{
    return &world->now->zones;
}

const cb_ground *cb_world_ground(const cb_world *world)
{
    return world->now->ground;
}

cb_ground *cb_world_change_ground(cb_world *world)
{
    return world->now->ground;
}

const cb_air *cb_world_air(const cb_world *world)
{
    return world->now->air;
}

cb_air *cb_world_change_air(cb_world *world)
{
    return world->now->air;
}

cb_status cb_world_require_air(const cb_world *world, cb_error *error)
{
    return world->now->air ? CB_OK
                           : CB_FAIL(error, CB_NOT_FOUND,
                                     "%s has no octrees; give an agent `air` or `water` among its "
                                     "media, and build with `svo` among --only",
                                     world->now->store.path);
}

uint32_t cb_world_zone_count(const cb_world *world)
{
    return world ? world->now->store.table.zone_count : 0;
}

cb_status cb_world_get_zone_info(const cb_world *world, uint32_t zone, cb_zone_info *info)
{
    if (zone >= cb_world_zone_count(world)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_zone_entry *entry = &world->now->store.table.zones[zone];
    const cb_zone_info ours = {.resident = cb_zones_is_resident(&world->now->zones, zone),
                               .name = entry->name,
                               .min = entry->bounds.min,
                               .max = entry->bounds.max,
                               .stored_bytes = entry->stored_bytes,
                               .memory_bytes = entry->memory_bytes,
                               .point = entry->point,
                               .radius_m = entry->radius_m,
                               .kind = entry->role,
                               .need_count = entry->need_count};
    return cb_def_write(info, &ours, sizeof ours);
}

cb_status cb_world_load_zone(cb_world *world, uint32_t zone, cb_error *error)
{
    if (zone >= cb_world_zone_count(world)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "there is no zone %u; the world has %u", zone,
                       cb_world_zone_count(world));
    }
    return cb_zones_load(&world->now->zones, zone, error);
}

static bool is_near(cb_box box, cb_vec3 centre, double radius_m)
{
    const double x = centre.x - CB_CLAMP(centre.x, box.min.x, box.max.x);
    const double z = centre.z - CB_CLAMP(centre.z, box.min.z, box.max.z);
    return x * x + z * z <= radius_m * radius_m;
}

static bool is_around(const cb_zone_entry *zone, cb_vec3 centre, double radius_m)
{
    if (zone->role == CB_ZONE_KIND_GLOBAL || zone->role == CB_ZONE_KIND_BACKGROUND) {
        return true;
    }
    return !cb_zone_kind_is_on_request(zone->role) && is_near(zone->bounds, centre, radius_m);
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
    for (uint32_t i = 0; i < world->now->store.table.zone_count; i++) {
        const cb_zone_entry *entry = &world->now->store.table.zones[i];
        if (cb_store_takes(&world->now->store, entry->role) && is_around(entry, centre, radius_m)) {
            const cb_status status =
                cb_world_load_zone(world, i, first_failure == CB_OK ? error : NULL);
            first_failure = first_failure == CB_OK ? status : first_failure;
        }
    }
    return first_failure;
}

cb_status cb_world_unload_zone(cb_world *world, uint32_t zone, cb_error *error)
{
    if (zone >= cb_world_zone_count(world)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "there is no zone %u", (unsigned)zone);
    }
    return cb_zones_drop(&world->now->zones, zone, error);
}

cb_status cb_world_check_zone(const cb_world *world, uint32_t zone, cb_error *error)
{
    return cb_zone_check(&world->now->zones, zone, error);
}

const uint8_t *cb_world_wanted_states(const cb_world *world)
{
    return world->now->zones.wanted_values;
}

cb_status cb_world_want_states(cb_world *world, const uint8_t *values, cb_error *error)
{
    return cb_zones_want_states(&world->now->zones, values, error);
}

static void keep_first(cb_status *first, cb_status status)
{
    *first = *first == CB_OK ? status : *first;
}

cb_status cb_world_update(cb_world *world, cb_error *error)
{
    if (!world) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_world_update needs a world");
    }
    // Every step runs, and the first failure is the one to tell.
    cb_status first = cb_zones_apply(&world->now->zones, error);
    if (world->now->ground) {
        keep_first(&first, cb_ground_update(world->now->ground, first == CB_OK ? error : NULL));
    }
    if (world->now->air) {
        keep_first(&first, cb_air_edits_apply(world->now->air, first == CB_OK ? error : NULL));
        keep_first(&first, cb_air_join(world->now->air, first == CB_OK ? error : NULL));
    }
    return first;
}

cb_status cb_nav_query_create(const cb_world *world, const cb_nav_query_def *def,
                              cb_nav_query **query, cb_error *error)
{
    if (!world || !query) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_nav_query_create needs a world and a place for the query");
    }
    *query = NULL;
    if (!world->now->ground) {
        return CB_FAIL(error, CB_NOT_FOUND, "%s has no navmesh; build it with `nav` among --only",
                       world->now->store.path);
    }
    CB_TRY(cb_ground_query_create(world->now->ground, def, query, error));
    if (!cb_roster_add(world->roster, &cb_nav_query_tenant, *query)) {
        cb_nav_query_destroy(*query);
        *query = NULL;
        return CB_FAIL_MEMORY(error);
    }
    return CB_OK;
}
