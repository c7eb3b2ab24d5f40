#include "citybake/regions.h"
#include "inspect/simulate/game.h"

void cb_game_add_danger(cb_game *game, cb_vec3 at, double radius_m, double seconds)
{
    game->lacks_memory |=
        !CB_PUSH(game->dangers, (cb_game_danger){at, radius_m, game->time_s + seconds});
}

static void raise_danger(cb_game *game, const cb_cue *cue)
{
    const cb_vec3 at = cb_point_or(cue->at, game->player.body.position);
    const double radius_m = cb_number_or(cue->radius_m, 20);
    cb_game_add_danger(game, at, radius_m, cb_number_or(cue->seconds, 5));
    cb_game_note(game, "script", "danger_raised", (cb_event){.at = at, .value = radius_m});
}

static cb_status tell_systems(cb_game *game, const cb_cue *cue, cb_error *error)
{
    for (size_t i = 0; i < game->system_count; i++) {
        const cb_game_system *system = &game->systems[i];
        if (system->row->cues >> cue->type & 1) {
            CB_TRY(system->row->act(system->self, game, cue, error));
        }
    }
    return CB_OK;
}

static cb_status act(cb_game *game, const cb_cue *cue, cb_error *error)
{
    cb_status status = CB_OK;
    switch (cue->type) {
    case CB_CUE_TELEPORT:
        game->player.body.position = cue->to;
        game->player.height_m = 0;
        game->is_cut = true;
        break;
    case CB_CUE_LOOK:
        game->player.look_at = cue->at;
        break;
    case CB_CUE_STATE:
        status = cb_streamer_set_state(game->streamer, cue->name, cue->value, error);
        break;
    case CB_CUE_REGION:
        status = cb_region_set_open(game->world, cue->name, cue->open);
        break;
    case CB_CUE_DANGER:
        raise_danger(game, cue);
        break;
    default:
        status = tell_systems(game, cue, error);
    }
    if (status != CB_OK) {
        cb_error_prefix(error, "%s", cue->place);
    }
    return status;
}

static cb_status play_actions(cb_game *game, cb_error *error)
{
    const cb_cues *actions = &game->scenario->actions;
    for (size_t i = 0; i < actions->count; i++) {
        if (game->action_s[i] < game->time_s + game->tick.dt_s / 2) {
            game->action_s[i] += cb_number_or(actions->items[i].every_s, INFINITY);
            CB_TRY(act(game, &actions->items[i], error));
        }
    }
    return CB_OK;
}

// False once the step is over.
static bool move_player(cb_game *game, const cb_cue *step)
{
    for (size_t i = 0; i < game->system_count; i++) {
        const cb_game_system *system = &game->systems[i];
        if ((system->row->cues >> step->type & 1) && !system->row->play(system->self, game, step)) {
            cb_player_end_step(&game->player);
            return false;
        }
    }
    const cb_status status = cb_player_move(&game->player, step, game->tick.dt_s);
    if (status != CB_OK && status != CB_PENDING) {
        const char *cause = cb_status_name(status);
        cb_game_note(game, "script", "player_blocked", (cb_event){.at = step->to, .name = cause});
        cb_game_warn(game, "%s: the player cannot %s there (%s), and went on to the next step",
                     step->place, cb_cue_type_names[step->type], cause);
    }
    return status == CB_PENDING;
}

// A script that repeats, and has no step that takes time, is played once a tick.
static cb_status play_steps(cb_game *game, cb_error *error)
{
    const cb_player_script *script = &game->scenario->player;
    game->player.body.velocity = (cb_vec3){0, 0, 0};
    if (script->repeats && game->step == script->steps.count) {
        game->step = 0;
    }
    for (; game->step < script->steps.count; game->step++) {
        const cb_cue *step = &script->steps.items[game->step];
        if (step->type < CB_CUE_TELEPORT) {
            game->step += !game->is_cut && !move_player(game, step);
            break;
        }
        CB_TRY(act(game, step, error));
    }
    return CB_OK;
}

cb_status cb_script_play(cb_game *game, cb_error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < game->dangers.count; i++) {
        if (game->dangers.items[i].until_s > game->time_s) {
            game->dangers.items[kept++] = game->dangers.items[i];
        }
    }
    game->dangers.count = kept;
    CB_TRY(play_actions(game, error));
    return play_steps(game, error);
}
