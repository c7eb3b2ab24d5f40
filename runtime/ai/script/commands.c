// The states that carry out commands.
#include "runtime/ai/script/script.h"

#define ROUNDING_S 1e-9

static bool locate(const cb_bot_turn *turn, const cb_bot_command *command, cb_vec3 *point)
{
    const cb_bot_view *target = cb_bots_view(turn->bots, command->target);
    if (target) {
        *point = target->body.position;
        return true;
    }
    return !command->target &&
           cb_bot_spot_locate(turn->bots, (cb_bot_spot){command->point, command->platform}, point);
}

// A point beside a wall, or one that others have taken, is reached by coming as near as can be.
static cb_bot_outcome approach(cb_bot_turn *turn, const cb_bot_command *command, cb_vec3 point)
{
    cb_bot *bot = turn->bot;
    const double speed_m_s = command->speed_m_s > 0 ? command->speed_m_s : bot->type->body.walk_m_s;
    const cb_bot_outcome outcome = cb_bot_go_to(turn, point, speed_m_s, command->within_m);
    if (outcome != CB_BOT_DONE && bot->is_at_end) {
        bot->order.goes = false;
        return CB_BOT_DONE;
    }
    // The game is expected to bring the zones that a script leads through.
    return outcome == CB_BOT_FAILED && bot->way == CB_NOT_LOADED ? CB_BOT_RUNNING : outcome;
}

static cb_bot_outcome update_go_to(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_queued_command *command = self->data;
    cb_vec3 point;
    return locate(turn, &command->given, &point) ? approach(turn, &command->given, point)
                                                 : CB_BOT_FAILED;
}

static cb_bot_outcome update_face(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_queued_command *command = self->data;
    cb_vec3 point;
    return locate(turn, &command->given, &point) ? cb_bot_face(turn, point) : CB_BOT_FAILED;
}

static void enter_play(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_queued_command *command = self->data;
    cb_bot_play(turn, command->name, 0, command->given.seconds);
}

// Even with no seconds it lasts a tick, so that the game sees it and can report its start.
static cb_bot_outcome update_play(cb_bot_turn *turn, cb_bot_state *self)
{
    return self->age_s > 0 && cb_bot_has_reached(turn, CB_ANIMATION_ENDED) ? CB_BOT_DONE
                                                                           : CB_BOT_RUNNING;
}

static cb_bot_outcome update_wait(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)turn;
    const cb_queued_command *command = self->data;
    return self->age_s + ROUNDING_S >= command->given.seconds ? CB_BOT_DONE : CB_BOT_RUNNING;
}

enum { WALKING, PAUSING };

// A point that cannot be reached is left out, and the patrol fails once all have been in a row.
static cb_bot_outcome update_patrol(cb_bot_turn *turn, cb_bot_state *self)
{
    cb_bot_script *script = cb_script_of(turn->bots, turn->bot);
    cb_queued_command *command = cb_script_front(script);
    const cb_bot_command *given = &command->given;
    uint32_t *misses = CB_STATE_MEMORY(self, uint32_t);
    if (cb_command_is_endless(command) && script->tail - script->head > 1) {
        return CB_BOT_DONE;
    }
    if (self->phase == WALKING) {
        const uint64_t next = command->first_point + command->visits % given->point_count;
        const cb_bot_spot spot = {script->points[next % CB_MAX_PATROL_POINTS], given->platform};
        cb_vec3 point;
        const cb_bot_outcome outcome = cb_bot_spot_locate(turn->bots, spot, &point)
                                           ? approach(turn, given, point)
                                           : CB_BOT_FAILED;
        if (outcome == CB_BOT_RUNNING) {
            return outcome;
        }
        *misses = outcome == CB_BOT_FAILED ? *misses + 1 : 0;
        self->phase = PAUSING;
    }
    if (*misses == 0 &&
        cb_bot_run(turn, &cb_command_states[CB_COMMAND_WAIT], command) == CB_BOT_RUNNING) {
        return CB_BOT_RUNNING;
    }
    self->phase = WALKING;
    command->visits++;
    return *misses == given->point_count                                   ? CB_BOT_FAILED
           : command->visits == (uint64_t)given->laps * given->point_count ? CB_BOT_DONE
                                                                           : CB_BOT_RUNNING;
}

const cb_bot_state_kind cb_command_states[CB_COMMAND_RUN] = {
    [CB_COMMAND_GO_TO] = {.name = "go_to", .update = update_go_to},
    [CB_COMMAND_FACE] = {.name = "face", .update = update_face},
    [CB_COMMAND_PLAY] = {.name = "play", .enter = enter_play, .update = update_play},
    [CB_COMMAND_WAIT] = {.name = "wait", .update = update_wait},
    [CB_COMMAND_PATROL] = {.name = "patrol", .update = update_patrol},
};
