// A hunter's loop: it intercepts its target, attacks once that is in a trigger volume, and evades
// if it comes close with no attack to start.
#include "runtime/ai/combat/combat.h"
#include "runtime/ai/hunter/hunter.h"

#define JUMP_M 2.0 // A target this near to the navmesh counts as being on the ground.
#define HOVER_WITHIN_M 0.5
#define EVADED_WITHIN_M 1.0
#define NEAR_SHARE 1.5     // Of a landing attack's distance: within this, its patience runs.
#define BACK_OFF_SHARE 0.9 // Of the way to an obstacle: how far an evasion goes.

enum { BEARINGS = 8 };
enum { INTERCEPTING, ATTACKING, EVADING };

// Straight on, and then ever wider to the left and right in turn.
static cb_vec3 bearing(cb_vec3 way, int index)
{
    const int steps = (index + 1) / 2;
    cb_angles angles = cb_angles_of(way);
    angles.yaw += (index % 2 ? 1 : -1) * steps * (360.0 / BEARINGS);
    return cb_angles_direction(angles);
}

static const cb_ai_attack *next_landing_attack(const cb_bot_turn *turn)
{
    const cb_ai_hunter *rules = cb_hunter_rules(turn);
    const double *ready_s = cb_hunter_of(turn)->ready_s;
    const cb_ai_attack *next = NULL;
    for (uint32_t i = 0; i < rules->attacks.count; i++) {
        const cb_ai_attack *attack = &rules->attacks.items[i];
        if (attack->type == CB_AI_ATTACK_LANDING && attack->weight > 0 &&
            (!next || ready_s[i] < ready_s[next - rules->attacks.items])) {
            next = attack;
        }
    }
    return next;
}

static cb_vec3 middle_of(const cb_ai_trigger *box)
{
    return (cb_vec3){(box->left_m.min + box->left_m.max) / 2, (box->up_m.min + box->up_m.max) / 2,
                     (box->ahead_m.min + box->ahead_m.max) / 2};
}

// Free air, in sight of the target, from which that is in the middle of a trigger volume.
static bool find_perch(const cb_bot_turn *turn, const cb_bot_view *target, cb_vec3 middle,
                       cb_vec3 *perch)
{
    const cb_vec3 way = cb_level_direction(cb_sub(*perch, turn->body->position));
    for (int i = 0; i < BEARINGS; i++) {
        const cb_transform frame = cb_frame_of_facing(*perch, bearing(way, i));
        const cb_vec3 at = cb_transform_point(&frame, cb_scale(middle, -1));
        if (cb_trip_test(cb_hunter_trips(turn), CB_MEDIUM_AIR, at) == CB_OK &&
            !cb_moment_is_blocked(&turn->bots->moment, at, cb_view_chest(target))) {
            *perch = at;
            return true;
        }
    }
    return false;
}

// Returns false if it should rather go to its target on the ground.
static bool hover_to_pounce(cb_bot_turn *turn, cb_bot_state *self, const cb_bot_view *target,
                            cb_vec3 goal)
{
    const cb_ai_hunter *rules = cb_hunter_rules(turn);
    const cb_ai_attack *attack = next_landing_attack(turn);
    const double away_m = cb_distance(turn->body->position, goal);
    double *hovered_s = CB_STATE_MEMORY(self, double);
    if (!attack || (!turn->bot->aloft_in && away_m <= rules->fly_beyond_m)) {
        return false;
    }
    const cb_vec3 middle = middle_of(&attack->trigger);
    const bool is_near =
        turn->bot->aloft_in == CB_MEDIUM_AIR && away_m < NEAR_SHARE * cb_length(middle);
    *hovered_s = away_m > rules->fly_beyond_m + cb_length(middle) && turn->bot->way == CB_OK
                     ? 0
                     : *hovered_s + (is_near ? turn->dt_s : 0);
    if (*hovered_s > rules->patience_s || !find_perch(turn, target, middle, &goal)) {
        return false;
    }
    if (cb_bot_go_to(turn, goal, 0, HOVER_WITHIN_M) == CB_BOT_FAILED && !is_near) {
        *hovered_s += turn->dt_s;
    }
    return true;
}

static cb_bot_outcome intercept(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_hunter *rules = cb_hunter_rules(turn);
    const cb_bot_view *target = cb_bots_view(turn->bots, turn->bot->target);
    const double away_m = cb_distance(turn->body->position, target->body.position);
    cb_vec3 goal = target->body.position;
    const uint32_t medium = cb_hunter_medium_at(turn, &goal, JUMP_M);
    const double lead_s = CB_MIN(rules->lead_s, away_m / turn->bot->type->body.run_m_s);
    cb_vec3 ahead = cb_add(goal, cb_scale(target->body.velocity, lead_s));
    if (cb_hunter_medium_at(turn, &ahead, CB_HUNTER_UNDERFOOT_M) == medium) {
        goal = ahead;
    }
    if (medium != CB_MEDIUM_GROUND || !hover_to_pounce(turn, self, target, goal)) {
        (void)cb_bot_go_to(turn, goal, 0, target->radius_m + turn->bot->type->body.radius_m);
    }
    if (away_m <= rules->glide_beyond_m && turn->bot->sees_target) {
        (void)cb_bot_face(turn, target->body.position);
    }
    return CB_BOT_RUNNING;
}

// The straight move that ends farthest from the target.
static cb_vec3 find_retreat(const cb_bot_turn *turn, cb_vec3 threat, cb_vec3 away)
{
    const cb_vec3 at = turn->body->position;
    const double distance_m = cb_hunter_rules(turn)->evasion.distance_m;
    cb_vec3 best = at;
    for (int i = 0; i < BEARINGS; i++) {
        const cb_vec3 wanted = cb_add(at, cb_scale(bearing(away, i), distance_m));
        cb_vec3 end = cb_hunter_reach_for(turn, wanted);
        end = turn->bot->aloft_in && cb_distance(end, wanted) > 0 ? cb_lerp(at, end, BACK_OFF_SHARE)
                                                                  : end;
        best = cb_distance(end, threat) > cb_distance(best, threat) ? end : best;
    }
    return best;
}

// One that is cornered on the ground takes to the air, whatever the dice say.
static void begin_evasion(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_evasion *rules = &cb_hunter_rules(turn)->evasion;
    const cb_vec3 at = turn->body->position;
    const cb_vec3 threat = cb_bots_view(turn->bots, turn->bot->target)->body.position;
    const cb_vec3 away = cb_level_direction(cb_sub(at, threat));
    cb_vec3 goal = find_retreat(turn, threat, away);
    const cb_vec3 sky = cb_raised(cb_lerp(at, goal, 0.7), 0.7 * rules->distance_m);
    const bool is_cornered = cb_distance(goal, threat) <= rules->within_m + EVADED_WITHIN_M;
    const bool flies = !turn->bot->aloft_in &&
                       (cb_bot_roll(turn) < rules->takeoff_chance || is_cornered) &&
                       cb_trip_test(cb_hunter_trips(turn), CB_MEDIUM_AIR, sky) == CB_OK;
    goal = flies ? sky : goal;
    *CB_STATE_MEMORY(self, cb_bot_spot) = cb_bot_spot_at(turn->bots, turn->bot->platform, goal);
    cb_bot_emit(turn,
                (cb_event){.kind = CB_EVENT_EVADE,
                           .other = turn->bot->target,
                           .value = cb_distance(at, goal),
                           .name = cb_medium_name(flies ? CB_MEDIUM_AIR : cb_hunter_medium(turn))});
    cb_bot_play(turn, rules->animation, 0, rules->duration_s);
}

// One that has nowhere to go stands out its time, and does not evade anew in every tick.
static cb_bot_outcome evade(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_evasion *rules = &cb_hunter_rules(turn)->evasion;
    const cb_vec3 threat = cb_bots_view(turn->bots, turn->bot->target)->body.position;
    cb_vec3 goal = turn->body->position;
    (void)cb_bot_spot_locate(turn->bots, *CB_STATE_MEMORY(self, cb_bot_spot), &goal);
    const bool is_clear = cb_bot_go_to(turn, goal, 0, EVADED_WITHIN_M) != CB_BOT_RUNNING &&
                          cb_distance(turn->body->position, threat) > rules->within_m;
    return is_clear || self->age_s >= rules->duration_s ? CB_BOT_DONE : CB_BOT_RUNNING;
}

static const cb_bot_state_kind intercept_state = {.name = "intercept", .update = intercept};
static const cb_bot_state_kind evade_state = {
    .name = "evade", .enter = begin_evasion, .update = evade};

static uint32_t choose(cb_bot_turn *turn, const cb_bot_view *target)
{
    cb_vec3 at = target->body.position;
    if (cb_hunter_of(turn)->crossing || turn->bot->link_kind) {
        return INTERCEPTING;
    }
    if (cb_hunter_start_attack(turn, target, cb_hunter_medium_at(turn, &at, JUMP_M))) {
        return ATTACKING;
    }
    const double away_m = cb_distance(turn->body->position, target->body.position);
    return away_m <= cb_hunter_rules(turn)->evasion.within_m && cb_fighter_sees(turn, target)
               ? EVADING
               : INTERCEPTING;
}

// An attack is played out even if its target dies, but not from where the game has put the hunter.
static cb_bot_outcome hunt(cb_bot_turn *turn, cb_bot_state *self)
{
    static const cb_bot_state_kind *const states[] = {[INTERCEPTING] = &intercept_state,
                                                      [ATTACKING] = &cb_hunter_attack_state,
                                                      [EVADING] = &evade_state};
    const cb_bot_view *target = cb_living_view(turn->bots, turn->bot->target);
    if (turn->bot->was_placed && self->phase == ATTACKING) {
        cb_bot_stop_child(turn);
        self->phase = INTERCEPTING;
    }
    if (self->phase != ATTACKING && !target) {
        return CB_BOT_DONE;
    }
    if (self->phase == INTERCEPTING) {
        self->phase = choose(turn, target);
    }
    if (cb_bot_run(turn, states[self->phase], NULL) != CB_BOT_RUNNING) {
        self->phase = INTERCEPTING;
    }
    return CB_BOT_RUNNING;
}

const cb_bot_state_kind cb_hunting_state = {.name = "hunting", .update = hunt};
