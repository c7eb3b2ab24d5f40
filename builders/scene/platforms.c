#include "builders/scene/platforms.h"

#include <string.h>

#define DEFAULT_REACH_M 2.0

static cb_scene_platform *platform_being_read(const cb_json *value)
{
    cb_document *document = cb_document_of(value);
    return &document->platforms.items[document->platforms.count - 1];
}

static const cb_key dock_rows[] = {
    {"position", cb_read_vector, CB_FIELD(cb_scene_dock, at), .low = -1e5, .high = 1e5,
     .required = CB_EVERY_TYPE},
    {"reach", cb_read_number, CB_FIELD(cb_scene_dock, reach_m), .low = 0.01, .high = 1000},
};
const cb_keys cb_dock_keys = {dock_rows, CB_COUNT_OF(dock_rows)};

static cb_status read_dock(const cb_json *value)
{
    cb_scene_dock dock = {.reach_m = DEFAULT_REACH_M};
    CB_TRY(cb_keys_read(value, &cb_dock_keys, CB_EVERY_TYPE, &dock, NULL));
    cb_scene_platform *platform = platform_being_read(value);
    if (platform->docks.count == CB_MAX_DOCKS) {
        return CB_JSON_FAIL(value, "this is past the limit of %d docks on a platform; remove some",
                            CB_MAX_DOCKS);
    }
    dock.name = cb_format("%s", value->node->string);
    if (!dock.name || !CB_PUSH(platform->docks, dock)) {
        free(dock.name);
        return CB_FAIL_MEMORY(value->file->error);
    }
    return CB_OK;
}

static cb_status read_docks(const cb_json *value, const cb_key *key, void *field)
{
    (void)key, (void)field;
    return cb_read_named(value, read_dock);
}

static const cb_key platform_rows[] = {
    {.name = "objects", .read = cb_read_objects, .required = CB_EVERY_TYPE},
    {.name = "docks", .read = read_docks},
};
const cb_keys cb_platform_keys = {platform_rows, CB_COUNT_OF(platform_rows)};

static cb_status read_platform(const cb_json *value)
{
    cb_document *document = cb_document_of(value);
    if (!CB_PUSH(document->platforms, (cb_scene_platform){0})) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    cb_scene_platform *platform = platform_being_read(value);
    CB_TRY(cb_document_add_list(value, &platform->list));
    platform->name = cb_format("%s", value->node->string);
    platform->place = cb_json_place(value);
    if (!platform->name || !platform->place) {
        return CB_FAIL_MEMORY(value->file->error);
    }
    return cb_keys_read(value, &cb_platform_keys, CB_EVERY_TYPE, document, NULL);
}

cb_status cb_read_platforms(const cb_json *value)
{
    return cb_read_named(value, read_platform);
}

static int compare_platforms(const void *left, const void *right)
{
    const cb_scene_platform *a = left, *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : CB_COMPARE(a->document, b->document);
}

static cb_status take_definition(cb_loader *loader, uint32_t document, cb_scene_platform *platform)
{
    if (loader->scene->platforms.count == CB_MAX_PLATFORMS) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s: this is past the limit of %d platforms; define each model once, since "
                       "a game can make any number from it",
                       platform->place, CB_MAX_PLATFORMS);
    }
    platform->document = document;
    if (!CB_PUSH(loader->scene->platforms, *platform)) {
        return CB_FAIL_MEMORY(loader->error);
    }
    *platform = (cb_scene_platform){0};
    return CB_OK;
}

cb_status cb_platforms_gather(cb_loader *loader)
{
    cb_scene *scene = loader->scene;
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        cb_document *document = cb_loader_document(loader, d);
        for (size_t i = 0; i < document->platforms.count; i++) {
            CB_TRY(take_definition(loader, d, &document->platforms.items[i]));
        }
    }
    cb_scene_platform *all = scene->platforms.items;
    cb_sort(all, scene->platforms.count, sizeof *all, compare_platforms);
    for (size_t i = 1; i < scene->platforms.count; i++) {
        if (strcmp(all[i - 1].name, all[i].name) == 0) {
            return CB_FAIL(loader->error, CB_ERR_INPUT,
                           "%s: a platform of this name is also defined at %s; rename one",
                           all[i].place, all[i - 1].place);
        }
    }
    return CB_OK;
}

cb_status cb_set_placed_apart(cb_loader *loader, cb_scene **apart)
{
    cb_scene *scene = loader->scene;
    CB_TRY(cb_check_tile_count(loader));
    cb_scene *own = *apart = calloc(1, sizeof *own);
    if (!own) {
        return CB_FAIL_MEMORY(loader->error);
    }
    own->instances = scene->instances;
    own->bounds = scene->bounds;
    own->triangle_count = scene->triangle_count;
    scene->instances = (cb_scene){0}.instances;
    scene->bounds = cb_box_empty();
    scene->triangle_count = 0;
    return CB_OK;
}

static void lend_definitions(const cb_scene *scene, cb_scene *own)
{
    *own = (cb_scene){.settings = scene->settings,
                      .agents = scene->agents,
                      .materials = scene->materials,
                      .textures = scene->textures,
                      .states = scene->states,
                      .clauses = scene->clauses,
                      .conditions = scene->conditions,
                      .meshes = scene->meshes,
                      .instances = own->instances,
                      .bounds = own->bounds,
                      .triangle_count = own->triangle_count,
                      .sources = scene->sources};
}

void cb_finish_scenes_apart(cb_scene *scene)
{
    for (size_t i = 0; i < scene->platforms.count; i++) {
        lend_definitions(scene, scene->platforms.items[i].scene);
    }
    for (size_t i = 0; i < scene->life.assets.count; i++) {
        lend_definitions(scene, scene->life.assets.items[i].props);
        scene->life.assets.items[i].props->owner = scene->life.assets.items[i].name;
    }
}

void cb_scene_platform_free(cb_scene_platform *platform)
{
    for (size_t i = 0; i < platform->docks.count; i++) {
        free(platform->docks.items[i].name);
    }
    if (platform->scene) {
        free(platform->scene->instances.items);
    }
    free(platform->scene);
    free(platform->docks.items);
    free(platform->name);
    free(platform->place);
}
