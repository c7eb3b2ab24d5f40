// The published schema and the reference of fields are made from the records' tables. After a
// change to those, run this with CITYBAKE_REWRITE=1 to write both again.
#include "base/file.h"
#include "builders/ai/sheets.h"
#include "inspect/ai_json.h"
#include "tests/support/scratch.h"

// The records that designers write. Here and below, ' stands for ".
static const struct {
    const cb_ai_type *(*type)(void);
    const char *title, *more_keys;
} records[] = {
#define EXTENDS "'extends': {'$ref': '#/definitions/names'}, "
    {cb_ai_class_type, "A class or template", EXTENDS},
    {cb_ai_body_type, "`body`", ""},
    {cb_ai_senses_type, "`senses`", ""},
    {cb_ai_patrol_type, "`patrol`", ""},
    {cb_ai_aggro_type, "`aggro`", ""},
    {cb_ai_position_type, "`position`", ""},
    {cb_ai_hunter_type, "`hunter`", ""},
    {cb_ai_attack_type, "A hunter's attack", ""},
    {cb_ai_trigger_type, "`trigger`", ""},
    {cb_ai_root_key_type, "A key of root motion", ""},
    {cb_ai_evasion_type, "`evasion`", ""},
    {cb_ai_transition_type, "A hunter's transition", ""},
    {cb_ai_routine_type, "`routine`", ""},
    {cb_ai_combo_type, "A combo", ""},
    {cb_ai_move_type, "A move", EXTENDS "'name': {'type': 'string'}, "},
    {cb_ai_condition_type, "A condition", ""},
    {cb_ai_reaction_type, "A reaction", ""},
    {cb_ai_response_type, "A response", ""},
    {cb_ai_faction_type, "A faction", ""},
    {cb_ai_timings_type, "A rule of `timings`",
     "'difficulty': {'$ref': '#/definitions/names'}, 'faction': {'$ref': '#/definitions/names'},\n"
     "      'act': {'$ref': '#/definitions/names'}, "},
    {cb_ai_melee_type, "`melee`", ""},
    {cb_ai_ranged_type, "`ranged`", ""},
    {cb_ai_fairness_type, "`fairness`", ""},
    {cb_ai_rings_type, "`rings`", ""},
    {cb_ai_swarm_type, "A swarm", EXTENDS},
    {cb_ai_arm_type, "`arm`", ""},
    {cb_ai_scorers_type, "`scorers`", ""},
    {cb_ai_stances_type, "`stances`", ""},
    {cb_ai_task_type, "A task", ""},
    {cb_ai_task_target_type, "A target of a task", ""},
};

static const char head[] =
    "{\n  '$schema': 'http://json-schema.org/draft-07/schema#',\n"
    "  'title': 'Citybake bots',\n"
    "  'description': 'A file that a scene lists under bots. See docs/bot_data.md.',\n"
    "  'type': 'object',\n  'additionalProperties': false,\n  'properties': {\n"
    "    'version': {'const': 1},\n    '$schema': {'type': 'string'},\n    'extras': {},\n"
    "    'difficulties': {'type': 'array', 'items': {'$ref': '#/definitions/name'}, "
    "'minItems': 1, 'maxItems': 8, 'uniqueItems': true},\n"
    "    'default_difficulty': {'$ref': '#/definitions/name'},\n"
    "    'act_state': {'$ref': '#/definitions/name'},\n"
    "    'factions': {'type': 'object', 'additionalProperties': {'$ref': "
    "'#/definitions/faction'}},\n"
    "    'moves': {'type': 'object', 'additionalProperties': {'$ref': '#/definitions/move'}},\n"
    "    'templates': {'type': 'object', 'additionalProperties': {'$ref': "
    "'#/definitions/class'}},\n"
    "    'classes': {'type': 'object', 'additionalProperties': {'$ref': '#/definitions/class'}},\n"
    "    'swarms': {'type': 'object', 'additionalProperties': {'$ref': '#/definitions/swarm'}},\n"
    "    'timings': {'type': 'array', 'items': {'$ref': '#/definitions/timings'}},\n"
    "    'rings': {'$ref': '#/definitions/rings'},\n"
    "    'game': {'type': 'object', 'additionalProperties': false, 'properties': {\n"
    "      'moves': {'$ref': '#/definitions/types'},\n"
    "      'conditions': {'$ref': '#/definitions/types'},\n"
    "      'states': {'$ref': '#/definitions/types'},\n"
    "      'classes': {'type': 'array', 'items': {'$ref': '#/definitions/name'}},\n"
    "      'extras': {}}}\n  },\n  'definitions': {\n"
    "    'name': {'type': 'string', 'minLength': 1},\n"
    "    'names': {'type': ['string', 'array'], 'minLength': 1, "
    "'items': {'$ref': '#/definitions/name'}},\n"
    "    'parameters': {'type': 'object', 'additionalProperties': "
    "{'type': ['number', 'boolean', 'string'], 'minLength': 1}},\n"
    "    'types': {'type': 'object', 'additionalProperties': {'$ref': '#/definitions/parameters'}}";

#define LIMITS "'minimum': %.9g, 'maximum': %.9g"

static void put_figure(cb_writer *out, const cb_ai_field *field)
{
    const char *type = field->kind == CB_AI_FIELD_COUNT   ? "'integer'"
                       : field->kind == CB_AI_FIELD_RANGE ? "'number', 'array'"
                                                          : "'number'";
    for (int inner = 0; inner < 2; inner++) {
        cb_writer_format(out, "%s'type': [%s%s], " LIMITS,
                         inner ? ", 'additionalProperties': {" : "", type,
                         inner ? "" : ", 'object'", field->low, field->high);
        if (field->kind == CB_AI_FIELD_RANGE) {
            cb_writer_format(
                out, ", 'minItems': 2, 'maxItems': 2, 'items': {'type': 'number', " LIMITS "}",
                field->low, field->high);
        }
    }
    cb_writer_format(out, "}");
}

static void put_words(cb_writer *out, const cb_ai_field *field, const char *before, char quote,
                      const char *after)
{
    for (uint32_t i = 0; cb_ai_word(field, i); i++) {
        cb_writer_format(out, "%s%c%s%c", i ? ", " : before, quote, cb_ai_word(field, i), quote);
    }
    cb_writer_format(out, "%s", after);
}

static void put_rule(cb_writer *out, const cb_ai_field *field)
{
    const char *record = field->type ? field->type()->name : "";
    switch (field->kind) {
    case CB_AI_FIELD_FLAG:
    case CB_AI_FIELD_TEXT:
        cb_writer_format(out, "'type': '%s'",
                         field->kind == CB_AI_FIELD_FLAG ? "boolean" : "string");
        break;
    case CB_AI_FIELD_WORD:
        put_words(out, field, "'enum': [", '\'', "]");
        break;
    case CB_AI_FIELD_SET:
        put_words(out, field, "'anyOf': [{'enum': [", '\'', "]}, ");
        put_words(out, field, "{'type': 'array', 'items': {'enum': [", '\'', "]}}]");
        break;
    case CB_AI_FIELD_TYPE:
        put_words(out, field, "'type': 'string', 'examples': [", '\'', "]");
        break;
    case CB_AI_FIELD_FACTION:
    case CB_AI_FIELD_FACTIONS:
    case CB_AI_FIELD_PARAMETERS:
    case CB_AI_FIELD_GROUP:
        cb_writer_format(out, "'allOf': [{'$ref': '#/definitions/%s'}]",
                         field->kind == CB_AI_FIELD_FACTION    ? "name"
                         : field->kind == CB_AI_FIELD_FACTIONS ? "names"
                         : field->kind == CB_AI_FIELD_GROUP    ? record
                                                               : "parameters");
        break;
    case CB_AI_FIELD_LIST:
        cb_writer_format(out,
                         "'type': 'array', 'maxItems': %.0f, 'items': {'anyOf': [{'$ref': "
                         "'#/definitions/%s'}, {'$ref': '#/definitions/name'}]}",
                         field->high, record);
        break;
    case CB_AI_FIELD_MAP:
        cb_writer_format(out,
                         "'type': 'object', 'additionalProperties': {'anyOf': [{'$ref': "
                         "'#/definitions/%s'}, {'type': 'null'}]}",
                         record);
        break;
    default:
        put_figure(out, field);
    }
}

static void put_json(cb_writer *out, cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    assert_that(text, "out of memory");
    cb_writer_format(out, "%s", text);
    cJSON_free(text);
    cJSON_Delete(json);
}

static bool has_default(const cb_ai_field *field)
{
    return field->kind <= CB_AI_FIELD_TYPE;
}

static void put_default(cb_writer *out, const cb_ai_type *type, const cb_ai_field *field)
{
    void *record = malloc(type->size);
    assert_that(record, "out of memory");
    cb_ai_set_defaults(type, record);
    put_json(out, cb_ai_field_json(NULL, field, record));
    free(record);
}

// Turns each ' from `start` on into ".
static void requote(cb_writer *out, size_t start)
{
    for (size_t i = start; i < out->size; i++) {
        out->data[i] = out->data[i] == '\'' ? '"' : out->data[i];
    }
}

static void put_definition(cb_writer *out, const cb_ai_type *type, const char *more_keys)
{
    size_t start = out->size;
    cb_writer_format(out,
                     ",\n    '%s': {'type': 'object', 'additionalProperties': false, "
                     "'properties': {\n      %s'extras': {}",
                     type->name, more_keys);
    for (const cb_ai_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (field->kind == CB_AI_FIELD_NAME) {
            continue;
        }
        cb_writer_format(out, ",\n      '%s': {", field->name);
        put_rule(out, field);
        if (has_default(field)) {
            cb_writer_format(out, ", 'default': ");
            put_default(out, type, field);
        }
        cb_writer_format(out, ", 'description': ");
        requote(out, start);
        put_json(out, cJSON_CreateString(field->help));
        cb_writer_format(out, "}");
        start = out->size;
    }
    cb_writer_format(out, "}}");
}

static void put_table(cb_writer *out, const cb_ai_type *type, const char *title)
{
    cb_writer_format(
        out, "\n## %s\n\n| Key | Default | Takes | Meaning |\n| --- | --- | --- | --- |\n", title);
    for (const cb_ai_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (field->kind == CB_AI_FIELD_NAME) {
            continue;
        }
        cb_writer_format(out, "| `%s` | ", field->name);
        if (has_default(field)) {
            cb_writer_format(out, "`");
            put_default(out, type, field);
            cb_writer_format(out, "` ");
        }
        cb_writer_format(out, "| ");
        if (field->words) {
            put_words(out, field, field->kind == CB_AI_FIELD_SET ? "Any of " : "", '`',
                      field->kind == CB_AI_FIELD_TYPE ? ", or the game's " : " ");
        } else if (field->high > 0 && field->type) {
            cb_writer_format(out, "Up to %.0f ", field->high);
        } else if (field->high > field->low) {
            cb_writer_format(out, "%s%.10g to %.10g ",
                             field->kind == CB_AI_FIELD_COUNT ? "Whole, " : "", field->low,
                             field->high);
        }
        cb_writer_format(out, "| %s |\n", field->help);
    }
}

static void assert_published(const char *path, cb_writer *wanted)
{
    if (getenv("CITYBAKE_REWRITE")) {
        write_bytes(path, wanted->data, wanted->size);
    }
    cb_writer found = {0};
    cb_error error;
    assert_ok(cb_file_read(path, SIZE_MAX / 2, &found, &error), error);
    assert_that(found.size == wanted->size && memcmp(found.data, wanted->data, found.size) == 0,
                "%s is out of date; run this test with CITYBAKE_REWRITE=1", path);
    cb_writer_free(&found);
    cb_writer_free(wanted);
}

static void assert_references_resolve(const cJSON *node, const cJSON *definitions)
{
    if (node->string && strcmp(node->string, "$ref") == 0) {
        assert_that(cJSON_HasObjectItem(definitions, strrchr(node->valuestring, '/') + 1),
                    "%s is not among this test's records", node->valuestring);
    }
    for (const cJSON *child = node->child; child; child = child->next) {
        assert_references_resolve(child, definitions);
    }
}

TEST(the_schema_says_what_the_tables_do)
{
    cb_writer text = {0};
    cb_writer_format(&text, "%s", head);
    requote(&text, 0);
    for (size_t i = 0; i < CB_COUNT_OF(records); i++) {
        put_definition(&text, records[i].type(), records[i].more_keys);
    }
    cb_writer_format(&text, "\n  }\n}\n");
    cJSON *schema = cJSON_Parse((const char *)text.data);
    assert_that(schema, "the schema is not JSON");
    assert_references_resolve(schema, cJSON_GetObjectItem(schema, "definitions"));
    const cJSON *keys = cJSON_GetObjectItem(schema, "properties");
    assert_int_equal(cJSON_GetArraySize(keys), cb_ai_file_keys.count + 1);
    for (size_t i = 0; i < cb_ai_file_keys.count; i++) {
        assert_true(cJSON_HasObjectItem(keys, cb_ai_file_keys.rows[i].name));
    }
    cJSON_Delete(schema);
    assert_published(CB_TEST_SOURCE_DIR "/schema/bots.schema.json", &text);
}

TEST(the_reference_says_what_the_tables_do)
{
    cb_writer text = {0};
    cb_writer_format(&text, "# The keys of bots' data\n\nEvery key of the [designers' files]"
                            "(bot_data.md). A name ends with its unit. This page is\n"
                            "[made from the tables](bot_data.md#adding-a-field) in "
                            "`runtime/ai/data/`.\n");
    for (size_t i = 0; i < CB_COUNT_OF(records); i++) {
        put_table(&text, records[i].type(), records[i].title);
    }
    assert_published(CB_TEST_SOURCE_DIR "/docs/bot_fields.md", &text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schema_says_what_the_tables_do),
        cmocka_unit_test(the_reference_says_what_the_tables_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
