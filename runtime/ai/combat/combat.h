// What the files of a bot's fighting share.
#ifndef CB_RUNTIME_AI_COMBAT_COMBAT_H
#define CB_RUNTIME_AI_COMBAT_COMBAT_H

#include "runtime/ai/combat/part.h"
#include "runtime/ai/core/core.h"
#include "runtime/ai/managers/part.h"

enum { CB_MAX_MISSILES = 4 };

// A projectile in flight. It outlives its move, and even its thrower's death.
typedef struct cb_missile {
    const cb_ai_move *move; // NULL while the place is free.
    cb_bot_id target;
    cb_bot_spot from, to;
    double flown_m;
} cb_missile;

// Harm to all around a point, which the tick's end deals to the bystanders.
typedef struct cb_blast {
    const cb_ai_move *move; // NULL if there is none.
    cb_bot_id target;
    cb_vec3 at;
} cb_blast;

// The moves that cb_use_combo_state performs.
typedef struct cb_combo_plan {
    const char *name;
    const cb_ai_move *moves;
    uint32_t move_count;
    cb_bot_id target;
    bool needs_job;
    double cooldown_s;
    double *ready_s; // Receives the end of that cooldown. May be NULL.
} cb_combo_plan;

typedef struct cb_fighter {
    double combo_ready_s[CB_AI_MAX_COMBOS], response_ready_s[CB_AI_MAX_RESPONSES];
    cb_job_kind manager; // That it asks for jobs.
    uint32_t unmet;      // For the dump: a bit for each combo whose conditions last failed.
    cb_combo_plan plan;

    // No way led to its target when that was there. It tries again at this time.
    cb_vec3 out_of_reach;
    double retry_s;

    // The move being performed, or NULL, and its latest warning.
    const cb_ai_move *move;
    bool is_warning;
    double warned_s, warning_s;

    const cb_ai_parameters *tested; // Those of the condition under test, or NULL.

    // The reaction that plays, or the death. Each hit that causes one changes the serial.
    const cb_ai_reaction *reaction;
    uint32_t reaction_serial;
    cb_vec3 push;

    const cb_ai_response *response; // That plays, or NULL.
    uint32_t response_serial;
    cb_bot_id opponent;   // Whose attack it answers.
    uint32_t seen_attack; // The serial of the player's last attack that it has weighed.
    double guard_until_s; // The response turns hits away until then.
    double open_until_s; // It has let an attack come, so it does not block that at the last moment.

    bool has_missiles;       // Some may be in flight.
    bool has_landed_missile; // In this turn.
    cb_blast blast;
    cb_missile missiles[CB_MAX_MISSILES];
} cb_fighter;

// The tables are by a cb_ai_choice's index. What the game has not registered is NULL.
typedef struct cb_combos {
    const cb_bot_state_kind *moves[CB_AI_MOVE_TYPE_COUNT + CB_AI_MAX_GAME_TYPES];
    const cb_bot_state_kind *states[CB_AI_ENGAGED_STATE_COUNT + CB_AI_MAX_GAME_TYPES];
    const cb_bot_condition_kind *conditions[CB_AI_CONDITION_TYPE_COUNT + CB_AI_MAX_GAME_TYPES];
    cb_fighter fighters[];
} cb_combos;

static inline cb_fighter *cb_fighter_of(const cb_bot_turn *turn)
{
    return &turn->bots->combos->fighters[turn->bot->index];
}

// NULL unless the id is the player's or a living bot's.
static inline const cb_bot_view *cb_living_view(const cb_bots *bots, cb_bot_id id)
{
    const cb_bot_view *view = cb_bots_view(bots, id);
    return view && (!view->type || view->health > 0) ? view : NULL;
}

static inline const cb_bot_view *cb_own_view(const cb_bot_turn *turn)
{
    return &turn->bots->views[turn->bot->index];
}

// reach.c. Attacks go from chest to chest. A gap leaves out a difference in stature.
cb_vec3 cb_view_chest(const cb_bot_view *view);
double cb_view_gap_m(const cb_bot_view *a, const cb_bot_view *b);
bool cb_view_is_airborne(const cb_bots *bots, const cb_bot_view *view);
bool cb_view_is_hidden(const cb_bots *bots, const cb_bot_view *view);
cb_vec3 cb_level_way(cb_vec3 way); // Of unit length, or zero.
bool cb_arc_holds(cb_vec3 facing, cb_vec3 way, double arc_degrees);
bool cb_fighter_sees(const cb_bot_turn *turn, const cb_bot_view *other);

// conditions.c. The list is in the order of the enum, and ends with NULL.
extern const cb_bot_condition_kind *const cb_fighter_conditions[];
bool cb_conditions_hold(const cb_bot_turn *turn, const cb_ai_condition *conditions, uint32_t count);

// choice.c. Sets of a class's combos have a bit for each.
typedef struct cb_combo_survey {
    uint32_t attacks; // The valid ones that need a job.
    uint32_t ready;   // Those of them that could start from where the bot stands.
} cb_combo_survey;

bool cb_move_is_harmless(const cb_ai_move *move);
cb_combo_survey cb_combos_survey(const cb_bot_turn *turn, const cb_bot_view *target);
uint32_t cb_combos_find_pastimes(const cb_bot_turn *turn, const cb_bot_view *target);

// Draws one of a set that is not empty, by weight, and makes it the fighter's plan.
void cb_combos_choose(cb_bot_turn *turn, uint32_t set);

// engaged.c. The list is in the order of the enum, and ends with NULL.
extern const cb_bot_state_kind *const cb_engaged_states[];
void cb_fighter_request(cb_bot_turn *turn, cb_job_stage stage, bool is_ready);

// use_combo.c. It performs the fighter's plan.
extern const cb_bot_state_kind cb_use_combo_state;

// The moves, whose data is their cb_ai_move.
extern const cb_bot_state_kind cb_melee_move, cb_charge_move, cb_grapple_move, cb_shockwave_move;
extern const cb_bot_state_kind cb_burst_move, cb_projectile_move;
extern const cb_bot_state_kind cb_taunt_move, cb_wait_move, cb_shuffle_move;

// attack.c. The way from a move's warning to its harm. A move's target is alive while it runs.
const cb_bot_view *cb_attack_target(const cb_bot_turn *turn);
void cb_attack_open(cb_bot_turn *turn, cb_bot_state *self); // Warns, and plays the animation.
void cb_attack_track(cb_bot_turn *turn);
bool cb_attack_is_due(const cb_bot_turn *turn);
void cb_attack_miss(cb_bot_turn *turn, cb_bot_id target, const char *why);

// Each is true if it hits. A swing must reach its target, and a blow may be beaten to the punch.
bool cb_attack_swing(cb_bot_turn *turn, const cb_ai_move *move);
bool cb_attack_blow(cb_bot_turn *turn, const cb_ai_move *move);
bool cb_attack_land(cb_bot_turn *turn, const cb_ai_move *move, const cb_bot_view *victim,
                    cb_vec3 from);
bool cb_blast_covers(const cb_bots *bots, const cb_blast *blast, const cb_bot_view *view);
void cb_blasts_spread(cb_bots *bots);

// Done once the move has recovered from its last blow, which came when it was `struck_s` old.
cb_bot_outcome cb_attack_recover(const cb_bot_turn *turn, const cb_bot_state *self,
                                 double struck_s);

// missiles.c. Launching is false while the bot has too many in flight.
bool cb_missile_launch(cb_bot_turn *turn, const cb_ai_move *move, cb_vec3 aim);
void cb_missiles_fly(cb_bot_turn *turn);

// reactions.c. Finding is NULL if the blow would not make the bot react.
const cb_ai_reaction *cb_reaction_find(const cb_bot_turn *turn, const cb_blow *blow);
void cb_fighter_take_hits(cb_bot_turn *turn);

// responses.c
void cb_fighter_watch_attack(cb_bot_turn *turn);
bool cb_fighter_turns_away(cb_bot_turn *turn, const cb_blow *blow);

// explain.c
void cb_combos_explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump);
void cb_combos_draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer);

#endif
