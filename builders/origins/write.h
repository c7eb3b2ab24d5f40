// Makes a world's file of origins from the scene. It is quick enough to do in every build.
#ifndef CB_BUILDERS_ORIGINS_WRITE_H
#define CB_BUILDERS_ORIGINS_WRITE_H

#include "builders/pipeline/layout.h"

// Fills an empty list with the head and then the pages. The caller always frees it.
cb_status cb_origins_make(const cb_scene *scene, const cb_layout *layout, const cb_crew *crew,
                          cb_chunk_list *chunks, cb_error *error);

#endif
