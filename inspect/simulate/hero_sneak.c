// Finding an enemy, and taking one down unseen.
#include "base/random.h"
#include "inspect/simulate/hero.h"

static const double creep_m_s = 3, takedown_m = 2, behind_m = 1.2, fatal_damage = 1e9;

cb_bot_id cb_find_foe(const cb_bots *bots, cb_foe_search search, cb_bot_info *foe)
{
    cb_bot_id found = 0;
    double least = INFINITY;
    for (cb_bot_id id = cb_bots_next(bots, 0); id; id = cb_bots_next(bots, id)) {
        cb_bot_info info = {.struct_size = sizeof info};
        if (cb_bots_get_info(bots, id, &info) != CB_OK || !info.is_hostile || info.health <= 0 ||
            (search.skips_engaged && info.target)) {
            continue;
        }
        const double distance_m = cb_distance(info.body.position, search.around);
        const double rank = search.random ? cb_random_between(search.random, 0, 1) : distance_m;
        if (distance_m <= search.radius_m && rank < least) {
            least = rank;
            found = id;
            *foe = info;
        }
    }
    return found;
}

bool cb_hero_take_down(const cb_hero *hero, const cb_game *game, double radius_m)
{
    cb_bot_info foe;
    const cb_foe_search search = {game->player.body.position, radius_m, .skips_engaged = true};
    const cb_bot_hit hit = {.struct_size = sizeof hit,
                            .victim = cb_find_foe(hero->bots, search, &foe),
                            .attacker = CB_BOT_PLAYER,
                            .damage = fatal_damage};
    return hit.victim && cb_bots_report_hit(hero->bots, &hit, NULL) == CB_OK;
}

static bool is_spotted(const cb_bots *bots)
{
    for (cb_bot_id id = cb_bots_next(bots, 0); id; id = cb_bots_next(bots, id)) {
        cb_bot_info info = {.struct_size = sizeof info};
        if (cb_bots_get_info(bots, id, &info) == CB_OK && info.health > 0 &&
            info.target == CB_BOT_PLAYER) {
            return true;
        }
    }
    return false;
}

bool cb_hero_sneak(cb_hero *hero, cb_game *game, double radius_m)
{
    cb_player *player = &game->player;
    cb_bot_info foe;
    const cb_foe_search search = {player->body.position, radius_m, .skips_engaged = true};
    if (is_spotted(hero->bots) || !cb_find_foe(hero->bots, search, &foe)) {
        return false;
    }
    cb_player_rise_to(player, 0, game->tick.dt_s);
    if (!cb_hero_take_down(hero, game, takedown_m)) {
        const cb_vec3 back = cb_sub(foe.body.position, cb_scale(foe.body.facing, behind_m));
        cb_player_pursue(player, back, creep_m_s, game->tick.dt_s);
    }
    return true;
}
