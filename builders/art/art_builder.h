// What a renderer draws: meshes, materials and the places where they stand.
#ifndef CB_BUILDERS_ART_ART_BUILDER_H
#define CB_BUILDERS_ART_ART_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_art_builder;

// The same for what lies beyond the city, which all goes to the zone background/backdrop.
extern const cb_builder cb_backdrop_builder;

#endif
