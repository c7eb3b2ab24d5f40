// Running Assimp in a child process.
//
// On a damaged file it can abort, loop for ever or ask for all the memory there is, and it keeps
// its last error in a global. In a process of its own, with limits, each of those is only a
// message.
#ifndef CB_BUILDERS_MESH_ISOLATE_H
#define CB_BUILDERS_MESH_ISOLATE_H

#include "builders/mesh/reading.h"

typedef cb_status cb_isolated_work(cb_model_reading *reading, const void *context);

// Runs `work` in a copy of this process, on an empty model, and adds what it made to the caller's
// reading, which has no meshes yet. Its time and memory are limited in proportion to `input_bytes`.
cb_status cb_isolate(cb_model_reading *reading, cb_isolated_work *work, const void *context,
                     size_t input_bytes);

#endif
