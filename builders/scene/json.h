// JSON values that know their file, line and path, so that every complaint can name its place.
#ifndef CB_BUILDERS_SCENE_JSON_H
#define CB_BUILDERS_SCENE_JSON_H

#include "base/text.h"

#include <cjson/cJSON.h>

#define CB_MAX_JSON_BYTES ((size_t)256 << 20)

typedef struct cb_json_file {
    const char *path;
    cb_error *error;
    void *user;
} cb_json_file;

// A cursor. It points to its parent, so it must not outlive it.
typedef struct cb_json {
    const cJSON *node; // NULL past the last child, and for a member that is absent.
    const struct cb_json *parent;
    size_t index;
    const cb_json_file *file;
} cb_json;

// Reads JSON in any usual encoding, with comments and trailing commas. The caller ends *root with
// cJSON_Delete. Several threads may read at once.
cb_status cb_json_read(const char *path, cJSON **root, cb_error *error);

cb_json cb_json_first(const cb_json *parent);
cb_json cb_json_member(const cb_json *parent, const char *key);
size_t cb_json_count(const cb_json *parent);

static inline void cb_json_next(cb_json *child)
{
    child->node = child->node->next;
    child->index++;
}

static inline uint32_t cb_json_line(const cb_json *value)
{
    return (uint32_t)value->node->valueint;
}

// Appends the path, such as `objects[3].size`.
void cb_json_path(const cb_json *value, cb_writer *text);

// Returns "FILE:LINE: PATH" to free(), or NULL if memory ran out.
char *cb_json_place(const cb_json *value);

// Puts the value's place in front of the message that its file's error holds.
void cb_json_blame(const cb_json *value);

#define CB_JSON_FAIL(value, ...)                                                                   \
    (cb_error_set((value)->file->error, __VA_ARGS__), cb_json_blame(value), CB_ERR_INPUT)

// Fails with "expected WANTED, but found ...".
cb_status cb_json_expected(const cb_json *value, const char *wanted);

#endif
