// Where an arm stands around its target. Every open direction gets 0 to 1 from each rule alone, and
// the greatest weighted sum wins, so the rules have no order.
#ifndef CB_RUNTIME_AI_SWARM_PLACING_H
#define CB_RUNTIME_AI_SWARM_PLACING_H

#include "runtime/ai/swarm/arm_body.h"
#include "runtime/ai/swarm/compass.h"

typedef enum cb_arm_scorer {
    CB_ARM_SCORE_SIGHT,     // Open directions on both sides.
    CB_ARM_SCORE_TRAVEL,    // A short way from where the arm is.
    CB_ARM_SCORE_OPPOSITE,  // The far side of the target from the player.
    CB_ARM_SCORE_HIDE_BASE, // A base that is far from the player.
    CB_ARM_SCORE_AVOID,     // No part of the arm near the player.
    CB_ARM_SCORE_FORMATION, // The direction that the formation gave it.
    CB_ARM_SCORE_SPACING,   // Away from other arms.
    CB_ARM_SCORERS
} cb_arm_scorer;

typedef struct cb_arm_placing {
    cb_vec3 target, player; // Both at the arm's height.
    cb_vec3 tip;            // Where it is.
    double length_m;        // The arm's.
    double standoff_m;      // From the target to the tip.
    uint64_t blocked;
    uint64_t taken; // By other arms at this target. They are used only when no other is open.
    int ideal;      // Or CB_NO_DIRECTION.
    double weights[CB_ARM_SCORERS];
} cb_arm_placing;

// CB_NO_DIRECTION if all are blocked. It takes a few microseconds: not for every arm in every tick.
int cb_arm_choose_direction(const cb_arm_placing *placing);

// A straight arm that points at the target from one direction.
cb_arm_place cb_arm_place_at(cb_vec3 target, int direction, double standoff_m, double length_m);

#endif
