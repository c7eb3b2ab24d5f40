#include "inspect/ai_json.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

cJSON *cb_json_with(cJSON *parent, const char *key, cJSON *item)
{
    if (key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item)) {
        return parent;
    }
    cJSON_Delete(parent);
    cJSON_Delete(item);
    return NULL;
}

// With the fewest digits that give the same float, so that 0.1 is 0.1.
static cJSON *number_json(float number)
{
    char text[32];
    int digits = FLT_DIG;
    do {
        snprintf(text, sizeof text, "%.*g", digits++, (double)number);
    } while (digits <= FLT_DECIMAL_DIG && strtof(text, NULL) != number);
    return cJSON_CreateNumber(strtod(text, NULL));
}

static cJSON *range_json(const cb_ai_range *range)
{
    cJSON *list = cb_json_with(cJSON_CreateArray(), NULL, number_json(range->min));
    return cb_json_with(list, NULL, number_json(range->max));
}

static cJSON *set_json(const cb_ai_data *data, const cb_ai_field *field, uint32_t bits)
{
    cJSON *list = cJSON_CreateArray();
    for (uint32_t i = 0; i < 32; i++) {
        if (bits >> i & 1) {
            const char *word = field->words ? cb_ai_word(field, i) : data->factions.items[i].name;
            list = cb_json_with(list, NULL, cJSON_CreateString(word));
        }
    }
    return list;
}

static cJSON *list_json(const cb_ai_data *data, const cb_ai_field *field, cb_ai_list list)
{
    const cb_ai_type *type = field->type();
    const bool is_map = field->kind == CB_AI_FIELD_MAP;
    cJSON *json = is_map ? cJSON_CreateObject() : cJSON_CreateArray();
    for (uint32_t i = 0; i < list.count; i++) {
        void *record = cb_ai_item(list, type, i);
        cJSON *item = cb_ai_record_json(data, type, record);
        if (!is_map && cb_ai_field_of_kind(type, CB_AI_FIELD_NAME)) {
            item = cb_json_with(item, "name", cJSON_CreateString(*cb_ai_name_of(type, record)));
        }
        json = cb_json_with(json, is_map ? *cb_ai_name_of(type, record) : NULL, item);
    }
    return json;
}

static cJSON *parameters_json(const cb_ai_parameters *parameters)
{
    cJSON *json = cJSON_CreateObject();
    for (uint32_t i = 0; i < parameters->count; i++) {
        const cb_ai_parameter *one = &parameters->items[i];
        json =
            cb_json_with(json, one->name,
                         one->text[0] ? cJSON_CreateString(one->text) : number_json(one->number));
    }
    return json;
}

cJSON *cb_ai_field_json(const cb_ai_data *data, const cb_ai_field *field, const void *record)
{
    const void *member = (const char *)record + field->offset;
    switch (field->kind) {
    case CB_AI_FIELD_NUMBER:
        return number_json(*(const float *)member);
    case CB_AI_FIELD_COUNT:
        return cJSON_CreateNumber(*(const uint32_t *)member);
    case CB_AI_FIELD_RANGE:
        return range_json(member);
    case CB_AI_FIELD_FLAG:
        return cJSON_CreateBool(*(const bool *)member);
    case CB_AI_FIELD_TEXT:
    case CB_AI_FIELD_NAME:
        return cJSON_CreateString(*(const char *const *)member);
    case CB_AI_FIELD_WORD:
        return cJSON_CreateString(cb_ai_word(field, *(const uint32_t *)member));
    case CB_AI_FIELD_SET:
    case CB_AI_FIELD_FACTIONS:
        return set_json(data, field, *(const uint32_t *)member);
    case CB_AI_FIELD_TYPE:
        return cJSON_CreateString(((const cb_ai_choice *)member)->name);
    case CB_AI_FIELD_FACTION:
        return cJSON_CreateString(data->factions.items[*(const uint32_t *)member].name);
    case CB_AI_FIELD_GROUP:
        return cb_ai_record_json(data, field->type(), member);
    case CB_AI_FIELD_LIST:
    case CB_AI_FIELD_MAP:
        return list_json(data, field, cb_ai_get_list(member));
    case CB_AI_FIELD_PARAMETERS:
        return parameters_json(member);
    }
    return NULL;
}

cJSON *cb_ai_record_json(const cb_ai_data *data, const cb_ai_type *type, const void *record)
{
    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < type->field_count; i++) {
        const cb_ai_field *field = &type->fields[i];
        if (field->kind != CB_AI_FIELD_NAME) {
            json = cb_json_with(json, field->name, cb_ai_field_json(data, field, record));
        }
    }
    return json;
}
