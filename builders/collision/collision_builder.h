// The triangles that rays, spheres and boxes are cast against.
#ifndef CB_BUILDERS_COLLISION_COLLISION_BUILDER_H
#define CB_BUILDERS_COLLISION_COLLISION_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_collision_builder;

#endif
