// The amphibious hunter: a bot that walks, flies and swims. docs/hunter.md has the rules.
#ifndef CB_RUNTIME_AI_HUNTER_PART_H
#define CB_RUNTIME_AI_HUNTER_PART_H

#include "runtime/ai/core/bots.h"

extern const cb_bot_part cb_hunters_part;
extern const cb_bot_state_kind cb_hunting_state;
extern const cb_bot_branch cb_routine_branch;

#endif
