// One look for a better place, and what the bot makes of it.
#include "runtime/ai/flier/part.h"
#include "runtime/ai/position/positions.h"
#include "runtime/ai/position/terrain.h"
#include "runtime/world.h"

#include "base/random.h"

#define CHEST_SHARE 0.75 // Of a body's height.
#define REFUGE_M 32.0    // How far it looks for ground when its own has gone.
#define HURRY_M 5.0      // It runs to a place that is farther off.
#define TREK_M 12.0      // It goes farther than this only to a place that has room for it.
#define JAM_PATIENCE 3.0 // Multiplies the wait for the next review, if no start found room.

typedef struct review {
    cb_bot_turn *turn;
    cb_stand *stand;
    cb_wish wish;
    cb_climber climber;
} review;

static const cb_climb *choose(const review *r)
{
    cb_stand *stand = r->stand;
    const cb_platform *platform = cb_frame_platform(r->climber.terrain->frame);
    cb_choose_place(&r->wish, &r->climber, &stand->choice);
    stand->has_choice = true;
    stand->platform = platform ? cb_platform_id_of(platform) : 0;
    const cb_climb *best =
        stand->choice.best < CB_STARTS ? &stand->choice.climbs[stand->choice.best] : NULL;
    // Such climbs are the longest, and a jam is slow to clear.
    stand->review_in_s *= best && best->overlap_m > 0 ? JAM_PATIENCE : 1;
    return best;
}

static void set_off(const review *r, cb_vec3 place, const char *why)
{
    cb_bot *bot = r->turn->bot;
    const double distance_m = cb_distance(r->wish.here, place);
    bot->has_reservation = true;
    bot->reservation = (cb_bot_spot){place, r->stand->platform};
    r->stand->set_off_at_s = r->turn->bots->time_s;
    r->stand->hurries = distance_m > HURRY_M;
    r->stand->was_misplaced = false;
    r->stand->verdict = why;
    cb_bot_emit(r->turn, (cb_event){.kind = CB_EVENT_REPOSITION,
                                    .other = bot->target,
                                    .at = cb_frame_to_world(r->climber.terrain->frame, place),
                                    .value = distance_m,
                                    .name = why});
}

// Those at the back of a throng would otherwise press on for ever, each with a long path to find.
// The inner ring is few, and must get through.
static bool is_vain_trek(const review *r, const cb_climb *best)
{
    return best->overlap_m > 0 && cb_distance(r->wish.here, best->end) > TREK_M &&
           !r->turn->bots->positions->members[r->turn->bot->index].is_inner;
}

// It takes two reviews to be sure of being misplaced, since the target may be passing a corner.
static void review_standing(const review *r)
{
    const cb_wish *wish = &r->wish;
    const bool is_misplaced = !r->climber.terrain->accepts(r->climber.terrain, wish->here);
    const bool must_move = is_misplaced && r->stand->was_misplaced;
    const double stood_s = r->turn->bots->time_s - r->stand->moved_at_s;
    const double overlap_m = cb_climber_overlap_m(&r->climber, wish->here);
    const double error_m = cb_place_error_m(wish, wish->here, overlap_m);
    r->stand->was_misplaced = is_misplaced;
    r->stand->verdict = "content";

    // No move can gain more than the whole error, so most reviews need no climb.
    if (!must_move && error_m <= CB_MIN(cb_needed_gain_m(wish->rules, true, stood_s),
                                        cb_needed_gain_m(wish->rules, false, stood_s))) {
        return;
    }
    const cb_climb *best = choose(r);
    if (!best || is_vain_trek(r, best)) {
        r->stand->verdict = best ? "no room" : "nowhere to go";
        return;
    }
    const double gain_m = error_m - cb_place_error_m(wish, best->end, best->overlap_m);
    if (must_move) {
        set_off(r, best->end, "misplaced");
    } else if (cb_is_worth_setting_off(wish, best->end, gain_m, stood_s)) {
        set_off(r, best->end, "better");
    } else {
        r->stand->verdict = "not worth moving";
    }
}

// The place that it is going to is lost if the target cannot be seen from it, if its ground has
// gone, or if another has taken it.
static void review_going(const review *r, cb_vec3 old)
{
    const cb_wish *wish = &r->wish;
    const double gone_s = r->turn->bots->time_s - r->stand->set_off_at_s;
    const double overlap_m = cb_climber_overlap_m(&r->climber, old);
    const bool is_gone = !r->climber.terrain->accepts(r->climber.terrain, old);
    const bool is_taken = overlap_m > r->climber.radius_m;
    if (!is_gone && !is_taken && cb_place_error_m(wish, old, 0) <= wish->rules->min_move_m) {
        return;
    }
    const cb_climb *best = choose(r);
    if (is_gone || (is_taken && best && best->overlap_m < overlap_m / 2)) {
        r->turn->bot->has_reservation = false;
        r->stand->verdict = "stopped";
        if (best && !is_vain_trek(r, best) &&
            cb_distance(wish->here, best->end) > wish->rules->min_move_m) {
            set_off(r, best->end, "lost");
        }
    } else if (best && !is_vain_trek(r, best) &&
               cb_is_worth_redirecting(wish, old, best->end, gone_s)) {
        set_off(r, best->end, "redirected");
    }
}

static void review_on(cb_bot_turn *turn, const cb_bot_view *target, const cb_terrain *terrain)
{
    const cb_bots *bots = turn->bots;
    const cb_bot *bot = turn->bot;
    const cb_ai_position *rules = &bot->type->position;
    uint64_t habit = bots->def.seed ^ bot->id; // The same draws at every review.
    review r = {
        .turn = turn,
        .stand = &bots->positions->stands[bot->index],
        .wish = {.rules = rules,
                 .here = cb_frame_to_local(terrain->frame, turn->body->position),
                 .target = terrain->target,
                 .ideal_m = bots->positions->members[bot->index].ideal_m,
                 .flies = bot->type->body.flies,
                 .hover_m = cb_random_between(&habit, rules->hover_m.min, rules->hover_m.max)},
        .climber = {.terrain = terrain,
                    .reservations = &bots->positions->reservations,
                    .self = bot->index,
                    .target = cb_bot_index_of(target->id),
                    .radius_m = rules->reservation_m,
                    .target_radius_m = CB_MAX(cb_bots_reservation_m(bots, target),
                                              cb_bots_rings(bots)->target_reservation_m),
                    .max_steps = cb_bots_rings(bots)->climb_steps}};
    cb_sin_cos_degrees(cb_random_between(&habit, 0, 360), &r.climber.bias.x, &r.climber.bias.z);
    cb_vec3 old;
    if (bot->has_reservation && cb_bot_spot_locate(bots, bot->reservation, &old)) {
        review_going(&r, cb_frame_to_local(terrain->frame, old));
    } else {
        review_standing(&r);
    }
}

static void look_for_refuge(const cb_bot_turn *turn)
{
    cb_stand *stand = &turn->bots->positions->stands[turn->bot->index];
    cb_vec3 ground;
    cb_platform_id platform;
    stand->verdict = "off the mesh";
    stand->is_stranded =
        cb_nav_find_nearest(turn->query, turn->body->position, REFUGE_M, &ground) == CB_OK &&
        cb_nav_find_platform(turn->query, ground, &platform) == CB_OK;
    if (stand->is_stranded) {
        stand->refuge = cb_bot_spot_at(turn->bots, platform, ground);
    }
}

void cb_review_position(cb_bot_turn *turn, const cb_bot_view *target)
{
    const cb_bots *bots = turn->bots;
    const cb_ai_class *type = turn->bot->type;
    const double chest_m = cb_view_flies(target) ? 0 : CHEST_SHARE * target->height_m;
    const cb_place_survey survey = {.moment = &bots->moment,
                                    .here = turn->body->position,
                                    .target = target->body.position,
                                    .sought =
                                        cb_add(target->body.position, (cb_vec3){0, chest_m, 0}),
                                    .eye_m = CHEST_SHARE * type->body.height_m,
                                    .shoots = type->engaged.index == CB_AI_ENGAGED_RANGED};
    cb_airspace space;
    cb_floor_terrain floor;
    if (type->body.flies) {
        const cb_platform *platform =
            cb_fleet_find(&cb_world_ground(bots->world)->fleet, target->platform);
        cb_airspace_survey(&space, &survey, cb_flier_query(turn),
                           platform ? &platform->frame : NULL);
        review_on(turn, target, &space.terrain);
    } else if (cb_floor_survey(&floor, &survey, turn->query)) {
        review_on(turn, target, &floor.terrain);
    } else {
        look_for_refuge(turn);
    }
}
