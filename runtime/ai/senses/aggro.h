// Whom a bot fights: of the few enemies that it knows of, the one with the most aggro.
#ifndef CB_RUNTIME_AI_SENSES_AGGRO_H
#define CB_RUNTIME_AI_SENSES_AGGRO_H

#include "citybake/bots.h"
#include "runtime/ai/data/sense_fields.h"

enum { CB_MAX_GRUDGES = 4 };

typedef struct cb_grudge {
    cb_bot_id id; // Zero if the entry is free.
    double aggro;
    double distance_m; // The caller keeps it up to date.
    double known_at_s; // When the bot last saw it, was hit by it or was told of it.
} cb_grudge;

typedef struct cb_grudges {
    cb_grudge items[CB_MAX_GRUDGES];
    cb_bot_id target; // One of the items, or zero.
    double chosen_at_s;
} cb_grudges;

// NULL if there is none.
cb_grudge *cb_grudges_find(cb_grudges *grudges, cb_bot_id id);

// In a full table, a newcomer takes the place of the least, but never of the target.
cb_grudge *cb_grudges_learn(cb_grudges *grudges, cb_bot_id id, double now_s);

void cb_grudges_drop(cb_grudges *grudges, cb_grudge *grudge);

// All decay. The nearest earns the full rate, and one that is twice as far earns half.
void cb_grudges_advance(cb_grudges *grudges, const cb_ai_aggro *rules, double dt_s);

// Sets the target. Of equals, the nearest wins.
void cb_grudges_choose(cb_grudges *grudges, const cb_ai_aggro *rules, double now_s);

#endif
