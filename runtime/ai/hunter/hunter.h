// What is remembered of each hunter, and what the files that run it call in each other.
//
// On the ground a hunter is a walker, and in air and water a flyer. Its own mover chooses between
// those two, and runs the transitions.
#ifndef CB_RUNTIME_AI_HUNTER_HUNTER_H
#define CB_RUNTIME_AI_HUNTER_HUNTER_H

#include "citybake/transitions.h"
#include "runtime/ai/flier/flier.h"
#include "runtime/ai/hunter/motions.h"
#include "runtime/ai/hunter/network.h"
#include "runtime/ai/hunter/part.h"

enum { CB_HUNTER_MAX_AGENTS = 8 };

#define CB_HUNTER_UNDERFOOT_M 0.5 // A point this near to the navmesh is on the ground.

// The first transition of a trip.
typedef struct cb_hunter_leg {
    cb_transition_kind kind; // CB_TRANSITION_NONE if it has no trip.
    cb_vec3 exit, entry, facing;
} cb_hunter_leg;

typedef struct cb_hunter_lunge {
    const cb_ai_attack *attack; // NULL if none plays.
    cb_bot_id target;
    cb_bot_spot start;
    cb_vec3 facing; // Of its motion.
    cb_vec3 way;    // From its root to its blow. Of unit length.
    cb_vec3 goal;   // Of its root at the impact, from the start.
    cb_warp warp;
} cb_hunter_lunge;

typedef struct cb_hunter {
    cb_bot_id owner;
    uint32_t agent;              // Among those that have queries.
    cb_transition_kind crossing; // That the transition is running, if any.
    cb_transition *transition;
    const char *crossing_attack; // The name of the attack that it belongs to, or NULL.

    cb_hunter_leg leg;
    cb_vec3 planned_for;
    uint32_t planned_medium;
    uint32_t widenings; // How often the search for its next trip has run out of budget.
    cb_status failure;  // Why it found no trip.
    double retry_at_s;  // After finding none.

    cb_hunter_lunge lunge;
    double ready_s[CB_AI_MAX_ATTACKS];

    cb_htn_plan plan;
    uint32_t step; // Of the plan.

    bool is_laden;
    bool is_cut_off; // Its goal is in its medium, but no way within that leads there.
    bool has_moved;  // An attack has done this turn's moving.
} cb_hunter;

typedef struct cb_hunters {
    cb_hunter **all;         // By index. Each is made for the first hunter that has the index.
    cb_trip_query **queries; // By agent, then by worker.
    struct {
        uint32_t walker, flier;
    } agents[CB_HUNTER_MAX_AGENTS];
    uint32_t agent_count;
} cb_hunters;

static inline cb_hunter *cb_hunter_of(const cb_bot_turn *turn)
{
    return turn->bots->hunters->all[turn->bot->index];
}

static inline const cb_ai_hunter *cb_hunter_rules(const cb_bot_turn *turn)
{
    return &turn->bot->type->hunter;
}

// A CB_MEDIUM_ bit.
static inline uint32_t cb_hunter_medium(const cb_bot_turn *turn)
{
    return turn->bot->aloft_in ? turn->bot->aloft_in : CB_MEDIUM_GROUND;
}

// The medium that an attack starts in.
static inline uint32_t cb_attack_source(const cb_ai_attack *attack)
{
    return attack->type == CB_AI_ATTACK_GROUND  ? CB_MEDIUM_GROUND
           : attack->type == CB_AI_ATTACK_WATER ? CB_MEDIUM_WATER
                                                : CB_MEDIUM_AIR;
}

// part.c. This worker's.
cb_trip_query *cb_hunter_trips(const cb_bot_turn *turn);

// media.c. A point out of the water is on the ground if the navmesh is within `ground_m`, and then
// moves to it.
uint32_t cb_hunter_medium_at(const cb_bot_turn *turn, cb_vec3 *point, double ground_m);
void cb_hunter_take_medium(cb_bot_turn *turn); // Of wherever it has been put.
void cb_hunter_enter(cb_bot_turn *turn, uint32_t medium);

// Starts a transition in place of any that runs. If it is refused, nothing changes.
bool cb_hunter_begin_crossing(cb_bot_turn *turn, const cb_transition_def *def);
void cb_hunter_cross(cb_bot_turn *turn, double seconds);

// How far a straight move within a medium gets, from where the hunter is.
cb_vec3 cb_hunter_reach_for(const cb_bot_turn *turn, cb_vec3 to);

// travel.c
extern const cb_bot_mover cb_hunter_mover;
void cb_hunter_displace(cb_bot_turn *turn, cb_vec3 offset); // At once, and as far as is free.

// attack.c. Starting draws one of the attacks that could start now, and is false if there is none.
// The state then plays it.
extern const cb_bot_state_kind cb_hunter_attack_state;
cb_transform cb_hunter_trigger_frame(const cb_body *body, const cb_ai_attack *attack);
bool cb_hunter_start_attack(cb_bot_turn *turn, const cb_bot_view *target, uint32_t target_medium);

// haunts.c. Places for the routine, whose context is the turn. Each goes on from the last.
bool cb_haunt_on_land(void *context, cb_vec3 *at);
bool cb_haunt_overhead(void *context, cb_vec3 *at);
bool cb_haunt_over_water(void *context, cb_vec3 *at);
bool cb_haunt_under_water(void *context, cb_vec3 *at);

#endif
