// A class of bot, and a faction. See record.h for the rows.
#ifndef CB_RUNTIME_AI_DATA_CLASS_FIELDS_H
#define CB_RUNTIME_AI_DATA_CLASS_FIELDS_H

#include "runtime/ai/data/combo_fields.h"
#include "runtime/ai/data/hunter_fields.h"
#include "runtime/ai/data/position_fields.h"
#include "runtime/ai/data/sense_fields.h"

// clang-format off
#define CB_AI_ENGAGED_STATES(W) \
    W(CB_AI_ENGAGED_MELEE, "melee") \
    W(CB_AI_ENGAGED_RANGED, "ranged") \
    W(CB_AI_ENGAGED_FLYING, "flying") \
    W(CB_AI_ENGAGED_HUNTING, "hunting")
enum { CB_AI_ENGAGED_STATES(CB_AI_ENUMERATOR) CB_AI_ENGAGED_STATE_COUNT };

#define CB_AI_BODY_FIELDS(X) \
    X(TEXT, agent, "", "The scene's agent that it moves as. Without one, the first that suits it.") \
    X(FLAG, flies, false, "It moves through the octree, and not on the navmesh.") \
    X(NUMBER, radius_m, 0.4, 0.01, 50, "Of its body.") \
    X(NUMBER, height_m, 1.8, 0.01, 100, "Of its body.") \
    X(NUMBER, walk_m_s, 1.5, 0.01, 200, "Its speed on patrol.") \
    X(NUMBER, run_m_s, 5, 0.01, 200, "Its speed in a fight.") \
    X(NUMBER, acceleration_m_s2, 16, 0.01, 1000, "How fast its velocity changes.") \
    X(NUMBER, turn_degrees_s, 540, 1, 1e5, "How fast it turns.")
CB_AI_RECORD(body, CB_AI_BODY_FIELDS)

#define CB_AI_CLASS_FIELDS(X) \
    X(NAME, name) \
    X(FACTION, faction, "Whose side it is on.") \
    X(TEXT, archetype, "", "A label for the game.") \
    X(TYPE, engaged, CB_AI_ENGAGED_STATES, CB_AI_ENGAGED_MELEE, states, "The state that it fights in.") \
    X(FLAG, boss, false, "A fight with it is a boss fight.") \
    X(NUMBER, health, 100, 0.01, 1e9, "The damage that defeats it.") \
    X(NUMBER, job_bonus, 0, 0, 1e6, "Added to its priority for an attack job.") \
    X(NUMBER, attack_range_m, 1.8, 0, 500, "Its ideal distance to attack from.") \
    X(GROUP, body, body, "Its size and speed.") \
    X(GROUP, senses, senses, "What it notices.") \
    X(GROUP, patrol, patrol, "Where it wanders.") \
    X(GROUP, aggro, aggro, "How it chooses a target.") \
    X(GROUP, position, position, "Where it stands in a fight.") \
    X(GROUP, hunter, hunter, "How it fights and lives, if it is engaged in hunting.") \
    X(MAP, combos, combo, CB_AI_MAX_COMBOS, "Its combo config.") \
    X(MAP, reactions, reaction, CB_AI_MAX_REACTIONS, "To a hit. The first that fits is played.") \
    X(MAP, responses, response, CB_AI_MAX_RESPONSES, "To an incoming attack. The first that fits is used.") \
    X(PARAMETERS, parameters)
CB_AI_RECORD(class, CB_AI_CLASS_FIELDS)

#define CB_AI_FACTION_FIELDS(X) \
    X(NAME, name) \
    X(FLAG, attacks_player, true, "It is hostile to the player.") \
    X(FACTIONS, hostile_to, "The factions that it fights, and that so fight it.")
CB_AI_RECORD(faction, CB_AI_FACTION_FIELDS)
// clang-format on

static inline bool cb_ai_is_hunter(const cb_ai_class *type)
{
    return type->engaged.index == CB_AI_ENGAGED_HUNTING;
}

#endif
