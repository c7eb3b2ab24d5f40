// Writing a run as JSON Lines, while it goes. docs/formats/trace.md is the specification.
#ifndef CB_INSPECT_SIMULATE_TRACE_H
#define CB_INSPECT_SIMULATE_TRACE_H

#include "inspect/simulate/game.h"

#include <stdio.h>

enum { CB_TRACE_VERSION = 1 };

extern const char *const cb_shape_names[]; // They end with NULL.

// Starts zeroed.
typedef struct cb_trace {
    const char *path;
    FILE *file;
    uint64_t ticks_apart; // From one snapshot to the next.
    cb_writer line;
} cb_trace;

// Writes the header. With `every_s` zero, it chooses the time between snapshots.
cb_status cb_trace_begin(cb_trace *trace, const char *path, double every_s, const cb_game *game,
                         cb_error *error);

// Adds the game's last step, and after its very last the line that ends the trace.
cb_status cb_trace_add(cb_trace *trace, const cb_game *game, cb_error *error);

// Returns `status`, or if that is CB_OK, whether all was written.
cb_status cb_trace_close(cb_trace *trace, cb_status status, cb_error *error);

#endif
