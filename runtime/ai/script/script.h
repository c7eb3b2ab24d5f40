// A bot's queue of commands from the game's scripts.
#ifndef CB_RUNTIME_AI_SCRIPT_SCRIPT_H
#define CB_RUNTIME_AI_SCRIPT_SCRIPT_H

#include "citybake/bot_script.h"
#include "runtime/ai/core/core.h"

enum { CB_MAX_COMMANDS = 8, CB_MAX_PATROL_POINTS = 16 };

typedef struct cb_queued_command {
    cb_bot_command given;           // Without its pointers.
    const cb_bot_state_kind *state; // That carries it out.
    char name[CB_BOT_NAME_SIZE];
    uint32_t first_point;
    uint64_t visits; // A patrol's so far, which outlast an interruption.
} cb_queued_command;

// Both arrays are rings, and the counters only grow.
typedef struct cb_bot_script {
    cb_bot_id owner;
    uint32_t head, tail, point_head, point_tail;
    cb_queued_command commands[CB_MAX_COMMANDS];
    cb_vec3 points[CB_MAX_PATROL_POINTS];
} cb_bot_script;

// commands.c. By cb_bot_command_kind. Each state's data is its cb_queued_command.
extern const cb_bot_state_kind cb_command_states[CB_COMMAND_RUN];

static inline cb_bot_script *cb_script_of(const cb_bots *bots, const cb_bot *bot)
{
    return &bots->scripts[bot->index];
}

static inline cb_queued_command *cb_script_front(cb_bot_script *script)
{
    return script->head != script->tail ? &script->commands[script->head % CB_MAX_COMMANDS] : NULL;
}

static inline bool cb_command_is_endless(const cb_queued_command *command)
{
    return command->given.kind == CB_COMMAND_PATROL && command->given.laps == 0;
}

#endif
