#include "builders/scene/materials.h"

#include "builders/scene/sections.h"
#include "builders/scene/unknown.h"

#include <string.h>

enum { MAX_SLIP_CHECKS = 100 }; // Each looks at every name.

// What tells apart two materials of one name.
typedef struct look_key {
    uint32_t name, texture, emission_texture, lamp;
    float color[3], emission[3], reflectance, roughness;
} look_key;

static look_key key_of(const cb_scene *scene, uint32_t name, const cb_material *material)
{
    const cb_finish *finish = &material->finish;
    const cb_scene_texture *first = scene->textures.items, *glow = material->emission_texture;
    return (look_key){name,
                      material->texture ? (uint32_t)(material->texture - first) + 1 : 0,
                      glow ? (uint32_t)(glow - first) + 1 : 0,
                      finish->lamp,
                      {material->color[0], material->color[1], material->color[2]},
                      {finish->emission[0], finish->emission[1], finish->emission[2]},
                      finish->reflectance,
                      finish->roughness};
}

static bool same_color(const float a[3], const float b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static bool same_finish(const cb_material_definition *one, const cb_material_definition *other)
{
    const cb_finish *a = &one->material.finish, *b = &other->material.finish;
    return one->has_emission == other->has_emission && same_color(a->emission, b->emission) &&
           one->has_reflectance == other->has_reflectance && a->reflectance == b->reflectance &&
           one->has_roughness == other->has_roughness && a->roughness == b->roughness &&
           a->lamp == b->lamp;
}

static bool same_definition(const cb_material_definition *one, const cb_material_definition *other)
{
    const cb_material *a = &one->material, *b = &other->material;
    return one->has_color == other->has_color && same_color(a->color, b->color) &&
           same_finish(one, other) && a->cost == b->cost && a->walkable == b->walkable &&
           a->water == b->water && a->is_area == b->is_area && a->paving == b->paving;
}

static cb_status gather(cb_loader *loader, const char *path, const cb_material_definition *next,
                        size_t *area_count)
{
    const char *name = next->material.name;
    const uint32_t index = cb_intern_add_text(&loader->material_names, name);
    if (index < loader->material_definitions.count) {
        if (index < cb_loader_document(loader, 0)->materials.count ||
            same_definition(next, loader->material_definitions.items[index])) {
            return CB_OK;
        }
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s:%u: materials.%.80s: another included file defines this differently; "
                       "rename one, or define it in the top scene, which decides",
                       path, next->line, name);
    }
    *area_count += next->material.is_area;
    if (*area_count > CB_MAX_AREAS) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "%s:%u: materials.%.80s: more materials have a cost than the limit of %d; "
                       "remove \"cost\" from those that need none",
                       path, next->line, name, CB_MAX_AREAS);
    }
    if (index == CB_NO_INDEX || !CB_PUSH(loader->material_definitions, next)) {
        return CB_FAIL_MEMORY(loader->error);
    }
    uint32_t material;
    return cb_material_for(loader, index, NULL, &material);
}

cb_status cb_materials_gather(cb_loader *loader)
{
    size_t area_count = 0;
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        const cb_document *document = cb_loader_document(loader, d);
        for (size_t i = 0; i < document->materials.count; i++) {
            CB_TRY(gather(loader, document->path, &document->materials.items[i], &area_count));
        }
    }
    return CB_OK;
}

static cb_material_definition definition_of(const cb_loader *loader, uint32_t name)
{
    static const cb_material water = {.color = {0.03F, 0.12F, 0.25F}, .water = true, .cost = 1};
    return name < loader->material_definitions.count
               ? *loader->material_definitions.items[name]
               : (cb_material_definition){
                     .material = name == CB_WATER_MATERIAL ? water : cb_default_material};
}

static cb_status find_or_add(cb_loader *loader, uint32_t name, cb_material made, uint32_t *material)
{
    const look_key key = key_of(loader->scene, name, &made);
    *material = cb_intern_add(&loader->material_keys, &key, sizeof key);
    if (*material < loader->scene->materials.count) {
        return CB_OK;
    }
    made.name = cb_format("%s", name == CB_PLAIN_MATERIAL ? ""
                                : name == CB_WATER_MATERIAL
                                    ? "water"
                                    : cb_intern_text(&loader->material_names, name));
    if (*material == CB_NO_INDEX || !made.name || !CB_PUSH(loader->scene->materials, made)) {
        free(made.name);
        return CB_FAIL_MEMORY(loader->error);
    }
    return CB_OK;
}

cb_status cb_material_for(cb_loader *loader, uint32_t name, const float *color, uint32_t *material)
{
    cb_material made = definition_of(loader, name).material;
    if (color) {
        memcpy(made.color, color, sizeof made.color);
    }
    return find_or_add(loader, name, made, material);
}

static const cb_scene_texture *texture_of(const cb_loader *loader, uint32_t image)
{
    return loader->with_art && image ? &loader->scene->textures.items[image - 1] : NULL;
}

// The mesh file says all that the scene's definition does not.
static cb_material join(const cb_loader *loader, uint32_t name, const cb_mesh_material *own)
{
    const cb_material_definition definition = definition_of(loader, name);
    cb_material made = definition.material;
    cb_finish *finish = &made.finish;
    if (!definition.has_color) {
        memcpy(made.color, own->color, sizeof made.color);
    }
    if (!definition.has_emission) {
        memcpy(finish->emission, own->finish.emission, sizeof finish->emission);
    }
    finish->reflectance =
        definition.has_reflectance ? finish->reflectance : own->finish.reflectance;
    finish->roughness = definition.has_roughness ? finish->roughness : own->finish.roughness;
    made.texture = texture_of(loader, own->image);
    made.emission_texture = texture_of(loader, own->emission_image);
    return made;
}

static cb_status bind_one(cb_loader *loader, const cb_mesh_material *own, uint32_t *material)
{
    uint32_t name = CB_PLAIN_MATERIAL;
    if (own->name[0]) {
        name = cb_intern_add_text(&loader->material_names, own->name);
        if (name == CB_NO_INDEX ||
            cb_intern_add_text(&loader->used_material_names, own->name) == CB_NO_INDEX) {
            return CB_FAIL_MEMORY(loader->error);
        }
    }
    return find_or_add(loader, name, join(loader, name, own), material);
}

cb_status cb_materials_bind(cb_loader *loader, cb_scene_mesh *mesh)
{
    mesh->materials = cb_allocate(NULL, mesh->mesh.materials.count, sizeof *mesh->materials);
    if (!mesh->materials) {
        return CB_FAIL_MEMORY(loader->error);
    }
    for (size_t i = 0; i < mesh->mesh.materials.count; i++) {
        CB_TRY(bind_one(loader, &mesh->mesh.materials.items[i], &mesh->materials[i]));
    }
    return CB_OK;
}

cb_status cb_materials_warn_of_slips(cb_loader *loader)
{
    const cb_document *top = cb_loader_document(loader, 0);
    const cb_intern *used = &loader->used_material_names;
    for (size_t i = 0, checks = 0; i < top->materials.count && checks < MAX_SLIP_CHECKS; i++) {
        const cb_material_definition *definition = &top->materials.items[i];
        const char *name = definition->material.name;
        if (cb_intern_find_text(used, name) != CB_NO_INDEX) {
            continue;
        }
        checks++;
        const char *nearest = cb_nearest_name(name, used);
        if (nearest && cb_intern_find_text(&loader->material_names, nearest) >=
                           loader->material_definitions.count) {
            CB_TRY(CB_WARN(loader,
                           "%s:%u: materials.%.80s: nothing uses this name; did you mean a mesh's "
                           "\"%.80s\"?",
                           top->path, definition->line, name, nearest));
        }
    }
    return CB_OK;
}
