#include "builders/ai/sheets.h"
#include "builders/scene/unknown.h"

#include <string.h>

static cb_status refuse_name(const cb_json *place, const char *kind, const char *name,
                             const cb_intern *names)
{
    const uint32_t count = cb_intern_count(names);
    const char **choices = cb_allocate(NULL, count, sizeof *choices);
    if (!choices) {
        return CB_FAIL_MEMORY(place->file->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        choices[i] = cb_intern_text(names, i);
    }
    cb_error_unknown(place->file->error, kind, name, choices, count);
    cb_json_blame(place);
    free(choices);
    return CB_ERR_INPUT;
}

cb_status cb_ai_read_name(const cb_json *value, const char *kind, const cb_intern *names,
                          uint32_t *index)
{
    const char *name;
    CB_TRY(cb_read_text(value, &name));
    *index = cb_intern_find_text(names, name);
    return *index == CB_NO_INDEX ? refuse_name(value, kind, name, names) : CB_OK;
}

// Every list of names that is read as bits has at most 32.
static cb_status add_bit(const cb_json *value, const char *kind, const cb_intern *names,
                         uint32_t *bits)
{
    uint32_t index = 0;
    CB_TRY(cb_ai_read_name(value, kind, names, &index));
    *bits |= index < 32 ? 1U << index : 0;
    return CB_OK;
}

cb_status cb_ai_read_names(const cb_json *value, const char *kind, const cb_intern *names,
                           uint32_t *bits)
{
    *bits = 0;
    if (!cJSON_IsArray(value->node)) {
        return add_bit(value, kind, names, bits);
    }
    for (cb_json item = cb_json_first(value); item.node; cb_json_next(&item)) {
        CB_TRY(add_bit(&item, kind, names, bits));
    }
    return CB_OK;
}

static cb_status read_range(const cb_json *value, const cb_key *key, cb_ai_range *range)
{
    double ends[2] = {0};
    if (cJSON_IsNumber(value->node)) {
        CB_TRY(cb_read_number(value, key, ends));
        ends[1] = ends[0];
    } else {
        CB_TRY(cb_read_numbers(value, key, "a number, or [least, most]", ends, 2));
    }
    *range = (cb_ai_range){(float)ends[0] + 0.0F, (float)ends[1] + 0.0F};
    return ends[0] <= ends[1] ? CB_OK : CB_JSON_FAIL(value, "put the smaller number first");
}

static cb_status read_figure(const cb_json *value, const cb_ai_field *field, void *member)
{
    const cb_key key = {.low = field->low, .high = field->high};
    if (field->kind != CB_AI_FIELD_COUNT) {
        return field->kind == CB_AI_FIELD_RANGE ? read_range(value, &key, member)
                                                : cb_read_float(value, &key, member);
    }
    double number = 0;
    CB_TRY(cb_read_number(value, &key, &number));
    *(uint32_t *)member = (uint32_t)number;
    return number == floor(number) ? CB_OK : cb_json_expected(value, "a whole number");
}

// A figure may differ by difficulty. One that is not named keeps what it had.
static cb_status apply_figure(const cb_json *value, const cb_ai_field *field, void *member)
{
    if (!cJSON_IsObject(value->node)) {
        return read_figure(value, field, member);
    }
    const cb_ai_sheets *sheets = cb_ai_sheets_of(value);
    uint32_t seen = 0;
    for (cb_json one = cb_json_first(value); one.node; cb_json_next(&one)) {
        const uint32_t index = cb_intern_find_text(&sheets->difficulties, one.node->string);
        if (index == CB_NO_INDEX) {
            return refuse_name(&one, "difficulty", one.node->string, &sheets->difficulties);
        }
        if (seen >> index & 1) {
            return CB_JSON_FAIL(&one, "this key is given twice; keep one");
        }
        seen |= 1U << index;
        if (index == sheets->difficulty) {
            CB_TRY(read_figure(&one, field, member));
        }
    }
    return CB_OK;
}

// Its words, and then the game's. False if memory ran out.
static bool list_choices(const cb_ai_game *game, const cb_ai_field *field, cb_intern *names)
{
    bool kept = true;
    for (uint32_t i = 0; kept && cb_ai_word(field, i); i++) {
        kept = cb_intern_add_text(names, cb_ai_word(field, i)) != CB_NO_INDEX;
    }
    const cb_ai_list declared =
        field->kind == CB_AI_FIELD_TYPE ? cb_ai_declared_for(game, field) : (cb_ai_list){0};
    for (uint32_t i = 0; kept && i < declared.count; i++) {
        kept = cb_intern_add_text(names, ((cb_ai_declared *)declared.items)[i].name) != CB_NO_INDEX;
    }
    return kept;
}

static cb_status read_choice(const cb_json *value, const cb_ai_field *field, uint32_t *chosen)
{
    cb_intern names = {0};
    const char *kind = field->kind == CB_AI_FIELD_TYPE ? "type" : "value";
    const cb_status status = !list_choices(&cb_ai_sheets_of(value)->data.game, field, &names)
                                 ? CB_FAIL_MEMORY(value->file->error)
                             : field->kind == CB_AI_FIELD_SET
                                 ? cb_ai_read_names(value, kind, &names, chosen)
                                 : cb_ai_read_name(value, kind, &names, chosen);
    cb_intern_free(&names);
    return status;
}

// Another type brings its own parameters, at their defaults.
static cb_status apply_type(const cb_json *value, const cb_ai_type *type, const cb_ai_field *field,
                            char *record)
{
    uint32_t index;
    CB_TRY(read_choice(value, field, &index));
    const char *name = value->node->valuestring;
    const cb_ai_declared *declared;
    index = cb_ai_find_choice(&cb_ai_sheets_of(value)->data.game, field, name, &declared);
    cb_ai_choice *choice = (void *)(record + field->offset);
    const cb_ai_field *parameters = cb_ai_field_of_kind(type, CB_AI_FIELD_PARAMETERS);
    if (parameters && index != choice->index) {
        *(cb_ai_parameters *)(void *)(record + parameters->offset) =
            declared ? declared->parameters : (cb_ai_parameters){0};
    }
    *choice = (cb_ai_choice){name, index};
    return CB_OK;
}

static cb_status read_parameter(const cb_json *value, bool is_text, cb_ai_parameter *parameter)
{
    if (is_text) {
        return cb_read_text(value, &parameter->text);
    }
    if (cJSON_IsBool(value->node)) {
        parameter->number = cJSON_IsTrue(value->node) ? 1 : 0;
        return CB_OK;
    }
    const cb_key key = {.low = -CB_AI_MAX_PARAMETER, .high = CB_AI_MAX_PARAMETER};
    return cb_read_float(value, &key, &parameter->number);
}

static cb_status accept_name(const cb_json *member)
{
    (void)member;
    return CB_OK;
}

cb_status cb_ai_declare_parameters(const cb_json *object, cb_ai_parameters *parameters)
{
    CB_TRY(cb_read_named(object, accept_name));
    const size_t count = cb_json_count(object);
    if (count > CB_AI_MAX_PARAMETERS) {
        return CB_JSON_FAIL(object, "this passes the limit of %d parameters", CB_AI_MAX_PARAMETERS);
    }
    cb_ai_parameter *items = cb_arena_take(&cb_ai_sheets_of(object)->arena, count, sizeof *items);
    if (!items) {
        return CB_FAIL_MEMORY(object->file->error);
    }
    for (cb_json one = cb_json_first(object); one.node; cb_json_next(&one)) {
        items[one.index] = (cb_ai_parameter){one.node->string, "", 0};
        CB_TRY(read_parameter(&one, cJSON_IsString(one.node), &items[one.index]));
    }
    *parameters = (cb_ai_parameters){items, (uint32_t)count};
    return CB_OK;
}

static cb_status refuse_parameter(const cb_json *member, cb_ai_parameters declared)
{
    if (declared.count == 0) {
        return CB_JSON_FAIL(member, "this type has no parameters; declare a type and its "
                                    "parameters under \"game\", and choose it first");
    }
    const char *names[CB_AI_MAX_PARAMETERS];
    for (uint32_t i = 0; i < declared.count; i++) {
        names[i] = declared.items[i].name;
    }
    cb_error_unknown(member->file->error, "parameter", member->node->string, names, declared.count);
    cb_json_blame(member);
    return CB_ERR_INPUT;
}

static cb_status apply_parameters(const cb_json *object, cb_ai_parameters *parameters)
{
    CB_TRY(cb_read_named(object, accept_name));
    cb_ai_parameter *items =
        cb_arena_take(&cb_ai_sheets_of(object)->arena, parameters->count, sizeof *items);
    if (!items) {
        return CB_FAIL_MEMORY(object->file->error);
    }
    for (uint32_t i = 0; i < parameters->count; i++) {
        items[i] = parameters->items[i];
    }
    parameters->items = items;
    for (cb_json one = cb_json_first(object); one.node; cb_json_next(&one)) {
        const cb_ai_parameter *found = cb_ai_find_parameter(*parameters, one.node->string);
        if (!found) {
            return refuse_parameter(&one, *parameters);
        }
        CB_TRY(read_parameter(&one, found->text[0] != 0, &items[found - items]));
    }
    return CB_OK;
}

static cb_status read_any_text(const cb_json *value, const char **text)
{
    if (!cJSON_IsString(value->node)) {
        return cb_json_expected(value, "text in double quotes");
    }
    *text = value->node->valuestring;
    return CB_OK;
}

cb_status cb_ai_apply_value(const cb_json *value, const cb_ai_type *type, const cb_ai_field *field,
                            void *record)
{
    void *member = (char *)record + field->offset;
    const cb_intern *factions = &cb_ai_sheets_of(value)->factions.names;
    switch (field->kind) {
    case CB_AI_FIELD_FLAG:
        return cb_read_flag(value, NULL, member);
    case CB_AI_FIELD_TEXT:
    case CB_AI_FIELD_NAME:
        return read_any_text(value, member);
    case CB_AI_FIELD_WORD:
    case CB_AI_FIELD_SET:
        return read_choice(value, field, member);
    case CB_AI_FIELD_TYPE:
        return apply_type(value, type, field, record);
    case CB_AI_FIELD_FACTION:
        return cb_ai_read_name(value, "faction", factions, member);
    case CB_AI_FIELD_FACTIONS:
        return cb_ai_read_names(value, "faction", factions, member);
    case CB_AI_FIELD_PARAMETERS:
        return apply_parameters(value, member);
    default:
        return apply_figure(value, field, member);
    }
}
