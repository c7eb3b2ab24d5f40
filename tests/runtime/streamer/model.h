// A city of zones that exist only as sizes, on a simulated disk and clock. It keeps its own account
// of memory, and fails the test if the streamer breaks a limit or shows a zone in the wrong state.
#ifndef CB_TESTS_RUNTIME_STREAMER_MODEL_H
#define CB_TESTS_RUNTIME_STREAMER_MODEL_H

#include "runtime/streamer/source.h"
#include "tests/support/check.h"

#define MODEL_MB UINT64_C(1000000)
#define MODEL_TILE_M 128.0
#define MODEL_FRAME_S (1.0 / 60)

// The states are "time" (day or night), and one for a mission.
enum { MODEL_TIME, MODEL_MISSION, MODEL_STATES };
enum { MODEL_DAY = 1, MODEL_NIGHT, MODEL_IN_MISSION, MODEL_NO_MISSION };
enum {
    MODEL_SIDE = 24,
    MODEL_TILES = MODEL_SIDE * MODEL_SIDE,
    MODEL_MAX_ZONES = 2 * MODEL_TILES + 16
};

typedef struct model_zone {
    cb_stream_zone facts;
    bool resident;
    uint8_t values[MODEL_STATES]; // That it was decoded for.
    int failing_reads, failing_decodes;
    double delay_s; // Added to each read.
    uint64_t bytes_read;
    int arrivals;
    double failed_at_s[8];
    int failures;
} model_zone;

typedef struct model {
    cb_streamer *streamer;
    cb_streamer_def def;
    model_zone zones[MODEL_MAX_ZONES]; // The first are the tiles' base zones, of 20 MB.
    uint32_t zone_count;
    uint8_t values[MODEL_STATES];
    cb_vec3 position; // Of viewer 0.

    double now_s, disk_free_s, change_cost_s;
    uint32_t last_zone_read;
    cb_stream_job *job;
    void *job_data;
    bool in_job;

    uint64_t bytes, leaving_bytes;
    int changes, most_changes; // In one update.
    int events[CB_STREAM_STATES + 1];
    uint32_t troubled_zone;
} model;

model *model_create(void);
void model_start(model *self, cb_streamer_def def);

// Checks that only resident zones are left, and frees it.
void model_destroy(model *self);

uint32_t model_add(model *self, cb_stream_role role, uint64_t bytes);
uint32_t model_add_to_tile(model *self, cb_stream_role role, int x, int z, uint64_t bytes);

static inline uint32_t model_tile(int x, int z)
{
    return (uint32_t)(z * MODEL_SIDE + x);
}

static inline cb_vec3 model_centre(int x, int z)
{
    return (cb_vec3){(x + 0.5) * MODEL_TILE_M, 0, (z + 0.5) * MODEL_TILE_M};
}

// Moves viewer 0. Returns the number of frames in which a tile around it was absent.
int model_move(model *self, double x_m_s, double z_m_s, double seconds);

// Puts it on a tile's centre, and stands there.
void model_stand(model *self, int x, int z, double seconds);

cb_streamer_stats model_stats(const model *self);

#endif
