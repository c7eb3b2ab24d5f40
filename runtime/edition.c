#include "runtime/edition.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/air/edits.h"
#include "runtime/ground/grid.h"
#include "runtime/life/spawns/tree.h"
#include "runtime/life/traffic/lanes.h"

static cb_status set_up(cb_edition *self, cb_error *error)
{
    CB_TRY(cb_zones_create(&self->store, &self->zones, error));
    CB_TRY(cb_lanes_load(&self->store, &self->lanes, error));
    CB_TRY(cb_spawn_tree_open(&self->store, &self->spawns, error));
    CB_TRY(cb_ai_data_load(&self->store, &self->ai, error));
    CB_TRY(cb_air_create(&self->store, &self->air, error));
    if (self->air) {
        cb_zones_add_air(&self->zones, self->air);
    }
    const cb_status status =
        cb_store_unpack(&self->store, CB_CHUNK_NAV_SETTINGS, &self->nav_settings, error);
    if (status == CB_NOT_FOUND) {
        return CB_OK;
    }
    CB_TRY(status);
    CB_TRY(cb_zones_create_ground(&self->zones, &self->nav_settings, &self->ground, error));
    return cb_ground_load_city(self->ground, &self->store, &self->store.table.states,
                               self->store.state_values, error);
}

cb_status cb_edition_create(cb_store *store, cb_edition **edition, cb_error *error)
{
    *edition = NULL;
    cb_edition *made = cb_allocate(&store->allocator, 1, sizeof *made);
    if (!made) {
        cb_store_close(store);
        return CB_FAIL_MEMORY(error);
    }
    made->store = *store;
    const cb_status status = set_up(made, error);
    if (status != CB_OK) {
        cb_edition_destroy(made);
        return status;
    }
    *edition = made;
    return CB_OK;
}

void cb_edition_use_roster(cb_edition *edition, cb_roster *roster)
{
    if (edition->ground) {
        edition->ground->roster = roster;
    }
    if (edition->air) {
        edition->air->roster = roster;
    }
}

static cb_chunk take(cb_chunk *chunk)
{
    const cb_chunk taken = *chunk;
    *chunk = (cb_chunk){0};
    return taken;
}

void cb_edition_retire(cb_edition *edition)
{
    if (edition->zones.store) {
        cb_zones_free(&edition->zones);
        edition->zones.store = NULL;
    }
    if (edition->ground) {
        edition->texts[0] = take(&edition->ground->links.chunk);
        edition->texts[1] = take(&edition->ground->fleet.chunk);
        cb_ground_destroy(edition->ground);
        edition->ground = NULL;
    }
    if (edition->air) {
        edition->texts[2] = take(&edition->air->chunk);
        cb_air_edits_free(edition->air);
        cb_air_destroy(edition->air);
        edition->air = NULL;
    }
    cb_lanes_destroy(&edition->store.allocator, edition->lanes);
    edition->lanes = NULL;
    cb_store_free_zone(&edition->store, &edition->store.bundle);
}

void cb_edition_destroy(cb_edition *edition)
{
    for (cb_edition *earlier; edition; edition = earlier) {
        earlier = edition->earlier;
        const cb_allocator allocator = edition->store.allocator;
        cb_edition_retire(edition);
        for (size_t i = 0; i < CB_COUNT_OF(edition->texts); i++) {
            cb_chunk_free(&allocator, &edition->texts[i]);
        }
        cb_chunk_free(&allocator, &edition->nav_settings);
        cb_spawn_tree_destroy(&allocator, edition->spawns);
        cb_ai_data_free(&edition->ai);
        cb_store_close(&edition->store);
        cb_release(&allocator, edition);
    }
}
