// Designers' data is made of records, and a record is a table with a row for each field. Its
// struct, defaults, JSON keys, checks, baked form and schema all follow from the rows.
//
//   X(NUMBER, name, default, low, high, help)          float
//   X(COUNT, name, default, low, high, help)           uint32_t
//   X(RANGE, name, min, max, low, high, help)          cb_ai_range
//   X(FLAG, name, default, help)                       bool
//   X(TEXT, name, default, help)                       const char *, never NULL
//   X(WORD, name, WORDS, default, help)                uint32_t: one of the enum
//   X(SET, name, WORDS, default, help)                 uint32_t: a bit for each of the enum
//   X(TYPE, name, WORDS, default, section, help)       cb_ai_choice: ours, or the game's
//   X(FACTION, name, help)                             uint32_t: an index
//   X(FACTIONS, name, help)                            uint32_t: a bit for each faction
//   X(GROUP, name, record, help)                       cb_ai_<record>
//   X(LIST, name, record, most, help)                  {items, count}, from a JSON list
//   X(MAP, name, record, most, help)                   the same, from an object of names
//   X(NAME, name)                                      const char *: its key in a MAP
//   X(PARAMETERS, name)                                cb_ai_parameters: those of a game's TYPE
#ifndef CB_RUNTIME_AI_DATA_RECORD_H
#define CB_RUNTIME_AI_DATA_RECORD_H

#include "citybake/core.h"

typedef struct cb_ai_range {
    float min, max;
} cb_ai_range;

typedef struct cb_ai_choice {
    const char *name;
    uint32_t index; // One of the enum. From its count on: an item of the section in cb_ai_game.
} cb_ai_choice;

// A flag is the number 0 or 1.
typedef struct cb_ai_parameter {
    const char *name;
    const char *text; // "" for a number.
    float number;
} cb_ai_parameter;

// Every parameter that the game's type declares, in the order of the declaration.
typedef struct cb_ai_parameters {
    const cb_ai_parameter *items;
    uint32_t count;
} cb_ai_parameters;

// clang-format off
#define CB_AI_MEMBER_NUMBER(name, ...) float name;
#define CB_AI_MEMBER_COUNT(name, ...) uint32_t name;
#define CB_AI_MEMBER_RANGE(name, ...) cb_ai_range name;
#define CB_AI_MEMBER_FLAG(name, ...) bool name;
#define CB_AI_MEMBER_TEXT(name, ...) const char *name;
#define CB_AI_MEMBER_WORD(name, ...) uint32_t name;
#define CB_AI_MEMBER_SET(name, ...) uint32_t name;
#define CB_AI_MEMBER_TYPE(name, ...) cb_ai_choice name;
#define CB_AI_MEMBER_FACTION(name, ...) uint32_t name;
#define CB_AI_MEMBER_FACTIONS(name, ...) uint32_t name;
#define CB_AI_MEMBER_GROUP(name, record, ...) cb_ai_##record name;
#define CB_AI_MEMBER_LIST(name, record, ...) struct { const cb_ai_##record *items; uint32_t count; } name;
#define CB_AI_MEMBER_MAP(name, record, ...) CB_AI_MEMBER_LIST(name, record, __VA_ARGS__)
#define CB_AI_MEMBER_NAME(name) const char *name;
#define CB_AI_MEMBER_PARAMETERS(name) cb_ai_parameters name;
#define CB_AI_MEMBER(kind, ...) CB_AI_MEMBER_##kind(__VA_ARGS__)

// Declares the struct cb_ai_<record>, and cb_ai_default_<record>(), whose lists are empty.
#define CB_AI_RECORD(record, FIELDS) \
    typedef struct cb_ai_##record { FIELDS(CB_AI_MEMBER) } cb_ai_##record; \
    cb_ai_##record cb_ai_default_##record(void);

// For `enum { WORDS(CB_AI_ENUMERATOR) COUNT }`.
#define CB_AI_ENUMERATOR(constant, word) constant,
// clang-format on

#endif
