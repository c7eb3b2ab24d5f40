#include "runtime/ai/data/types.h"

#include "base/memory.h"

#include <string.h>

// clang-format off
#define WORD(constant, word) word "\0"
#define AT(member) .name = #member, .offset = offsetof(self, member)

#define ROW_NUMBER(member, value, least, most, says) AT(member), .first = (value), .low = (least), .high = (most), .help = (says)
#define ROW_COUNT(...) ROW_NUMBER(__VA_ARGS__)
#define ROW_RANGE(member, min, max, least, most, says) ROW_NUMBER(member, min, least, most, says), .second = (max)
#define ROW_FLAG(member, value, says) AT(member), .first = (value), .help = (says)
#define ROW_TEXT(member, value, says) AT(member), .text = (value), .help = (says)
#define ROW_WORD(member, WORDS, value, says) ROW_FLAG(member, value, says), .words = WORDS(WORD)
#define ROW_SET(...) ROW_WORD(__VA_ARGS__)
#define ROW_TYPE(member, WORDS, value, section, says) ROW_WORD(member, WORDS, value, says), .text = #section
#define ROW_FACTION(member, says) AT(member), .help = (says)
#define ROW_FACTIONS(...) ROW_FACTION(__VA_ARGS__)
#define ROW_GROUP(member, record, says) AT(member), .type = cb_ai_##record##_type, .help = (says)
#define ROW_LIST(member, record, most, says) ROW_GROUP(member, record, says), .high = (most)
#define ROW_MAP(...) ROW_LIST(__VA_ARGS__)
#define ROW_NAME(member) AT(member), .text = ""
#define ROW_PARAMETERS(member) AT(member), .help = "Those that the game's type declares."
#define ROW(sort, ...) {.kind = CB_AI_FIELD_##sort, ROW_##sort(__VA_ARGS__)},

#define DEFINE_TYPE(record, FIELDS) \
    const cb_ai_type *cb_ai_##record##_type(void) \
    { \
        typedef cb_ai_##record self; \
        static const cb_ai_field fields[] = {FIELDS(ROW)}; \
        static const cb_ai_type type = {#record, sizeof(self), fields, CB_COUNT_OF(fields)}; \
        return &type; \
    } \
    cb_ai_##record cb_ai_default_##record(void) \
    { \
        cb_ai_##record made; \
        cb_ai_set_defaults(cb_ai_##record##_type(), &made); \
        return made; \
    }
CB_AI_RECORDS(DEFINE_TYPE)
// clang-format on

static void set_default(const cb_ai_field *field, void *member)
{
    switch (field->kind) {
    case CB_AI_FIELD_NUMBER:
        *(float *)member = (float)field->first;
        break;
    case CB_AI_FIELD_COUNT:
    case CB_AI_FIELD_WORD:
    case CB_AI_FIELD_SET:
        *(uint32_t *)member = (uint32_t)field->first;
        break;
    case CB_AI_FIELD_RANGE:
        *(cb_ai_range *)member = (cb_ai_range){(float)field->first, (float)field->second};
        break;
    case CB_AI_FIELD_FLAG:
        *(bool *)member = field->first != 0;
        break;
    case CB_AI_FIELD_TEXT:
    case CB_AI_FIELD_NAME:
        *(const char **)member = field->text;
        break;
    case CB_AI_FIELD_TYPE:
        *(cb_ai_choice *)member =
            (cb_ai_choice){cb_ai_word(field, (uint32_t)field->first), (uint32_t)field->first};
        break;
    case CB_AI_FIELD_GROUP:
        cb_ai_set_defaults(field->type(), member);
        break;
    default:
        break;
    }
}

void cb_ai_set_defaults(const cb_ai_type *type, void *record)
{
    memset(record, 0, type->size);
    for (size_t i = 0; i < type->field_count; i++) {
        set_default(&type->fields[i], (char *)record + type->fields[i].offset);
    }
}

const cb_ai_field *cb_ai_find_field(const cb_ai_type *type, const char *name)
{
    for (size_t i = 0; i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return &type->fields[i];
        }
    }
    return NULL;
}

const cb_ai_field *cb_ai_field_of_kind(const cb_ai_type *type, cb_ai_field_kind kind)
{
    for (size_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].kind == kind) {
            return &type->fields[i];
        }
    }
    return NULL;
}

// Each list is a struct of its own type, so it is copied and never cast.
cb_ai_list cb_ai_get_list(const void *member)
{
    cb_ai_list list;
    memcpy(&list, member, sizeof list);
    return list;
}

void cb_ai_set_list(void *member, cb_ai_list list)
{
    memcpy(member, &list, sizeof list);
}

const char **cb_ai_name_of(const cb_ai_type *type, void *record)
{
    return (const char **)((char *)record + cb_ai_field_of_kind(type, CB_AI_FIELD_NAME)->offset);
}

uint32_t cb_ai_find_item(cb_ai_list list, const cb_ai_type *type, const char *name)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (strcmp(*cb_ai_name_of(type, cb_ai_item(list, type, i)), name) == 0) {
            return i;
        }
    }
    return CB_AI_NOT_FOUND;
}

cb_ai_list cb_ai_declared_for(const cb_ai_game *game, const cb_ai_field *field)
{
    return cb_ai_get_list((const char *)game +
                          cb_ai_find_field(cb_ai_game_type(), field->text)->offset);
}

uint32_t cb_ai_find_choice(const cb_ai_game *game, const cb_ai_field *field, const char *name,
                           const cb_ai_declared **declared)
{
    *declared = NULL;
    const uint32_t ours = cb_ai_find_word(field, name);
    const cb_ai_list list = cb_ai_declared_for(game, field);
    const uint32_t theirs = cb_ai_find_item(list, cb_ai_declared_type(), name);
    // The game's comes first, so that a later built-in type of its name changes no world.
    if (theirs == CB_AI_NOT_FOUND) {
        return ours;
    }
    *declared = cb_ai_item(list, cb_ai_declared_type(), theirs);
    return cb_ai_word_count(field) + theirs;
}

uint32_t cb_ai_word_count(const cb_ai_field *field)
{
    uint32_t count = 0;
    while (cb_ai_word(field, count)) {
        count++;
    }
    return count;
}

const char *cb_ai_word(const cb_ai_field *field, uint32_t index)
{
    const char *word = field->words;
    for (; *word && index > 0; index--) {
        word += strlen(word) + 1;
    }
    return *word ? word : NULL;
}

uint32_t cb_ai_find_word(const cb_ai_field *field, const char *word)
{
    uint32_t index = 0;
    for (const char *known = field->words; *known; known += strlen(known) + 1, index++) {
        if (strcmp(known, word) == 0) {
            return index;
        }
    }
    return CB_AI_NOT_FOUND;
}
