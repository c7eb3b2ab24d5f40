// One tile's light grid, as docs/formats/light.md describes it. It is checked once and then used in
// place, so these structs are the format. They leave no padding, and assume little-endian.
#ifndef CB_RUNTIME_SCENERY_LIGHT_GRID_FORMAT_H
#define CB_RUNTIME_SCENERY_LIGHT_GRID_FORMAT_H

#include "runtime/scenery/light/lamps.h"
#include "runtime/scenery/light/nodes.h"
#include "runtime/scenery/light/walls.h"
#include "streaming/chunk.h"

#define CB_CHUNK_LIGHT_GRID CB_CHUNK_TYPE('L', 'G', 'R', 'D')
#define CB_LIGHT_GRID_VERSION 1

#define CB_LIGHT_BRICK_SIDE 4

typedef struct cb_light_grid_header {
    int32_t tile_x, tile_z;
    uint32_t brick_count, lit_count, probe_count, lighting_count;
} cb_light_grid_header;

typedef struct cb_light_brick {
    uint64_t listed, lit; // A bit for each node. The listed that are not lit were dropped.
    cb_light_node at;     // Counted in bricks.
    uint32_t first_lit;   // How many lit nodes the bricks before it have.
} cb_light_brick;

typedef struct cb_probe_offset {
    int8_t steps[3];
} cb_probe_offset;

// A value is (code / 255)^2 * 2^((scale - 128) / 4). Squaring spends the codes on the dark faces.
typedef struct cb_packed_cube {
    uint8_t scale, codes[6][3];
} cb_packed_cube;

// It is one allocation, and points into its chunk.
typedef struct cb_light_grid {
    cb_light_grid_header header;
    const cb_light_brick *bricks;
    const uint32_t *lightings; // The index of each among the world's skies.
    const cb_probe_offset *offsets;
    const cb_packed_cube *cubes; // By lighting, then by probe.
    uint32_t *first_probes;      // By lit node, and one more.
    const cb_walls *walls;
    cb_lamps lamps;
    size_t wall_bytes, own_bytes; // Of the chunk, and of this allocation.
} cb_light_grid;

static inline int32_t cb_light_brick_of(int32_t index)
{
    return (index - (index & (CB_LIGHT_BRICK_SIDE - 1))) / CB_LIGHT_BRICK_SIDE;
}

// A column's nodes are next to each other, lowest first.
static inline int cb_light_brick_bit(cb_light_node node)
{
    const int mask = CB_LIGHT_BRICK_SIDE - 1;
    return ((node.z & mask) * CB_LIGHT_BRICK_SIDE + (node.x & mask)) * CB_LIGHT_BRICK_SIDE +
           (node.y & mask);
}

// The order of bricks: by z, then x, then y.
static inline int cb_light_brick_compare(cb_light_node a, cb_light_node b)
{
    if (a.z != b.z) {
        return a.z < b.z ? -1 : 1;
    }
    if (a.x != b.x) {
        return a.x < b.x ? -1 : 1;
    }
    return (a.y > b.y) - (a.y < b.y);
}

// What a code of 255 stands for.
static inline float cb_cube_scale(uint8_t scale)
{
    static const float roots[4] = {0x1p-32F, 0x1.306fep-32F, 0x1.6a09e6p-32F, 0x1.ae89fap-32F};
    return roots[scale & 3] * (float)((uint64_t)1 << (scale >> 2));
}

// The chunk's content must be aligned as malloc aligns, and outlast the grid.
cb_status cb_light_grid_read(const cb_chunk *chunk, double spacing_m, const cb_allocator *allocator,
                             cb_light_grid **grid, cb_error *error);

#endif
