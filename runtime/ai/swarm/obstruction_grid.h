// The obstruction cache of one area: for every floor of every cell, the directions from which an
// arm's tip cannot reach the cell's middle. Its bytes, which docs/formats/obstructions.md
// describes, are used in place.
#ifndef CB_RUNTIME_AI_SWARM_OBSTRUCTION_GRID_H
#define CB_RUNTIME_AI_SWARM_OBSTRUCTION_GRID_H

#include "runtime/ai/swarm/compass.h"
#include "runtime/zone_product.h"

#define CB_CHUNK_OBSTRUCTIONS CB_CHUNK_TYPE('O', 'B', 'S', 'T')
#define CB_OBSTRUCTIONS_VERSION 1

// Feet that are farther than this above or below a floor are not on it.
#define CB_OBSTRUCTION_STEP_M 0.5

// The part of an arm that must not pass through walls: a level capsule that points at its target.
typedef struct cb_arm_tip {
    double reach_m;  // From the target to the far end.
    double radius_m; // With room for the animation.
    double height_m; // Above the target's feet. More than the radius.
} cb_arm_tip;

// It leaves no padding. The three arrays follow it, in the order that the grid lists them.
typedef struct cb_obstruction_header {
    double cell_m;
    cb_arm_tip tip;
    double base_m;            // Heights are measured from here.
    int64_t first_x, first_z; // Cell (0, 0) begins at the scene's zero.
    uint32_t columns, rows;
    uint64_t floor_count;
} cb_obstruction_header;

typedef struct cb_obstruction_grid {
    const cb_obstruction_header *header;
    const uint64_t *blocked; // By floor.
    const float *heights;    // By floor. Those of a cell fall.
    const uint32_t *starts;  // By z, then x: a cell's first floor. One more ends the last cell.
    const struct cb_obstruction_grid *next; // If it was baked: another of the same tile.
    uint64_t stamp;                         // If it was not: the world that it was made for.
} cb_obstruction_grid;

size_t cb_obstruction_size(const cb_obstruction_header *header);

// Cells are counted by z, then x.
cb_vec3 cb_obstruction_middle(const cb_obstruction_header *header, size_t cell, double height_m);

// A view of a header and of what follows it.
cb_obstruction_grid cb_obstruction_grid_of(const cb_obstruction_header *header);

// Checks a chunk, whose content must be aligned to 8 and outlive the grid.
cb_status cb_obstruction_grid_read(const cb_chunk *chunk, cb_obstruction_grid *grid,
                                   cb_error *error);

// Whether what was found for the tip `baked` holds for `tip`, which then lies inside it.
bool cb_arm_tip_fits(const cb_arm_tip *tip, const cb_arm_tip *baked);

typedef struct cb_obstruction_cell {
    cb_vec3 feet; // The middle of its floor.
    uint64_t blocked;
} cb_obstruction_cell;

// The floor that these feet stand on, in the cell that holds them. False if there is none.
bool cb_obstruction_grid_find(const cb_obstruction_grid *grid, cb_vec3 feet,
                              cb_obstruction_cell *cell);

extern const cb_zone_product cb_obstruction_product;

#endif
