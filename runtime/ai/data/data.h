// The designers' data of a world, with all inheritance and defaults resolved. It never changes, so
// any thread may read it.
#ifndef CB_RUNTIME_AI_DATA_DATA_H
#define CB_RUNTIME_AI_DATA_DATA_H

#include "citybake/world.h"
#include "runtime/ai/data/class_fields.h"
#include "runtime/ai/data/swarm_fields.h"
#include "runtime/ai/data/timing_fields.h"

enum { CB_AI_MAX_CLASSES = 1024, CB_AI_MAX_FACTIONS = 32, CB_AI_MAX_DIFFICULTIES = 8 };
enum { CB_AI_MAX_ACTS = 32, CB_AI_MAX_GAME_TYPES = 64, CB_AI_MAX_PARAMETERS = 32 };

#define CB_AI_NOT_FOUND UINT32_MAX

// clang-format off
#define CB_AI_DECLARED_FIELDS(X) \
    X(NAME, name) \
    X(PARAMETERS, parameters)
CB_AI_RECORD(declared, CB_AI_DECLARED_FIELDS)

#define CB_AI_GAME_FIELDS(X) \
    X(MAP, moves, declared, CB_AI_MAX_GAME_TYPES, "Types of move.") \
    X(MAP, conditions, declared, CB_AI_MAX_GAME_TYPES, "Types of condition.") \
    X(MAP, states, declared, CB_AI_MAX_GAME_TYPES, "States to fight in.")
CB_AI_RECORD(game, CB_AI_GAME_FIELDS)

// Every difficulty has the same classes, with the same lists. Only their numbers differ.
#define CB_AI_DIFFICULTY_FIELDS(X) \
    X(NAME, name) \
    X(GROUP, rings, rings, "The rings around a target.") \
    X(MAP, classes, class, CB_AI_MAX_CLASSES, "Sorted by name.") \
    X(MAP, swarms, swarm, CB_AI_MAX_SWARMS, "Sorted by name.") \
    X(LIST, timings, timings, CB_AI_MAX_FACTIONS * CB_AI_MAX_ACTS, "For each faction, for each act.")
CB_AI_RECORD(difficulty, CB_AI_DIFFICULTY_FIELDS)

#define CB_AI_DATA_FIELDS(X) \
    X(GROUP, game, game, "The types that the game registers.") \
    X(MAP, factions, faction, CB_AI_MAX_FACTIONS, "Those of the classes.") \
    X(TEXT, act_state, "", "The world state whose value is the act, or none.") \
    X(COUNT, act_count, 1, 1, CB_AI_MAX_ACTS, "Its values.") \
    X(COUNT, default_difficulty, 0, 0, CB_AI_MAX_DIFFICULTIES - 1, "An index.") \
    X(MAP, difficulties, difficulty, CB_AI_MAX_DIFFICULTIES, "At least one.")
CB_AI_RECORD(data, CB_AI_DATA_FIELDS)
// clang-format on

// NULL if the world has none. A reload brings another, and this one lasts until the world closes.
const cb_ai_data *cb_world_ai_data(const cb_world *world);

// The index of the world's present act.
uint32_t cb_world_ai_act(const cb_world *world);

// Each returns an index, or CB_AI_NOT_FOUND.
uint32_t cb_ai_find_class(const cb_ai_data *data, const char *name);
uint32_t cb_ai_find_faction(const cb_ai_data *data, const char *name);
uint32_t cb_ai_find_difficulty(const cb_ai_data *data, const char *name);

// NULL if there is none of that name.
const cb_ai_parameter *cb_ai_find_parameter(cb_ai_parameters parameters, const char *name);

static inline uint32_t cb_ai_class_count(const cb_ai_data *data)
{
    return data->difficulties.items[0].classes.count;
}

static inline const cb_ai_class *cb_ai_class_at(const cb_ai_data *data, uint32_t difficulty,
                                                uint32_t index)
{
    return &data->difficulties.items[difficulty].classes.items[index];
}

static inline const cb_ai_timings *cb_ai_timings_at(const cb_ai_data *data, uint32_t difficulty,
                                                    uint32_t faction, uint32_t act)
{
    return &data->difficulties.items[difficulty].timings.items[faction * data->act_count + act];
}

static inline bool cb_ai_are_hostile(const cb_ai_data *data, uint32_t a, uint32_t b)
{
    const cb_ai_faction *factions = data->factions.items;
    return (factions[a].hostile_to >> b | factions[b].hostile_to >> a) & 1;
}

#endif
