// Bursts of shots, which arrive at once, and projectiles, which fly.
#include "base/random.h"
#include "runtime/ai/combat/combat.h"

// How far beside its target's body a deliberate miss passes, for each that is still to come.
static const double wide_m = 0.3;

typedef struct volley {
    uint32_t rounds, fired;
    double first_s, last_s; // The state's age at those shots.
} volley;

static cb_vec3 take_aim(cb_bot_turn *turn)
{
    const cb_vec3 chest = cb_view_chest(cb_attack_target(turn));
    cb_bot_face(turn, chest);
    cb_bot_aim(turn, chest);
    return chest;
}

static void announce(cb_bot_turn *turn, const cb_ai_move *move, cb_vec3 aim, double flight_s)
{
    cb_bot_emit(turn, (cb_event){.kind = CB_EVENT_SHOT_FIRED,
                                 .other = cb_attack_target(turn)->id,
                                 .at = aim,
                                 .value = flight_s,
                                 .name = move->projectile});
}

static void open_burst(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_move *move = self->data;
    const uint32_t least = (uint32_t)move->rounds.min, most = (uint32_t)move->rounds.max;
    CB_STATE_MEMORY(self, volley)->rounds =
        least + cb_random_below(&turn->bot->random, most - least + 1);
    cb_attack_open(turn, self);
}

// Of several shots the first always misses. The misses walk in towards the target.
static void fire(cb_bot_turn *turn, const cb_ai_move *move, const volley *burst, cb_vec3 chest)
{
    const uint32_t misses = burst->rounds > 1 ? CB_MAX(move->misses, 1) : 0;
    if (burst->fired >= misses) {
        announce(turn, move, chest, 0);
        cb_attack_blow(turn, move);
        return;
    }
    const cb_bot_view *target = cb_attack_target(turn);
    const cb_vec3 way =
        cb_direction_or(cb_level_way(cb_sub(chest, turn->body->position)), (cb_vec3){1, 0, 0});
    const double off_m =
        (target->radius_m + wide_m * (misses - burst->fired)) * (burst->fired % 2 ? 1 : -1);
    announce(turn, move, cb_add(chest, (cb_vec3){-way.z * off_m, 0, way.x * off_m}), 0);
    cb_attack_miss(turn, target->id, "on_purpose");
}

static cb_bot_outcome update_burst(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_move *move = self->data;
    volley *burst = CB_STATE_MEMORY(self, volley);
    if (burst->fired < burst->rounds) {
        const cb_vec3 chest = take_aim(turn);
        if (cb_attack_is_due(turn) &&
            self->age_s >= burst->first_s + burst->fired * (double)move->round_gap_s) {
            fire(turn, move, burst, chest);
            burst->first_s = burst->fired++ ? burst->first_s : self->age_s;
            burst->last_s = self->age_s;
        }
    }
    return burst->fired < burst->rounds ? CB_BOT_RUNNING
                                        : cb_attack_recover(turn, self, burst->last_s);
}

static cb_bot_outcome update_projectile(cb_bot_turn *turn, cb_bot_state *self)
{
    const cb_ai_move *move = self->data;
    volley *launch = CB_STATE_MEMORY(self, volley);
    if (!launch->fired) {
        const cb_vec3 chest = take_aim(turn);
        if (!cb_attack_is_due(turn) || !cb_missile_launch(turn, move, chest)) {
            return CB_BOT_RUNNING;
        }
        announce(turn, move, chest,
                 cb_distance(cb_view_chest(cb_own_view(turn)), chest) / move->speed_m_s);
        *launch = (volley){.fired = 1, .last_s = self->age_s};
    }
    return cb_attack_recover(turn, self, launch->last_s);
}

const cb_bot_state_kind cb_burst_move = {"burst", open_burst, update_burst, NULL, NULL};
const cb_bot_state_kind cb_projectile_move = {"projectile", cb_attack_open, update_projectile, NULL,
                                              NULL};
