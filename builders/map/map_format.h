// A tile of the map, which is the city seen from above. docs/formats/map.md gives its bytes.
#ifndef CB_BUILDERS_MAP_MAP_FORMAT_H
#define CB_BUILDERS_MAP_MAP_FORMAT_H

#include "base/memory.h"
#include "streaming/chunk.h"

#define CB_ZONE_MAP "map"
#define CB_CHUNK_MAP_TILE CB_CHUNK_TYPE('M', 'A', 'P', 'T')
#define CB_MAP_TILE_VERSION 1

enum {
    CB_MAP_MAX_SIDE = 8192,
    CB_MAP_HEIGHT_STEPS = 16, // To a metre.
    CB_MAP_MAX_HEIGHT = 1 << 21,
    CB_MAP_TILT_STEPS = 15 // To a unit normal's length.
};

// Pixels along +X that show one surface.
typedef struct cb_map_run {
    uint16_t row, column, length;
    uint8_t color[3];                  // sRGB.
    int8_t tilt_x, tilt_z;             // The normal, seen from above.
    int32_t first_height, last_height; // Those between lie on a straight line.
} cb_map_run;

typedef struct cb_map_tile {
    int32_t tile_x, tile_z;
    uint32_t side;             // Pixels across the tile.
    CB_ARRAY(cb_map_run) runs; // By row, then column. They never overlap.
} cb_map_tile;

void cb_map_tile_write(const cb_map_tile *tile, cb_writer *writer);

// Fills a tile that is zeroed or was read before. The caller frees tile->runs.items in any case.
cb_status cb_map_tile_read(const cb_chunk *chunk, cb_map_tile *tile, cb_error *error);

#endif
