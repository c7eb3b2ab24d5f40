#include "cli/states.h"

#include "base/status.h"
#include "base/text.h"
#include "inspect/state_choice.h"
#include "runtime/world.h"

static cb_status refuse_zone(const cb_table *table, const char *name, cb_error *error)
{
    enum { MAX_LISTED = 12 };
    cb_writer names = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->zone_count; i++) {
        if (table->zones[i].state != CB_NO_STATE && count++ < MAX_LISTED) {
            cb_writer_format(&names, "%s%s", count > 1 ? ", " : "", table->zones[i].name);
        }
    }
    cb_error_set(error, "the world has no mission or interior \"%.80s\"; it has %s%s", name,
                 names.data ? (const char *)names.data : "none",
                 count > MAX_LISTED ? " and more" : "");
    cb_writer_free(&names);
    return CB_NOT_FOUND;
}

static cb_status load_zones(const cb_arguments *arguments, cb_world *world, cb_store *own,
                            cb_error *error)
{
    const cb_store *store = own ? own : cb_world_store(world);
    const char *name;
    for (size_t i = 0; (name = cb_flag_text_at(arguments, "zone", i)); i++) {
        uint32_t zone;
        if (cb_store_find_zone(store, name, &zone, NULL) != CB_OK ||
            store->table.zones[zone].state == CB_NO_STATE) {
            return refuse_zone(&store->table, name, error);
        }
        if (own) {
            own->state_values[store->table.zones[zone].state] = CB_ZONE_LOADED;
        } else {
            CB_TRY(cb_world_load_zone(world, zone, error));
        }
    }
    return CB_OK;
}

// Sets them in the world if there is one, and otherwise in the store.
static cb_status set_states(const cb_arguments *arguments, const cb_states *states, cb_world *world,
                            cb_store *store, cb_error *error)
{
    const char *text;
    for (size_t i = 0; (text = cb_flag_text_at(arguments, "state", i)); i++) {
        cb_state_choice choice;
        CB_TRY(cb_state_choice_read(states, text, &choice, error));
        const char *name = states->states[choice.state].name;
        const char *value = states->states[choice.state].values[choice.value];
        CB_TRY(world ? cb_world_set_state(world, name, value, error)
                     : cb_store_set_state(store, name, value, error));
    }
    CB_TRY(load_zones(arguments, world, store, error));
    return world ? cb_world_update(world, error) : CB_OK;
}

cb_status cb_open_store_in_states(const cb_arguments *arguments, cb_store *store, cb_error *error)
{
    CB_TRY(cb_store_open_path(cb_operand(arguments, 0), store, error));
    const cb_status status = set_states(arguments, &store->table.states, NULL, store, error);
    if (status != CB_OK) {
        cb_store_close(store);
    }
    return status;
}

cb_status cb_world_read_state_flags(const cb_arguments *arguments, cb_world *world, cb_error *error)
{
    return set_states(arguments, &cb_world_store(world)->table.states, world, NULL, error);
}

cb_status cb_open_world_as(const cb_arguments *arguments, cb_world_def def, cb_world **world,
                           cb_error *error)
{
    def.struct_size = sizeof def;
    def.path = cb_operand(arguments, 0);
    CB_TRY(cb_world_open(&def, world, error));
    const cb_status status = cb_world_read_state_flags(arguments, *world, error);
    if (status != CB_OK) {
        cb_world_close(*world);
        *world = NULL;
    }
    return status;
}

cb_status cb_open_world_in_states(const cb_arguments *arguments, cb_world **world, cb_error *error)
{
    return cb_open_world_as(arguments, (cb_world_def){.zone_kinds = 1 << CB_ZONE_KIND_GAMEPLAY},
                            world, error);
}
