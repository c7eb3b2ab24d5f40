// A player of middling skill, who picks each move by a throw of the dice and answers some warnings.
#include "base/random.h"
#include "inspect/simulate/hero.h"

static const double run_m_s = 7, dodge_m_s = 8, zip_m_s = 20;
static const double arms_length_m = 1.5, reach_m = 3, zip_m = 25, chest_m = 1.2;
static const double windup_s = 0.3, recover_s = 0.2, dodge_s = 0.4, reel_s = 0.3;
static const double jump_m = 2, air_fight_m = 3;

// The shares of warnings that it answers, and how long before their impact.
static const double race_chance = 0.5, race_lead_s = 0.2, dodge_chance = 0.5, dodge_lead_s = 0.2;

static double roll(cb_hero *hero, double low, double high)
{
    return cb_random_between(&hero->random, low, high);
}

static void start(cb_hero *hero, cb_hero_move move, double lasts_s)
{
    if (hero->blow.victim) {
        hero->blow.victim = 0;
        cb_bots_report_attack(hero->bots, NULL, 0, NULL);
    }
    hero->move = move;
    hero->move_s = 0;
    hero->lasts_s = lasts_s;
    hero->way = cb_facing_of_yaw(roll(hero, 0, 360));
}

void cb_hero_rest(cb_hero *hero)
{
    start(hero, CB_HERO_STANDS, 0);
    hero->blows_left = 0;
    hero->is_aloft = false;
    hero->answer_s = 0;
}

static bool look_up(const cb_hero *hero, cb_bot_id id, cb_bot_info *info)
{
    *info = (cb_bot_info){.struct_size = sizeof *info};
    return cb_bots_get_info(hero->bots, id, info) == CB_OK && info->health > 0;
}

static bool is_within(const cb_game *game, const cb_bot_info *foe, double distance_m)
{
    const cb_vec3 way = cb_sub(foe->body.position, game->player.body.position);
    return cb_length((cb_vec3){way.x, foe->flies ? way.y : 0, way.z}) <= distance_m &&
           fabs(way.y) <= distance_m + air_fight_m;
}

static bool is_in_sight(const cb_game *game, const cb_bot_info *foe)
{
    const cb_vec3 up = {0, chest_m, 0};
    bool is_clear = true; // In a world without collision.
    cb_collision_test_sight(game->world, cb_add(game->player.body.position, up),
                            cb_add(foe->body.position, up), &is_clear);
    return is_clear && is_within(game, foe, zip_m);
}

static void strike(cb_hero *hero, cb_player_action action, const char *kind, double damage)
{
    start(hero, CB_HERO_STRIKES, windup_s + recover_s);
    hero->blow = (cb_bot_hit){.struct_size = sizeof hero->blow,
                              .victim = hero->victim,
                              .attacker = CB_BOT_PLAYER,
                              .kind = kind,
                              .damage = damage * hero->strength};
    hero->reach_m = action == CB_PLAYER_THROW_OBJECT ? zip_m : reach_m;
    cb_bots_report_action(hero->bots, action, hero->victim);
    cb_bots_report_attack(hero->bots, &hero->blow, windup_s, NULL);
}

static void land_blow(cb_hero *hero, const cb_game *game)
{
    cb_bot_info foe;
    if (look_up(hero, hero->blow.victim, &foe) && is_within(game, &foe, hero->reach_m)) {
        cb_bots_report_hit(hero->bots, &hero->blow, NULL);
    }
    hero->blow.victim = 0;
}

static void choose_at_close_quarters(cb_hero *hero, const cb_bot_info *foe)
{
    const double dice = roll(hero, 0, 1);
    if (foe->health <= 20 * hero->strength) {
        strike(hero, CB_PLAYER_FINISHER, "heavy", 40);
    } else if (dice < 0.15) {
        hero->blows_left = 4 + cb_random_below(&hero->random, 4);
        strike(hero, CB_PLAYER_AIR_LAUNCH, "launch", 8);
        hero->is_aloft = true;
    } else if (dice < 0.25) {
        start(hero, CB_HERO_JUMPS, 0.8);
        cb_bots_report_action(hero->bots, CB_PLAYER_JUMP_OFF_ENEMY, hero->victim);
    } else {
        hero->blows_left = cb_random_below(&hero->random, 3);
        strike(hero, CB_PLAYER_ATTACK, "light", 8);
    }
}

static void choose_a_way_in(cb_hero *hero, const cb_game *game, const cb_bot_info *foe)
{
    const double dice = roll(hero, 0, 1);
    if (!is_in_sight(game, foe) || (dice < 0.5 && !foe->flies)) {
        start(hero, CB_HERO_CLOSES_IN, 2);
    } else if (dice < 0.85) {
        start(hero, CB_HERO_ZIP_STRIKES, 1.5);
        cb_bots_report_action(hero->bots, CB_PLAYER_ZIP_STRIKE, hero->victim);
    } else {
        strike(hero, CB_PLAYER_THROW_OBJECT, "thrown", 15);
    }
}

// True if it goes on with the victim that it has.
static bool follow_up(cb_hero *hero, const cb_game *game)
{
    cb_bot_info foe;
    const bool is_near = look_up(hero, hero->victim, &foe) && is_within(game, &foe, reach_m);
    if (is_near && hero->blows_left > 0) {
        const bool is_last = --hero->blows_left == 0;
        strike(hero, CB_PLAYER_ATTACK, is_last ? "heavy" : "light", is_last ? 14 : 8);
        return true;
    }
    hero->blows_left = 0;
    hero->is_aloft = false;
    if (is_near && (hero->move == CB_HERO_CLOSES_IN || hero->move == CB_HERO_ZIP_STRIKES)) {
        choose_at_close_quarters(hero, &foe);
        return true;
    }
    return false;
}

static void choose(cb_hero *hero, const cb_game *game, cb_foe_search search)
{
    if (follow_up(hero, game)) {
        return;
    }
    cb_bot_info foe;
    const double dice = roll(hero, 0, 1);
    hero->victim = cb_find_foe(hero->bots, search, &foe);
    if (!is_within(game, &foe, zip_m / 2)) {
        choose_a_way_in(hero, game, &foe);
    } else if (dice < 0.25) {
        start(hero, CB_HERO_STANDS, roll(hero, 0.5, 2.5));
    } else if (dice < 0.4) {
        start(hero, CB_HERO_RUNS_OFF, roll(hero, 1, 2));
    } else if (dice < 0.48) {
        start(hero, CB_HERO_ZIPS, 0.6);
    } else if (dice < 0.55) {
        start(hero, CB_HERO_JUMPS, 0.8);
    } else if (dice < 0.8 && is_within(game, &foe, reach_m)) {
        choose_at_close_quarters(hero, &foe);
    } else {
        search.random = dice < 0.8 ? NULL : &hero->random;
        hero->victim = cb_find_foe(hero->bots, search, &foe);
        choose_a_way_in(hero, game, &foe);
    }
}

static void answer(cb_hero *hero, const cb_game *game)
{
    cb_bot_info rival;
    hero->answer_s = 0;
    hero->blows_left = 0;
    if (look_up(hero, hero->rival, &rival) && is_within(game, &rival, reach_m)) {
        hero->victim = hero->rival;
        strike(hero, CB_PLAYER_ATTACK, "heavy", 14);
        return;
    }
    start(hero, CB_HERO_DODGES, dodge_s);
    cb_bots_report_action(hero->bots,
                          roll(hero, 0, 1) < 0.3 ? CB_PLAYER_PERFECT_DODGE : CB_PLAYER_DODGE, 0);
}

void cb_hero_hear(cb_hero *hero, const cb_game *game, const cb_event *event)
{
    if (event->other != CB_BOT_PLAYER) {
        return;
    }
    if (event->kind == CB_EVENT_ATTACK_HIT) {
        cb_hero_rest(hero);
        start(hero, CB_HERO_REELS, reel_s);
    } else if (event->kind == CB_EVENT_ATTACK_WARNING && hero->answer_s < game->time_s) {
        const bool races = roll(hero, 0, 1) < race_chance;
        hero->rival = races ? event->who : 0;
        hero->answer_s = races || roll(hero, 0, 1) < dodge_chance
                             ? game->time_s + event->value - (races ? race_lead_s : dodge_lead_s)
                             : 0;
    }
}

// Returns the height above the ground that the move asks for.
static double go_for_victim(cb_hero *hero, cb_game *game)
{
    cb_player *player = &game->player;
    const double dt_s = game->tick.dt_s;
    cb_bot_info foe;
    if (!look_up(hero, hero->victim, &foe) || is_within(game, &foe, arms_length_m)) {
        hero->lasts_s = 0;
        return player->height_m;
    }
    if (hero->move == CB_HERO_CLOSES_IN) {
        cb_player_pursue(player, foe.body.position, run_m_s, dt_s);
        return 0;
    }
    cb_body_face(&player->body, foe.body.position);
    const cb_vec3 way = cb_sub(foe.body.position, player->body.position);
    const double left_m = CB_MAX(cb_dot(way, player->body.facing) - 1, 0);
    cb_player_slide(player, cb_scale(player->body.facing, CB_MIN(zip_m_s * dt_s, left_m)), dt_s);
    return CB_MAX(player->height_m + way.y, 0.5);
}

static double perform(cb_hero *hero, cb_game *game)
{
    cb_player *player = &game->player;
    const double dt_s = game->tick.dt_s;
    cb_bot_info foe;
    switch (hero->move) {
    case CB_HERO_CLOSES_IN:
    case CB_HERO_ZIP_STRIKES:
        return go_for_victim(hero, game);
    case CB_HERO_RUNS_OFF:
    case CB_HERO_ZIPS:
        player->body.facing = hero->way;
        const bool zips = hero->move == CB_HERO_ZIPS;
        cb_player_slide(player, cb_scale(hero->way, (zips ? zip_m_s : run_m_s) * dt_s), dt_s);
        return zips ? jump_m : 0;
    case CB_HERO_JUMPS:
        return hero->move_s < hero->lasts_s * 0.7 ? jump_m : 0;
    case CB_HERO_DODGES:
        cb_player_slide(player, cb_scale(hero->way, dodge_m_s * dt_s), dt_s);
        return player->height_m;
    case CB_HERO_STRIKES:
        if (look_up(hero, hero->victim, &foe)) {
            cb_body_face(&player->body, foe.body.position);
            return foe.flies ? player->height_m : hero->is_aloft ? air_fight_m : 0;
        }
        return 0;
    default:
        return 0;
    }
}

bool cb_hero_fight(cb_hero *hero, cb_game *game, double radius_m)
{
    const double dt_s = game->tick.dt_s;
    const cb_foe_search search = {.around = game->player.body.position, .radius_m = radius_m};
    cb_bot_info foe;
    if (!cb_find_foe(hero->bots, search, &foe)) {
        cb_player_rise_to(&game->player, 0, dt_s);
        return game->player.height_m > 0;
    }
    if (hero->answer_s > 0 && game->time_s >= hero->answer_s) {
        answer(hero, game);
    } else if (hero->move_s >= hero->lasts_s) {
        choose(hero, game, search);
    }
    cb_player_rise_to(&game->player, perform(hero, game), dt_s);
    hero->move_s += dt_s;
    if (hero->blow.victim && hero->move_s >= windup_s) {
        land_blow(hero, game);
    }
    return true;
}
