// render's --trace and --time.
#ifndef CB_CLI_VIEWS_STILL_H
#define CB_CLI_VIEWS_STILL_H

#include "cli/command.h"
#include "inspect/draw/render.h"
#include "inspect/simulate/still.h"

#define CB_STILL_FLAGS                                                                             \
    {.name = "trace",                                                                              \
     .kind = CB_FLAG_TEXT,                                                                         \
     .value = "FILE",                                                                              \
     .help = "Draw a moment of this trace from `simulate`, around its player and in its states."}, \
    {                                                                                              \
        .name = "time", .kind = CB_FLAG_NUMBER, .value = "S", .most = CB_MAX_RUN_S,                \
        .help = "That moment. The nearest snapshot is drawn. Default: 0."                          \
    }

// Refuses them beside the flags of another kind of picture.
cb_status cb_check_still_flags(const cb_arguments *arguments, cb_error *error);

// If --trace is given, reads its moment, points `def` at it, and gives the store those of its
// states that no flag has set. The caller frees the still even after a failure.
cb_status cb_still_view_read(const cb_arguments *arguments, cb_store *store, cb_still *still,
                             cb_render_def *def, cb_error *error);

#endif
