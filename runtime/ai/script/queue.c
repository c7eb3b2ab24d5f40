// The calls of bot_script.h, and the branch that works through a queue.
#include "base/def.h"
#include "base/memory.h"
#include "base/prefetch.h"
#include "runtime/ai/script/script.h"
#include "runtime/points.h"

#include <inttypes.h>

#define WITHIN_POINT_M 0.25
#define WITHIN_TARGET_M 1.5
#define MOST 1e6

static cb_status create(cb_bots *bots, cb_error *error)
{
    bots->scripts = cb_allocate(bots->allocator, bots->capacity, sizeof *bots->scripts);
    return bots->scripts ? CB_OK : CB_FAIL_MEMORY(error);
}

static void destroy(cb_bots *bots)
{
    cb_release(bots->allocator, bots->scripts);
}

static void clear(cb_bot_script *script)
{
    script->head = script->tail;
    script->point_head = script->point_tail;
}

// A queue outlasts a reload.
static cb_status admit(cb_bots *bots, cb_bot *bot, cb_error *error)
{
    (void)error;
    cb_bot_script *script = cb_script_of(bots, bot);
    if (script->owner != bot->id) {
        script->owner = bot->id;
        clear(script);
    }
    return CB_OK;
}

static void explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump)
{
    const cb_bot_script *script = cb_script_of(bots, bot);
    for (uint32_t i = script->head; i != script->tail; i++) {
        const cb_queued_command *command = &script->commands[i % CB_MAX_COMMANDS];
        const bool waits = i != script->head || bot->branch != &cb_scripted_branch;
        cb_bot_note(dump, "command: %s, tag %" PRIu64 "%s", command->state->name,
                    command->given.tag, waits ? ", waiting" : "");
    }
}

static void prefetch(const cb_bots *bots, uint32_t index)
{
    cb_prefetch(&bots->scripts[index], offsetof(cb_bot_script, commands));
}

const cb_bot_part cb_script_part = {
    .create = create, .destroy = destroy, .admit = admit, .prefetch = prefetch, .explain = explain};

static void finish(cb_bot_turn *turn, cb_bot_script *script, cb_bot_outcome outcome)
{
    const cb_queued_command *command = cb_script_front(script);
    cb_bot_emit(turn, (cb_event){.kind = outcome == CB_BOT_DONE ? CB_EVENT_COMMAND_DONE
                                                                : CB_EVENT_COMMAND_FAILED,
                                 .other = command->given.tag,
                                 .name = command->state->name});
    script->point_head += command->given.point_count;
    script->head++;
}

// The phase is the count of the command that is running, which a release may have passed by.
static cb_bot_outcome update_scripted(cb_bot_turn *turn, cb_bot_state *self)
{
    cb_bot_script *script = cb_script_of(turn->bots, turn->bot);
    for (int step = 0; step < 2 && cb_script_front(script); step++) {
        if (self->phase != script->head) {
            cb_bot_stop_child(turn);
        }
        self->phase = script->head;
        if (turn->bot->link_kind && turn->bot->depth == turn->depth) {
            return CB_BOT_RUNNING; // No command begins in the air.
        }
        const cb_queued_command *command = cb_script_front(script);
        const bool is_own = command->given.kind != CB_COMMAND_RUN;
        const cb_bot_outcome outcome = cb_bot_run(turn, command->state, is_own ? command : NULL);
        if (outcome == CB_BOT_RUNNING) {
            return outcome;
        }
        finish(turn, script, outcome);
    }
    return cb_script_front(script) ? CB_BOT_RUNNING : CB_BOT_DONE;
}

static bool wants_scripted(const cb_bot_turn *turn, bool is_running)
{
    (void)is_running;
    cb_bot_script *script = cb_script_of(turn->bots, turn->bot);
    const cb_queued_command *command = cb_script_front(script);
    return command && (turn->bot->awareness == CB_AWARENESS_UNAWARE ||
                       !cb_command_is_endless(command) || script->tail - script->head > 1);
}

static const cb_bot_state_kind scripted = {.name = "scripted", .update = update_scripted};
const cb_bot_branch cb_scripted_branch = {.state = &scripted, .wants = wants_scripted};

static bool is_quantity(double value)
{
    return value >= 0 && value <= MOST;
}

static cb_status check_points(const cb_bot_command *command, cb_error *error)
{
    if (!command->points || command->point_count == 0 ||
        command->point_count > CB_MAX_PATROL_POINTS) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "a patrol needs from 1 to %d points",
                       CB_MAX_PATROL_POINTS);
    }
    for (uint32_t i = 0; i < command->point_count; i++) {
        if (!cb_point_is_sane(command->points[i])) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "point %u of the patrol is NaN or beyond 1e12",
                           i);
        }
    }
    return CB_OK;
}

static cb_status check(const cb_bots *bots, const cb_bot_command *command, cb_error *error)
{
    cb_vec3 point;
    if ((uint32_t)command->kind > CB_COMMAND_RUN) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "there is no kind of command %d", command->kind);
    }
    if (!cb_point_is_sane(command->point) || !is_quantity(command->seconds) ||
        !is_quantity(command->speed_m_s) || !is_quantity(command->within_m)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a command's point must be finite, and its quantities from 0 to 1,000,000");
    }
    if (command->target && !cb_bots_has(bots, command->target)) {
        return CB_FAIL(error, CB_NOT_FOUND, "the target is neither a bot nor the player");
    }
    if (!cb_bot_spot_locate(bots, (cb_bot_spot){.platform = command->platform}, &point)) {
        return CB_FAIL(error, CB_NOT_FOUND, "no platform has that id");
    }
    return command->kind == CB_COMMAND_PATROL ? check_points(command, error) : CB_OK;
}

static cb_status prepare(const cb_bots *bots, cb_queued_command *command, cb_error *error)
{
    cb_bot_command *given = &command->given;
    CB_TRY(check(bots, given, error));
    if (given->kind == CB_COMMAND_PLAY || given->kind == CB_COMMAND_RUN) {
        CB_TRY(cb_bot_copy_name(command->name, given->name, error));
    }
    command->state = given->kind == CB_COMMAND_RUN ? cb_bots_find_state(bots, command->name)
                                                   : &cb_command_states[given->kind];
    given->point_count = given->kind == CB_COMMAND_PATROL ? given->point_count : 0;
    if (given->within_m == 0) {
        given->within_m = given->target ? WITHIN_TARGET_M : WITHIN_POINT_M;
    }
    return command->state ? CB_OK
                          : CB_FAIL(error, CB_NOT_FOUND, "no state is named \"%s\"", command->name);
}

cb_status cb_bots_command(cb_bots *bots, cb_bot_id id, const cb_bot_command *command,
                          cb_error *error)
{
    cb_bot *bot;
    cb_queued_command ours = {0};
    CB_TRY(cb_bots_require(bots, id, &bot, error));
    if (!command) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the command is NULL");
    }
    CB_TRY(cb_def_read(&ours.given, sizeof ours.given, command, "cb_bot_command", error));
    CB_TRY(prepare(bots, &ours, error));
    cb_bot_script *script = cb_script_of(bots, bot);
    if (script->tail - script->head == CB_MAX_COMMANDS ||
        script->point_tail - script->point_head + ours.given.point_count > CB_MAX_PATROL_POINTS) {
        return CB_FAIL(error, CB_ERR_NO_ROOM, "a queue holds %d commands and %d points of patrols",
                       CB_MAX_COMMANDS, CB_MAX_PATROL_POINTS);
    }
    ours.first_point = script->point_tail;
    for (uint32_t i = 0; i < ours.given.point_count; i++) {
        script->points[script->point_tail++ % CB_MAX_PATROL_POINTS] = ours.given.points[i];
    }
    ours.given.name = NULL;
    ours.given.points = NULL;
    script->commands[script->tail++ % CB_MAX_COMMANDS] = ours;
    return CB_OK;
}

cb_status cb_bots_release(cb_bots *bots, cb_bot_id id)
{
    cb_bot *bot;
    CB_TRY(cb_bots_require(bots, id, &bot, NULL));
    clear(cb_script_of(bots, bot));
    return CB_OK;
}
