// Orders from the game's scripts. A bot carries out its queue one command at a time, in place of
// fighting, but first finishes a jump, a swing or a hit reaction. A command that a hit reaction
// interrupts begins again afterwards. In these events, `other` is the command's tag:
//   CB_EVENT_COMMAND_DONE    `name` is its kind, such as "go_to".
//   CB_EVENT_COMMAND_FAILED  There is no way there, or its target is gone. The next one begins.
#ifndef CITYBAKE_BOT_SCRIPT_H
#define CITYBAKE_BOT_SCRIPT_H

#include "citybake/bots.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cb_bot_command_kind {
    CB_COMMAND_GO_TO,  // To `point` or `target`.
    CB_COMMAND_FACE,   // The same.
    CB_COMMAND_PLAY,   // The animation `name`, for `seconds` or until the game reports its end.
    CB_COMMAND_WAIT,   // For `seconds`.
    CB_COMMAND_PATROL, // Round `points`, waiting `seconds` at each.
    CB_COMMAND_RUN     // The state `name`, which the game has registered.
} cb_bot_command_kind;

typedef struct cb_bot_command {
    uint32_t struct_size;
    cb_bot_command_kind kind;
    uint64_t tag; // The game's own.
    cb_vec3 point;
    cb_bot_id target;        // In place of `point`: wherever this one is.
    cb_platform_id platform; // Points are in this one's frame. Default: the city's.
    const char *name;        // Up to 47 bytes.
    double seconds;
    double speed_m_s; // Default: the class's walk.
    double within_m;  // This near is there. Default 0.25, and 1.5 for a target.
    const cb_vec3 *points;
    uint32_t point_count; // Up to 16.
    uint32_t laps; // Default: until another command waits. Only that kind gives way to alarm.
} cb_bot_command;

// Copies the command to the end of the bot's queue. CB_ERR_NO_ROOM if that holds 8, or the queued
// patrols would have more than 16 points together.
CB_API cb_status cb_bots_command(cb_bots *bots, cb_bot_id id, const cb_bot_command *command,
                                 cb_error *error);

// Empties the queue, without events.
CB_API cb_status cb_bots_release(cb_bots *bots, cb_bot_id id);

#ifdef __cplusplus
}
#endif

#endif
