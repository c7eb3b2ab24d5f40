// Keeping the zones around moving viewers in memory, with all reading and decoding done off the
// game's thread. docs/streaming.md explains the choices that it makes.
//
// A streamer's calls count as calls on its world: they must not overlap each other, or any call
// that takes a non-const world. Queries may run during all but update and destroy. The world's
// allocator and file callbacks, and the clock, are called from the streamer's threads as well.
#ifndef CITYBAKE_STREAMER_H
#define CITYBAKE_STREAMER_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CB_MAX_VIEWERS 8

typedef struct cb_streamer cb_streamer;

// One read, or the decoding of one zone.
typedef void cb_stream_job(void *data);

typedef struct cb_streamer_def {
    uint32_t struct_size;
    uint32_t max_tiles;     // Tiles in memory or on their way in. Default: no limit.
    uint64_t budget_bytes;  // For zones and the buffers they are read into. Default: no limit.
    double update_budget_s; // What an update may spend on zones that come and go. Default 0.0002.
    double look_ahead_s;    // How early a tile is fetched. Default 5.
    double sprint_m_s;      // The speed that a viewer may take up without warning. Default 32.
    double detail_m_s;      // Detail is fetched only for a viewer slower than this. Default 8.
    double margin_m;        // How much farther a zone is kept than fetched. Default: tile / 8.
    double retry_delay_s;   // After a first failure. It doubles with each. Default 0.1.
    double slow_read_s;     // A read that takes longer is reported, and gives way. Default 1.
    uint32_t max_attempts;  // Before a failure is reported. Default 4.
    uint32_t read_bytes;    // The most that one read asks for. Default 1 MiB.
    double (*clock)(void *user); // Seconds, never running backwards. Default: the system's.
    // Has job(data) run once, on any thread, but not inside this call. Jobs call it too: each
    // submits the next. Default: the streamer's own thread runs them.
    void (*submit)(void *user, cb_stream_job *job, void *data);
    void *user;
} cb_streamer_def;

typedef enum cb_stream_event_kind {
    CB_STREAM_ARRIVED, // The zone became resident.
    CB_STREAM_LEFT,
    CB_STREAM_SLOW,     // A read of it passed slow_read_s. Loading goes on.
    CB_STREAM_FAILED,   // It failed max_attempts times. It is tried again now and then.
    CB_STREAM_NO_ROOM,  // It is needed now, and the limits do not admit it.
    CB_STREAM_STATES,   // The states that were asked for took effect. There is no zone.
    CB_STREAM_RELOADED, // It has picked up a new build, as in reload.h. Zone numbers have changed.
    CB_STREAM_REFUSED   // It cannot take a new build, and the old world goes on. There is no zone.
} cb_stream_event_kind;

typedef struct cb_stream_event {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    cb_stream_event_kind kind;
    uint32_t zone;
    cb_status status;    // The cause of a failure.
    const char *message; // Empty for good news. It lasts until the streamer's next call.
} cb_stream_event;

typedef struct cb_streamer_stats {
    uint32_t struct_size;    // Set by the caller; the rest is filled in.
    uint32_t resident_tiles; // Those with any zone resident.
    uint32_t resident_zones;
    uint32_t pending_zones; // On their way in, or waiting their turn.
    uint64_t used_bytes;    // What counts against budget_bytes.
    uint64_t peak_bytes;    // From here on, since the streamer was created.
    uint64_t bytes_read, reads;
    uint64_t arrivals, departures, cancellations, retries, failures;
    uint64_t lost_events; // The oldest are lost if they are not polled.
} cb_streamer_stats;

// A world has at most one streamer, which takes charge of all its zones, loaded ones included. Do
// not load or unload any yourself meanwhile. `def` may be NULL.
CB_API cb_status cb_streamer_create(cb_world *world, const cb_streamer_def *def,
                                    cb_streamer **streamer, cb_error *error);

// Cancels what is in flight. Resident zones stay in the world. It waits for a job that is running,
// but not for one that was only submitted: that must still be run, and frees the last of the
// streamer's memory. NULL is ignored.
CB_API void cb_streamer_destroy(cb_streamer *streamer);

// Places or moves a viewer, numbered below CB_MAX_VIEWERS. A jump of any length is a teleport. To
// prepare one, put a spare viewer at the far end until cb_streamer_check_place gives CB_OK.
CB_API cb_status cb_streamer_set_viewer(cb_streamer *streamer, uint32_t viewer, cb_vec3 position,
                                        cb_vec3 velocity);
CB_API cb_status cb_streamer_remove_viewer(cb_streamer *streamer, uint32_t viewer);

// Call it once a frame, in place of cb_world_update, which it calls and whose status it returns.
// It never waits for a read, unless the world was opened with CB_WORLD_RELOADABLE.
CB_API cb_status cb_streamer_update(cb_streamer *streamer, cb_error *error);

// Whether a viewer could stand there: the global zones, and the base zones of that tile and its
// eight neighbours, are resident.
//   CB_PENDING     Those that are not are on their way.
//   CB_NOT_LOADED  One is not: no viewer is near, the airlock is shut, or there is no room.
//   A failure      One has been reported as failed, with this status.
CB_API cb_status cb_streamer_check_place(const cb_streamer *streamer, cb_vec3 place);

// The same for one zone. For the interior that was entered, the zones that stay with it count too.
CB_API cb_status cb_streamer_check_zone(const cb_streamer *streamer, uint32_t zone);

// Asks for a zone wherever the viewers are, or stops asking: a mission, an interior, or on-demand
// mips. Mips wait, as detail does, until a viewer is slow.
CB_API cb_status cb_streamer_request(cb_streamer *streamer, uint32_t zone);
CB_API cb_status cb_streamer_release(cb_streamer *streamer, uint32_t zone);

// The airlock. Entering drops the city and loads the interior in the room that this makes, with the
// gameplay zones that hold its navmesh, octree and collision, and the art zones that hold its
// light. Leaving drops the interior and brings back the tiles around the viewers.
CB_API cb_status cb_streamer_enter_interior(cb_streamer *streamer, uint32_t zone);
CB_API cb_status cb_streamer_leave_interior(cb_streamer *streamer);

// cb_world_set_state without the wait. The tiles and overlays of the new state are prepared in the
// background, and take effect in one update, with a CB_STREAM_STATES event.
CB_API cb_status cb_streamer_set_state(cb_streamer *streamer, const char *name, const char *value,
                                       cb_error *error);

// Takes the oldest event, or returns false.
CB_API bool cb_streamer_poll(cb_streamer *streamer, cb_stream_event *event);

CB_API cb_status cb_streamer_get_stats(const cb_streamer *streamer, cb_streamer_stats *stats);

#ifdef __cplusplus
}
#endif

#endif
