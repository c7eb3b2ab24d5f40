// The one idea of what is solid, decided from whole meshes before the world is cut into tiles.
//
// A piece is solid if it is closed, or open only underneath, as surveyed buildings are. Lids close
// its holes, so a builder finds the inside by counting the faces that a vertical line crosses.
// Pieces that face inward are hollows. Where pieces nest, the one with the lowest rank (the
// smallest) decides, so a level carved in a rock is empty and a crate in that level is solid.
#ifndef CB_BUILDERS_SOLID_SOLID_H
#define CB_BUILDERS_SOLID_SOLID_H

#include "builders/mesh/mesh.h"

#define CB_NO_PIECE UINT32_MAX
#define CB_MAX_RANK 62

// An object's `solid` key.
typedef enum cb_solid_choice { CB_SOLID_GUESS, CB_SOLID_YES, CB_SOLID_NO } cb_solid_choice;

// How one placed piece divides space.
typedef struct cb_solidity {
    uint8_t rank; // 1 to CB_MAX_RANK, growing with volume. Zero if it encloses nothing.
    bool flipped; // Its faces point the wrong way, and count as their opposites.
} cb_solidity;

typedef struct cb_placed_piece {
    cb_solidity solidity;

    // Lids are moved straight up or down into this plane. They overlap where a hole is concave,
    // and cancel there only if they lie at one height.
    cb_vec3 lid_point;
    double lid_slope_x, lid_slope_z;
    bool lids_stay; // It has lids above and below, which would cancel in one plane.
} cb_placed_piece;

// The highest rank whose pieces are all smaller than the volume, or zero.
uint8_t cb_rank_below(double volume_m3);

// Finds the mesh's pieces and appends their lids. Call it once, on a finished mesh.
cb_status cb_mesh_find_pieces(cb_mesh *mesh, cb_error *error);

cb_placed_piece cb_piece_place(const cb_mesh *mesh, uint32_t index, const cb_transform *transform,
                               cb_solid_choice choice);

static inline double cb_lid_height(const cb_placed_piece *piece, cb_vec3 at)
{
    if (piece->lids_stay) {
        return at.y;
    }
    return piece->lid_point.y + piece->lid_slope_x * (at.x - piece->lid_point.x) +
           piece->lid_slope_z * (at.z - piece->lid_point.z);
}

#endif
