// The material libraries of OBJ files.
#ifndef CB_BUILDERS_MESH_MTL_H
#define CB_BUILDERS_MESH_MTL_H

#include "builders/mesh/names.h"
#include "builders/mesh/reading.h"

// Colours the mesh's materials, which `names` numbers, from the one or more files in `list`, the
// text of an mtllib statement. A file that is missing or unreadable is a warning.
cb_status cb_mtl_read(cb_model_reading *reading, char *list, const cb_name_set *names,
                      cb_mesh *mesh);

#endif
