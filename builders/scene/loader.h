// What the steps of cb_scene_load share. They are declared in the order in which they run.
#ifndef CB_BUILDERS_SCENE_LOADER_H
#define CB_BUILDERS_SCENE_LOADER_H

#include "builders/scene/reference.h"

#define CB_CUBE_MESH 0       // The scene's mesh for boxes and water.
#define CB_NEVER CB_NO_INDEX // A condition whose clauses contradict each other.

// One placing of an entry.
typedef struct cb_source {
    uint32_t parent; // The include or prefab use that placed it, or CB_NO_INDEX.
    uint32_t document, entry;
} cb_source;

typedef struct cb_scene_sources {
    CB_ARRAY(cb_document) documents; // The top file is first.
    CB_ARRAY(cb_source) placed;
} cb_scene_sources;

typedef struct cb_model_file {
    char *path;
    const char *place; // Of a use that is placed. NULL for a bare mesh.
    bool used;
    cb_model model; // Its meshes move to the scene, from first_mesh on.
    uint32_t first_mesh;
    double triangle_count;
    cb_strings warnings;
} cb_model_file;

typedef struct cb_loader {
    cb_scene *scene;
    cb_scene_sources *sources;
    cb_error *error;
    int threads;
    bool with_art;

    cb_intern document_keys, model_keys;
    CB_ARRAY(const char *) document_places; // Where each was first included.
    CB_ARRAY(cb_model_file) models;

    cb_intern state_names, zone_names, asset_names, condition_keys, kinds;
    cb_intern material_names; // Those that are defined come first.
    CB_ARRAY(const cb_material_definition *) material_definitions;
    cb_intern used_material_names, material_keys;

    cb_tally tally; // Of the whole scene.
    size_t life_items;
    double road_length_m;
} cb_loader;

#define CB_WARN(loader, ...)                                                                       \
    (cb_strings_add(&(loader)->scene->warnings, __VA_ARGS__) ? CB_OK                               \
                                                             : CB_FAIL_MEMORY((loader)->error))

// Numbers a file so that all spellings of its path agree. CB_NO_INDEX if memory ran out.
uint32_t cb_identify_file(cb_intern *keys, const char *path);

// Adds the place in the scene that named a file to the message about that file.
void cb_error_blame_use(cb_error *error, cb_status status, const char *verb, const char *place);

// Puts the description of a placed object in front of the loader's message, and gives CB_ERR_INPUT.
cb_status cb_blame_source(const cb_loader *loader, uint32_t source);

// Warns with the description of a placed object in front.
cb_status cb_warn_of_source(cb_loader *loader, uint32_t source, const char *text);

// The object's own name, or NULL.
const char *cb_source_name(const cb_scene_sources *sources, uint32_t source);

static inline cb_document *cb_loader_document(const cb_loader *loader, uint32_t index)
{
    return &loader->sources->documents.items[index];
}

static inline cb_list *cb_loader_list(const cb_loader *loader, const cb_reference *group)
{
    return &cb_loader_document(loader, group->target)->lists.items[group->list];
}

// files.c: the top file, and all that it includes at any depth.
cb_status cb_read_documents(cb_loader *loader, const char *path, const cb_scene_options *options);

// resolve.c: gathers the definitions of all files, and gives every reference its target.
cb_status cb_resolve_names(cb_loader *loader);

// tally.c: counts what would be placed, refuses cycles and excess, and marks the models in use. It
// runs before the models are read, to refuse early, and again after.
cb_status cb_tally_scene(cb_loader *loader);

// models.c
cb_status cb_read_models(cb_loader *loader);

// textures.c, from cb_read_models: fills the scene's textures. Each material's `image` then counts
// among those.
cb_status cb_find_textures(cb_loader *loader);

// place.c: expands the lists into instances, regions and links.
cb_status cb_place_objects(cb_loader *loader);

// extent.c
cb_status cb_check_tile_count(cb_loader *loader);

// models.c: last, because it is the slowest step and needless for a scene that is refused.
cb_status cb_find_all_pieces(cb_loader *loader);

#endif
