// Checks a scenario's names against a world, so that a slip does not wait for its cue to show.
#include "builders/scene/unknown.h"
#include "citybake/regions.h"
#include "inspect/simulate/scenario.h"

#include <string.h>

typedef struct name_list {
    const char *kind;
    const char *(*at)(const cb_world *world, uint32_t owner, uint32_t index); // NULL past the last.
    uint32_t owner;
} name_list;

static const char *state_at(const cb_world *world, uint32_t owner, uint32_t index)
{
    (void)owner;
    cb_state_info info = {.struct_size = sizeof info};
    return cb_world_get_state_info(world, index, &info) == CB_OK ? info.name : NULL;
}

static const char *region_at(const cb_world *world, uint32_t owner, uint32_t index)
{
    (void)owner;
    cb_region_info info = {.struct_size = sizeof info};
    return cb_region_get_info(world, index, &info) == CB_OK ? info.name : NULL;
}

static cb_status find(const cb_world *world, name_list list, const char *typed, uint32_t *index,
                      cb_error *error)
{
    const char *nearest = NULL, *first[8], *name;
    for (*index = 0; (name = list.at(world, list.owner, *index)); ++*index) {
        if (strcmp(name, typed) == 0) {
            return CB_OK;
        }
        nearest = cb_nearer_word(typed, nearest, name);
        if (*index < CB_COUNT_OF(first)) {
            first[*index] = name;
        }
    }
    if (!nearest && *index > CB_COUNT_OF(first)) {
        return CB_FAIL(error, CB_ERR_INPUT, "unknown %s \"%.80s\"; `citybake info` lists them",
                       list.kind, typed);
    }
    cb_error_unknown(error, list.kind, typed, nearest ? &nearest : first, nearest ? 1 : *index);
    return CB_ERR_INPUT;
}

static cb_status check_cue(const cb_cue *cue, const cb_world *world, cb_error *error)
{
    uint32_t index;
    if (cue->type == CB_CUE_STATE) {
        CB_TRY(find(world, (name_list){"state", state_at, 0}, cue->name, &index, error));
        return find(world, (name_list){"value", cb_world_state_value, index}, cue->value, &index,
                    error);
    }
    return cue->type == CB_CUE_REGION
               ? find(world, (name_list){"region", region_at, 0}, cue->name, &index, error)
               : CB_OK;
}

cb_status cb_scenario_set_up(const cb_scenario *scenario, cb_world *world, cb_error *error)
{
    const cb_cues *const lists[] = {&scenario->states, &scenario->player.steps, &scenario->actions};
    for (size_t list = 0; list < CB_COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            const cb_cue *cue = &lists[list]->items[i];
            if (check_cue(cue, world, error) != CB_OK) {
                cb_error_prefix(error, "%s", cue->place);
                return CB_ERR_INPUT;
            }
        }
    }
    for (size_t i = 0; i < scenario->states.count; i++) {
        const cb_cue *state = &scenario->states.items[i];
        CB_TRY(cb_world_set_state(world, state->name, state->value, error));
    }
    return cb_world_update(world, error);
}
