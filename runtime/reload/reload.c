#include "runtime/reload/reload.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/air/edits.h"
#include "runtime/air/inherit.h"
#include "runtime/edition.h"
#include "runtime/ground/inherit.h"
#include "runtime/zone_loading.h"

static cb_status inherit_states(cb_edition *next, const cb_edition *old, cb_error *error)
{
    const cb_states *states = &next->store.table.states, *theirs = &old->store.table.states;
    uint8_t *values = cb_allocate(&next->store.allocator, states->state_count, 1);
    if (!values) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < theirs->state_count; i++) {
        const cb_state_entry *state = &theirs->states[i];
        (void)cb_states_assign(states, state->name, state->values[old->zones.wanted_values[i]],
                               values, NULL);
    }
    const cb_status status = cb_zones_want_states(&next->zones, values, error);
    cb_release(&next->store.allocator, values);
    return status;
}

// Whether it is among those that come by place, and not by name.
static bool is_scenery(const cb_store *store, uint32_t zone)
{
    const cb_zone_entry *entry = &store->table.zones[zone];
    return entry->state == CB_NO_STATE && !cb_zone_kind_is_on_request(entry->role) &&
           cb_store_takes(store, entry->role);
}

static bool is_loaded_whole(const cb_edition *edition)
{
    for (uint32_t zone = 0; zone < edition->store.table.zone_count; zone++) {
        if (is_scenery(&edition->store, zone) && !edition->zones.items[zone].asked) {
            return false;
        }
    }
    return true;
}

static bool has_background(const cb_edition *edition)
{
    for (uint32_t zone = 0; zone < edition->store.table.zone_count; zone++) {
        if (edition->store.table.zones[zone].role == CB_ZONE_KIND_BACKGROUND &&
            edition->zones.items[zone].asked) {
            return true;
        }
    }
    return false;
}

static cb_status inherit_zones(cb_edition *next, const cb_edition *old, bool may_grow,
                               cb_error *error)
{
    const bool whole = may_grow && is_loaded_whole(old);
    const bool background = may_grow && has_background(old);
    for (uint32_t zone = 0; zone < next->store.table.zone_count; zone++) {
        const uint32_t was = cb_table_find_twin(&old->store.table, &next->store.table.zones[zone]);
        const bool comes_if_new =
            (whole && is_scenery(&next->store, zone)) ||
            (background && next->store.table.zones[zone].role == CB_ZONE_KIND_BACKGROUND);
        if (was < old->store.table.zone_count ? old->zones.items[was].asked : comes_if_new) {
            CB_TRY(cb_zones_load(&next->zones, zone, error));
        }
    }
    return CB_OK;
}

// Everything that can fail. The queries move last, since that cannot be undone.
static cb_status prepare(cb_edition *next, const cb_world *world, bool may_grow, cb_error *error)
{
    const cb_edition *old = world->now;
    const double was_m = old->store.table.source.tile_size_m;
    if (next->store.table.source.tile_size_m != was_m) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "the tile size has changed from %g to %g m; open the world again", was_m,
                       next->store.table.source.tile_size_m);
    }
    CB_TRY(old->air ? cb_air_inherit(next->air, old->air, error) : CB_OK);
    CB_TRY(old->ground ? cb_ground_inherit(next->ground, old->ground, error) : CB_OK);
    next->zones.lender = &old->zones;
    CB_TRY(inherit_states(next, old, error));
    CB_TRY(inherit_zones(next, old, may_grow, error));
    next->zones.lender = NULL;
    CB_TRY(
        cb_roster_move(world->roster, (cb_new_home){next->ground, next->air, next->lanes}, error));
    cb_edition_use_roster(next, world->roster);
    return CB_OK;
}

cb_status cb_world_replace(cb_world *world, bool may_grow, cb_error *error)
{
    cb_edition *old = world->now, *next = NULL;
    cb_store store;
    cb_status status = cb_store_reopen(&old->store, &store, error);
    status = status == CB_OK ? cb_edition_create(&store, &next, error) : status;
    status = status == CB_OK ? prepare(next, world, may_grow, error) : status;
    if (status != CB_OK) {
        cb_edition_destroy(next);
        cb_error_prefix(error, "not reloaded");
        return status;
    }
    if (old->air) {
        cb_air_edits_hand_over(old->air, next->air);
    }
    next->zones.keeps_garbage = old->zones.keeps_garbage;
    cb_edition_retire(old);
    next->earlier = old;
    world->now = next;
    world->reload_count++;
    return CB_OK;
}

cb_status cb_world_reload(cb_world *world, cb_error *error)
{
    if (!world || !world->roster) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_world_reload needs a world that was opened with CB_WORLD_RELOADABLE");
    }
    if (world->now->zones.keeps_garbage) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the world has a streamer, which reloads it by itself");
    }
    const cb_store *store = &world->now->store;
    uint64_t stamp;
    cb_status status = cb_store_peek(store, &stamp, error);
    if (status == CB_OK && stamp != cb_store_stamp(store)) {
        status = cb_world_replace(world, true, error);
    }
    const cb_status updated = cb_world_update(world, status == CB_OK ? error : NULL);
    return status == CB_OK ? updated : status;
}

uint32_t cb_world_reload_count(const cb_world *world)
{
    return world ? world->reload_count : 0;
}
