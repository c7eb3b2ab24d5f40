// --state and --zone, for every command that reads a world.
#ifndef CB_CLI_STATES_H
#define CB_CLI_STATES_H

#include "cli/command.h"
#include "streaming/store.h"

#define CB_STATE_FLAG                                                                              \
    {.name = "state",                                                                              \
     .kind = CB_FLAG_TEXT,                                                                         \
     .value = "NAME=VALUE",                                                                        \
     .repeatable = true,                                                                           \
     .help = "The value of one of the scene's states. Default: its first. Repeatable."},           \
    {                                                                                              \
        .name = "zone", .kind = CB_FLAG_TEXT, .value = "NAME", .repeatable = true,                 \
        .help = "A mission or interior to load, so that its objects exist. Repeatable."            \
    }

// Each opens the command's first operand, in the states that were asked for. After a failure there
// is nothing to close.
cb_status cb_open_store_in_states(const cb_arguments *arguments, cb_store *store, cb_error *error);
cb_status cb_open_world_in_states(const cb_arguments *arguments, cb_world **world, cb_error *error);

// The same, with other files or kinds of zone than gameplay. It fills in the def's size and path.
cb_status cb_open_world_as(const cb_arguments *arguments, cb_world_def def, cb_world **world,
                           cb_error *error);

// Gives the flags to a world that is already open, and updates it.
cb_status cb_world_read_state_flags(const cb_arguments *arguments, cb_world *world,
                                    cb_error *error);

#endif
