#include "inspect/view/exhibit.h"

#include "runtime/world.h"

static bool list_agents(cb_exhibit *exhibit)
{
    const cb_nav_settings *nav = &exhibit->nav.settings;
    const cb_air_settings *air = &exhibit->air.settings;
    bool ok = true;
    for (uint32_t i = 0; ok && i < nav->agent_count; i++) {
        ok = cb_strings_add(&exhibit->agents, "%s", nav->agents[i].name);
    }
    for (uint32_t i = 0; ok && i < air->agent_count; i++) {
        const char *name = air->agents[i].name;
        ok = (air->agents[i].walks && nav->agent_count > 0) ||
             cb_strings_add(&exhibit->agents, "%s", name);
    }
    return ok;
}

static cb_status open_all(const char *path, cb_exhibit *exhibit, cb_error *error)
{
    const cb_world_def def = {.struct_size = sizeof def, .path = path};
    CB_TRY(cb_world_open(&def, &exhibit->world, error));
    exhibit->store = cb_world_store(exhibit->world);
    CB_TRY(cb_nav_source_open(exhibit->store, NULL, &exhibit->nav, error));
    CB_TRY(cb_air_source_open(exhibit->store, &exhibit->air, error));
    exhibit->held = cb_allocate(NULL, exhibit->store->table.zone_count, sizeof *exhibit->held);
    return exhibit->held && list_agents(exhibit) ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_exhibit_open(const char *path, cb_exhibit *exhibit, cb_error *error)
{
    *exhibit = (cb_exhibit){0};
    const cb_status status = open_all(path, exhibit, error);
    if (status != CB_OK) {
        cb_exhibit_close(exhibit);
    }
    return status;
}

void cb_exhibit_close(cb_exhibit *exhibit)
{
    if (exhibit->air.store) {
        cb_air_source_close(&exhibit->air);
    }
    if (exhibit->nav.store) {
        cb_nav_source_close(&exhibit->nav);
    }
    cb_world_close(exhibit->world);
    cb_strings_free(&exhibit->agents);
    free(exhibit->held);
    *exhibit = (cb_exhibit){0};
}

bool cb_exhibit_is_stale(const cb_exhibit *exhibit)
{
    uint64_t stamp = 0;
    return cb_store_peek(exhibit->store, &stamp, NULL) == CB_OK &&
           stamp != cb_store_stamp(exhibit->store);
}

uint32_t cb_exhibit_zone_of_state(const cb_exhibit *exhibit, uint32_t state)
{
    const cb_table *table = &exhibit->store->table;
    for (uint32_t zone = 0; zone < table->zone_count; zone++) {
        if (table->zones[zone].state == state) {
            return zone;
        }
    }
    return CB_NO_STATE;
}

static cb_status set_state(cb_exhibit *exhibit, uint32_t index, uint8_t value, cb_error *error)
{
    const cb_state_entry *state = &exhibit->store->table.states.states[index];
    const uint32_t zone = cb_exhibit_zone_of_state(exhibit, index);
    if (zone == CB_NO_STATE) {
        CB_TRY(cb_world_set_state(exhibit->world, state->name, state->values[value], error));
    } else if (value == CB_ZONE_LOADED) {
        CB_TRY(cb_world_load_zone(exhibit->world, zone, error));
    } else {
        CB_TRY(cb_world_unload_zone(exhibit->world, zone, error));
    }
    return cb_world_update(exhibit->world, error);
}

cb_status cb_exhibit_set_states(cb_exhibit *exhibit, const uint8_t *values, cb_error *error)
{
    for (uint32_t i = 0; i < exhibit->store->table.states.state_count; i++) {
        if (values[i] != exhibit->store->state_values[i]) {
            CB_TRY(set_state(exhibit, i, values[i], error));
        }
    }
    return CB_OK;
}

cb_status cb_exhibit_hold(cb_exhibit *exhibit, cb_zone_choice *chosen, const void *user,
                          cb_error *error)
{
    const cb_table *table = &exhibit->store->table;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        const cb_zone_entry *zone = &table->zones[i];
        const bool stays = exhibit->held[i] && zone->role == CB_ZONE_KIND_BACKGROUND;
        const bool wanted = zone->state == CB_NO_STATE && (stays || chosen(user, zone));
        if (wanted != exhibit->held[i]) {
            CB_TRY(wanted ? cb_world_load_zone(exhibit->world, i, error)
                          : cb_world_unload_zone(exhibit->world, i, error));
            exhibit->held[i] = wanted;
        }
    }
    return cb_world_update(exhibit->world, error);
}
