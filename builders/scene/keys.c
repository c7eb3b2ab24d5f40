#include "builders/scene/keys.h"

#include "builders/scene/unknown.h"

#include <stdio.h>
#include <string.h>

static size_t find_row(const cb_keys *keys, const char *name)
{
    size_t row = 0;
    while (row < keys->count &&
           (keys->rows[row].name[0] != name[0] || strcmp(keys->rows[row].name, name) != 0)) {
        row++;
    }
    return row;
}

static cb_status refuse_key(const cb_json *member, const cb_keys *keys, uint32_t type)
{
    const char *name = member->node->string, *choices[CB_MAX_KEYS + 1];
    size_t count = 0;
    for (size_t i = 0; i < keys->count; i++) {
        if (cb_key_fits(&keys->rows[i], type)) {
            choices[count++] = keys->rows[i].name;
        }
    }
    choices[count++] = "extras";
    const char *owner = cJSON_GetStringValue(cb_json_member(member->parent, "type").node);
    if (owner && find_row(keys, name) < keys->count) {
        return CB_JSON_FAIL(member, "%s %s takes no \"%s\"; remove it, or change the type",
                            strchr("aeiou", owner[0]) ? "an" : "a", owner, name);
    }
    cb_error_unknown(member->file->error, "key", name, choices, count);
    cb_json_blame(member);
    return CB_ERR_INPUT;
}

cb_status cb_keys_read(const cb_json *object, const cb_keys *keys, uint32_t type, void *record,
                       uint64_t *given)
{
    if (!cJSON_IsObject(object->node)) {
        return cb_json_expected(object, "an object, {...}");
    }
    uint64_t seen = 0;
    for (cb_json member = cb_json_first(object); member.node; cb_json_next(&member)) {
        const size_t row = find_row(keys, member.node->string);
        if (row == keys->count && strcmp(member.node->string, "extras") == 0) {
            continue;
        }
        if (row == keys->count || !cb_key_fits(&keys->rows[row], type)) {
            return refuse_key(&member, keys, type);
        }
        if (seen >> row & 1) {
            return CB_JSON_FAIL(&member, "this key is given twice; keep one");
        }
        seen |= (uint64_t)1 << row;
        const cb_key *key = &keys->rows[row];
        CB_TRY(key->read(&member, key, (char *)record + key->offset));
    }
    for (size_t row = 0; row < keys->count; row++) {
        if ((keys->rows[row].required & type) && !(seen >> row & 1)) {
            return CB_JSON_FAIL(object, "the key \"%s\" is missing; add it", keys->rows[row].name);
        }
    }
    if (given) {
        *given = seen;
    }
    return CB_OK;
}

// The range also keeps out the infinity that cJSON makes of 1e999.
cb_status cb_read_number(const cb_json *value, const cb_key *key, void *field)
{
    const double number = value->node->valuedouble;
    if (!cJSON_IsNumber(value->node) || number < key->low || number > key->high) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "a number from %.12g to %.12g", key->low, key->high);
        return cb_json_expected(value, wanted);
    }
    *(double *)field = number;
    return CB_OK;
}

cb_status cb_read_numbers(const cb_json *value, const cb_key *key, const char *wanted,
                          double *numbers, size_t count)
{
    if (!cJSON_IsArray(value->node) || cb_json_count(value) != count) {
        return cb_json_expected(value, wanted);
    }
    for (cb_json item = cb_json_first(value); item.node; cb_json_next(&item)) {
        CB_TRY(cb_read_number(&item, key, &numbers[item.index]));
    }
    return CB_OK;
}

cb_status cb_read_text(const cb_json *value, const char **text)
{
    const bool good = cJSON_IsString(value->node) && value->node->valuestring[0];
    *text = good ? value->node->valuestring : "";
    return good ? CB_OK : cb_json_expected(value, "some text in double quotes");
}

cb_status cb_read_list(const cb_json *list, cb_item_reader *read)
{
    if (!cJSON_IsArray(list->node)) {
        return cb_json_expected(list, "a list, [...]");
    }
    for (cb_json item = cb_json_first(list); item.node; cb_json_next(&item)) {
        CB_TRY(read(&item));
    }
    return CB_OK;
}

static cb_status read_if_new(const cb_json *member, cb_intern *names, cb_item_reader *read)
{
    if (!member->node->string[0]) {
        return CB_JSON_FAIL(member->parent, "a name here is empty; give it one");
    }
    const uint32_t index = cb_intern_add_text(names, member->node->string);
    if (index == CB_NO_INDEX) {
        return CB_FAIL_MEMORY(member->file->error);
    }
    return index == member->index ? read(member)
                                  : CB_JSON_FAIL(member, "this name is defined twice; keep one");
}

cb_status cb_read_named(const cb_json *object, cb_item_reader *read)
{
    if (!cJSON_IsObject(object->node)) {
        return cb_json_expected(object, "definitions by name, {\"NAME\": ...}");
    }
    cb_intern names = {0};
    cb_status status = CB_OK;
    for (cb_json member = cb_json_first(object); member.node && status == CB_OK;
         cb_json_next(&member)) {
        status = read_if_new(&member, &names, read);
    }
    cb_intern_free(&names);
    return status;
}

cb_status cb_read_float(const cb_json *value, const cb_key *key, void *field)
{
    double number = 0;
    CB_TRY(cb_read_number(value, key, &number));
    *(float *)field = (float)number + 0.0F;
    return CB_OK;
}

cb_status cb_read_flag(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    *(bool *)field = cJSON_IsTrue(value->node);
    return cJSON_IsBool(value->node) ? CB_OK : cb_json_expected(value, "true or false");
}

cb_status cb_read_vector(const cb_json *value, const cb_key *key, void *field)
{
    double v[3] = {0};
    CB_TRY(cb_read_numbers(value, key, "three numbers, [x, y, z]", v, 3));
    *(cb_vec3 *)field = (cb_vec3){v[0], v[1], v[2]};
    return CB_OK;
}

cb_status cb_read_color(const cb_json *value, const cb_key *key, void *field)
{
    double v[3] = {0};
    CB_TRY(cb_read_numbers(value, key, "three numbers, [red, green, blue]", v, 3));
    for (int i = 0; i < 3; i++) {
        ((float *)field)[i] = (float)v[i];
    }
    return CB_OK;
}

cb_status cb_read_word(const cb_json *value, const cb_key *key, void *field)
{
    const char *word;
    CB_TRY(cb_read_text(value, &word));
    uint8_t index = 0;
    for (; key->words[index]; index++) {
        if (strcmp(word, key->words[index]) == 0) {
            *(uint8_t *)field = index;
            return CB_OK;
        }
    }
    cb_error_unknown(value->file->error, "value", word, key->words, index);
    cb_json_blame(value);
    return CB_ERR_INPUT;
}

cb_status cb_read_words(const cb_json *value, const cb_key *key, void *field)
{
    if (!cJSON_IsArray(value->node)) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "a list, such as [\"%s\"]", key->words[0]);
        return cb_json_expected(value, wanted);
    }
    unsigned bits = 0;
    for (cb_json item = cb_json_first(value); item.node; cb_json_next(&item)) {
        uint8_t index = 0;
        CB_TRY(cb_read_word(&item, key, &index));
        bits |= 1U << index;
    }
    *(uint8_t *)field = (uint8_t)bits;
    return CB_OK;
}
