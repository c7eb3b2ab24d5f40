// What the game tells the bots between ticks.
#include "base/def.h"
#include "runtime/ai/core/core.h"
#include "runtime/ai/data/types.h"
#include "runtime/points.h"

#define PLAYER_RADIUS_M 0.4
#define PLAYER_HEIGHT_M 1.8
#define LEAST_SIZE_M 0.01
#define MOST_SIZE_M 100.0
#define MOST_DAMAGE 1e9
#define MOST_WIND_UP_S 60.0
#define MOST_NOISE_M 1e4

cb_status cb_bots_set_difficulty(cb_bots *bots, const char *difficulty, cb_error *error)
{
    CB_TRY(cb_bots_check_idle(bots, error));
    if (!difficulty) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the difficulty is NULL");
    }
    const uint32_t found = cb_ai_find_difficulty(bots->data, difficulty);
    if (found == CB_AI_NOT_FOUND) {
        return CB_FAIL(error, CB_NOT_FOUND, "no difficulty is named \"%s\"", difficulty);
    }
    bots->wanted_difficulty = found;
    return bots->count == 1 ? cb_bots_follow_data(bots, error) : CB_OK;
}

cb_status cb_bots_set_player(cb_bots *bots, const cb_bot_player *player, cb_error *error)
{
    cb_bot_player ours;
    CB_TRY(cb_bots_check_idle(bots, error));
    CB_TRY(cb_def_read(&ours, sizeof ours, player, "cb_bot_player", error));
    ours.radius_m = ours.radius_m == 0 ? PLAYER_RADIUS_M : ours.radius_m;
    ours.height_m = ours.height_m == 0 ? PLAYER_HEIGHT_M : ours.height_m;
    if (!(ours.radius_m >= LEAST_SIZE_M && ours.radius_m <= MOST_SIZE_M &&
          ours.height_m >= LEAST_SIZE_M && ours.height_m <= MOST_SIZE_M)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "radius_m and height_m must be from 0.01 to 100");
    }
    bots->reports.player = ours;
    return CB_OK;
}

cb_status cb_bots_report_action(cb_bots *bots, cb_player_action action, cb_bot_id target)
{
    CB_TRY((uint32_t)action <= CB_PLAYER_BE_HIT ? cb_bots_check_idle(bots, NULL) : CB_ERR_ARGUMENT);
    cb_bot_reports *reports = &bots->reports;
    if (target && !cb_bots_find(bots, target)) {
        return CB_NOT_FOUND;
    }
    if (reports->deed_count == CB_MAX_REPORTS) {
        return CB_ERR_NO_ROOM;
    }
    reports->deeds[reports->deed_count++] = (cb_player_deed){action, target};
    return CB_OK;
}

cb_status cb_bots_report_noise(cb_bots *bots, cb_vec3 at, double radius_m)
{
    const bool is_sound = cb_point_is_sane(at) && radius_m >= 0 && radius_m <= MOST_NOISE_M;
    CB_TRY(is_sound ? cb_bots_check_idle(bots, NULL) : CB_ERR_ARGUMENT);
    cb_bot_reports *reports = &bots->reports;
    if (reports->noise_count == CB_MAX_REPORTS) {
        return CB_ERR_NO_ROOM;
    }
    reports->noises[reports->noise_count++] = (cb_noise){at, radius_m};
    return CB_OK;
}

static cb_vec3 away_from_attacker(const cb_bots *bots, const cb_blow *blow)
{
    const cb_vec3 way = cb_sub(bots->bodies[cb_bot_index_of(blow->victim)].position,
                               bots->bodies[cb_bot_index_of(blow->attacker)].position);
    return blow->attacker ? cb_direction_or((cb_vec3){way.x, 0, way.z}, (cb_vec3){0})
                          : (cb_vec3){0};
}

static cb_status find_kind(const char *name, uint32_t *kind, cb_error *error)
{
    *kind = cb_ai_find_word(cb_ai_find_field(cb_ai_move_type(), "hit"), name);
    return *kind != CB_AI_NOT_FOUND
               ? CB_OK
               : CB_FAIL(error, CB_NOT_FOUND, "no kind of hit is named \"%s\"", name);
}

// An attacker that has gone since it fired counts as none.
static cb_status read_blow(const cb_bots *bots, const cb_bot_hit *hit, cb_bot_id usual_attacker,
                           cb_blow *blow, cb_error *error)
{
    cb_bot_hit ours;
    cb_bot *victim;
    CB_TRY(cb_def_read(&ours, sizeof ours, hit, "cb_bot_hit", error));
    CB_TRY(cb_bots_require(bots, ours.victim, &victim, error));
    if (!(ours.damage >= 0 && ours.damage <= MOST_DAMAGE) || !cb_point_is_sane(ours.direction)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "damage must be from 0 to 1e9, and the direction finite");
    }
    *blow = (cb_blow){.victim = ours.victim,
                      .attacker = cb_bots_has(bots, ours.attacker) ? ours.attacker : usual_attacker,
                      .damage = ours.damage};
    blow->direction = cb_direction_or(ours.direction, away_from_attacker(bots, blow));
    return ours.kind ? find_kind(ours.kind, &blow->kind, error) : CB_OK;
}

cb_status cb_bots_report_attack(cb_bots *bots, const cb_bot_hit *attack, double seconds,
                                cb_error *error)
{
    cb_blow blow = {0};
    CB_TRY(cb_bots_check_idle(bots, error));
    if (!(seconds >= 0 && seconds <= MOST_WIND_UP_S)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "an attack must land in 0 to 60 seconds");
    }
    CB_TRY(attack ? read_blow(bots, attack, CB_BOT_PLAYER, &blow, error) : CB_OK);
    bots->reports.attack = blow;
    bots->reports.impact_in_s = seconds;
    bots->reports.attack_serial++;
    return CB_OK;
}

void cb_bot_receive(cb_bot *bot, cb_blow blow)
{
    if (bot->hit_count < CB_BOT_MAX_HITS) {
        bot->hits[bot->hit_count++] = blow;
    } else {
        bot->hits[CB_BOT_MAX_HITS - 1].damage += blow.damage;
    }
}

cb_status cb_bots_report_hit(cb_bots *bots, const cb_bot_hit *hit, cb_error *error)
{
    cb_blow blow;
    CB_TRY(read_blow(bots, hit, 0, &blow, error));
    cb_bot_receive(&bots->all[cb_bot_index_of(blow.victim)], blow);
    return CB_OK;
}

cb_status cb_bots_report_animation(cb_bots *bots, cb_bot_id id, uint32_t serial,
                                   cb_animation_event event)
{
    cb_bot *bot;
    CB_TRY((uint32_t)event <= CB_ANIMATION_ENDED ? cb_bots_require(bots, id, &bot, NULL)
                                                 : CB_ERR_ARGUMENT);
    bot->clip.reported |= serial == bot->clip.serial ? 1U << event : 0;
    return CB_OK;
}
