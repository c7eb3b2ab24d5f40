// The JSON that web/report/ shows, and the parts that fill it.
#ifndef CB_INSPECT_REPORT_FACTS_H
#define CB_INSPECT_REPORT_FACTS_H

#include "inspect/report/report.h"

#include <cjson/cJSON.h>

// Running out of memory stays set, as a writer's failure does.
typedef struct cb_facts {
    cJSON *root;
    bool failed;
} cb_facts;

// Each adds to an object, or with no `key` to an array.
cJSON *cb_facts_object(cb_facts *facts, cJSON *to, const char *key);
cJSON *cb_facts_array(cb_facts *facts, cJSON *to, const char *key);
void cb_facts_text(cb_facts *facts, cJSON *to, const char *key, const char *text); // NULL is "".
void cb_facts_texts(cb_facts *facts, cJSON *to, const char *key, const cb_strings *texts);
void cb_facts_flag(cb_facts *facts, cJSON *to, const char *key, bool value);
void cb_facts_number(cb_facts *facts, cJSON *to, const char *key, double value);
void cb_facts_metres(cb_facts *facts, cJSON *to, const char *key, double value); // Rounded to 0.01.
void cb_facts_point(cb_facts *facts, cJSON *to, const char *key, cb_vec3 point);

// As a text of "0" and "1", by setting.
void cb_facts_holds(cb_facts *facts, cJSON *to, const uint8_t *holds, size_t count);

// Seen from above, as [left, top, right, bottom].
void cb_facts_box(cb_facts *facts, cJSON *to, const char *key, cb_box box);

// Each adds the key of its name to the root.
void cb_facts_add_check(cb_facts *facts, const cb_report_def *def);
void cb_facts_add_changes(cb_facts *facts, const cb_report_def *def);
cb_status cb_facts_add_sizes(cb_facts *facts, const cb_report_def *def, cb_error *error);
cb_status cb_facts_add_map(cb_facts *facts, const cb_report_def *def, cb_error *error);

#endif
