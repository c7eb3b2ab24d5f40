// Flying an itinerary through the real streamer, and judging whether the tiles kept up.
#ifndef CB_INSPECT_STREAM_TOUR_H
#define CB_INSPECT_STREAM_TOUR_H

#include "base/text.h"
#include "citybake/streamer.h"
#include "inspect/stream/disk.h"
#include "inspect/stream/itinerary.h"

#define CB_TOUR_FRAME_S (1.0 / 60)

typedef struct cb_tour_def {
    cb_world *world; // Opened through the disk's files, with no zone loaded.
    cb_timed_disk *disk;
    const cb_itinerary *itinerary; // At least two points.
    double speed_m_s;
    bool real_time; // The streamer's own thread and clock run, and the disk only counts seeks.
    uint32_t max_tiles;
    uint64_t budget_bytes;
} cb_tour_def;

typedef struct cb_tour_frame {
    uint64_t used_bytes, bytes_read;
    float update_s; // Real time, whichever clock the streamer has.
    uint32_t resident_tiles;
} cb_tour_frame;

typedef struct cb_late_tile {
    int32_t tile_x, tile_z;
    double time_s; // When it was first missed.
} cb_late_tile;

// Starts zeroed. Times count from the end of the loading screen, and counts include it.
typedef struct cb_tour {
    double loading_s; // Until the first place was ready.
    uint64_t tiles_entered, seeks;
    uint32_t most_tiles;
    double update_median_s, update_p99_s, update_max_s;
    cb_streamer_stats stats;
    CB_ARRAY(cb_tour_frame) frames;
    CB_ARRAY(cb_late_tile) late; // Each tile once.
    cb_strings failures;         // Of zones that the streamer gave up on.
} cb_tour;

// The box that a default tour keeps to: the tiles that have base zones, less a margin. Empty if
// there are none.
cb_box cb_tour_bounds(const cb_world *world);

// The caller frees the tour even after a failure.
cb_status cb_tour_run(const cb_tour_def *def, cb_tour *tour, cb_error *error);
void cb_tour_free(cb_tour *tour);

// A PNG: the itinerary over the tiles, and charts of memory, reading and update times.
cb_status cb_tour_plot(const cb_tour_def *def, const cb_tour *tour, const char *path,
                       cb_error *error);

#endif
