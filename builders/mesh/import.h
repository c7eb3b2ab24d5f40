// Assimp's meshes as ours. All but cb_import_plain are for use under cb_isolate only.
#ifndef CB_BUILDERS_MESH_IMPORT_H
#define CB_BUILDERS_MESH_IMPORT_H

#include "builders/mesh/reading.h"

#include <assimp/scene.h>

typedef CB_ARRAY(cb_vec3) cb_positions;
typedef CB_ARRAY(cb_corner_look) cb_corner_looks;

// One of the pieces, each of one material, that Assimp cuts a mesh into.
typedef struct cb_import_part {
    const struct aiMesh *source;
    const cb_vec3 *exact;         // Its vertices before Assimp rounded them, or NULL.
    uint32_t material;            // Into the mesh that it joins.
    const cb_corner_looks *looks; // For each corner of each face in turn. NULL takes Assimp's.
} cb_import_part;

// `format` is an extension without its dot. The scene lasts until the process ends.
cb_status cb_import_scene(cb_model_reading *reading, cb_bytes content, const char *format,
                          const struct aiScene **scene);

// Joins parts into `mesh`, with one vertex for each position that a face uses.
cb_status cb_import_join(cb_model_reading *reading, const cb_import_part *parts, size_t count,
                         cb_mesh *mesh);

// Reads a format without nodes or materials as one mesh. `exact` is all the file's vertices in
// order, or empty if it holds only floats. `looks` is as in cb_import_part, or empty.
cb_status cb_import_plain(cb_model_reading *reading, cb_bytes content, const char *format,
                          const cb_positions *exact, const cb_corner_looks *looks);

#endif
