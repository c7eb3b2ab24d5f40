// A unit's own geometry as light sees it. The light builder and its survey share these rows.
#ifndef CB_BUILDERS_LIGHT_FACES_H
#define CB_BUILDERS_LIGHT_FACES_H

#include "builders/light/input.h"
#include "builders/pipeline/builder.h"

typedef CB_ARRAY(cb_light_face) cb_light_faces;

uint32_t cb_light_layer_count(const cb_scene *scene);
uint64_t cb_light_surface(const cb_material *material);
void *cb_light_open_common(const cb_scene *scene);
void cb_light_close_common(void *common);

// Appends the unit's faces, measured from its tile's corner, in no fixed order. Those of the
// backdrop go to `backdrop`, which may be the same list, and enclose nothing.
cb_status cb_light_faces_gather(const cb_unit *unit, double tile_size_m, cb_light_faces *faces,
                                cb_light_faces *backdrop, cb_error *error);
void cb_light_faces_sort(cb_light_faces *faces);

#endif
