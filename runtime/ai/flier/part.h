// The mover of every class that flies. It goes through the octree, and not over the navmesh.
#ifndef CB_RUNTIME_AI_FLIER_PART_H
#define CB_RUNTIME_AI_FLIER_PART_H

#include "citybake/air.h"
#include "runtime/ai/core/bots.h"

extern const cb_bot_part cb_fliers_part;

// This worker's, for the agent of a bot that flies.
cb_air_query *cb_flier_query(const cb_bot_turn *turn);

#endif
