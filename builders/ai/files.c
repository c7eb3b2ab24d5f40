#include "builders/ai/sheets.h"
#include "builders/scene/loader.h"

#include <string.h>

enum { MAX_FILES = 1024, MAX_DEFINITIONS = 16384 };

// A cursor points to its parent, so one that is kept needs lasting copies of them all.
static const cb_json *keep(const cb_json *value)
{
    cb_json *kept = cb_arena_take(&cb_ai_sheets_of(value)->arena, 1, sizeof *kept);
    if (kept) {
        *kept = *value;
        kept->parent = value->parent ? keep(value->parent) : NULL;
    }
    return kept && (kept->parent || !value->parent) ? kept : NULL;
}

static cb_status define(const cb_json *value, cb_ai_library *library, size_t most)
{
    if (strlen(value->node->string) > CB_MAX_WORD_BYTES) {
        return CB_JSON_FAIL(value, "this name passes the limit of %d bytes", CB_MAX_WORD_BYTES);
    }
    const uint32_t index = cb_intern_add_text(&library->names, value->node->string);
    if (index < library->definitions.count) {
        const cb_json *first = library->definitions.items[index];
        return CB_JSON_FAIL(value, "this name is defined at %s:%u too; rename one, or extend it",
                            first->file->path, cb_json_line(first));
    }
    if (library->definitions.count == most) {
        return CB_JSON_FAIL(value, "this passes the limit of %zu %s", most, library->section);
    }
    const cb_json *kept = index == CB_NO_INDEX ? NULL : keep(value);
    return kept && CB_PUSH(library->definitions, kept) ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

static cb_status define_class(const cb_json *value)
{
    return define(value, &cb_ai_sheets_of(value)->classes, MAX_DEFINITIONS);
}

static cb_status define_move(const cb_json *value)
{
    return define(value, &cb_ai_sheets_of(value)->moves, MAX_DEFINITIONS);
}

static cb_status define_faction(const cb_json *value)
{
    return define(value, &cb_ai_sheets_of(value)->factions, CB_AI_MAX_FACTIONS);
}

static cb_status define_swarm(const cb_json *value)
{
    return define(value, &cb_ai_sheets_of(value)->swarms, CB_AI_MAX_SWARMS);
}

static cb_status read_definitions(const cb_json *value, const cb_key *key, void *field)
{
    (void)field;
    return cb_read_named(value, strcmp(key->name, "moves") == 0      ? define_move
                                : strcmp(key->name, "factions") == 0 ? define_faction
                                : strcmp(key->name, "swarms") == 0   ? define_swarm
                                                                     : define_class);
}

static cb_status declare_type(const cb_json *value)
{
    cb_ai_sheets *sheets = cb_ai_sheets_of(value);
    const cb_ai_field *section = cb_ai_find_field(cb_ai_game_type(), value->parent->node->string);
    void *member = (char *)&sheets->data.game + section->offset;
    cb_ai_list list = cb_ai_get_list(member);
    if (cb_ai_find_item(list, section->type(), value->node->string) != CB_AI_NOT_FOUND) {
        return CB_JSON_FAIL(value, "another file declares this type too; keep one");
    }
    if (list.count == CB_AI_MAX_GAME_TYPES) {
        return CB_JSON_FAIL(value, "this passes the limit of %d types", CB_AI_MAX_GAME_TYPES);
    }
    if (!list.items) {
        list.items = cb_arena_take(&sheets->arena, CB_AI_MAX_GAME_TYPES, sizeof(cb_ai_declared));
    }
    if (!list.items) {
        return CB_FAIL_MEMORY(sheets->error);
    }
    cb_ai_declared *declared = cb_ai_item(list, section->type(), list.count++);
    *declared = (cb_ai_declared){.name = value->node->string};
    cb_ai_set_list(member, list);
    return cb_ai_declare_parameters(value, &declared->parameters);
}

static cb_status read_types(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_named(value, declare_type);
}

static cb_status add_name(const cb_json *value, cb_intern *names)
{
    const char *name;
    CB_TRY(cb_read_text(value, &name));
    return cb_intern_add_text(names, name) == CB_NO_INDEX ? CB_FAIL_MEMORY(value->file->error)
                                                          : CB_OK;
}

static cb_status add_game_class(const cb_json *value)
{
    return add_name(value, &cb_ai_sheets_of(value)->game_classes);
}

static cb_status read_game_classes(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_list(value, add_game_class);
}

static cb_status read_game(const cb_json *value, const cb_key *key, void *field)
{
    static const cb_key rows[] = {
        {.name = "moves", .read = read_types},
        {.name = "conditions", .read = read_types},
        {.name = "states", .read = read_types},
        {.name = "classes", .read = read_game_classes},
    };
    (void)key;
    return cb_keys_read(value, &(cb_keys){rows, CB_COUNT_OF(rows)}, CB_EVERY_TYPE, field, NULL);
}

static cb_status add_difficulty(const cb_json *value)
{
    cb_intern *names = &cb_ai_sheets_of(value)->difficulties;
    CB_TRY(add_name(value, names));
    return cb_intern_count(names) > value->index
               ? CB_OK
               : CB_JSON_FAIL(value, "this name is given twice; keep one");
}

// For the keys that hold for all the files together.
static cb_status read_once(const cb_json *value, const cb_key *key, void *field)
{
    (void)field;
    const cb_ai_sheets *sheets = cb_ai_sheets_of(value);
    for (size_t i = 0; i + 1 < sheets->roots.count; i++) {
        if (cb_json_member(sheets->roots.items[i], key->name).node) {
            return CB_JSON_FAIL(value, "%s gives this too; keep one",
                                sheets->roots.items[i]->file->path);
        }
    }
    return CB_OK;
}

static cb_status read_difficulties(const cb_json *value, const cb_key *key, void *field)
{
    CB_TRY(read_once(value, key, field));
    const size_t count = cJSON_IsArray(value->node) ? cb_json_count(value) : 0;
    if (count == 0 || count > CB_AI_MAX_DIFFICULTIES) {
        return CB_JSON_FAIL(value, "give a list of 1 to %d names", CB_AI_MAX_DIFFICULTIES);
    }
    return cb_read_list(value, add_difficulty);
}

static cb_status read_by_resolver(const cb_json *value, const cb_key *key, void *field)
{
    (void)value, (void)key, (void)field;
    return CB_OK;
}

static const cb_key root_rows[] = {
    {.name = "version", .read = read_by_resolver},
    {.name = "$schema", .read = read_by_resolver},
    {.name = "game", .read = read_game},
    {.name = "difficulties", .read = read_difficulties},
    {.name = "default_difficulty", .read = read_once},
    {.name = "act_state", .read = read_once},
    {.name = "factions", .read = read_definitions},
    {.name = "moves", .read = read_definitions},
    {.name = "templates", .read = read_definitions},
    {.name = "classes", .read = read_definitions},
    {.name = "swarms", .read = read_definitions},
    {.name = "timings", .read = read_by_resolver},
    {.name = "rings", .read = read_by_resolver},
};
const cb_keys cb_ai_file_keys = {root_rows, CB_COUNT_OF(root_rows)};

cb_status cb_ai_read_file(cb_ai_sheets *sheets, const char *path)
{
    const uint32_t index = cb_identify_file(&sheets->file_keys, path);
    if (index != sheets->roots.count) {
        return index == CB_NO_INDEX ? CB_FAIL_MEMORY(sheets->error) : CB_OK;
    }
    if (sheets->roots.count == MAX_FILES) {
        return CB_FAIL(sheets->error, CB_ERR_INPUT, "%s: this passes the limit of %d files of bots",
                       path, MAX_FILES);
    }
    cb_json_file *file = cb_arena_take(&sheets->arena, 1, sizeof *file);
    cb_json *root = cb_arena_take(&sheets->arena, 1, sizeof *root);
    if (!file || !root || !CB_RESERVE(sheets->roots, sheets->roots.count + 1)) {
        return CB_FAIL_MEMORY(sheets->error);
    }
    cJSON *tree;
    CB_TRY(cb_json_read(path, &tree, sheets->error));
    *file = (cb_json_file){path, sheets->error, sheets};
    *root = (cb_json){.node = tree, .file = file};
    sheets->roots.items[sheets->roots.count++] = root;
    // A newer file has keys that would seem mistakes, so its version is the first complaint.
    const cb_json version = cJSON_IsObject(tree) ? cb_json_member(root, "version") : (cb_json){0};
    if (version.node && cJSON_GetNumberValue(version.node) != 1) {
        return cb_json_expected(&version, "the number 1");
    }
    return cb_keys_read(root, &cb_ai_file_keys, CB_EVERY_TYPE, sheets, NULL);
}

void cb_ai_sheets_begin(cb_ai_sheets *sheets, const cb_scene *scene, cb_error *error)
{
    *sheets = (cb_ai_sheets){.scene = scene,
                             .error = error,
                             .classes = {.kind = "class or template", .section = "classes"},
                             .moves = {.kind = "move", .section = "moves"},
                             .factions = {.kind = "faction", .section = "factions"},
                             .swarms = {.kind = "swarm", .section = "swarms"},
                             .data = cb_ai_default_data()};
}

void cb_ai_sheets_free(cb_ai_sheets *sheets)
{
    for (size_t i = 0; i < sheets->roots.count; i++) {
        cJSON_Delete((cJSON *)sheets->roots.items[i]->node);
    }
    cb_ai_library *libraries[] = {&sheets->classes, &sheets->moves, &sheets->factions,
                                  &sheets->swarms};
    for (size_t i = 0; i < CB_COUNT_OF(libraries); i++) {
        cb_intern_free(&libraries[i]->names);
        free(libraries[i]->definitions.items);
    }
    cb_intern_free(&sheets->difficulties);
    cb_intern_free(&sheets->game_classes);
    cb_intern_free(&sheets->acts);
    cb_intern_free(&sheets->file_keys);
    free(sheets->roots.items);
    cb_arena_free(&sheets->arena);
}
