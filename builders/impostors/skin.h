// The closed surface around a building's voxels, pulled back onto the building.
#ifndef CB_BUILDERS_IMPOSTORS_SKIN_H
#define CB_BUILDERS_IMPOSTORS_SKIN_H

#include "builders/art/deviation.h"
#include "builders/impostors/voxels.h"

typedef struct cb_skin {
    CB_ARRAY(cb_vec3) vertices;
    CB_ARRAY(uint32_t) indices;

    // The vertices as the simplifier sees them. It takes two at one place for a seam that it must
    // keep, so these stop a hair short of the surface.
    CB_ARRAY(cb_point3f) apart;
} cb_skin;

// `flat` presses shallow relief into the walls. `skin` starts zeroed, and is freed even after a
// failure. False if memory ran out.
bool cb_skin_make(const cb_loose_triangles *source, int resolution, bool flat, cb_skin *skin);
void cb_skin_free(cb_skin *skin);

#endif
