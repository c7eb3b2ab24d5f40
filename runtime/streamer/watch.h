// The streamer's look-out for a world that has been built again.
#ifndef CB_RUNTIME_STREAMER_WATCH_H
#define CB_RUNTIME_STREAMER_WATCH_H

#include "citybake/streamer.h"

// It starts zeroed.
typedef struct cb_watch {
    cb_world *world; // NULL unless it can be reloaded.
    enum { CB_WATCH_LOOKING, CB_WATCH_DRAINING, CB_WATCH_RESUMING } phase;
    double look_at_s;
    uint64_t mishaps; // The streamer's retries and failures, at the last look.
    uint64_t stamp;   // Of the table that it last tried to take.
    uint32_t refusals;
    double retry_at_s;
} cb_watch;

// Begins an update, without the lock.
void cb_streamer_watch(cb_streamer *streamer);

#endif
