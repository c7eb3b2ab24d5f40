#include "cli/views/layers.h"

#include "cli/states.h"
#include "inspect/layers/layer.h"
#include "runtime/world.h"

#include <string.h>

static cb_status choose(const char *name, uint32_t *layers, cb_error *error)
{
    cb_error choices = {{0}};
    for (size_t i = 0; cb_layer_table[i]; i++) {
        if (strcmp(name, cb_layer_table[i]->name) == 0) {
            *layers |= 1U << i;
            return CB_OK;
        }
        const cb_error before = choices;
        cb_error_set(&choices, "%s%s%s", before.message, i > 0 ? ", " : "",
                     cb_layer_table[i]->name);
    }
    return CB_FAIL(error, CB_ERR_ARGUMENT, "--layer: there is no layer \"%.80s\"; choose from %s",
                   name, choices.message);
}

cb_status cb_layers_read(const cb_arguments *arguments, const cb_store *store, cb_render_def *def,
                         cb_error *error)
{
    for (size_t i = 0; i < cb_flag_count(arguments, "layer"); i++) {
        CB_TRY(choose(cb_flag_text_at(arguments, "layer", i), &def->layers, error));
    }
    if (def->layers == 0) {
        return CB_OK;
    }
    cb_world *world;
    CB_TRY(cb_open_world_in_states(arguments, &world, error));
    def->world = world;
    CB_TRY(cb_world_want_states(world, store->state_values, error)); // A trace sets some.
    return cb_world_update(world, error);
}
