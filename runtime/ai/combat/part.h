// Fighting: the engaged behaviours, combos and their moves, hit reactions and responses.
#ifndef CB_RUNTIME_AI_COMBAT_PART_H
#define CB_RUNTIME_AI_COMBAT_PART_H

#include "runtime/ai/core/bots.h"

extern const cb_bot_part cb_combos_part;
extern const cb_bot_branch cb_dead_branch, cb_hit_reaction_branch, cb_respond_branch,
    cb_engaged_branch;

#endif
