// What the reader can check only once it has all the records.
#include "runtime/ai/data/format.h"

#include <string.h>

static bool finish_record(const cb_ai_data *data, const cb_ai_type *type, char *record);

// The game reads parameters by their place, so they must be the declared ones.
static bool finish_choice(const cb_ai_data *data, const cb_ai_type *type, const cb_ai_field *field,
                          char *record)
{
    cb_ai_choice *choice = (void *)(record + field->offset);
    const cb_ai_declared *declared;
    choice->index = cb_ai_find_choice(&data->game, field, choice->name, &declared);
    const cb_ai_field *given = cb_ai_field_of_kind(type, CB_AI_FIELD_PARAMETERS);
    const cb_ai_parameters *parameters = given ? (void *)(record + given->offset) : NULL;
    return choice->index != CB_AI_NOT_FOUND &&
           (!parameters || parameters->count == (declared ? declared->parameters.count : 0));
}

static bool finish_list(const cb_ai_data *data, const cb_ai_type *type, cb_ai_list list)
{
    bool good = true;
    for (uint32_t i = 0; good && i < list.count; i++) {
        good = finish_record(data, type, cb_ai_item(list, type, i));
    }
    return good;
}

static bool finish_field(const cb_ai_data *data, const cb_ai_type *type, const cb_ai_field *field,
                         char *record)
{
    void *member = record + field->offset;
    switch (field->kind) {
    case CB_AI_FIELD_TYPE:
        return finish_choice(data, type, field, record);
    case CB_AI_FIELD_FACTION:
        return *(uint32_t *)member < data->factions.count;
    case CB_AI_FIELD_FACTIONS:
        return (uint64_t)(*(uint32_t *)member) >> data->factions.count == 0;
    case CB_AI_FIELD_GROUP:
        return finish_record(data, field->type(), member);
    case CB_AI_FIELD_LIST:
    case CB_AI_FIELD_MAP:
        return finish_list(data, field->type(), cb_ai_get_list(member));
    default:
        return true;
    }
}

static bool finish_record(const cb_ai_data *data, const cb_ai_type *type, char *record)
{
    bool good = type != cb_ai_combo_type() || ((cb_ai_combo *)(void *)record)->moves.count > 0;
    for (size_t i = 0; good && i < type->field_count; i++) {
        good = finish_field(data, type, &type->fields[i], record);
    }
    return good;
}

// A bot keeps its indices into lists when the difficulty changes.
static bool have_one_shape(const cb_ai_type *type, const char *a, const char *b)
{
    bool same = true;
    for (size_t i = 0; same && i < type->field_count; i++) {
        const cb_ai_field *field = &type->fields[i];
        const char *left = a + field->offset, *right = b + field->offset;
        if (field->kind == CB_AI_FIELD_GROUP) {
            same = have_one_shape(field->type(), left, right);
        } else if (field->kind == CB_AI_FIELD_LIST || field->kind == CB_AI_FIELD_MAP) {
            const cb_ai_type *item = field->type();
            const cb_ai_list one = cb_ai_get_list(left), other = cb_ai_get_list(right);
            same = one.count == other.count;
            for (uint32_t k = 0; same && k < one.count; k++) {
                same = have_one_shape(item, cb_ai_item(one, item, k), cb_ai_item(other, item, k));
            }
        }
    }
    return same;
}

const char *cb_ai_data_finish(cb_ai_data *data)
{
    const cb_ai_difficulty *difficulties = data->difficulties.items;
    if (data->default_difficulty >= data->difficulties.count) {
        return "default_difficulty";
    }
    if (difficulties->timings.count != data->factions.count * data->act_count) {
        return "timings";
    }
    for (uint32_t i = 1; i < data->difficulties.count; i++) {
        if (!have_one_shape(cb_ai_difficulty_type(), (const char *)difficulties,
                            (const char *)&difficulties[i])) {
            return "difficulties";
        }
    }
    return finish_record(data, cb_ai_data_type(), (char *)data) ? NULL : "classes";
}
