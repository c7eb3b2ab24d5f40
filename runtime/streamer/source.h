// All that the streamer knows of a world, and all that it does to one. Tests put a model here.
#ifndef CB_RUNTIME_STREAMER_SOURCE_H
#define CB_RUNTIME_STREAMER_SOURCE_H

#include "base/maths.h"
#include "citybake/streamer.h"
#include "streaming/states.h"

#define CB_STREAM_NONE UINT32_MAX

// What makes a zone wanted.
typedef enum cb_stream_role {
    CB_ROLE_NEVER,
    CB_ROLE_ALWAYS,
    CB_ROLE_BASE,   // A viewer comes near.
    CB_ROLE_DETAIL, // A viewer is near, and slow.
    CB_ROLE_FAR,    // A viewer is within its radius, and there is room to spare.
    CB_ROLE_SCRIPT, // A request.
    CB_ROLE_ASSET   // Another zone needs it, or there is a request and a viewer is slow.
} cb_stream_role;

typedef struct cb_stream_zone {
    const char *name;
    cb_stream_role role;
    bool joins;             // It is linked to its neighbours, so it takes longer to come and go.
    bool holds_light;       // It has its tile's light grid and reflection probes.
    int32_t tile_x, tile_z; // These three are for base and detail zones.
    cb_vec3 point;
    double radius_m;
    cb_box lit; // What lookups of light within its bounds may read.
    uint32_t when;
    uint32_t state;        // CB_STREAM_NONE, or a state that is 1 while the zone is resident.
    const uint32_t *whens; // Of its variants.
    const uint32_t *needs; // Assets, which need nothing themselves.
    uint32_t variant_count, need_count;
    uint64_t stored_bytes;
    uint64_t memory_bytes; // What decoding is allowed, besides the stored bytes.
} cb_stream_zone;

typedef struct cb_stream_layout {
    uint32_t zone_count;
    double tile_size_m;
    const cb_states *states;
} cb_stream_layout;

// A `load` is one zone on its way in. It starts as NULL.
typedef struct cb_stream_calls {
    // These run in jobs. After a failure the load is still to be discarded.
    cb_status (*read)(void *self, uint32_t zone, void **load, uint64_t offset, size_t size,
                      cb_error *error);
    // `bytes` comes in as the most that it may take, and goes out as what it kept. It returns
    // CB_ERR_NO_ROOM if that is too little.
    cb_status (*decode)(void *self, void *load, const uint8_t *values, uint64_t *bytes,
                        cb_error *error);
    void (*discard)(void *self, void *load);
    void (*release)(void *self, void *remains);

    // The rest run on the game's thread.
    cb_stream_layout (*layout)(const void *self);
    cb_stream_zone (*describe)(const void *self, uint32_t zone);
    // Takes charge of a zone that was loaded beforehand, and returns its bytes. Zero if it was not.
    uint64_t (*adopt)(void *self, uint32_t zone);
    const uint8_t *(*values)(const void *self); // Of the states, after the next update.

    // These prepare the next update. `offer` takes the load unless it fails, and its zone may be
    // resident already.
    cb_status (*offer)(void *self, uint32_t zone, void *load, cb_error *error);
    void (*remove)(void *self, uint32_t zone);
    // Each loaded zone that differs in the new values has just been offered or removed.
    void (*set_values)(void *self, const uint8_t *values);
    cb_status (*update)(void *self, cb_error *error);

    // Takes the memory that updates have left to be freed, for `release`. NULL if there is none.
    void *(*collect)(void *self);
    void (*close)(void *self);
} cb_stream_calls;

// It closes the source, even after a failure.
cb_status cb_streamer_create_on(const cb_stream_calls *calls, void *source,
                                const cb_allocator *allocator, const cb_streamer_def *def,
                                cb_streamer **streamer, cb_error *error);

// For replacing the table of zones. Pausing cancels every load, and updates then change no zone.
// Call it once a frame until it returns true: from then on, no job touches the source.
bool cb_streamer_pause(cb_streamer *streamer);

// Takes stock of the source again. `new_numbers` has, for each zone as it was, its number now or
// CB_STREAM_NONE, and carries the requests over. After a failure the streamer is still paused.
cb_status cb_streamer_resume(cb_streamer *streamer, const uint32_t *new_numbers, cb_error *error);

#endif
