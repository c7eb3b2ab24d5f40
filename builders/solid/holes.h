// Judging a group of patches by the holes in it.
#ifndef CB_BUILDERS_SOLID_HOLES_H
#define CB_BUILDERS_SOLID_HOLES_H

#include "builders/solid/patches.h"
#include "builders/solid/piece.h"
#include "builders/solid/sight.h"

typedef struct cb_mesh_hole {
    uint32_t apex; // Its lid is a fan from this vertex.
    cb_vec3 normal;
    double perimeter;
    cb_vec3 middle;     // Of its lid's largest triangle,
    double middle_area; // which has this area.
    bool is_walled;     // A neighbour stands against it.
    double low, high;   // How far a jamb, too, reaches along the piece's normal.
} cb_mesh_hole;

// Working memory, kept from one group to the next.
typedef struct cb_holes {
    const cb_mesh *mesh;
    cb_rim edges;   // The last group's rim, less the edges that cancel.
    uint32_t *sets; // Over the mesh's vertices.
    uint32_t *hole_of_root;
    CB_ARRAY(cb_mesh_hole) holes;
    cb_sight sight; // Of the mesh's own triangles, without lids.
} cb_holes;

// Each returns false if memory ran out.
bool cb_holes_create(const cb_mesh *mesh, cb_holes *holes);
void cb_holes_free(cb_holes *holes);

// `rim` holds the rim edges of the group's patches, with the sides of one edge together.
// `look_out` also checks what stands outside the holes, which is slow.
bool cb_holes_judge(cb_holes *holes, const cb_surface_sums *surface, const cb_patch_edge *rim,
                    size_t rim_count, bool look_out, cb_piece *piece);

// The hole that a vertex of holes->edges belongs to.
cb_mesh_hole *cb_hole_at(cb_holes *holes, uint32_t vertex);

// The diameter of a round hole, twice the width of a slit, and zero if it is walled.
double cb_hole_width(const cb_mesh_hole *hole);

// The lid over one of holes->edges, from the last judgement. False if it has no area.
bool cb_holes_lid(cb_holes *holes, size_t edge, cb_triangle *lid);

#endif
