// The bots' data: one city-wide chunk, from the files that a scene lists under "bots".
#ifndef CB_BUILDERS_AI_AI_BUILDER_H
#define CB_BUILDERS_AI_AI_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_ai_builder;

#endif
