// What a renderer draws: meshes, materials and the places where they stand.
#ifndef CB_BUILDERS_ART_ART_BUILDER_H
#define CB_BUILDERS_ART_ART_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_art_builder;

// The materials are not in it, so a mesh is one asset however it is painted.
cb_digest cb_art_mesh_id(const cb_mesh *mesh);

// The same for what lies beyond the city, which all goes to the zone background/backdrop.
extern const cb_builder cb_backdrop_builder;

// The same for each crime's and vignette's props, which go to the zone spawn/NAME.
extern const cb_builder cb_props_builder;

#endif
