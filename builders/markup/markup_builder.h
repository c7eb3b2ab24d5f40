// Ledges, perches, swing points and wall-run faces, found on the collision geometry.
#ifndef CB_BUILDERS_MARKUP_MARKUP_BUILDER_H
#define CB_BUILDERS_MARKUP_MARKUP_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_markup_builder;

#endif
