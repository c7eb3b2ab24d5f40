#include "builders/scene/assets.h"
#include "builders/scene/bots.h"
#include "builders/scene/combinations.h"
#include "builders/scene/emit_life.h"
#include "builders/scene/lighting.h"
#include "builders/scene/platforms.h"
#include "builders/scene/vertex_animations.h"
#include "builders/scene/zones.h"

static cb_status take_settings(cb_loader *loader)
{
    cb_document *top = cb_loader_document(loader, 0);
    loader->scene->settings = top->settings;
    for (size_t i = 0; i < top->agents.count; i++) {
        if (!CB_PUSH(loader->scene->agents, top->agents.items[i])) {
            return CB_FAIL_MEMORY(loader->error);
        }
        top->agents.items[i].name = NULL;
    }
    return CB_OK;
}

// It borrows everything from the city. Its tiles are large since it may reach to the horizon.
static bool set_backdrop_apart(cb_scene *scene)
{
    enum { BACKDROP_TILE_M = 4096 };
    cb_scene *beyond = malloc(sizeof *beyond);
    if (beyond) {
        *beyond = *scene;
        beyond->instances.items = scene->backdrop.items;
        beyond->instances.count = scene->backdrop.count;
        beyond->settings.tile_size_m = BACKDROP_TILE_M;
        scene->beyond = beyond;
    }
    return beyond != NULL;
}

static cb_status load(cb_loader *loader, const char *path, const cb_scene_options *options)
{
    CB_TRY(cb_read_documents(loader, path, options));
    CB_TRY(take_settings(loader));
    if (options->light_quality) {
        loader->scene->settings.light_quality = (uint8_t)*options->light_quality;
    }
    CB_TRY(cb_resolve_names(loader));
    CB_TRY(cb_lighting_gather(loader));
    CB_TRY(cb_combinations_gather(loader));
    CB_TRY(cb_platforms_gather(loader));
    CB_TRY(cb_spawn_assets_gather(loader));
    CB_TRY(cb_tally_scene(loader));
    CB_TRY(cb_game_files_gather(loader));
    CB_TRY(cb_bot_files_gather(loader));
    CB_TRY(cb_vertex_animations_gather(loader));
    CB_TRY(cb_read_models(loader));
    CB_TRY(cb_tally_scene(loader));
    CB_TRY(cb_place_objects(loader));
    CB_TRY(cb_check_tile_count(loader));
    CB_TRY(cb_life_finish(loader));
    cb_finish_scenes_apart(loader->scene);
    CB_TRY(cb_find_all_pieces(loader));
    return set_backdrop_apart(loader->scene) ? CB_OK : CB_FAIL_MEMORY(loader->error);
}

static void free_loader(cb_loader *loader)
{
    for (size_t i = 0; i < loader->models.count; i++) {
        cb_model_file *file = &loader->models.items[i];
        free(file->path);
        cb_model_free(&file->model);
        cb_strings_free(&file->warnings);
    }
    for (uint32_t i = 0; i < loader->sources->documents.count; i++) {
        cb_document_trim(cb_loader_document(loader, i));
    }
    cb_intern *tables[] = {&loader->document_keys,       &loader->model_keys,
                           &loader->state_names,         &loader->kinds,
                           &loader->condition_keys,      &loader->material_names,
                           &loader->used_material_names, &loader->material_keys,
                           &loader->zone_names,          &loader->asset_names};
    for (size_t i = 0; i < CB_COUNT_OF(tables); i++) {
        cb_intern_free(tables[i]);
    }
    free(loader->document_places.items);
    free(loader->models.items);
    free(loader->material_definitions.items);
}

cb_status cb_scene_load(const char *path, const cb_scene_options *options, cb_scene *scene,
                        cb_error *error)
{
    const cb_scene_options chosen = options ? *options : (cb_scene_options){0};
    scene->bounds = cb_box_empty();
    scene->sources = calloc(1, sizeof *scene->sources);
    if (!scene->sources) {
        return CB_FAIL_MEMORY(error);
    }
    cb_loader loader = {.scene = scene,
                        .sources = scene->sources,
                        .error = error,
                        .threads = chosen.threads,
                        .with_art = !chosen.without_art};
    const cb_status status = load(&loader, path, &chosen);
    free_loader(&loader);
    return status;
}

static void free_definitions(cb_scene *scene)
{
    for (size_t i = 0; i < scene->agents.count; i++) {
        free(scene->agents.items[i].name);
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        free(scene->materials.items[i].name);
    }
    for (size_t i = 0; i < scene->states.count; i++) {
        free(scene->states.items[i].name);
        cb_strings_free(&scene->states.items[i].values);
    }
    for (size_t i = 0; i < scene->textures.count; i++) {
        cb_model_image_free(&scene->textures.items[i].image);
    }
    for (size_t i = 0; i < scene->combinations.count; i++) {
        free(scene->combinations.items[i]);
    }
    free((void *)scene->combinations.items);
    free(scene->textures.items);
    free(scene->agents.items);
    free(scene->materials.items);
    free(scene->states.items);
    free(scene->lightings.items);
    free(scene->light_states.items);
    free(scene->clauses.items);
    free(scene->conditions.items);
}

static void free_contents(cb_scene *scene)
{
    for (size_t i = 0; i < scene->meshes.count; i++) {
        cb_mesh_free(&scene->meshes.items[i].mesh);
        free(scene->meshes.items[i].materials);
    }
    for (size_t i = 0; i < scene->regions.count; i++) {
        free(scene->regions.items[i].name);
    }
    for (size_t i = 0; i < scene->links.count; i++) {
        free(scene->links.items[i].name);
        free(scene->links.items[i].kind);
    }
    for (size_t i = 0; i < scene->routes.count; i++) {
        free(scene->routes.items[i].name);
    }
    for (size_t i = 0; i < scene->platforms.count; i++) {
        cb_scene_platform_free(&scene->platforms.items[i]);
    }
    for (size_t i = 0; i < scene->zones.count; i++) {
        cb_scene_zone_free(&scene->zones.items[i]);
    }
    for (size_t i = 0; i < scene->game_files.count; i++) {
        cb_game_file_free(&scene->game_files.items[i]);
    }
    free(scene->zones.items);
    free(scene->game_files.items);
    cb_scene_animations_free(&scene->vertex_animations);
    free(scene->platforms.items);
    free(scene->meshes.items);
    free(scene->instances.items);
    free(scene->backdrop.items);
    free(scene->beyond);
    free(scene->probes.items);
    free(scene->swarm_areas.items);
    free(scene->regions.items);
    free(scene->links.items);
    free(scene->routes.items);
}

void cb_scene_free(cb_scene *scene)
{
    free_definitions(scene);
    free_contents(scene);
    cb_life_free(&scene->life);
    cb_writer_free(&scene->bot_data);
    cb_strings_free(&scene->files);
    cb_strings_free(&scene->warnings);
    if (scene->sources) {
        for (size_t i = 0; i < scene->sources->documents.count; i++) {
            cb_document_free(&scene->sources->documents.items[i]);
        }
        free(scene->sources->documents.items);
        free(scene->sources->placed.items);
        free(scene->sources);
    }
    *scene = (cb_scene){0};
}
