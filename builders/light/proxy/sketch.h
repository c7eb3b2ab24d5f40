// A sketch is a few boxes that stand for one tile, seen from afar. A tile has several, and each
// reaches only as far as it matters, so an edit relights no more than it could shade:
//   - a close one, of everything, for its neighbours;
//   - one for each octave of height, which reaches as far as its shadow at a low sun;
//   - a sheet of ground, which reaches the horizon.
#ifndef CB_BUILDERS_LIGHT_PROXY_SKETCH_H
#define CB_BUILDERS_LIGHT_PROXY_SKETCH_H

#include "builders/light/proxy/relief.h"
#include "builders/pipeline/builder.h"

// The first byte of each marker of the light builder. Markers are sorted by it.
typedef enum cb_light_mark { CB_MARK_SKY, CB_MARK_CLOSE_SKETCH, CB_MARK_FAR_SKETCH } cb_light_mark;

typedef struct cb_sketch {
    cb_light_mark mark;
    int32_t tile_x, tile_z;
    double reach_m;  // Beyond its tile.
    cb_reader boxes; // For cb_sketch_next.
} cb_sketch;

typedef struct cb_sketch_box {
    cb_box box; // From the corner of the sketch's tile.
    float colors[CB_TINT_CHANNELS];
} cb_sketch_box;

// How far any sketch reaches.
double cb_sketch_horizon_m(double tile_size_m);

// Appends each of a tile's sketches, after its size as a u32. It uses the relief up.
void cb_sketches_write(cb_proxy_relief *relief, int32_t tile_x, int32_t tile_z,
                       cb_writer *sketches);

cb_sketch cb_sketch_open(cb_bytes bytes);
bool cb_sketch_next(cb_sketch *sketch, cb_sketch_box *box);

#endif
