// The streamer's insides. One lock guards all of it, and is never held across a read, a decode or
// the world's update.
//
//   ledger.c   What is known of each zone and tile.
//   plan.c     Which zones should be in memory, most needed first.
//   jobs.c     Reading, decoding and freeing.
//   update.c   Handing zones to the world, and taking them away.
//   airlock.c  The tiles that stay with an interior.
//   watch.c    Picking up a world that has been built again.
#ifndef CB_RUNTIME_STREAMER_STREAMER_H
#define CB_RUNTIME_STREAMER_STREAMER_H

#include "base/thread.h"
#include "runtime/streamer/events.h"
#include "runtime/streamer/ledger.h"
#include "runtime/streamer/watch.h"

typedef struct cb_streamer_viewer {
    bool present, slow;
    cb_vec3 position, velocity;
    double last_fast_s;
} cb_streamer_viewer;

// Runs one job after another. A second lane works only while the first is stuck in a slow read.
typedef struct cb_job_lane {
    cb_streamer *streamer;
    enum { CB_LANE_IDLE, CB_LANE_SUBMITTED, CB_LANE_RUNNING } state;
    uint32_t reading; // A zone, or CB_STREAM_NONE.
    double since_s;
    bool has_thread;
    cb_thread thread;
} cb_job_lane;

struct cb_streamer {
    cb_streamer_def def; // With its defaults filled in.
    cb_allocator allocator;
    const cb_stream_calls *calls;
    void *source;
    cb_monitor monitor;
    cb_job_lane lanes[CB_LANE_COUNT];
    bool paused, closing;
    bool abandoned; // Destroyed, and the last submitted job frees it.

    cb_ledger ledger;
    cb_streamer_viewer viewers[CB_MAX_VIEWERS];
    uint32_t interior;       // CB_STREAM_NONE while the airlock is open to the city.
    bool states_asked;       // The game awaits a CB_STREAM_STATES.
    double change_cost_s[2]; // Of one zone's coming or going, by whether it joins.

    // Memory that zones left behind counts until a job has freed it.
    void *remains;
    bool releasing;
    uint64_t remains_bytes, uncollected_bytes;

    cb_watch watch;
    cb_streamer_stats stats;
    cb_stream_events events;
};

static inline double cb_streamer_now(const cb_streamer *streamer)
{
    return streamer->def.clock(streamer->def.user);
}

static inline uint64_t cb_streamer_used_bytes(const cb_streamer *streamer)
{
    return streamer->ledger.zone_bytes + streamer->remains_bytes + streamer->uncollected_bytes;
}

// These need the lock.
void cb_streamer_plan(cb_streamer *streamer, double now_s);
void cb_streamer_cancel(cb_streamer *streamer, uint32_t zone);
void cb_streamer_fail(cb_streamer *streamer, uint32_t zone, cb_status status,
                      const cb_error *error);
void cb_streamer_aim(cb_streamer *streamer, uint32_t state, uint8_t value);
void cb_streamer_follow_world(cb_streamer *streamer);
void cb_streamer_set_interior(cb_streamer *streamer, uint32_t interior); // Or CB_STREAM_NONE.

// Sets a lane going if there is work for it. It releases the lock.
void cb_streamer_dispatch(cb_streamer *streamer);

// These must not have it.
cb_status cb_streamer_start_threads(cb_streamer *streamer, cb_error *error);
void cb_streamer_stop_jobs(cb_streamer *streamer);
void cb_streamer_abandon(cb_streamer *streamer);

#endif
