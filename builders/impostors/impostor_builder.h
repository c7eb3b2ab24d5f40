// The buildings and the ground as they are seen from afar (docs/distance.md).
#ifndef CB_BUILDERS_IMPOSTORS_IMPOSTOR_BUILDER_H
#define CB_BUILDERS_IMPOSTORS_IMPOSTOR_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_impostor_builder;

#endif
