// Wavefront OBJ, in doubles.
#ifndef CB_BUILDERS_MESH_OBJ_H
#define CB_BUILDERS_MESH_OBJ_H

#include "builders/mesh/reading.h"

// Adds the whole file to the model as one mesh and one node, or nothing if it has no faces.
cb_status cb_obj_read(cb_reading *reading);

#endif
