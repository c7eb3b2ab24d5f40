#include "base/maths.h"
#include "runtime/ai/data/format.h"
#include "runtime/edition.h"

#include <string.h>

const cb_ai_data *cb_world_ai_data(const cb_world *world)
{
    return world->now->ai.data;
}

uint32_t cb_ai_act_in(const cb_ai_data *data, const cb_store *store)
{
    const cb_states *states = &store->table.states;
    for (uint32_t i = 0; data && i < states->state_count; i++) {
        if (strcmp(states->states[i].name, data->act_state) == 0) {
            return CB_MIN(store->state_values[i], data->act_count - 1);
        }
    }
    return 0;
}

uint32_t cb_world_ai_act(const cb_world *world)
{
    return cb_ai_act_in(cb_world_ai_data(world), &world->now->store);
}

uint32_t cb_ai_find_class(const cb_ai_data *data, const char *name)
{
    return cb_ai_find_item(cb_ai_get_list(&data->difficulties.items->classes), cb_ai_class_type(),
                           name);
}

uint32_t cb_ai_find_faction(const cb_ai_data *data, const char *name)
{
    return cb_ai_find_item(cb_ai_get_list(&data->factions), cb_ai_faction_type(), name);
}

uint32_t cb_ai_find_difficulty(const cb_ai_data *data, const char *name)
{
    return cb_ai_find_item(cb_ai_get_list(&data->difficulties), cb_ai_difficulty_type(), name);
}

const cb_ai_parameter *cb_ai_find_parameter(cb_ai_parameters parameters, const char *name)
{
    const cb_ai_parameter *items = parameters.items;
    for (uint32_t i = 0; i < parameters.count; i++) {
        if (strcmp(items[i].name, name) == 0) {
            return items + i;
        }
    }
    return NULL;
}
