// What is remembered of each flyer, and what the files that move it call in each other.
#ifndef CB_RUNTIME_AI_FLIER_FLIER_H
#define CB_RUNTIME_AI_FLIER_FLIER_H

#include "runtime/ai/core/core.h"
#include "runtime/ai/flier/part.h"
#include "runtime/motion/air_mover.h"

enum { CB_FLIER_MAX_AGENTS = 8, CB_FLIER_MAX_CORNERS = 24 };
enum { CB_FLIER_MAX_CURVES = CB_SMOOTH_CAPACITY(CB_FLIER_MAX_CORNERS) };

// The octree ends a little above the ground, so rising and landing cross that gap without it.
typedef enum cb_flier_stance {
    CB_FLIER_GROUNDED,
    CB_FLIER_RISING,
    CB_FLIER_FLYING,
    CB_FLIER_LANDING,
    CB_FLIER_FALLING
} cb_flier_stance;

typedef enum cb_flier_route { CB_ROUTE_NONE, CB_ROUTE_STRAIGHT, CB_ROUTE_SEARCHED } cb_flier_route;

typedef struct cb_flier {
    cb_air_mover *mover; // It outlasts the bot, for the next with this index.
    uint32_t agent;      // Among those that have queries.
    uint32_t medium;     // That it moves in. Only a hunter's is ever the water.
    cb_flier_stance stance;
    cb_bot_spot was, faced; // Its place after its last move, and a point ahead of it.
    cb_bot_spot bound_for;  // While it rises or lands.
    cb_vec3 drift;          // The velocity that it has from its platform.

    cb_flier_route route;
    cb_vec3 planned_for, route_end;
    double retry_at_s; // After finding no way to planned_for.
    cb_status failure; // Why it found none.
} cb_flier;

typedef struct cb_fliers {
    cb_flier *all;
    cb_air_query **queries; // By agent, then by worker.
    uint32_t agent_count;
} cb_fliers;

static inline cb_flier *cb_flier_of(const cb_bot_turn *turn)
{
    return &turn->bots->fliers->all[turn->bot->index];
}

// stance.c
void cb_flier_take_stance(const cb_bots *bots, cb_bot *bot, cb_nav_query *query); // As it is put.
void cb_flier_carry(cb_bot_turn *turn);
void cb_flier_move(cb_bot_turn *turn);

// flight.c. Flies for one tick, and returns whether it has come to the end of its route.
bool cb_flier_fly(cb_bot_turn *turn, cb_flier *flier);
void cb_flier_drop_route(cb_flier *flier);

// Moves the body only if the whole way is free.
bool cb_flier_shift(cb_bot_turn *turn, cb_vec3 offset);

// The free point from which to land on a point, or to which to rise from it.
bool cb_flier_find_air_above(const cb_bot_turn *turn, cb_vec3 point, cb_vec3 *above);

#endif
