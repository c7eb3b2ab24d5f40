#include "builders/scene/vertex_animations.h"

#include "base/file.h"
#include "builders/mesh/gltf.h"

#include <string.h>

enum { DEFAULT_FRAME_RATE = 30 };

static cb_status read_name(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    const char *text;
    CB_TRY(cb_read_text(value, &text));
    *(char **)field = cb_format("%s", text);
    return *(char **)field ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

static cb_status read_path(const cb_json *value, const cb_key *key, void *field)
{
    (void)key;
    const char *text;
    CB_TRY(cb_read_text(value, &text));
    if (!cb_path_has_extension(text, ".gltf") && !cb_path_has_extension(text, ".glb")) {
        return CB_JSON_FAIL(value, "not a mesh format that holds morph animation; export it as "
                                   ".gltf or .glb");
    }
    *(char **)field = cb_path_beside(value->file->path, text);
    return *(char **)field ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

static cb_scene_animation *latest(const cb_json *value)
{
    const cb_scene_animations *list = &cb_document_of(value)->vertex_animations;
    return &list->items[list->count - 1];
}

static cb_status read_clip(const cb_json *value)
{
    const char *text;
    CB_TRY(cb_read_text(value, &text));
    return cb_strings_add(&latest(value)->clips, "%s", text) ? CB_OK
                                                             : CB_FAIL_MEMORY(value->file->error);
}

static cb_status read_clips(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_list(value, read_clip);
}

static const cb_key rows[] = {
    {"name", read_name, CB_FIELD(cb_scene_animation, name), .required = CB_EVERY_TYPE},
    {"file", read_path, CB_FIELD(cb_scene_animation, path), .required = CB_EVERY_TYPE},
    {.name = "clips", .read = read_clips},
    {"frame_rate", cb_read_number, CB_FIELD(cb_scene_animation, frame_rate), .low = 1, .high = 240},
    {"key_interval", cb_read_number, CB_FIELD(cb_scene_animation, key_interval_s), .low = 0,
     .high = 60},
};
const cb_keys cb_vertex_animation_keys = {rows, CB_COUNT_OF(rows)};

static cb_status read_animation(const cb_json *value)
{
    const cb_scene_animation defaults = {.frame_rate = DEFAULT_FRAME_RATE, .key_interval_s = 1};
    if (!CB_PUSH(cb_document_of(value)->vertex_animations, defaults)) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    cb_scene_animation *animation = latest(value);
    CB_TRY(cb_keys_read(value, &cb_vertex_animation_keys, CB_EVERY_TYPE, animation, NULL));
    animation->place = cb_json_place(value);
    return animation->place ? CB_OK : CB_FAIL_MEMORY(value->file->error);
}

cb_status cb_read_vertex_animations(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_list(value, read_animation);
}

static cb_status take_digest(cb_loader *loader, cb_scene_animation *animation)
{
    cb_model model = {0};
    cb_model_reading reading = {.path = animation->path, .model = &model, .error = loader->error};
    cb_gltf gltf;
    cb_status status = cb_gltf_open(&reading, &gltf);
    status = status == CB_OK ? cb_gltf_digest(&gltf, &animation->content) : status;
    cb_gltf_close(&gltf);
    if (status != CB_OK) {
        cb_error_blame_use(loader->error, status, "listed", animation->place);
    }
    bool kept = cb_strings_add(&loader->scene->files, "%s", animation->path);
    for (size_t i = 0; kept && i < model.files.count; i++) {
        kept = cb_strings_add(&loader->scene->files, "%s", model.files.items[i]);
    }
    cb_model_free(&model);
    return kept ? status : CB_FAIL_MEMORY(loader->error);
}

static int compare_animations(const void *left, const void *right)
{
    const cb_scene_animation *a = left, *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->place, b->place);
}

cb_status cb_vertex_animations_gather(cb_loader *loader)
{
    cb_scene_animations *all = &loader->scene->vertex_animations;
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        cb_scene_animations *own = &cb_loader_document(loader, d)->vertex_animations;
        for (; own->count > 0; own->count--) {
            if (!CB_PUSH(*all, own->items[own->count - 1])) {
                return CB_FAIL_MEMORY(loader->error);
            }
        }
    }
    cb_sort(all->items, all->count, sizeof *all->items, compare_animations);
    for (size_t i = 0; i < all->count; i++) {
        cb_scene_animation *animation = &all->items[i];
        if (i > 0 && strcmp(animation[-1].name, animation->name) == 0) {
            return CB_FAIL(loader->error, CB_ERR_INPUT,
                           "%s: the name \"%.80s\" is given to another animation at %s; rename one",
                           animation->place, animation->name, animation[-1].place);
        }
        CB_TRY(take_digest(loader, animation));
    }
    return CB_OK;
}

void cb_scene_animations_free(cb_scene_animations *animations)
{
    for (size_t i = 0; i < animations->count; i++) {
        free(animations->items[i].name);
        free(animations->items[i].path);
        free(animations->items[i].place);
        cb_strings_free(&animations->items[i].clips);
    }
    free(animations->items);
}
