// What `info` says of the bots' data.
#ifndef CB_CLI_INFO_BOTS_H
#define CB_CLI_INFO_BOTS_H

#include "cli/command.h"
#include "cli/emit.h"
#include "runtime/ai/data/format.h"

// `data` may be NULL.
void cb_bot_info_emit(cb_emitter *out, const cb_ai_data *data);
void cb_bot_info_print(const cb_ai_data *data);

// Answers --class and --swarm.
cb_status cb_bot_info_show_one(const cb_arguments *arguments, cb_error *error);

#endif
