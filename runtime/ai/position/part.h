// Where bots stand, or hover, while they wait to attack.
#ifndef CB_RUNTIME_AI_POSITION_PART_H
#define CB_RUNTIME_AI_POSITION_PART_H

#include "runtime/ai/core/bots.h"

extern const cb_bot_part cb_positions_part;

// An engaged behaviour runs this, with no data, whenever it is not attacking. The bot faces its
// target, and goes to a better place when that is worth it, on the ground or in the air. It runs
// until the bot has no target, and then fails.
extern const cb_bot_state_kind cb_keep_position_state;

#endif
