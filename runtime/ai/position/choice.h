// Choosing among five climbs, and deciding whether the best is worth the walk. Points are in the
// frame of the fight, and distances from the target are level.
#ifndef CB_RUNTIME_AI_POSITION_CHOICE_H
#define CB_RUNTIME_AI_POSITION_CHOICE_H

#include "runtime/ai/data/position_fields.h"
#include "runtime/ai/position/climber.h"

enum { CB_START_HERE, CB_START_FRONT, CB_START_LEFT, CB_START_RIGHT, CB_START_BEHIND, CB_STARTS };

typedef struct cb_wish {
    const cb_ai_position *rules;
    cb_vec3 here, target;
    double ideal_m;
    bool flies;
    double hover_m; // Above the target, if it flies.
} cb_wish;

typedef struct cb_choice {
    cb_climb climbs[CB_STARTS];
    double scores[CB_STARTS];
    uint32_t best; // CB_STARTS if no climb found the terrain.
} cb_choice;

// The lower the better.
double cb_place_score(const cb_wish *wish, cb_vec3 place);

// A place that is clear of reservations beats any that is not.
void cb_choose_place(const cb_wish *wish, const cb_climber *climber, cb_choice *choice);

// How far a place is from being ideal. What a move gains is the fall in this.
double cb_place_error_m(const cb_wish *wish, cb_vec3 place, double overlap_m);

// What a move must gain, for a bot that has stood this long.
double cb_needed_gain_m(const cb_ai_position *rules, bool is_forward, double stood_s);

bool cb_is_worth_setting_off(const cb_wish *wish, cb_vec3 place, double gain_m, double stood_s);

// For a bot that has been on its way to `old` this long.
bool cb_is_worth_redirecting(const cb_wish *wish, cb_vec3 old, cb_vec3 place, double gone_s);

#endif
