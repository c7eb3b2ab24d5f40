// Perception, patrols and aggro. See record.h for the rows.
#ifndef CB_RUNTIME_AI_DATA_SENSE_FIELDS_H
#define CB_RUNTIME_AI_DATA_SENSE_FIELDS_H

#include "runtime/ai/data/record.h"

// clang-format off
#define CB_AI_SENSES_FIELDS(X) \
    X(NUMBER, sight_m, 30, 0, 1000, "How far it sees.") \
    X(NUMBER, view_degrees, 120, 0, 360, "The width of its view, until it is engaged.") \
    X(NUMBER, view_up_degrees, 30, 0, 90, "How far above the level it looks.") \
    X(NUMBER, search_up_degrees, 60, 0, 90, "The same, while it searches.") \
    X(NUMBER, perched_share, 0.25, 0, 1, "Multiplies how fast it notices a player who is perched.") \
    X(NUMBER, touch_m, 1.5, 0, 100, "This close, it notices in any direction.") \
    X(NUMBER, hearing, 1, 0, 100, "Multiplies the distance at which a noise is heard.") \
    X(NUMBER, notice_s, 1, 0, 60, "How long it must see a near target to engage.") \
    X(NUMBER, stare_s, 1.5, 0, 3600, "How long it stares at what made it suspicious.") \
    X(NUMBER, calm_s, 6, 0, 3600, "How long a full alarm takes to fade.") \
    X(NUMBER, forget_s, 8, 1, 3600, "How long it stays engaged with a target out of sight.") \
    X(NUMBER, search_s, 10, 0, 3600, "How long it searches, beyond the time to get there.") \
    X(NUMBER, search_m, 6, 0, 100, "How far round the last known place it searches.") \
    X(NUMBER, shout_m, 20, 0, 1000, "Bots of its faction this close hear its call.") \
    X(NUMBER, shout_s, 0.75, 0, 60, "How long it takes to call. Until then it can be silenced.")
CB_AI_RECORD(senses, CB_AI_SENSES_FIELDS)

#define CB_AI_PATROL_FIELDS(X) \
    X(NUMBER, radius_m, 0, 0, 1000, "How far from its post it wanders. At zero it stands there.") \
    X(RANGE, pause_s, 2, 5, 0, 3600, "How long it stands at each stop.") \
    X(NUMBER, perch_weight, 4, 0, 1000, "How much it favours a way that leads under a perch.") \
    X(RANGE, perch_height_m, 2.5, 15, 0, 1000, "How far above its post such a perch is.") \
    X(NUMBER, interactable_weight, 3, 0, 1000, "How much it favours a way past an interactable.")
CB_AI_RECORD(patrol, CB_AI_PATROL_FIELDS)

#define CB_AI_AGGRO_FIELDS(X) \
    X(NUMBER, proximity_m, 15, 0, 1000, "A target this close earns aggro.") \
    X(NUMBER, proximity_per_s, 2, 0, 1e6, "The aggro that the closest target earns each second.") \
    X(NUMBER, per_damage, 1, 0, 1e6, "The aggro that each point of damage earns.") \
    X(NUMBER, decay_per_s, 0.1, 0, 10, "The share of its aggro that a target loses each second.") \
    X(NUMBER, switch_ratio, 1.1, 1, 100, "A new target needs this many times the present one's aggro.") \
    X(NUMBER, hold_s, 2, 0, 3600, "The least time that it keeps a target.")
CB_AI_RECORD(aggro, CB_AI_AGGRO_FIELDS)
// clang-format on

#endif
