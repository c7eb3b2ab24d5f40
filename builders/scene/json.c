#include "builders/scene/json.h"

#include "base/encoding.h"
#include "builders/scene/json_scan.h"

#include <string.h>

// Numbers are read from valuedouble, which leaves valueint free to hold each node's line.
static const int *stamp_lines(cJSON *node, const int *line)
{
    for (; node; node = node->next) {
        node->valueint = *line;
        line = stamp_lines(node->child, line + 1);
    }
    return line;
}

cb_status cb_json_read(const char *path, cJSON **root, cb_error *error)
{
    cb_writer text = {0};
    cb_json_lines lines = {0};
    *root = NULL;
    cb_status status = cb_text_read(path, CB_MAX_JSON_BYTES, &text, error);
    if (status == CB_OK) {
        status = cb_json_scan(path, (char *)text.data, &lines, error);
    }
    if (status == CB_OK) {
        // The scan has passed the grammar, so only memory can fail here.
        *root = cJSON_ParseWithLength((const char *)text.data, text.size + 1);
        status = *root ? CB_OK : CB_FAIL(error, CB_ERR_MEMORY, "%s: out of memory", path);
        stamp_lines(*root, lines.items);
    }
    free(lines.items);
    cb_writer_free(&text);
    return status;
}

cb_json cb_json_first(const cb_json *parent)
{
    return (cb_json){parent->node->child, parent, 0, parent->file};
}

cb_json cb_json_member(const cb_json *parent, const char *key)
{
    return (cb_json){cJSON_GetObjectItemCaseSensitive(parent->node, key), parent, 0, parent->file};
}

size_t cb_json_count(const cb_json *parent)
{
    return (size_t)cJSON_GetArraySize(parent->node);
}

void cb_json_path(const cb_json *value, cb_writer *text)
{
    if (!value->parent) {
        return;
    }
    cb_json_path(value->parent, text);
    if (value->node->string) {
        cb_writer_format(text, "%s%.80s", value->parent->parent ? "." : "", value->node->string);
    } else {
        cb_writer_format(text, "[%zu]", value->index);
    }
}

char *cb_json_place(const cb_json *value)
{
    cb_writer text = {0};
    cb_writer_format(&text, "%s:%u%s", value->file->path, cb_json_line(value),
                     value->parent ? ": " : "");
    cb_json_path(value, &text);
    if (text.failed) {
        cb_writer_free(&text);
    }
    return (char *)text.data;
}

void cb_json_blame(const cb_json *value)
{
    char *place = cb_json_place(value);
    cb_error_prefix(value->file->error, "%s", place ? place : value->file->path);
    free(place);
}

cb_status cb_json_expected(const cb_json *value, const char *wanted)
{
    const cJSON *node = value->node;
    if (cJSON_IsString(node)) {
        return CB_JSON_FAIL(value, "expected %s, but found the text \"%.80s\"", wanted,
                            node->valuestring);
    }
    if (cJSON_IsNumber(node)) {
        return CB_JSON_FAIL(value, "expected %s, but found %.12g", wanted, node->valuedouble);
    }
    if (cJSON_IsArray(node)) {
        return CB_JSON_FAIL(value, "expected %s, but found a list of %zu", wanted,
                            cb_json_count(value));
    }
    const char *word = cJSON_IsNull(node) ? "null" : cJSON_IsTrue(node) ? "true" : "false";
    return CB_JSON_FAIL(value, "expected %s, but found %s", wanted,
                        cJSON_IsObject(node) ? "an object" : word);
}
