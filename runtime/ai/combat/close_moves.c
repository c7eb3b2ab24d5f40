// The moves of a fight at close quarters, and the harmless ones.
#include "runtime/ai/combat/combat.h"

static const double contact_m = 0.5; // Between two bodies, at which a charge connects.
static const double overshoot_m = 2; // Past where its target stood, a charge ends.
static const double charge_arc_degrees = 140;

enum { WINDING_UP, RUSHING, RECOVERING };

typedef struct swing {
    double struck_s; // The state's age at its blow.
    double left_m;   // Of a charge.
    bool has_hit;
} swing;

// Follows a target that has backed off since the move began.
static void lunge(cb_bot_turn *turn, const cb_bot_state *self)
{
    const cb_ai_move *move = self->data;
    const double beyond_m =
        cb_view_gap_m(cb_own_view(turn), cb_attack_target(turn)) - move->distance_m;
    if (beyond_m > 0 && self->age_s > 0 && self->age_s <= move->windup_s) {
        const double step_m = move->step_m * turn->dt_s / move->windup_s;
        cb_bot_displace(turn, cb_scale(turn->body->facing, CB_MIN(step_m, beyond_m)));
    }
}

// True in the tick of the impact.
static bool wind_up(cb_bot_turn *turn, cb_bot_state *self)
{
    if (self->phase != WINDING_UP) {
        return false;
    }
    if (!cb_attack_is_due(turn)) {
        cb_attack_track(turn);
        return false;
    }
    self->phase = RECOVERING;
    CB_STATE_MEMORY(self, swing)->struck_s = self->age_s;
    return true;
}

static cb_bot_outcome recover(const cb_bot_turn *turn, cb_bot_state *self)
{
    return self->phase == RECOVERING
               ? cb_attack_recover(turn, self, CB_STATE_MEMORY(self, swing)->struck_s)
               : CB_BOT_RUNNING;
}

static cb_bot_outcome update_melee(cb_bot_turn *turn, cb_bot_state *self)
{
    if (wind_up(turn, self)) {
        cb_attack_swing(turn, self->data);
    } else if (self->phase == WINDING_UP) {
        lunge(turn, self);
    }
    return recover(turn, self);
}

// What follows a grab is done to someone who is held, so a miss ends the combo.
static cb_bot_outcome update_grapple(cb_bot_turn *turn, cb_bot_state *self)
{
    swing *grab = CB_STATE_MEMORY(self, swing);
    const cb_bot_view *target = cb_attack_target(turn);
    if (wind_up(turn, self)) {
        if (cb_view_is_airborne(turn->bots, target) && !turn->bot->type->body.flies) {
            cb_attack_miss(turn, target->id, "out_of_reach");
        } else {
            grab->has_hit = cb_attack_swing(turn, self->data);
        }
    } else if (self->phase == WINDING_UP) {
        lunge(turn, self);
    }
    const cb_bot_outcome outcome = recover(turn, self);
    return outcome == CB_BOT_DONE && !grab->has_hit ? CB_BOT_FAILED : outcome;
}

static cb_bot_outcome update_shockwave(cb_bot_turn *turn, cb_bot_state *self)
{
    if (wind_up(turn, self)) {
        const cb_bot_view *target = cb_attack_target(turn);
        cb_blast *blast = &cb_fighter_of(turn)->blast;
        *blast = (cb_blast){self->data, target->id, cb_view_chest(cb_own_view(turn))};
        if (cb_blast_covers(turn->bots, blast, target)) {
            cb_attack_blow(turn, self->data);
        } else {
            cb_attack_miss(turn, target->id, "out_of_reach");
        }
    }
    return recover(turn, self);
}

// It cannot steer, except that a flier dives. A step stops short of the target, however long the
// tick. False once the rush is over.
static bool rush(cb_bot_turn *turn, const cb_ai_move *move, swing *charge)
{
    const cb_bot_view *own = cb_own_view(turn), *target = cb_attack_target(turn);
    const cb_vec3 way = cb_sub(cb_view_chest(target), cb_view_chest(own));
    const double apart_m = cb_view_gap_m(own, target) - own->radius_m - target->radius_m;
    if (apart_m <= contact_m && cb_arc_holds(own->body.facing, way, charge_arc_degrees)) {
        cb_attack_blow(turn, move);
        return false;
    }
    if (charge->left_m <= 0) {
        cb_attack_miss(turn, target->id, "out_of_reach");
        return false;
    }
    cb_vec3 heading = cb_level_way(own->body.facing);
    if (turn->bot->type->body.flies) {
        const double rise = cb_direction_or(way, heading).y;
        heading =
            cb_add(cb_scale(heading, sqrt(CB_MAX(1 - rise * rise, 0))), (cb_vec3){0, rise, 0});
    }
    const double step_m = CB_MIN(move->speed_m_s * turn->dt_s, CB_MAX(apart_m, contact_m));
    charge->left_m -= step_m;
    cb_bot_displace(turn, cb_scale(heading, step_m));
    return true;
}

static cb_bot_outcome update_charge(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_move *move = self->data;
    swing *charge = CB_STATE_MEMORY(self, swing);
    if (wind_up(turn, self)) {
        const double gap_m = cb_view_gap_m(cb_own_view(turn), cb_attack_target(turn));
        charge->left_m = CB_MIN(gap_m, move->distance_m) + overshoot_m;
        self->phase = RUSHING;
    }
    if (self->phase == RUSHING && !cb_fighter_of(turn)->has_landed_missile &&
        !rush(turn, move, charge)) {
        charge->struck_s = self->age_s;
        self->phase = RECOVERING;
    }
    return recover(turn, self);
}

static void open_harmless(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_move *move = self->data;
    cb_bot_play(turn, move->animation, move->windup_s, move->windup_s + move->recover_s);
}

static cb_bot_outcome update_wait(cb_bot_turn *turn, cb_bot_state *self)
{
    (void)self;
    return cb_bot_has_reached(turn, CB_ANIMATION_ENDED) ? CB_BOT_DONE : CB_BOT_RUNNING;
}

static cb_bot_outcome update_taunt(cb_bot_turn *turn, cb_bot_state *self)
{
    cb_bot_face(turn, cb_attack_target(turn)->body.position);
    return update_wait(turn, self);
}

// Its phase is the side that it steps to. It goes out and back, so it keeps its reservation.
static cb_bot_outcome update_shuffle(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_move *move = self->data;
    const double whole_s = move->windup_s + move->recover_s;
    if (self->age_s == 0) {
        self->phase = cb_bot_roll(turn) < 0.5;
    } else if (self->age_s <= whole_s) {
        const bool is_rightwards = (self->age_s <= whole_s / 2) == (self->phase != 0);
        const double step_m = (is_rightwards ? 2.0 : -2.0) * move->step_m * turn->dt_s / whole_s;
        const cb_vec3 facing = cb_level_way(turn->body->facing);
        cb_bot_displace(turn, (cb_vec3){-facing.z * step_m, 0, facing.x * step_m});
    }
    return update_taunt(turn, self);
}

const cb_bot_state_kind cb_melee_move = {"melee", cb_attack_open, update_melee, NULL, NULL};
const cb_bot_state_kind cb_charge_move = {"charge", cb_attack_open, update_charge, NULL, NULL};
const cb_bot_state_kind cb_grapple_move = {"grapple", cb_attack_open, update_grapple, NULL, NULL};
const cb_bot_state_kind cb_shockwave_move = {"shockwave", cb_attack_open, update_shockwave, NULL,
                                             NULL};
const cb_bot_state_kind cb_taunt_move = {"taunt", open_harmless, update_taunt, NULL, NULL};
const cb_bot_state_kind cb_wait_move = {"wait", open_harmless, update_wait, NULL, NULL};
const cb_bot_state_kind cb_shuffle_move = {"shuffle", open_harmless, update_shuffle, NULL, NULL};
