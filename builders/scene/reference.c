#include "builders/scene/reference.h"

#include "base/file.h"

#include <string.h>

uint32_t cb_reference_add(cb_document *document, cb_reference_kind kind, cb_bytes text)
{
    cb_writer key = {0};
    cb_writer_u8(&key, (uint8_t)kind);
    cb_writer_put(&key, text.data, text.size);
    const uint32_t index =
        key.failed ? CB_NO_INDEX : cb_intern_add(&document->reference_keys, key.data, key.size);
    cb_writer_free(&key);
    const bool is_new = index == document->references.count;
    return is_new && !CB_PUSH(document->references, (cb_reference){.kind = kind}) ? CB_NO_INDEX
                                                                                  : index;
}

cb_bytes cb_reference_bytes(const cb_document *document, uint32_t reference)
{
    const cb_bytes key = cb_intern_key(&document->reference_keys, reference);
    return (cb_bytes){key.data + 1, key.size - 1};
}

static cb_status refer(const cb_json *value, cb_reference_kind kind, cb_bytes text, uint32_t *index)
{
    cb_document *document = cb_document_of(value);
    *index = cb_reference_add(document, kind, text);
    if (*index == CB_NO_INDEX) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    cb_reference *reference = &document->references.items[*index];
    if (!reference->place) {
        reference->place = cb_json_place(value);
    }
    return reference->place ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

static cb_status refer_by_name(const cb_json *value, cb_reference_kind kind, uint32_t *index)
{
    const char *name;
    CB_TRY(cb_read_text(value, &name));
    return refer(value, kind, (cb_bytes){(const uint8_t *)name, strlen(name)}, index);
}

cb_status cb_read_name(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    const char *name;
    CB_TRY(cb_read_text(value, &name));
    const uint32_t index = cb_intern_add_text(&cb_document_of(value)->texts, name);
    *(uint32_t *)field = index;
    return index == CB_NO_INDEX ? CB_FAIL_MEMORY(value->file->error) : CB_OK;
}

cb_status cb_read_file_name(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    const char *name;
    CB_TRY(cb_read_text(value, &name));
    if (strpbrk(name, "\b\f\n\r\t")) {
        return CB_JSON_FAIL(value, "a lone backslash made an escape such as \\t or \\n in this "
                                   "path; write it as \\\\, or use /");
    }
    // An edit gives no type, so there the extension decides.
    const char *type = cJSON_GetStringValue(cb_json_member(value->parent, "type").node);
    const bool is_mesh = type ? strcmp(type, "mesh") == 0 : cb_path_is_mesh(name);
    if (is_mesh && cb_path_has_extension(name, ".json")) {
        return CB_JSON_FAIL(value, "\"%.200s\" is a scene; use \"type\": \"include\"", name);
    }
    if (!is_mesh && cb_path_is_mesh(name)) {
        return CB_JSON_FAIL(value, "\"%.200s\" is a mesh; use \"type\": \"mesh\"", name);
    }
    return refer_by_name(value, is_mesh ? CB_REFERENCE_MESH : CB_REFERENCE_INCLUDE, field);
}

cb_status cb_read_prefab_name(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_name(value, CB_REFERENCE_PREFAB, field);
}

cb_status cb_read_material_name(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_name(value, CB_REFERENCE_MATERIAL, field);
}

cb_status cb_read_state_name(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_name(value, CB_REFERENCE_STATE, field);
}

// Takes the text, and the status of writing it.
static cb_status refer_by_text(const cb_json *value, cb_reference_kind kind, cb_writer *text,
                               cb_status status, uint32_t *index)
{
    if (status == CB_OK) {
        status = text->failed ? CB_FAIL_MEMORY(value->file->error)
                              : refer(value, kind, cb_writer_bytes(text), index);
    }
    cb_writer_free(text);
    return status;
}

static cb_status spell_names(const cb_json *list, cb_writer *text)
{
    for (cb_json item = cb_json_first(list); item.node; cb_json_next(&item)) {
        const char *name;
        CB_TRY(cb_read_text(&item, &name));
        cb_writer_put(text, name, strlen(name) + 1);
    }
    cb_writer_u8(text, 0);
    return text->failed ? CB_FAIL_MEMORY(list->file->error) : CB_OK;
}

static cb_status spell_clause(const cb_json *clause, cb_writer *text)
{
    if (!cJSON_IsArray(clause->node) || !clause->node->child) {
        return cb_json_expected(clause, "a list of the state's values, such as [\"1\", \"2\"]");
    }
    cb_writer_put(text, clause->node->string, strlen(clause->node->string) + 1);
    return spell_names(clause, text);
}

cb_status cb_read_when(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    if (!cJSON_IsObject(value->node)) {
        return cb_json_expected(value, "states and their values, such as {\"act\": [\"2\"]}");
    }
    cb_writer text = {0};
    cb_status status = CB_OK;
    for (cb_json clause = cb_json_first(value); clause.node && status == CB_OK;
         cb_json_next(&clause)) {
        status = spell_clause(&clause, &text);
    }
    return refer_by_text(value, CB_REFERENCE_WHEN, &text, status, field);
}

cb_status cb_read_kind(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_name(value, CB_REFERENCE_KIND, field);
}

cb_status cb_read_zone_name(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_name(value, CB_REFERENCE_ZONE, field);
}

static cb_status refer_by_names(const cb_json *value, cb_reference_kind kind, const char *wanted,
                                uint32_t *index)
{
    if (!cJSON_IsArray(value->node) || !value->node->child) {
        return cb_json_expected(value, wanted);
    }
    cb_writer text = {0};
    return refer_by_text(value, kind, &text, spell_names(value, &text), index);
}

cb_status cb_read_agent_names(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_names(value, CB_REFERENCE_AGENTS, "a list of agents, such as [\"walker\"]",
                          field);
}

cb_status cb_read_asset_names(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_names(value, CB_REFERENCE_ASSETS,
                          "a list of crimes or vignettes, such as [\"mugging\"]", field);
}

cb_status cb_read_material_names(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_names(value, CB_REFERENCE_MATERIALS,
                          "a list of materials, such as [\"asphalt\"]", field);
}

cb_status cb_read_tags(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_names(value, CB_REFERENCE_TAGS, "a list of tags, such as [\"alley\"]", field);
}

cb_status cb_read_district_names(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return refer_by_names(value, CB_REFERENCE_DISTRICTS,
                          "a list of districts, such as [\"harbour\"]", field);
}

cb_status cb_read_asset_name(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    const char *name;
    CB_TRY(cb_read_text(value, &name));
    // With its zero byte, and the one that follows every text, it is a list of one.
    return refer(value, CB_REFERENCE_ASSETS, (cb_bytes){(const uint8_t *)name, strlen(name) + 1},
                 field);
}

static cb_status spell_points(const cb_json *list, const cb_key *key, cb_writer *text)
{
    for (cb_json item = cb_json_first(list); item.node; cb_json_next(&item)) {
        if (item.index == CB_MAX_POINTS) {
            return CB_JSON_FAIL(&item, "this is past the limit of %d points; split the object",
                                CB_MAX_POINTS);
        }
        cb_vec3 point;
        CB_TRY(cb_read_vector(&item, key, &point));
        cb_writer_put(text, &point, sizeof point);
    }
    return CB_OK;
}

cb_status cb_read_points(const cb_json *value, const cb_key *key, void *field)
{
    if (!cJSON_IsArray(value->node) || cb_json_count(value) < 2) {
        return cb_json_expected(value, "two points or more, [[x, y, z], ...]");
    }
    cb_writer text = {0};
    return refer_by_text(value, CB_REFERENCE_POINTS, &text, spell_points(value, key, &text), field);
}
