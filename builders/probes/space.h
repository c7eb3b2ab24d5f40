// A tile's free space, as reflection probes see it. Points are metres from the tile's corner.
#ifndef CB_BUILDERS_PROBES_SPACE_H
#define CB_BUILDERS_PROBES_SPACE_H

#include "builders/pipeline/builder.h"
#include "svo/voxelize.h"

typedef struct cb_probe_space {
    double column_m;
    cb_columns columns;     // Of ground and buildings.
    CB_ARRAY(cb_box) props; // They make no floors or rooms, and only keep probes out.
} cb_probe_space;

// A stretch of one column with nothing in it. Either end may be infinite.
typedef struct cb_gap {
    double floor, ceiling;
} cb_gap;

// Fills a zeroed space, which the caller always frees. False if memory ran out.
bool cb_probe_space_make(const cb_unit *unit, double tile_size_m, cb_probe_space *space);
void cb_probe_space_free(cb_probe_space *space);

// The gap above a column's span of this number. False if there is no such span. A gap under water
// has no height.
bool cb_probe_space_storey(const cb_probe_space *space, int32_t x, int32_t z, uint32_t storey,
                           cb_gap *gap);

// False if the point is in or beside ground or a building, or off the tile.
bool cb_probe_space_gap(const cb_probe_space *space, cb_vec3 at, cb_gap *gap);

bool cb_probe_space_sees(const cb_probe_space *space, cb_vec3 from, cb_vec3 to);
bool cb_probe_space_near_prop(const cb_probe_space *space, cb_vec3 at);

#endif
