// A hunter's attacks: which could start, and playing one warped to its target.
#include "runtime/ai/combat/combat.h"
#include "runtime/ai/hunter/hunter.h"

#define STEP_UP_M 2.0 // A landing finds the ground this near to where its target's is.

static bool is_level(const cb_ai_attack *attack)
{
    return attack->type == CB_AI_ATTACK_GROUND || attack->type == CB_AI_ATTACK_LANDING;
}

cb_transform cb_hunter_trigger_frame(const cb_body *body, const cb_ai_attack *attack)
{
    return cb_frame_of_facing(body->position,
                              is_level(attack) ? cb_level_direction(body->facing) : body->facing);
}

static bool is_between(double value, cb_ai_range range)
{
    return value >= range.min && value <= range.max;
}

static bool is_triggered(const cb_body *body, const cb_ai_attack *attack, cb_vec3 target)
{
    const cb_transform frame = cb_hunter_trigger_frame(body, attack);
    const cb_vec3 way = cb_sub(target, body->position);
    return is_between(cb_dot(way, frame.x), attack->trigger.left_m) &&
           is_between(cb_dot(way, frame.y), attack->trigger.up_m) &&
           is_between(cb_dot(way, frame.z), attack->trigger.ahead_m);
}

// Puts the root where the blow falls on the target.
static void aim(const cb_bot_turn *turn, cb_hunter_lunge *lunge, cb_vec3 start, cb_vec3 target)
{
    const cb_ai_attack *attack = lunge->attack;
    const cb_vec3 way = cb_sub(target, start);
    lunge->way = is_level(attack) ? cb_level_direction(way) : cb_direction_or(way, lunge->way);
    cb_vec3 goal = cb_sub(target, cb_scale(lunge->way, attack->reach_m)), foot;
    if (attack->type == CB_AI_ATTACK_GROUND) {
        goal.y = start.y;
    } else if (attack->type == CB_AI_ATTACK_LANDING &&
               cb_nav_find_nearest(turn->query, goal, STEP_UP_M, &foot) == CB_OK) {
        goal = foot;
    }
    lunge->goal = cb_sub(goal, start);
}

// What is left of a landing attack becomes a transition, which checks it and changes the movers.
static bool lay_landing(cb_bot_turn *turn, const cb_hunter_lunge *lunge, const cb_warp_plan *plan)
{
    cb_root_key keys[CB_AI_MAX_ROOT_KEYS + 1 + CB_WARP_ADDED_KEYS];
    const cb_root_motion motion = {
        .struct_size = sizeof motion,
        .key_count =
            cb_warp_plan_foresee(plan, lunge->warp, cb_add(plan->def.start, lunge->goal), keys),
        .keys = keys,
        .switch_s = plan->def.impact_s - lunge->warp.time_s};
    const cb_transition_def def = {.struct_size = sizeof def,
                                   .kind = CB_TRANSITION_LANDING,
                                   .facing = lunge->facing,
                                   .motion = &motion};
    if (!cb_hunter_begin_crossing(turn, &def)) {
        return false;
    }
    cb_hunter_of(turn)->crossing_attack = lunge->attack->name;
    return true;
}

// False if something would stop it short of its target.
static bool begin(cb_bot_turn *turn, const cb_ai_attack *attack, const cb_bot_view *target)
{
    const cb_vec3 start = turn->body->position;
    cb_hunter_lunge lunge = {.attack = attack,
                             .target = target->id,
                             .start = cb_bot_spot_at(turn->bots, turn->bot->platform, start),
                             .way = turn->body->facing};
    aim(turn, &lunge, start, target->body.position);
    lunge.facing = lunge.way;
    const cb_vec3 goal = cb_add(start, lunge.goal);
    cb_warp_plan plan;
    bool has_room = cb_hunter_plan_warp(attack, start, lunge.facing, &plan, NULL) == CB_OK;
    if (attack->type == CB_AI_ATTACK_LANDING) {
        has_room = has_room && lay_landing(turn, &lunge, &plan);
    } else {
        const cb_vec3 end = cb_hunter_reach_for(turn, goal);
        has_room = has_room && (is_level(attack) ? cb_level_distance : cb_distance)(end, goal) <=
                                   attack->radius_m + target->radius_m;
    }
    if (has_room) {
        cb_hunter_of(turn)->lunge = lunge;
    }
    return has_room;
}

static bool could_start(const cb_bot_turn *turn, uint32_t index, const cb_bot_view *target,
                        uint32_t target_medium)
{
    const cb_ai_attack *attack = &cb_hunter_rules(turn)->attacks.items[index];
    return attack->weight > 0 && cb_attack_source(attack) == cb_hunter_medium(turn) &&
           target_medium == (is_level(attack) ? CB_MEDIUM_GROUND : cb_attack_source(attack)) &&
           turn->bots->time_s >= cb_hunter_of(turn)->ready_s[index] &&
           is_triggered(turn->body, attack, target->body.position) &&
           cb_conditions_hold(turn, attack->conditions.items, attack->conditions.count);
}

// One that has no room drops out, and another is drawn.
bool cb_hunter_start_attack(cb_bot_turn *turn, const cb_bot_view *target, uint32_t target_medium)
{
    const cb_ai_hunter *rules = cb_hunter_rules(turn);
    const cb_ai_attack *open[CB_AI_MAX_ATTACKS];
    uint32_t count = 0;
    double total = 0;
    for (uint32_t i = 0; i < rules->attacks.count; i++) {
        if (could_start(turn, i, target, target_medium)) {
            open[count++] = &rules->attacks.items[i];
            total += rules->attacks.items[i].weight;
        }
    }
    if (count == 0 || !cb_fighter_sees(turn, target)) {
        return false;
    }
    while (count > 0) {
        double roll = cb_bot_roll(turn) * total;
        uint32_t drawn = 0;
        for (; drawn + 1 < count && roll >= open[drawn]->weight; drawn++) {
            roll -= open[drawn]->weight;
        }
        if (begin(turn, open[drawn], target)) {
            return true;
        }
        total -= open[drawn]->weight;
        open[drawn] = open[--count];
    }
    return false;
}

static void enter(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    const cb_hunter_lunge *lunge = &cb_hunter_of(turn)->lunge;
    const cb_ai_attack *attack = lunge->attack;
    cb_bot_emit(turn, (cb_event){.kind = CB_EVENT_ATTACK_WARNING,
                                 .other = lunge->target,
                                 .value = attack->impact_s,
                                 .name = attack->name});
    cb_bot_play(turn, attack->animation, attack->impact_s,
                attack->keys.items[attack->keys.count - 1].time_s);
}

// A landing that would have no room at the new place keeps to the old.
static void follow(cb_bot_turn *turn, const cb_warp_plan *plan, const cb_bot_view *target)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    cb_hunter_lunge moved = hunter->lunge;
    aim(turn, &moved, plan->def.start, target->body.position);
    if (moved.attack->type != CB_AI_ATTACK_LANDING ||
        (cb_distance(moved.goal, hunter->lunge.goal) > 0 && lay_landing(turn, &moved, plan))) {
        hunter->lunge = moved;
    }
}

static void strike(cb_bot_turn *turn, const cb_hunter_lunge *lunge, const cb_bot_view *target)
{
    const cb_ai_attack *attack = lunge->attack;
    const cb_vec3 at = turn->body->position;
    const cb_vec3 blow = cb_add(at, cb_scale(lunge->way, attack->reach_m));
    if (cb_distance(blow, target->body.position) > attack->radius_m + target->radius_m) {
        cb_attack_miss(turn, target->id, "out_of_reach");
        return;
    }
    cb_bot_view self = *cb_own_view(turn);
    self.body.position = at;
    self.is_aloft = turn->bot->aloft_in != 0;
    (void)cb_attack_land(turn, &(cb_ai_move){.damage = attack->damage, .hit = attack->hit}, target,
                         cb_view_chest(&self));
}

// Returns false if the world has cut a landing short.
static bool advance(cb_bot_turn *turn, const cb_hunter_lunge *lunge, double seconds)
{
    cb_hunter *hunter = cb_hunter_of(turn);
    if (lunge->attack->type == CB_AI_ATTACK_LANDING) {
        const bool was_crossing = hunter->crossing == CB_TRANSITION_LANDING;
        if (was_crossing) {
            cb_hunter_cross(turn, seconds);
            hunter->has_moved = true;
        }
        return was_crossing;
    }
    (void)cb_bot_face(turn, cb_add(turn->body->position, lunge->way));
    cb_hunter_displace(turn, lunge->warp.offset);
    turn->body->facing = turn->bot->aloft_in ? lunge->way : turn->body->facing;
    return true;
}

static cb_bot_outcome update(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    cb_hunter_lunge *lunge = &cb_hunter_of(turn)->lunge;
    const cb_bot_view *target = cb_living_view(turn->bots, lunge->target);
    cb_vec3 start;
    cb_warp_plan plan;
    if (!cb_bot_spot_locate(turn->bots, lunge->start, &start) ||
        cb_hunter_plan_warp(lunge->attack, start, lunge->facing, &plan, NULL) != CB_OK) {
        return CB_BOT_FAILED;
    }
    const double before_s = lunge->warp.time_s;
    if (target && before_s > 0 && before_s < plan.def.update_end_s) {
        follow(turn, &plan, target);
    }
    const cb_status status =
        cb_warp_plan_advance(&plan, &lunge->warp, cb_add(start, lunge->goal), turn->dt_s);
    turn->bot->clip.age_s = lunge->warp.time_s;
    // A transition keeps its own clock, which must not fall a rounding short of touching down.
    if (!advance(turn, lunge, lunge->warp.time_s - before_s + (lunge->warp.is_impact ? 1e-9 : 0))) {
        return CB_BOT_FAILED;
    }
    if (lunge->warp.is_impact && target) {
        strike(turn, lunge, target);
    }
    cb_bot_commit(turn);
    return status == CB_PENDING ? CB_BOT_RUNNING : CB_BOT_DONE;
}

static void leave(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    cb_hunter *hunter = cb_hunter_of(turn);
    const cb_ai_attack *attack = hunter->lunge.attack;
    hunter->ready_s[attack - cb_hunter_rules(turn)->attacks.items] =
        turn->bots->time_s + attack->cooldown_s;
    hunter->lunge.attack = NULL;
}

const cb_bot_state_kind cb_hunter_attack_state = {
    .name = "attack", .enter = enter, .update = update, .exit = leave};
