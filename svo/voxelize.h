// Triangles to columns of solid spans.
//
// A cell is solid wherever a face passes through it, and inside solid pieces. The result does not
// depend on the order of the faces, or on the instruction set. Heights have 32 bits and a column
// holds any number of spans.
#ifndef CB_SVO_VOXELIZE_H
#define CB_SVO_VOXELIZE_H

#include "base/maths.h"
#include "base/memory.h"

// A face's tag marks the top of its span. The highest tagged face wins, then the greater tag.
#define CB_TAG_NONE 0
#define CB_TAG_SUBMERGED UINT16_MAX // Given to floors under water.

enum { CB_RANK_WATER = 63 };

typedef struct cb_voxel_face {
    cb_vec3 corners[3]; // In cells from the grid's corner, and cell heights from zero.
    uint16_t tag;
    bool blocks;           // It makes spans. Lids and water do not.
    bool is_water_surface; // The floor next below it is submerged.

    // Not zero if it bounds a volume, which lies behind it. Where volumes nest, the lowest rank
    // decides. CB_RANK_WATER bounds water.
    uint8_t rank;
} cb_voxel_face;

// Solid from `low` to `high`, which may be equal: a floor of no thickness is at its own height.
typedef struct cb_span {
    int32_t low, high;
    uint16_t tag;
} cb_span;

typedef struct cb_columns {
    int32_t width, depth;
    uint32_t *starts;        // Column (x, z) runs from starts[z * width + x] to the next start.
    CB_ARRAY(cb_span) spans; // Upward within a column, and never touching.

    // A bit for each column, in rows of cb_change_words: set if its spans differ from those of the
    // one before it. A row's first is set, and so is the one after its last. Columns that the
    // voxelizer did not make may lack them.
    uint64_t *changes;
} cb_columns;

// With room for a bit after the last column's.
static inline size_t cb_change_words(int32_t width)
{
    return (size_t)width / 64 + 1;
}

// Zero it, fill in the first four fields, add faces, and run it.
typedef struct cb_voxelizer {
    int32_t width, depth;
    int32_t tag_reach; // A tag counts if its face is at most this far below the top of its span.
    bool portable;     // Never use AVX2.
    CB_ARRAY(struct cb_queued_face) faces;
} cb_voxelizer;

// Both return false if memory ran out. Faces of no area, or off the grid, are dropped.
bool cb_voxelizer_add(cb_voxelizer *voxelizer, const cb_voxel_face *face);
bool cb_voxelizer_run(const cb_voxelizer *voxelizer, cb_columns *columns);

void cb_voxelizer_free(cb_voxelizer *voxelizer);
void cb_columns_free(cb_columns *columns);

#endif
