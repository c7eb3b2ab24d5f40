#include "inspect/report/facts.h"

static cJSON *add(cb_facts *facts, cJSON *to, const char *key, cJSON *item)
{
    if (to && item &&
        (key ? cJSON_AddItemToObject(to, key, item) : cJSON_AddItemToArray(to, item))) {
        return item;
    }
    cJSON_Delete(item);
    facts->failed = true;
    return NULL;
}

cJSON *cb_facts_object(cb_facts *facts, cJSON *to, const char *key)
{
    return add(facts, to, key, cJSON_CreateObject());
}

cJSON *cb_facts_array(cb_facts *facts, cJSON *to, const char *key)
{
    return add(facts, to, key, cJSON_CreateArray());
}

void cb_facts_text(cb_facts *facts, cJSON *to, const char *key, const char *text)
{
    add(facts, to, key, cJSON_CreateString(text ? text : ""));
}

void cb_facts_texts(cb_facts *facts, cJSON *to, const char *key, const cb_strings *texts)
{
    cJSON *list = cb_facts_array(facts, to, key);
    for (size_t i = 0; i < texts->count; i++) {
        cb_facts_text(facts, list, NULL, texts->items[i]);
    }
}

void cb_facts_flag(cb_facts *facts, cJSON *to, const char *key, bool value)
{
    add(facts, to, key, cJSON_CreateBool(value));
}

void cb_facts_number(cb_facts *facts, cJSON *to, const char *key, double value)
{
    add(facts, to, key, cJSON_CreateNumber(value));
}

void cb_facts_metres(cb_facts *facts, cJSON *to, const char *key, double value)
{
    cb_facts_number(facts, to, key, round(value * 100) / 100);
}

void cb_facts_point(cb_facts *facts, cJSON *to, const char *key, cb_vec3 point)
{
    cJSON *list = cb_facts_array(facts, to, key);
    cb_facts_metres(facts, list, NULL, point.x);
    cb_facts_metres(facts, list, NULL, point.y);
    cb_facts_metres(facts, list, NULL, point.z);
}

void cb_facts_holds(cb_facts *facts, cJSON *to, const uint8_t *holds, size_t count)
{
    cb_writer digits = {0};
    for (size_t i = 0; i < count; i++) {
        cb_writer_u8(&digits, holds[i] ? '1' : '0');
    }
    cb_writer_u8(&digits, 0);
    facts->failed |= digits.failed;
    cb_facts_text(facts, to, "holds", digits.failed ? NULL : (const char *)digits.data);
    cb_writer_free(&digits);
}

void cb_facts_box(cb_facts *facts, cJSON *to, const char *key, cb_box box)
{
    cJSON *list = cb_facts_array(facts, to, key);
    cb_facts_number(facts, list, NULL, box.min.x);
    cb_facts_number(facts, list, NULL, box.min.z);
    cb_facts_number(facts, list, NULL, box.max.x);
    cb_facts_number(facts, list, NULL, box.max.z);
}
