// The records' tables as data, for the code that parses, bakes, reads and prints any of them.
#ifndef CB_RUNTIME_AI_DATA_TYPES_H
#define CB_RUNTIME_AI_DATA_TYPES_H

#include "runtime/ai/data/data.h"

// clang-format off
#define CB_AI_RECORDS(R) \
    R(condition, CB_AI_CONDITION_FIELDS) \
    R(move, CB_AI_MOVE_FIELDS) \
    R(combo, CB_AI_COMBO_FIELDS) \
    R(reaction, CB_AI_REACTION_FIELDS) \
    R(response, CB_AI_RESPONSE_FIELDS) \
    R(senses, CB_AI_SENSES_FIELDS) \
    R(patrol, CB_AI_PATROL_FIELDS) \
    R(aggro, CB_AI_AGGRO_FIELDS) \
    R(position, CB_AI_POSITION_FIELDS) \
    R(rings, CB_AI_RINGS_FIELDS) \
    R(melee, CB_AI_MELEE_FIELDS) \
    R(ranged, CB_AI_RANGED_FIELDS) \
    R(fairness, CB_AI_FAIRNESS_FIELDS) \
    R(timings, CB_AI_TIMINGS_FIELDS) \
    R(root_key, CB_AI_ROOT_KEY_FIELDS) \
    R(trigger, CB_AI_TRIGGER_FIELDS) \
    R(attack, CB_AI_ATTACK_FIELDS) \
    R(transition, CB_AI_TRANSITION_FIELDS) \
    R(evasion, CB_AI_EVASION_FIELDS) \
    R(routine, CB_AI_ROUTINE_FIELDS) \
    R(hunter, CB_AI_HUNTER_FIELDS) \
    R(body, CB_AI_BODY_FIELDS) \
    R(class, CB_AI_CLASS_FIELDS) \
    R(faction, CB_AI_FACTION_FIELDS) \
    R(arm, CB_AI_ARM_FIELDS) \
    R(scorers, CB_AI_SCORERS_FIELDS) \
    R(stances, CB_AI_STANCES_FIELDS) \
    R(task_target, CB_AI_TASK_TARGET_FIELDS) \
    R(task, CB_AI_TASK_FIELDS) \
    R(swarm, CB_AI_SWARM_FIELDS) \
    R(declared, CB_AI_DECLARED_FIELDS) \
    R(game, CB_AI_GAME_FIELDS) \
    R(difficulty, CB_AI_DIFFICULTY_FIELDS) \
    R(data, CB_AI_DATA_FIELDS)
// clang-format on

#define CB_AI_MAX_PARAMETER 1e9 // Either side of zero.

// The values are in the chunk: append, never renumber.
typedef enum cb_ai_field_kind {
    CB_AI_FIELD_NUMBER,
    CB_AI_FIELD_COUNT,
    CB_AI_FIELD_RANGE,
    CB_AI_FIELD_FLAG,
    CB_AI_FIELD_TEXT,
    CB_AI_FIELD_WORD,
    CB_AI_FIELD_SET,
    CB_AI_FIELD_TYPE,
    CB_AI_FIELD_FACTION,
    CB_AI_FIELD_FACTIONS,
    CB_AI_FIELD_GROUP,
    CB_AI_FIELD_LIST,
    CB_AI_FIELD_MAP,
    CB_AI_FIELD_NAME,
    CB_AI_FIELD_PARAMETERS
} cb_ai_field_kind;

typedef struct cb_ai_type cb_ai_type;

typedef struct cb_ai_field {
    const char *name, *help;
    cb_ai_field_kind kind;
    size_t offset;
    double first, second; // Its default. Only a range has a second.
    double low, high;     // `high` is also the most items of a list.
    const char *text;     // A text's default, or a TYPE's section of cb_ai_game.
    const char *words;    // One after another, each with its zero byte. The last is empty.
    const cb_ai_type *(*type)(void);
} cb_ai_field;

struct cb_ai_type {
    const char *name;
    size_t size;
    const cb_ai_field *fields;
    size_t field_count;
};

// How every LIST and MAP lies in its record.
typedef struct cb_ai_list {
    void *items;
    uint32_t count;
} cb_ai_list;

#define CB_AI_DECLARE_TYPE(record, FIELDS) const cb_ai_type *cb_ai_##record##_type(void);
CB_AI_RECORDS(CB_AI_DECLARE_TYPE)

void cb_ai_set_defaults(const cb_ai_type *type, void *record);

// NULL if the type has none of that name.
const cb_ai_field *cb_ai_find_field(const cb_ai_type *type, const char *name);

// The first of that kind, or NULL.
const cb_ai_field *cb_ai_field_of_kind(const cb_ai_type *type, cb_ai_field_kind kind);

cb_ai_list cb_ai_get_list(const void *member);
void cb_ai_set_list(void *member, cb_ai_list list);

static inline void *cb_ai_item(cb_ai_list list, const cb_ai_type *type, uint32_t index)
{
    return (char *)list.items + index * type->size;
}

// Both are for a type that has a NAME. The second may return CB_AI_NOT_FOUND.
const char **cb_ai_name_of(const cb_ai_type *type, void *record);
uint32_t cb_ai_find_item(cb_ai_list list, const cb_ai_type *type, const char *name);

// The game's types among which a TYPE field may choose.
cb_ai_list cb_ai_declared_for(const cb_ai_game *game, const cb_ai_field *field);

// The index for a cb_ai_choice, or CB_AI_NOT_FOUND. *declared is NULL unless it is the game's.
uint32_t cb_ai_find_choice(const cb_ai_game *game, const cb_ai_field *field, const char *name,
                           const cb_ai_declared **declared);

uint32_t cb_ai_word_count(const cb_ai_field *field);

// NULL past the last.
const char *cb_ai_word(const cb_ai_field *field, uint32_t index);

// CB_AI_NOT_FOUND if it is not one of the field's.
uint32_t cb_ai_find_word(const cb_ai_field *field, const char *word);

#endif
