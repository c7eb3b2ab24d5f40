// What a state may ask for in its bot's turn.
#include "base/def.h"
#include "base/random.h"
#include "runtime/ai/core/core.h"
#include "runtime/points.h"

#define FACING_COSINE 0.9848 // Of 10 degrees.
#define LEAST_WITHIN_M 0.05
#define MOST_SPEED_M_S 1000.0
#define MOST_OFFSET_M 1000.0
#define ANIMATION_GRACE_S 2.0
#define ROUNDING_S 1e-9 // Steps that should add up to a time may fall this short of it.

cb_bot_spot cb_bot_spot_at(const cb_bots *bots, cb_platform_id platform, cb_vec3 point)
{
    cb_bot_spot spot = {.platform = platform};
    return platform && cb_platform_to_local(bots->world, platform, point, &spot.at) == CB_OK
               ? spot
               : (cb_bot_spot){.at = point};
}

bool cb_bot_spot_locate(const cb_bots *bots, cb_bot_spot spot, cb_vec3 *point)
{
    cb_vec3 found = spot.at;
    if (spot.platform &&
        cb_platform_to_world(bots->world, spot.platform, spot.at, &found) != CB_OK) {
        return false;
    }
    *point = found;
    return true;
}

cb_status cb_bot_look(const cb_bot_turn *turn, cb_bot_id id, cb_bot_sighting *sighting)
{
    const cb_bot_view *view = cb_bots_view(turn->bots, id ? id : turn->bot->id);
    if (!view || !sighting) {
        return sighting ? CB_NOT_FOUND : CB_ERR_ARGUMENT;
    }
    const cb_bot_sighting ours = {.id = view->id,
                                  .target = view->target,
                                  .body = view->body,
                                  .health = view->health,
                                  .tag = view->tag};
    return cb_def_write(sighting, &ours, sizeof ours);
}

double cb_bot_roll(cb_bot_turn *turn)
{
    return cb_random_between(&turn->bot->random, 0, 1);
}

static bool is_within(const cb_bot_turn *turn, cb_vec3 point, double within_m)
{
    const cb_vec3 at = turn->body->position;
    const cb_ai_class *type = turn->bot->type;
    return cb_bot_flies(turn->bot)
               ? cb_distance(at, point) <= within_m
               : !turn->bot->link_kind && cb_level_distance(at, point) <= within_m &&
                     fabs(at.y - point.y) <= CB_MAX(type->body.height_m, within_m);
}

cb_bot_outcome cb_bot_go_to(cb_bot_turn *turn, cb_vec3 point, double speed_m_s, double within_m)
{
    cb_bot *bot = turn->bot;
    cb_bot_order *order = &bot->order;
    within_m = within_m > LEAST_WITHIN_M ? within_m : LEAST_WITHIN_M;
    order->goes = cb_point_is_sane(point) && !is_within(turn, point, within_m);
    if (!order->goes) {
        return cb_point_is_sane(point) ? CB_BOT_DONE : CB_BOT_FAILED;
    }
    order->goal = point;
    order->within_m = within_m;
    order->speed_m_s = speed_m_s > 0 ? CB_MIN(speed_m_s, MOST_SPEED_M_S) : bot->type->body.run_m_s;

    // What the mover last found out may be about another goal.
    cb_vec3 last;
    if (!cb_bot_spot_locate(turn->bots, bot->last_goal, &last) ||
        cb_distance(last, point) > CB_SAME_GOAL_M) {
        bot->way = CB_PENDING;
        bot->is_at_end = false;
    }
    return bot->way == CB_OK || bot->way == CB_PENDING ? CB_BOT_RUNNING : CB_BOT_FAILED;
}

cb_bot_outcome cb_bot_face(cb_bot_turn *turn, cb_vec3 point)
{
    if (!cb_point_is_sane(point)) {
        return CB_BOT_FAILED;
    }
    turn->bot->order.faces = true;
    turn->bot->order.gaze = point;
    cb_vec3 way = cb_sub(point, turn->body->position), facing = turn->body->facing;
    way.y = facing.y = 0;
    facing = cb_direction_or(facing, facing);
    return cb_dot(cb_direction_or(way, facing), facing) >= FACING_COSINE ? CB_BOT_DONE
                                                                         : CB_BOT_RUNNING;
}

void cb_bot_aim(cb_bot_turn *turn, cb_vec3 point)
{
    if (cb_point_is_sane(point)) {
        turn->bot->order.aims = true;
        turn->bot->order.aim = point;
    }
}

void cb_bot_displace(cb_bot_turn *turn, cb_vec3 offset)
{
    if (cb_length(offset) <= CB_MIN(MOST_OFFSET_M, MOST_SPEED_M_S * turn->dt_s)) {
        turn->bot->order.is_displaced = true;
        turn->bot->order.offset = offset;
    }
}

void cb_bot_commit(cb_bot_turn *turn)
{
    turn->bot->is_committed = !turn->is_exiting;
}

void cb_bot_play(cb_bot_turn *turn, const char *animation, double impact_s, double end_s)
{
    cb_bot_clip *clip = &turn->bot->clip;
    *clip = (cb_bot_clip){.name = animation ? animation : "",
                          .serial = clip->serial + 1,
                          .depth = turn->depth,
                          .impact_s = impact_s > 0 ? impact_s : 0};
    clip->end_s = end_s > clip->impact_s ? end_s : clip->impact_s;
}

bool cb_bot_has_reached(const cb_bot_turn *turn, cb_animation_event event)
{
    const cb_bot_clip *clip = &turn->bot->clip;
    if (!clip->name || event == CB_ANIMATION_STARTED || event > CB_ANIMATION_ENDED) {
        return true;
    }
    const double grace_s = clip->reported & 1U << CB_ANIMATION_STARTED ? ANIMATION_GRACE_S : 0;
    const double due_s = event == CB_ANIMATION_IMPACT ? clip->impact_s : clip->end_s;
    return clip->reported >> event != 0 || clip->age_s + ROUNDING_S >= due_s + grace_s;
}

void cb_bot_emit(cb_bot_turn *turn, cb_event event)
{
    cb_bot *bot = turn->bot;
    event.who = bot->id;
    if (event.at.x == 0 && event.at.y == 0 && event.at.z == 0) {
        event.at = turn->body->position;
    }
    if (bot->news_count < CB_BOT_MAX_NEWS) {
        bot->news[bot->news_count] = event;
    }
    bot->news_count++;
}

void cb_bot_signal(cb_bot_turn *turn, const char *name, double value)
{
    cb_bot_emit(turn, (cb_event){.kind = CB_EVENT_BOT_SIGNAL,
                                 .other = turn->bot->target,
                                 .value = value,
                                 .name = name});
}

void cb_bot_deal(cb_bot_turn *turn, cb_blow blow)
{
    turn->bot->dealt = blow;
}
