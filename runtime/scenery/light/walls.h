// The triangles that keep a probe's light from points that it cannot see.
#ifndef CB_RUNTIME_SCENERY_LIGHT_WALLS_H
#define CB_RUNTIME_SCENERY_LIGHT_WALLS_H

#include "base/maths.h"

// These two structs are the format. Points are in metres from the tile's corner.
typedef struct cb_wall_point {
    float at[3];
} cb_wall_point;

typedef struct cb_wall {
    uint32_t corners[3]; // Counter-clockwise from the front.
} cb_wall;

typedef struct cb_wall_box {
    float min[3], max[3];
} cb_wall_box;

// A full binary tree over the walls in their order, so only the order is stored. Box 1 is the root,
// box i has children 2i and 2i + 1, and the leaves share the walls evenly.
typedef struct cb_wall_tree {
    const cb_wall_point *points;
    const cb_wall *walls;
    uint32_t wall_count, leaf_count;
    cb_wall_box *boxes; // Twice leaf_count.
    double soft_m;      // The widest that the edge of a wall's shadow gets.
} cb_wall_tree;

// A probe, as one point sees it.
typedef struct cb_glimpse {
    cb_vec3 at;
    double share; // From 0, hidden, to 1.
} cb_glimpse;

static inline cb_vec3 cb_wall_point_of(cb_wall_point point)
{
    return (cb_vec3){point.at[0], point.at[1], point.at[2]};
}

// All but its arrays.
cb_wall_tree cb_wall_tree_of(uint32_t wall_count, double spacing_m);

static inline uint32_t cb_wall_tree_first(const cb_wall_tree *tree, uint32_t leaf)
{
    return (uint32_t)((uint64_t)leaf * tree->wall_count / tree->leaf_count);
}

// Fills the boxes.
void cb_wall_tree_fit(const cb_wall_tree *tree);

// Lowers each share to zero if a wall is in the way, and gradually as one comes near to being so.
void cb_wall_tree_hide(const cb_wall_tree *tree, cb_vec3 from, cb_glimpse *glimpses, size_t count);

#endif
