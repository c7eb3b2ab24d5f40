// The places of a hunter's routine, which lie about its post.
#include "runtime/ai/hunter/hunter.h"
#include "runtime/ai/senses/senses.h"

#define SURFACE_VOXELS 1.5 // From the highest free water to the lowest free air.

enum { WATER_TRIES = 24 };

static cb_vec3 post_of(const cb_bot_turn *turn)
{
    cb_vec3 post = turn->body->position;
    (void)cb_bot_spot_locate(turn->bots, cb_mind_of(turn)->post.spot, &post);
    return post;
}

static bool is_free(const cb_bot_turn *turn, uint32_t medium, cb_vec3 at)
{
    return cb_trip_test(cb_hunter_trips(turn), medium, at) == CB_OK;
}

// From where it swims to where it hovers above that.
static double plunge_m(const cb_bot_turn *turn)
{
    const cb_ai_routine *rules = &cb_hunter_rules(turn)->routine;
    return rules->depth_m + SURFACE_VOXELS * cb_hunter_trips(turn)->voxel_m + rules->height_m;
}

bool cb_haunt_on_land(void *context, cb_vec3 *at)
{
    cb_bot_turn *turn = context;
    const cb_ai_routine *rules = &cb_hunter_rules(turn)->routine;
    cb_vec3 shore;
    return cb_nav_find_nearest(turn->query, post_of(turn), CB_MAX(rules->land_m, rules->water_m),
                               &shore) == CB_OK &&
           cb_nav_find_random_point(turn->query, shore, rules->land_m, &turn->bot->random, at) ==
               CB_OK;
}

bool cb_haunt_overhead(void *context, cb_vec3 *at)
{
    const cb_bot_turn *turn = context;
    const bool is_wet = is_free(turn, CB_MEDIUM_WATER, *at);
    const double rise_m = is_wet ? plunge_m(turn) : cb_hunter_rules(turn)->routine.height_m;
    return cb_air_find_nearest(cb_flier_query(turn), CB_MEDIUM_AIR, cb_raised(*at, rise_m),
                               cb_hunter_rules(turn)->routine.water_m + rise_m, at) == CB_OK;
}

// The nearest water is at the bank, so it tries ever farther from there for deep and open water.
bool cb_haunt_over_water(void *context, cb_vec3 *at)
{
    cb_bot_turn *turn = context;
    const cb_ai_routine *rules = &cb_hunter_rules(turn)->routine;
    const cb_vec3 post = post_of(turn);
    cb_vec3 bank;
    if (cb_air_find_nearest(cb_flier_query(turn), CB_MEDIUM_WATER, post, rules->water_m, &bank) !=
        CB_OK) {
        return false;
    }
    while (is_free(turn, CB_MEDIUM_WATER, cb_raised(bank, cb_hunter_trips(turn)->voxel_m))) {
        bank.y += cb_hunter_trips(turn)->voxel_m;
    }
    for (int i = 1; i <= WATER_TRIES; i++) {
        const cb_vec3 way = cb_angles_direction((cb_angles){360 * cb_bot_roll(turn), 0});
        const double away_m =
            rules->water_m * cb_bot_roll(turn) * (i + WATER_TRIES) / (2 * WATER_TRIES);
        const cb_vec3 deep = cb_raised(cb_add(bank, cb_scale(way, away_m)), -rules->depth_m);
        const cb_vec3 high = cb_raised(deep, plunge_m(turn));
        cb_air_hit hit = {.struct_size = sizeof hit};
        if (cb_level_distance(deep, post) <= rules->water_m &&
            is_free(turn, CB_MEDIUM_WATER, deep) && is_free(turn, CB_MEDIUM_AIR, high) &&
            cb_air_cast_agent(cb_flier_query(turn), 0, high, deep, &hit) == CB_OK && !hit.blocked) {
            *at = high;
            return true;
        }
    }
    return false;
}

bool cb_haunt_under_water(void *context, cb_vec3 *at)
{
    const cb_bot_turn *turn = context;
    *at = cb_raised(*at, -plunge_m(turn));
    return is_free(turn, CB_MEDIUM_WATER, *at);
}
