// The reader of each format. It adds meshes, each with a triangle at least, and nodes to the model.
#ifndef CB_BUILDERS_MESH_FORMATS_H
#define CB_BUILDERS_MESH_FORMATS_H

#include "builders/mesh/reading.h"

cb_status cb_obj_read(cb_model_reading *reading);
cb_status cb_gltf_read(cb_model_reading *reading); // And GLB, which it tells by its content.
cb_status cb_fbx_read(cb_model_reading *reading);
cb_status cb_ply_read(cb_model_reading *reading);
cb_status cb_stl_read(cb_model_reading *reading);

#endif
