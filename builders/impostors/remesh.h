// A building's faces, however they are joined, to a mesh of few triangles.
#ifndef CB_BUILDERS_IMPOSTORS_REMESH_H
#define CB_BUILDERS_IMPOSTORS_REMESH_H

#include "builders/impostors/buildings.h"

#define CB_REMESH_MAX_TRIANGLES 20000 // So that 16 bits number the vertices.

typedef struct cb_remeshed {
    CB_ARRAY(cb_vec3) vertices; // In the scene's coordinates.
    CB_ARRAY(uint32_t) indices; // Three to a triangle, counter-clockwise from outside.
    cb_vec3
        axis; // Level and of unit length, with x > 0 and z >= 0. Most walls lie along or across it.
} cb_remeshed;

static inline size_t cb_remesh_budget(size_t face_count)
{
    return CB_CLAMP(face_count / 10, 100, CB_REMESH_MAX_TRIANGLES);
}

// Gives at most cb_remesh_budget triangles, and none if the faces have no area. `mesh` starts
// zeroed, and is freed even after a failure. False if memory ran out.
bool cb_remesh(const cb_building *building, cb_remeshed *mesh);
void cb_remeshed_free(cb_remeshed *mesh);

#endif
