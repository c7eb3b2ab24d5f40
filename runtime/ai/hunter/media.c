// Which medium a hunter is in, and the transitions that carry it to another.
#include "runtime/ai/core/walker.h"
#include "runtime/ai/hunter/hunter.h"
#include "runtime/motion/trip/transition.h"

uint32_t cb_hunter_medium_at(const cb_bot_turn *turn, cb_vec3 *point, double ground_m)
{
    uint32_t media = 0;
    (void)cb_air_test_point(cb_flier_query(turn), *point, &media);
    const bool is_wet = media & CB_MEDIUM_WATER;
    cb_vec3 foot;
    if (media != CB_MEDIUM_WATER &&
        cb_nav_find_nearest(turn->query, *point, is_wet ? CB_HUNTER_UNDERFOOT_M : ground_m,
                            &foot) == CB_OK) {
        *point = foot;
        return CB_MEDIUM_GROUND;
    }
    return is_wet ? CB_MEDIUM_WATER : CB_MEDIUM_AIR;
}

// The crowd has it only while it is on the ground and in no transition.
void cb_hunter_enter(cb_bot_turn *turn, uint32_t medium)
{
    cb_bot *bot = turn->bot;
    cb_hunter *hunter = cb_hunter_of(turn);
    cb_flier *flier = cb_flier_of(turn);
    cb_walker *walker = &turn->bots->walkers->all[bot->index];
    const bool walks = medium == CB_MEDIUM_GROUND && !hunter->crossing;
    bot->aloft_in = medium == CB_MEDIUM_GROUND ? 0 : medium;
    bot->platform = walks ? bot->platform : 0;
    bot->way = CB_PENDING;
    hunter->leg.kind = CB_TRANSITION_NONE;
    hunter->is_cut_off = false;
    hunter->retry_at_s = 0;
    flier->medium = medium == CB_MEDIUM_WATER ? medium : CB_MEDIUM_AIR;
    flier->stance = CB_FLIER_FLYING;
    flier->failure = CB_OK;
    cb_flier_drop_route(flier);
    walker->walking = CB_STANDS;
    walker->is_pinned = walks && walker->is_pinned;
    (void)cb_crowd_set_clamped(turn->bots->walkers->crowd, bot->index, walks && !bot->link_kind);
}

static void end_animation(cb_bot_turn *turn)
{
    cb_bot_clip *clip = &turn->bot->clip;
    if (clip->name && clip->depth == 0) { // No state has played another since.
        *clip = (cb_bot_clip){.serial = clip->serial + 1};
    }
}

void cb_hunter_take_medium(cb_bot_turn *turn)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    cb_vec3 at = turn->body->position;
    cb_transition_abandon(hunter->transition);
    hunter->crossing = CB_TRANSITION_NONE;
    end_animation(turn);
    cb_hunter_enter(turn, cb_hunter_medium_at(turn, &at, CB_HUNTER_UNDERFOOT_M));
}

bool cb_hunter_begin_crossing(cb_bot_turn *turn, const cb_transition_def *def)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    cb_trip_query *query = cb_hunter_trips(turn);
    if (cb_hunter_lend_motions(cb_hunter_rules(turn), query) != CB_OK ||
        cb_transition_begin(NULL, query, def, turn->body, NULL, NULL) != CB_OK) {
        return false;
    }
    cb_transition_abandon(hunter->transition);
    (void)cb_transition_begin(hunter->transition, query, def, turn->body, NULL, NULL);
    hunter->crossing = def->kind;
    hunter->crossing_attack = NULL;
    cb_hunter_enter(turn, cb_hunter_medium(turn));
    return true;
}

static void announce(cb_bot_turn *turn, uint32_t medium)
{
    const uint32_t old = cb_hunter_medium(turn);
    const cb_event_kind kind = medium == CB_MEDIUM_GROUND  ? CB_EVENT_LAND
                               : medium == CB_MEDIUM_WATER ? CB_EVENT_DIVE
                               : old == CB_MEDIUM_WATER    ? CB_EVENT_SURFACE
                                                           : CB_EVENT_TAKEOFF;
    cb_bot_emit(turn, (cb_event){.kind = kind,
                                 .other = turn->bot->target,
                                 .name = cb_hunter_of(turn)->crossing_attack});
}

void cb_hunter_cross(cb_bot_turn *turn, double seconds)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    cb_transition_step step = {.struct_size = sizeof step};
    const cb_status status =
        cb_transition_update(hunter->transition, cb_hunter_trips(turn), turn->body, seconds, &step);
    if (status != CB_OK && status != CB_PENDING) {
        cb_hunter_take_medium(turn);
        return;
    }
    if (step.medium != cb_hunter_medium(turn)) {
        announce(turn, step.medium);
    }
    if (status == CB_OK) {
        hunter->crossing = CB_TRANSITION_NONE;
        end_animation(turn);
    } else {
        cb_bot_commit(turn);
    }
    cb_hunter_enter(turn, step.medium);
}

cb_vec3 cb_hunter_reach_for(const cb_bot_turn *turn, cb_vec3 to)
{
    const cb_vec3 from = turn->body->position;
    if (!turn->bot->aloft_in) {
        cb_nav_hit hit = {.struct_size = sizeof hit};
        return cb_nav_cast_ray(turn->query, from, to, &hit) == CB_OK ? hit.point : from;
    }
    cb_air_hit hit = {.struct_size = sizeof hit};
    return cb_air_cast_agent(cb_flier_query(turn), turn->bot->aloft_in, from, to, &hit) == CB_OK
               ? hit.point
               : from;
}
