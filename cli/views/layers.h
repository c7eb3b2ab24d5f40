// `render --layer`.
#ifndef CB_CLI_VIEWS_LAYERS_H
#define CB_CLI_VIEWS_LAYERS_H

#include "cli/command.h"
#include "inspect/draw/render.h"

#define CB_LAYER_FLAG                                                                              \
    {                                                                                              \
        .name = "layer", .kind = CB_FLAG_TEXT, .value = "NAME", .repeatable = true,                \
        .help = "Baked data to draw over the map, such as sites. Repeatable."                      \
    }

// Chooses the def's layers, and if there are any opens its world in the store's states. The caller
// closes that even after a failure.
cb_status cb_layers_read(const cb_arguments *arguments, const cb_store *store, cb_render_def *def,
                         cb_error *error);

#endif
