#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/world.h"

#include <string.h>

static const cb_states *states_of(const cb_world *world)
{
    return &cb_world_store(world)->table.states;
}

cb_status cb_world_set_state(cb_world *world, const char *name, const char *value, cb_error *error)
{
    if (!world || !name || !value) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_world_set_state needs a world, a name and a value");
    }
    const cb_allocator *allocator = &cb_world_store(world)->allocator;
    const cb_states *states = states_of(world);
    uint8_t *values = cb_allocate(allocator, states->state_count, 1);
    if (!values) {
        return CB_FAIL_MEMORY(error);
    }
    memcpy(values, cb_world_wanted_states(world), states->state_count);
    cb_status status = cb_states_assign(states, name, value, values, error);
    if (status == CB_OK) {
        status = cb_world_want_states(world, values, error);
    }
    cb_release(allocator, values);
    return status;
}

uint32_t cb_world_state_count(const cb_world *world)
{
    return world ? cb_states_own_count(states_of(world)) : 0;
}

cb_status cb_world_get_state_info(const cb_world *world, uint32_t state, cb_state_info *info)
{
    if (state >= cb_world_state_count(world)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_state_entry *entry = &states_of(world)->states[state];
    const cb_state_info ours = {.value_count = entry->value_count,
                                .name = entry->name,
                                .value = entry->values[cb_world_store(world)->state_values[state]]};
    return cb_def_write(info, &ours, sizeof ours);
}

const char *cb_world_state_value(const cb_world *world, uint32_t state, uint32_t value)
{
    if (state >= cb_world_state_count(world)) {
        return NULL;
    }
    const cb_state_entry *entry = &states_of(world)->states[state];
    return value < entry->value_count ? entry->values[value] : NULL;
}
