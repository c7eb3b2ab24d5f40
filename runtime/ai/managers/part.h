// How a bot, in its turn, deals with the managers.
#ifndef CB_RUNTIME_AI_MANAGERS_PART_H
#define CB_RUNTIME_AI_MANAGERS_PART_H

#include "runtime/ai/core/bots.h"
#include "runtime/ai/managers/job.h"

extern const cb_bot_part cb_managers_part;

// An engaged bot says this in every turn, and its last word counts. Silence gives its job up.
// `is_ready` says that it could start an attack from where it stands.
void cb_bot_request_job(cb_bot_turn *turn, cb_job_kind kind, cb_job_stage stage, double ideal_m,
                        bool is_ready);

// Never NULL. In a turn, ask only for the bot whose turn it is.
const cb_fight_job *cb_bots_job(const cb_bots *bots, const cb_bot *bot);

bool cb_bot_is_on_screen(const cb_bot_turn *turn);

// The least time from a warning that the bot gives now to its shot.
double cb_bot_ranged_warning_s(const cb_bot_turn *turn);

// Call it as the bot's attack would hit the player. `would_react` says whether reports.attack would
// force a reaction from this bot. If true, it has emitted the event, and the attack does no harm.
bool cb_bot_is_beaten_to_the_punch(cb_bot_turn *turn, bool would_react);

#endif
