// What a renderer draws: meshes, materials and the places where they stand.
#ifndef CB_BUILDERS_ART_ART_BUILDER_H
#define CB_BUILDERS_ART_ART_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_art_builder;

#endif
