#include "inspect/simulate/muster.h"

#include "base/random.h"
#include "citybake/spawns.h"

static const double spread_m = 12, clear_m = 2.5, hover_m = 5, corpse_s = 20;

enum { TRIES_FOR_A_PLACE = 16 };

static cb_status check_cues(cb_bots *bots, const cb_cues *cues, cb_error *error)
{
    for (size_t i = 0; i < cues->count; i++) {
        const cb_cue *cue = &cues->items[i];
        const cb_bot_def def = {.struct_size = sizeof def, .class_name = cue->name};
        cb_bot_id id;
        if (cue->type == CB_CUE_SPAWN && cb_bots_add(bots, &def, &id, error) != CB_OK) {
            cb_error_prefix(error, "%s", cue->place);
            return CB_ERR_INPUT;
        }
    }
    return CB_OK;
}

cb_status cb_muster_check(const cb_game *game, cb_error *error)
{
    const cb_cues *steps = &game->scenario->player.steps, *actions = &game->scenario->actions;
    const size_t most = CB_MIN(steps->count + actions->count + 1, UINT16_MAX);
    const cb_bots_def def = {.struct_size = sizeof def, .max_bots = (uint32_t)most};
    cb_bots *trial;
    CB_TRY(cb_bots_create(game->world, &def, &trial, error));
    cb_status status = check_cues(trial, steps, error);
    status = status == CB_OK ? check_cues(trial, actions, error) : status;
    cb_bots_destroy(trial);
    return status;
}

// A bot that cannot be added is a warning, since a repeating spawn may fill any cap.
static cb_status add(const cb_muster *muster, cb_game *game, const cb_bot_def *def,
                     const char *origin, cb_error *error)
{
    cb_error cause;
    cb_bot_id id;
    cb_bot_info info = {.struct_size = sizeof info};
    const cb_status status = cb_bots_add(muster->bots, def, &id, &cause);
    if (status == CB_ERR_MEMORY) {
        return CB_FAIL_MEMORY(error);
    }
    if (status != CB_OK || cb_bots_get_info(muster->bots, id, &info) != CB_OK) {
        cb_game_warn(game, "%s: %s", origin, cause.message);
        return CB_OK;
    }
    if (info.flies) {
        info.body.position.y += hover_m;
        cb_bots_place(muster->bots, id, &info.body);
    }
    cb_game_note(
        game, "script", "bot_spawned",
        (cb_event){
            .who = id, .other = def->tag, .at = info.body.position, .name = def->class_name});
    return CB_OK;
}

// Clear of the player, if the ground has room for that.
static cb_status find_place(cb_muster *muster, const cb_game *game, const cb_cue *cue,
                            cb_vec3 *place)
{
    const cb_player *player = &game->player;
    const cb_vec3 centre = cb_point_or(cue->at, cb_player_ground(player));
    for (int i = 0; i < TRIES_FOR_A_PLACE; i++) {
        CB_TRY(cb_nav_find_random_point(
            player->query, centre, cb_number_or(cue->radius_m, spread_m), &muster->random, place));
        if (cb_distance(*place, player->body.position) >= clear_m) {
            break;
        }
    }
    return CB_OK;
}

static cb_status spawn(cb_muster *muster, cb_game *game, const cb_cue *cue, cb_error *error)
{
    for (uint32_t i = 0; i < cue->count; i++) {
        cb_bot_def def = {.struct_size = sizeof def,
                          .class_name = cue->name,
                          .target = cue->is_unaware ? 0 : CB_BOT_PLAYER};
        const cb_status status = find_place(muster, game, cue, &def.body.position);
        if (status != CB_OK) {
            cb_game_warn(game, "%s: there is no ground to spawn on (%s)", cue->place,
                         cb_status_name(status));
            break;
        }
        def.body.facing = cb_facing_of_yaw(cb_random_between(&muster->random, 0, 360));
        if (def.target) {
            cb_body_face(&def.body, game->player.body.position);
        }
        CB_TRY(add(muster, game, &def, cue->place, error));
    }
    return CB_OK;
}

static cb_status stage_crime(const cb_muster *muster, cb_game *game, cb_event start,
                             cb_error *error)
{
    cb_spawn_slot slot = {.struct_size = sizeof slot};
    for (uint32_t i = 0; cb_spawn_get_slot(game->world, (uint32_t)start.other, i, &slot) == CB_OK;
         i++) {
        const cb_bot_def def = {
            .struct_size = sizeof def,
            .class_name = slot.class_name,
            .body = {.position = slot.at, .facing = cb_facing_of_yaw(slot.yaw_degrees)},
            .tag = start.who};
        CB_TRY(slot.passer_by || !*slot.class_name ? CB_OK
                                                   : add(muster, game, &def, start.name, error));
    }
    return CB_PUSH(game->crimes, (cb_game_crime){.incident = start.who}) ? CB_OK
                                                                         : CB_FAIL_MEMORY(error);
}

static void strike_crime(const cb_muster *muster, cb_game *game, uint64_t incident)
{
    cb_bot_info info = {.struct_size = sizeof info};
    for (cb_bot_id id = cb_bots_next(muster->bots, 0); id; id = cb_bots_next(muster->bots, id)) {
        if (cb_bots_get_info(muster->bots, id, &info) == CB_OK && info.tag == incident) {
            cb_bots_remove(muster->bots, id, NULL);
        }
    }
    cb_game_crime *crime = cb_game_find_crime(game, incident);
    if (crime) {
        *crime = game->crimes.items[--game->crimes.count];
    }
}

static void judge_crime(const cb_muster *muster, cb_game *game, cb_game_crime *crime)
{
    uint32_t enemies = 0, standing = 0;
    cb_bot_info info = {.struct_size = sizeof info};
    crime->is_fought = false;
    for (cb_bot_id id = cb_bots_next(muster->bots, 0); id; id = cb_bots_next(muster->bots, id)) {
        if (cb_bots_get_info(muster->bots, id, &info) == CB_OK && info.tag == crime->incident &&
            info.is_hostile) {
            enemies++;
            standing += info.health > 0;
            crime->is_fought |= info.health > 0 && info.target == CB_BOT_PLAYER;
        }
    }
    if (enemies > 0 && standing == 0 && !crime->is_beaten) {
        crime->is_beaten = true;
        cb_game_note(
            game, "script", "crime_beaten",
            (cb_event){.who = crime->incident, .at = game->player.body.position, .value = enemies});
    }
}

static void bury(cb_muster *muster, const cb_game *game)
{
    size_t kept = 0;
    for (size_t i = 0; i < muster->corpses.count; i++) {
        const cb_muster_corpse corpse = muster->corpses.items[i];
        if (game->time_s < corpse.died_s + corpse_s) {
            muster->corpses.items[kept++] = corpse;
        } else {
            cb_bots_remove(muster->bots, corpse.id, NULL);
        }
    }
    muster->corpses.count = kept;
}

cb_status cb_muster_call(cb_muster *muster, cb_game *game, cb_error *error)
{
    for (size_t i = 0; i < game->crimes.count; i++) {
        judge_crime(muster, game, &game->crimes.items[i]);
    }
    bury(muster, game);
    for (size_t i = 0; i < muster->spawns.count; i++) {
        CB_TRY(spawn(muster, game, muster->spawns.items[i], error));
    }
    muster->spawns.count = 0;
    for (size_t i = 0; i < game->events.count; i++) {
        const cb_event event = game->events.items[i].details;
        if (event.kind == CB_EVENT_CRIME_STARTED) {
            CB_TRY(stage_crime(muster, game, event, error));
        } else if (event.kind == CB_EVENT_CRIME_ENDED) {
            strike_crime(muster, game, event.who);
        }
    }
    return CB_OK;
}

// A crime's dead stay until it ends, since they show that it was beaten.
void cb_muster_hear(cb_muster *muster, cb_game *game, const cb_event *event)
{
    cb_bot_info info = {.struct_size = sizeof info};
    if (event->kind == CB_EVENT_BOT_DIED &&
        cb_bots_get_info(muster->bots, event->who, &info) == CB_OK && !info.tag) {
        game->lacks_memory |=
            !CB_PUSH(muster->corpses, (cb_muster_corpse){event->who, game->time_s});
    }
}

void cb_muster_free(cb_muster *muster)
{
    free((void *)muster->spawns.items);
    free(muster->corpses.items);
}
