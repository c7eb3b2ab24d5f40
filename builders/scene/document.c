#include "builders/scene/document.h"

#include "base/file.h"
#include "builders/scene/assets.h"
#include "builders/scene/bots.h"
#include "builders/scene/combinations.h"
#include "builders/scene/lighting.h"
#include "builders/scene/platforms.h"
#include "builders/scene/sections.h"
#include "builders/scene/vertex_animations.h"
#include "builders/scene/zones.h"

#include <string.h>

enum { TOP = 1, INCLUDED = 2 }; // The types of file, for its key table.

static cb_status add_entry(cb_document *document, const cb_object *object, uint32_t line,
                           cb_error *error)
{
    const cb_entry entry = {
        .packed = (uint32_t)document->packed.size,
        .line = line,
        .name = cb_object_has(object, CB_KEY_NAME) ? object->name : CB_NO_INDEX,
        .asset = cb_object_asset(object),
        .type = object->type,
    };
    cb_object_pack(object, &document->packed);
    return !document->packed.failed && CB_PUSH(document->entries, entry) ? CB_OK
                                                                         : CB_FAIL_MEMORY(error);
}

static cb_status read_object(const cb_json *value)
{
    cb_object object;
    CB_TRY(cb_object_read(value, &object));
    return add_entry(cb_document_of(value), &object, cb_json_line(value), value->file->error);
}

cb_status cb_read_objects(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    cb_document *document = cb_document_of(value);
    const bool is_nested = value->parent->parent != NULL;
    const uint32_t list = is_nested ? (uint32_t)document->lists.count - 1 : 0;
    const uint32_t first = (uint32_t)document->entries.count;
    CB_TRY(cb_read_list(value, read_object));
    document->lists.items[list].first = first;
    document->lists.items[list].count = (uint32_t)document->entries.count - first;
    for (size_t i = first; i < document->entries.count; i++) {
        document->entries.items[i].list = list;
    }
    return CB_OK;
}

cb_status cb_document_add_list(const cb_json *definition, uint32_t *list)
{
    cb_document *document = cb_document_of(definition);
    *list = (uint32_t)document->lists.count;
    char *path = cb_format("%s.%s", definition->parent->node->string, definition->node->string);
    const bool added = path && cb_intern_add_text(&document->list_paths, path) != CB_NO_INDEX &&
                       CB_PUSH(document->lists, (cb_list){0});
    free(path);
    return added ? CB_OK : CB_FAIL_MEMORY(definition->file->error);
}

static const cb_key prefab_rows[] = {
    {.name = "objects", .read = cb_read_objects, .required = CB_EVERY_TYPE},
};
const cb_keys cb_prefab_keys = {prefab_rows, CB_COUNT_OF(prefab_rows)};

static cb_status read_prefab(const cb_json *value)
{
    cb_document *document = cb_document_of(value);
    if (cb_intern_add_text(&document->prefab_names, value->node->string) == CB_NO_INDEX ||
        !CB_PUSH(document->lists, (cb_list){0})) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    return cb_keys_read(value, &cb_prefab_keys, CB_EVERY_TYPE, document, NULL);
}

static cb_status read_prefabs(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_named(value, read_prefab);
}

static cb_status read_changes(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    return cb_object_read_changes(value, field);
}

static const cb_key edit_rows[] = {
    {"target", cb_read_name, CB_FIELD(cb_edit, target), .required = CB_EVERY_TYPE},
    {"remove", cb_read_flag, CB_FIELD(cb_edit, remove)},
    {"move", cb_read_vector, CB_FIELD(cb_edit, move), CB_ANY_NUMBER},
    {"set", read_changes, CB_FIELD(cb_edit, changes)},
};
const cb_keys cb_edit_keys = {edit_rows, CB_COUNT_OF(edit_rows)};

static cb_status read_edit(const cb_json *value)
{
    cb_edit edit = {0};
    uint64_t given = 0;
    CB_TRY(cb_keys_read(value, &cb_edit_keys, CB_EVERY_TYPE, &edit, &given));
    if (given == 1) {
        return CB_JSON_FAIL(value, "this edit does nothing; add \"remove\", \"move\" or \"set\"");
    }
    cb_document *document = cb_document_of(value);
    edit.place = cb_json_place(value);
    if (!edit.place || !CB_PUSH(document->edits, edit)) {
        free(edit.place);
        return CB_FAIL_MEMORY(value->file->error);
    }
    return CB_OK;
}

static cb_status read_edits(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_list(value, read_edit);
}

static cb_status read_version(const cb_json *value, const cb_key *key, void *field)
{
    (void)field;
    const bool is_number = cJSON_IsNumber(value->node);
    const double version = value->node->valuedouble;
    if (is_number && version > key->high && version == floor(version)) {
        return CB_JSON_FAIL(value, "the scene is version %g, and this Citybake reads %g; update it",
                            version, key->high);
    }
    return is_number && version == key->high ? CB_OK : cb_json_expected(value, "the number 1");
}

static cb_status check_schema(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    const char *address;
    return cb_read_text(value, &address);
}

static cb_status read_later(const cb_json *value, const cb_key *key, void *field)
{
    (void)value, (void)key, (void)field;
    return CB_OK;
}

static const cb_key document_rows[] = {
    {.name = "version", .read = read_version, .low = 1, .high = 1, .required = TOP},
    {.name = "objects", .read = cb_read_objects, .required = TOP},
    {.name = "prefabs", .read = read_prefabs},
    {.name = "platforms", .read = read_later},
    {.name = "crimes", .read = read_later},
    {.name = "vignettes", .read = read_later},
    {.name = "zones", .read = cb_read_zones},
    {.name = "files", .read = cb_read_game_files},
    {.name = "bots", .read = cb_read_bot_files},
    {.name = "vertex_animations", .read = cb_read_vertex_animations},
    {.name = "edits", .read = read_edits},
    {.name = "materials", .read = cb_read_materials},
    {.name = "states", .read = cb_read_states},
    {.name = "combinations", .read = cb_read_combinations},
    {.name = "settings", .read = cb_read_settings},
    {.name = "agents", .read = cb_read_agents},
    {.name = "lighting", .read = cb_read_lighting},
    {.name = "$schema", .read = check_schema},
};
const cb_keys cb_document_keys = {document_rows, CB_COUNT_OF(document_rows)};

static cb_status begin(cb_document *document, cb_error *error)
{
    document->settings = cb_default_settings;
    return CB_PUSH(document->lists, (cb_list){0}) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status read_root(cb_document *document, const cb_json *root)
{
    if (!cJSON_IsObject(root->node)) {
        return cb_json_expected(root, "a scene, {\"version\": 1, \"objects\": [...]}");
    }
    // A newer scene has keys that would seem mistakes, so its version is the first complaint.
    const cb_json version = cb_json_member(root, "version");
    if (version.node) {
        CB_TRY(read_version(&version, &document_rows[0], NULL));
    }
    CB_TRY(
        cb_keys_read(root, &cb_document_keys, document->is_top ? TOP : INCLUDED, document, NULL));
    const cb_json platforms = cb_json_member(root, "platforms");
    if (platforms.node) {
        CB_TRY(cb_read_platforms(&platforms));
    }
    CB_TRY(cb_read_spawn_assets(root));
    return document->is_top ? cb_agents_finish(document, root, root->file->error) : CB_OK;
}

cb_status cb_document_read(cb_document *document, cb_error *error)
{
    CB_TRY(begin(document, error));
    cJSON *tree;
    cb_status status = cb_json_read(document->path, &tree, error);
    if (status == CB_ERR_INPUT && !cb_path_has_extension(document->path, ".json") && error) {
        const cb_error cause = *error;
        cb_error_set(error,
                     "%s (it was read as a scene; meshes end in .obj, .gltf, .glb, .fbx, .ply or "
                     ".stl)",
                     cause.message);
    }
    if (status == CB_OK) {
        const cb_json_file file = {document->path, error, document};
        status = read_root(document, &(cb_json){.node = tree, .file = &file});
    }
    cJSON_Delete(tree);
    return status;
}

cb_status cb_document_wrap_mesh(cb_document *document, const cb_scene_options *options,
                                cb_error *error)
{
    const double scale = options->scale == 0 ? 1 : options->scale;
    if (!isfinite(scale)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s: the scale must be finite", document->path);
    }
    CB_TRY(begin(document, error));
    const char *name = cb_path_name(document->path);
    const cb_object object = {
        .given = cb_key_bit(CB_KEY_TYPE) | cb_key_bit(CB_KEY_FILE) | cb_key_bit(CB_KEY_SCALE) |
                 cb_key_bit(CB_KEY_UP),
        .type = CB_OBJECT_MESH,
        .file = cb_reference_add(document, CB_REFERENCE_MESH,
                                 (cb_bytes){(const uint8_t *)name, strlen(name)}),
        .scale = {scale, scale, scale},
        .z_up = options->z_up,
    };
    if (object.file == CB_NO_INDEX) {
        return CB_FAIL_MEMORY(error);
    }
    document->is_bare_mesh = true;
    document->lists.items[0].count = 1;
    CB_TRY(add_entry(document, &object, 0, error));
    return cb_agents_finish(document, NULL, error);
}

void cb_document_place(const cb_document *document, uint32_t entry, cb_writer *text)
{
    if (document->is_bare_mesh) {
        cb_writer_format(text, "%s", document->path);
        return;
    }
    const cb_entry *written = &document->entries.items[entry];
    cb_writer_format(text, "%s:%u: ", document->path, written->line);
    const uint32_t prefab_count = cb_intern_count(&document->prefab_names);
    if (written->list > prefab_count) {
        cb_writer_format(text, "%.90s.",
                         cb_intern_text(&document->list_paths, written->list - 1 - prefab_count));
    } else if (written->list > 0) {
        cb_writer_format(text, "prefabs.%.80s.",
                         cb_intern_text(&document->prefab_names, written->list - 1));
    }
    cb_writer_format(text, "objects[%u]", entry - document->lists.items[written->list].first);
}

void cb_document_trim(cb_document *document)
{
    for (size_t i = 0; i < document->references.count; i++) {
        free(document->references.items[i].place);
    }
    for (size_t i = 0; i < document->materials.count; i++) {
        free(document->materials.items[i].material.name);
    }
    for (size_t i = 0; i < document->states.count; i++) {
        free(document->states.items[i].state.name);
        cb_strings_free(&document->states.items[i].state.values);
    }
    for (size_t i = 0; i < document->edits.count; i++) {
        free(document->edits.items[i].place);
    }
    for (size_t i = 0; i < document->agents.count; i++) {
        free(document->agents.items[i].name);
    }
    for (size_t i = 0; i < document->platforms.count; i++) {
        cb_scene_platform_free(&document->platforms.items[i]);
    }
    for (size_t i = 0; i < document->zones.count; i++) {
        cb_scene_zone_free(&document->zones.items[i]);
    }
    for (size_t i = 0; i < document->game_files.count; i++) {
        cb_game_file_free(&document->game_files.items[i]);
    }
    for (size_t i = 0; i < document->assets.count; i++) {
        cb_scene_asset_free(&document->assets.items[i].asset);
    }
    free(document->assets.items);
    free(document->zones.items);
    free(document->game_files.items);
    cb_strings_free(&document->bot_files);
    cb_scene_animations_free(&document->vertex_animations);
    free(document->platforms.items);
    free(document->references.items);
    free(document->materials.items);
    free(document->states.items);
    free(document->lightings.items);
    free(document->light_states.items);
    free(document->combinations.items);
    free(document->edits.items);
    free(document->agents.items);
    cb_writer_free(&document->packed);
    cb_strings_free(&document->warnings);
    *document = (cb_document){.path = document->path,
                              .is_bare_mesh = document->is_bare_mesh,
                              .texts = document->texts,
                              .prefab_names = document->prefab_names,
                              .list_paths = document->list_paths,
                              .reference_keys = document->reference_keys,
                              .lists = document->lists,
                              .entries = document->entries};
}

void cb_document_free(cb_document *document)
{
    cb_document_trim(document);
    free(document->path);
    cb_intern_free(&document->texts);
    cb_intern_free(&document->prefab_names);
    cb_intern_free(&document->list_paths);
    cb_intern_free(&document->reference_keys);
    free(document->lists.items);
    free(document->entries.items);
    *document = (cb_document){0};
}
