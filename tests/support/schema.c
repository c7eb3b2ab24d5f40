#include "tests/support/schema.h"

#include "tests/support/check.h"

static bool lists(const cJSON *list, const char *word)
{
    const cJSON *item = list ? list->child : NULL;
    while (item && strcmp(item->valuestring, word) != 0) {
        item = item->next;
    }
    return item != NULL;
}

// Follows lists and alternatives down to what one number or word may be.
static const cJSON *leaf_of(const cJSON *rule)
{
    const cJSON *inner = schema_member(rule, "anyOf") ? schema_member(rule, "anyOf")->child
                                                      : schema_member(rule, "items");
    inner = inner ? inner : schema_member(schema_member(rule, "additionalProperties"), "items");
    return inner ? leaf_of(inner) : rule;
}

static void assert_key_agrees(const cJSON *rule, const cb_key *key)
{
    assert_that(rule, "the schema lacks \"%s\"", key->name);
    assert_that(schema_member(rule, "description") || schema_member(rule, "$ref"),
                "\"%s\" is not described", key->name);
    const cJSON *leaf = leaf_of(rule);
    if (key->high > key->low || schema_member(leaf, "minimum")) {
        assert_that(cJSON_GetNumberValue(schema_member(leaf, "minimum")) == key->low &&
                        cJSON_GetNumberValue(schema_member(leaf, "maximum")) == key->high,
                    "the range of \"%s\" differs", key->name);
    }
    int count = 0;
    for (; key->words && key->words[count]; count++) {
        assert_true(lists(schema_member(leaf, "enum"), key->words[count]));
    }
    assert_int_equal(cJSON_GetArraySize(schema_member(leaf, "enum")), count);
}

void assert_definition_agrees(const cJSON *schema, const char *name, const cb_keys *keys,
                              size_t others)
{
    const cJSON *rules =
        schema_member(schema_member(schema_member(schema, "definitions"), name), "properties");
    assert_non_null(schema_member(rules, "extras"));
    assert_int_equal(cJSON_GetArraySize(rules), keys->count + 1 + others);
    for (size_t i = 0; i < keys->count; i++) {
        assert_key_agrees(schema_member(rules, keys->rows[i].name), &keys->rows[i]);
    }
}

void assert_type_agrees(const cJSON *rule, const cb_keys *keys, uint32_t type)
{
    const cJSON *allowed = schema_member(schema_member(rule, "propertyNames"), "enum");
    for (size_t i = 1; i < keys->count; i++) {
        const cb_key *key = &keys->rows[i];
        assert_that(lists(allowed, key->name) == cb_key_fits(key, 1U << type) &&
                        lists(schema_member(rule, "required"), key->name) ==
                            (key->required >> type & 1),
                    "they differ about \"%s\" in type %u", key->name, type);
    }
}
