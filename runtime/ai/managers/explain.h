// The managers' part in bot_debug.h.
#ifndef CB_RUNTIME_AI_MANAGERS_EXPLAIN_H
#define CB_RUNTIME_AI_MANAGERS_EXPLAIN_H

#include "runtime/ai/core/bots.h"

void cb_managers_explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump);
void cb_managers_draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer);

#endif
