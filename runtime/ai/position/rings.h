// The two rings around each target. They hand out distances, and never places.
#ifndef CB_RUNTIME_AI_POSITION_RINGS_H
#define CB_RUNTIME_AI_POSITION_RINGS_H

#include "runtime/ai/data/position_fields.h"

// One for the player and for each bot, since any may be a target.
typedef struct cb_ring_member {
    const cb_ai_position *rules; // In. NULL if it is in no fight.
    double distance_m;           // In.
    double ideal_m;              // Out.
    uint32_t target;             // In. An index.
    bool flies;                  // In.
    bool is_inner;               // In and out. Clear it when the target changes.

    // Of the fight around this one. The list is of its inner ring, the weakest claim first.
    double outer_m2[2]; // The room that the outer ring needs, on the ground and in the air.
    uint32_t weakest, inner_count;
    uint32_t stronger; // The next in the list that this one is in.
} cb_ring_member;

void cb_rings_assign(const cb_ai_rings *rings, cb_ring_member *members, uint32_t count);

#endif
