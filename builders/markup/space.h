// The faces that reach a tile and its margin, and the free space between them. It is measured on
// exact vertical lines, so that markup lies on the geometry at any yaw. Points are the scene's.
#ifndef CB_BUILDERS_MARKUP_SPACE_H
#define CB_BUILDERS_MARKUP_SPACE_H

#include "builders/pipeline/builder.h"

typedef struct cb_markup_face {
    cb_vec3 corners[3];
    cb_vec3 normal; // Of unit length, or zero.
    double area_m2;
    uint8_t rank;    // As in cb_voxel_face.
    bool is_surface; // It is not a lid.
    bool is_water;
    bool takes_marks;
} cb_markup_face;

// A face in a cell's list. Its bounds spare most tests a look at the face itself.
typedef struct cb_markup_listing {
    uint32_t face;
    uint8_t low_x, high_x, low_z, high_z; // See cb_markup_space_fine.
    float low_y, high_y;
} cb_markup_listing;

// A stretch of a vertical line that is neither solid, nor under water, nor under the whole world.
// Either end may be infinite.
typedef struct cb_opening {
    double floor, ceiling;
} cb_opening;

typedef struct cb_markup_space {
    cb_box area; // Its heights mean nothing.
    CB_ARRAY(cb_markup_face) faces;

    // Cell c lists its faces from starts[2 * c], with those that no vertical line crosses from
    // starts[2 * c + 1].
    int32_t side;
    double cell_m;
    size_t *starts;
    cb_markup_listing *listed;

    // Of the last line that was sounded, from the top down.
    CB_ARRAY(struct cb_markup_crossing) crossings;
    CB_ARRAY(cb_opening) openings;
    double foot; // Its lowest face.

    bool failed; // Memory ran out. It stays set, for those that use the space too.
} cb_markup_space;

// Fills a zeroed space over a square, which the caller always frees.
void cb_markup_space_make(const cb_unit *unit, cb_box area, cb_markup_space *space);
void cb_markup_space_free(cb_markup_space *space);

// The bounds of the part of a triangle between two values of z.
cb_box cb_markup_strip_bounds(const cb_vec3 p[3], double low, double high);

// The cell's column or row, held within the grid.
static inline int32_t cb_markup_space_index(const cb_markup_space *space, double offset_m)
{
    return (int32_t)CB_CLAMP(offset_m / space->cell_m, 0, space->side - 1);
}

// The place within that column or row, in 255ths, held within it.
static inline uint8_t cb_markup_space_fine(const cb_markup_space *space, double offset_m,
                                           int32_t index)
{
    const double share = offset_m / space->cell_m - index;
    return (uint8_t)(CB_CLAMP(share, 0, 1) * UINT8_MAX);
}

// Sets the openings of the line through a point. Outside the area there are none.
void cb_markup_space_sound(cb_markup_space *space, cb_vec3 at);

// The last line's opening that holds both heights, or NULL.
const cb_opening *cb_markup_space_opening(const cb_markup_space *space, double low, double high);

// Both of those: the opening from a point to `above_m` over it.
const cb_opening *cb_markup_space_room(cb_markup_space *space, cb_vec3 at, double above_m);

// Whether a surface crosses a short segment. This finds the thin walls that no line does.
bool cb_markup_space_blocks(const cb_markup_space *space, cb_vec3 from, cb_vec3 to);

// From a height down to the opening's floor. Over the void it is measured to `foot`, so that the
// rim of the ground is no cliff.
static inline double cb_opening_drop(const cb_opening *opening, double y, double foot)
{
    return y - (isfinite(opening->floor) ? opening->floor : foot);
}

#endif
