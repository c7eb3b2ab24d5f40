#include "builders/scene/materials.h"

#include "builders/scene/sections.h"
#include "builders/scene/unknown.h"

#include <string.h>

enum { MAX_SLIP_CHECKS = 100 }; // Each looks at every name.

static bool same_definition(const cb_material_definition *one, const cb_material_definition *other)
{
    const cb_material *a = &one->material, *b = &other->material;
    return one->has_color == other->has_color && a->color[0] == b->color[0] &&
           a->color[1] == b->color[1] && a->color[2] == b->color[2] && a->cost == b->cost &&
           a->walkable == b->walkable && a->water == b->water && a->is_area == b->is_area;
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

// `texture` is an index into the scene's plus one, or zero.
static cb_status find_or_add(cb_loader *loader, uint32_t name, const float *color, uint32_t texture,
                             uint32_t *material)
{
    static const cb_material water = {.color = {0.03F, 0.12F, 0.25F}, .water = true, .cost = 1};
    cb_material made = name == CB_WATER_MATERIAL ? water : cb_default_material;
    if (name < loader->material_definitions.count) {
        made = loader->material_definitions.items[name]->material;
    }
    if (color) {
        memcpy(made.color, color, sizeof made.color);
    }
    made.texture = texture ? &loader->scene->textures.items[texture - 1] : NULL;
    uint32_t key[5] = {name, texture};
    memcpy(key + 2, made.color, sizeof made.color);
    *material = cb_intern_add(&loader->material_keys, key, sizeof key);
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
    return find_or_add(loader, name, color, 0, material);
}

static cb_status bind_one(cb_loader *loader, const cb_mesh_material *own, uint32_t *material)
{
    const uint32_t texture = loader->with_art ? own->image : 0;
    if (!own->name[0]) {
        return find_or_add(loader, CB_PLAIN_MATERIAL, own->color, texture, material);
    }
    const uint32_t name = cb_intern_add_text(&loader->material_names, own->name);
    if (name == CB_NO_INDEX ||
        cb_intern_add_text(&loader->used_material_names, own->name) == CB_NO_INDEX) {
        return CB_FAIL_MEMORY(loader->error);
    }
    const bool recolored = name < loader->material_definitions.count &&
                           loader->material_definitions.items[name]->has_color;
    return find_or_add(loader, name, recolored ? NULL : own->color, texture, material);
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
