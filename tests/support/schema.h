// Checks that a published JSON schema says what a reader's tables of keys do.
#ifndef CB_TESTS_SUPPORT_SCHEMA_H
#define CB_TESTS_SUPPORT_SCHEMA_H

#include "builders/scene/keys.h"

static inline cJSON *schema_member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

// The definition has those keys, with their ranges and words, and `extras`, and `others` more.
void assert_definition_agrees(const cJSON *schema, const char *name, const cb_keys *keys,
                              size_t others);

// The rule allows and requires what that type does. The first of the keys is "type".
void assert_type_agrees(const cJSON *rule, const cb_keys *keys, uint32_t type);

#endif
