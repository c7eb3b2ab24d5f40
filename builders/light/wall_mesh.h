// The triangles that a tile's walls are made from. Points are in metres from the tile's corner.
#ifndef CB_BUILDERS_LIGHT_WALL_MESH_H
#define CB_BUILDERS_LIGHT_WALL_MESH_H

#include "base/memory.h"
#include "builders/light/input.h"

typedef struct cb_wall_corner {
    float at[3];
} cb_wall_corner;

typedef struct cb_wall_triangle {
    uint32_t corners[3]; // Counter-clockwise from the front.
} cb_wall_triangle;

// Starts zeroed. Its owner frees both arrays.
typedef struct cb_wall_mesh {
    CB_ARRAY(cb_wall_corner) points; // By x.
    CB_ARRAY(cb_wall_triangle) walls;
} cb_wall_mesh;

// Flat and convex.
typedef struct cb_wall_polygon {
    cb_vec3 corners[16];
    int count;
} cb_wall_polygon;

// Keeps the part that lies in the box.
void cb_wall_polygon_cut(cb_wall_polygon *shape, cb_box box);

// A tile, at every height, and a margin around it.
static inline cb_box cb_wall_reach(double tile_size_m, double margin_m)
{
    return (cb_box){{-margin_m, -INFINITY, -margin_m},
                    {tile_size_m + margin_m, INFINITY, tile_size_m + margin_m}};
}

// Welds the near faces that come within `margin_m` of the tile. False if memory ran out.
bool cb_wall_mesh_make(const cb_light_input *input, double margin_m, cb_wall_mesh *mesh);

#endif
