// What a hole looks out on.
#ifndef CB_BUILDERS_SOLID_SIGHT_H
#define CB_BUILDERS_SOLID_SIGHT_H

#include "builders/mesh/mesh.h"

enum { CB_SIGHT_LEVELS = 12 };

// Boxes round groups of consecutive triangles, and round groups of those boxes. Files list the
// triangles of one object together, so this needs no sorting to be of use.
typedef struct cb_sight {
    const cb_mesh *mesh;
    cb_box *boxes; // NULL until the first look.
    int top;
    size_t counts[CB_SIGHT_LEVELS]; // Of each level. The lowest is the triangles.
    size_t firsts[CB_SIGHT_LEVELS]; // Where each level above that begins in `boxes`.
    int64_t tries_left;             // Of boxes and triangles, for all looks together.
} cb_sight;

// It sees the triangles that the mesh has now.
cb_sight cb_sight_of(const cb_mesh *mesh);
void cb_sight_free(cb_sight *sight);

// Finds whether a line from `from` meets the inside of something, or any face within `near_units`,
// before all else. `direction` has unit length. False if memory ran out.
bool cb_sight_look(cb_sight *sight, cb_vec3 from, cb_vec3 direction, double near_units,
                   bool *is_walled);

#endif
