// Perception, patrols and aggro. See record.h for the rows.
#ifndef CB_RUNTIME_AI_DATA_SENSE_FIELDS_H
#define CB_RUNTIME_AI_DATA_SENSE_FIELDS_H

#include "runtime/ai/data/record.h"

// clang-format off
#define CB_AI_SENSES_FIELDS(X) \
    X(NUMBER, sight_m, 30, 0, 1000, "How far it sees.") \
    X(NUMBER, view_degrees, 120, 0, 360, "The width of its view.") \
    X(NUMBER, view_up_degrees, 30, 0, 90, "How far above the level it looks while unaware.") \
    X(NUMBER, touch_m, 1.5, 0, 100, "This close, it notices in any direction.") \
    X(NUMBER, hearing, 1, 0, 100, "Multiplies the distance at which a noise is heard.") \
    X(NUMBER, notice_s, 1, 0, 60, "How long it must see a target to engage.") \
    X(NUMBER, forget_s, 8, 0, 3600, "How long it stays engaged with a target out of sight.") \
    X(NUMBER, search_s, 10, 0, 3600, "How long it investigates.") \
    X(NUMBER, shout_m, 20, 0, 1000, "Allies this close are alerted when it engages.")
CB_AI_RECORD(senses, CB_AI_SENSES_FIELDS)

#define CB_AI_PATROL_FIELDS(X) \
    X(NUMBER, radius_m, 15, 0, 1000, "How far from its post it wanders.") \
    X(RANGE, pause_s, 2, 5, 0, 3600, "How long it stands at each stop.") \
    X(NUMBER, perch_weight, 4, 0, 1000, "How much it favours a place under a perch.") \
    X(NUMBER, interactable_weight, 3, 0, 1000, "How much it favours a place beside an interactable.")
CB_AI_RECORD(patrol, CB_AI_PATROL_FIELDS)

#define CB_AI_AGGRO_FIELDS(X) \
    X(NUMBER, proximity_m, 15, 0, 1000, "A target this close earns aggro.") \
    X(NUMBER, proximity_per_s, 2, 0, 1e6, "The aggro that the closest target earns each second.") \
    X(NUMBER, per_damage, 1, 0, 1e6, "The aggro that each point of damage earns.") \
    X(NUMBER, decay_per_s, 0.1, 0, 10, "The share of its aggro that a target loses each second.") \
    X(NUMBER, switch_ratio, 1.1, 1, 100, "A new target needs this many times the present one's aggro.")
CB_AI_RECORD(aggro, CB_AI_AGGRO_FIELDS)
// clang-format on

#endif
