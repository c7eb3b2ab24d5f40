// The bots' data as JSON again, in the keys that designers write.
#ifndef CB_INSPECT_AI_JSON_H
#define CB_INSPECT_AI_JSON_H

#include "runtime/ai/data/types.h"

#include <cjson/cJSON.h>

// Every field but its name. The caller ends it with cJSON_Delete. NULL if memory ran out.
cJSON *cb_ai_record_json(const cb_ai_data *data, const cb_ai_type *type, const void *record);

// The value of one field.
cJSON *cb_ai_field_json(const cb_ai_data *data, const cb_ai_field *field, const void *record);

// Adds an item to an object, or with no key to a list. If either is NULL or memory runs out, it
// deletes both and returns NULL.
cJSON *cb_json_with(cJSON *parent, const char *key, cJSON *item);

#endif
