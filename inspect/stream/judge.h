// Which tiles are late. It reads the table and the zones' residency, and never asks the streamer.
#ifndef CB_INSPECT_STREAM_JUDGE_H
#define CB_INSPECT_STREAM_JUDGE_H

#include "inspect/stream/tour.h"

typedef struct cb_base_zone {
    int32_t tile_x, tile_z;
    uint32_t zone;
    bool was_late; // Kept in the first of a tile's zones.
} cb_base_zone;

// Starts zeroed, and ends with free(judge.zones.items).
typedef struct cb_judge {
    const cb_world *world;
    double tile_m;
    CB_ARRAY(cb_base_zone) zones; // Those of the present state, by z and then x.
    bool has_tile;
    int64_t tile_x, tile_z; // The player's.
} cb_judge;

// Both return false if memory ran out.
bool cb_judge_begin(const cb_world *world, cb_judge *judge);

// Counts each tile that the player crosses on the straight way to `position`, and notes those
// around it that are not resident.
bool cb_judge_move(cb_judge *judge, cb_vec3 position, double time_s, cb_tour *tour);

#endif
