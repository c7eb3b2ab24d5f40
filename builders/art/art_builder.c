#include "builders/art/art_builder.h"

#include "builders/art/draft.h"
#include "builders/art/soup.h"
#include "builders/texture/texture.h"

#include <meshoptimizer.h>

enum { VERSION = 3 };

static uint32_t layer_count(const cb_scene *scene)
{
    (void)scene;
    return 1;
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)scene;
    (void)layer;
    return 0;
}

static uint64_t surface(const cb_material *material)
{
    const cb_texture texture = cb_texture_describe(material->texture);
    const cb_texture glow = cb_texture_describe(material->emission_texture);
    const cb_finish *finish = &material->finish;
    const float shine[] = {finish->emission[0], finish->emission[1], finish->emission[2],
                           finish->reflectance, finish->roughness,   finish->lamp};
    const uint64_t parts[] = {cb_hash_text(material->name),
                              cb_hash64(material->color, sizeof material->color),
                              material->water,
                              texture.id[0],
                              texture.id[1],
                              glow.id[0],
                              glow.id[1],
                              cb_hash64(shine, sizeof shine)};
    return cb_hash64(parts, sizeof parts);
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)scene;
    (void)layer;
    cb_writer_u32(settings, MESHOPTIMIZER_VERSION);
}

static cb_zone_place place(const cb_scene *scene, const cb_instance *instance)
{
    if (instance->zone != 0) {
        const cb_scene_zone *zone = &scene->zones.items[instance->zone - 1];
        return (cb_zone_place){cb_zone_kind_name(zone->kind), zone->name, instance->own_condition};
    }
    if (instance->condition != 0) {
        return (cb_zone_place){.kind = "overlay", .condition = instance->condition};
    }
    return (cb_zone_place){
        .kind = cb_instance_lod(scene, instance) == CB_LOD_DETAIL ? CB_ZONE_DETAIL : "art"};
}

static cb_status bake_mesh(const cb_scene *scene, uint32_t source, cb_built_chunk *chunk,
                           cb_strings *warnings, cb_error *error)
{
    (void)warnings;
    return cb_art_bake_mesh(&scene->meshes.items[source].mesh, &chunk->content, error);
}

cb_digest cb_art_mesh_id(const cb_mesh *mesh)
{
    const size_t count = cb_mesh_visible_count(mesh);
    const cb_digest parts[] = {
        {CB_CHUNK_ART_MESH, VERSION},
        {MESHOPTIMIZER_VERSION, mesh->materials.count},
        cb_hash128(mesh->vertices.items, mesh->vertices.count * sizeof *mesh->vertices.items),
        cb_hash128(mesh->triangles.items, count * sizeof *mesh->triangles.items),
        cb_hash128(mesh->looks.items, mesh->looks.count * sizeof *mesh->looks.items)};
    return cb_hash128(parts, sizeof parts);
}

static bool declare_mesh(const cb_scene *scene, const cb_instance *user, cb_assets *assets)
{
    const cb_mesh *mesh = &scene->meshes.items[user->mesh].mesh;
    const cb_asset asset = {.id = cb_art_mesh_id(mesh),
                            .type = CB_CHUNK_ART_MESH,
                            .version = CB_ART_MESH_VERSION,
                            .source = user->mesh,
                            .cost = cb_mesh_visible_count(mesh),
                            .bake = bake_mesh};
    return cb_assets_add(assets, asset, "%s, a mesh of %zu triangles",
                         cb_scene_shape_name(scene, user->source), cb_mesh_visible_count(mesh));
}

static cb_status declare_assets(const cb_scene *scene, uint32_t layer, cb_assets *assets,
                                cb_error *error)
{
    (void)layer;
    bool *declared = cb_allocate(NULL, scene->meshes.count, sizeof *declared);
    bool ok = declared && cb_texture_declare_assets(scene, assets);
    for (size_t i = 0; ok && i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        if (instance->affects & CB_AFFECTS_ART && !declared[instance->mesh]) {
            declared[instance->mesh] = true;
            ok = declare_mesh(scene, instance, assets);
        }
    }
    free(declared);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

// Of an object that is cut up, only the textures of this tile's triangles.
static bool use_textures(const cb_unit *unit, const cb_part *part, cb_uses *uses)
{
    const cb_scene *scene = unit->scene;
    const cb_triangle *triangles = scene->meshes.items[part->instance->mesh].mesh.triangles.items;
    size_t count;
    const uint32_t *materials = cb_art_materials_of(scene, part->instance, &count);
    const bool by_triangle = part->triangles && count > 1;
    uint32_t last = CB_NO_MATERIAL;
    for (size_t i = 0; i < (by_triangle ? part->triangle_count : count); i++) {
        const uint32_t material =
            materials[by_triangle ? triangles[part->triangles[i]].material : i];
        const cb_scene_texture *textures[] = {scene->materials.items[material].texture,
                                              scene->materials.items[material].emission_texture};
        for (size_t k = 0; material != last && k < CB_COUNT_OF(textures); k++) {
            if (textures[k] && !cb_texture_use(scene, textures[k], unit->assets, uses)) {
                return false;
            }
        }
        last = material;
    }
    return true;
}

static bool list_uses(const cb_unit *unit, cb_uses *uses)
{
    bool ok = true;
    for (const cb_part *part = unit->parts; ok && part < unit->parts + unit->part_count; part++) {
        if (!part->triangles) {
            const uint32_t mesh = part->instance->mesh;
            ok = cb_uses_add(uses, cb_assets_find(unit->assets, CB_CHUNK_ART_MESH, mesh),
                             CB_TO_OWN_ZONE);
        }
        ok = ok && use_textures(unit, part, uses);
    }
    return ok;
}

const cb_builder cb_art_builder = {
    .name = "art",
    .version = VERSION,
    .affects = CB_AFFECTS_ART,
    .sees_looks = true,
    .time_factor = 0.05,
    .layer_count = layer_count,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .place = place,
    .assets = declare_assets,
    .uses = list_uses,
    .bake = cb_art_bake,
};

static uint32_t backdrop_layer_count(const cb_scene *scene)
{
    return scene->backdrop.count > 0;
}

static const cb_scene *backdrop_of(const cb_scene *scene, uint32_t layer)
{
    (void)layer;
    return scene->beyond;
}

static cb_zone_place place_backdrop(const cb_scene *scene, const cb_instance *instance)
{
    (void)scene;
    return (cb_zone_place){CB_ZONE_BACKGROUND, "backdrop", instance->condition};
}

const cb_builder cb_backdrop_builder = {
    .name = "backdrop",
    .version = VERSION,
    .affects = CB_AFFECTS_ART,
    .sees_looks = true,
    .time_factor = 0.05,
    .layer_count = backdrop_layer_count,
    .scene_of = backdrop_of,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .place = place_backdrop,
    .assets = declare_assets,
    .uses = list_uses,
    .bake = cb_art_bake,
};

static uint32_t props_layer_count(const cb_scene *scene)
{
    return (uint32_t)scene->life.assets.count;
}

static const cb_scene *props_of(const cb_scene *scene, uint32_t layer)
{
    return scene->life.assets.items[layer].props;
}

static cb_zone_place place_props(const cb_scene *scene, const cb_instance *instance)
{
    return (cb_zone_place){cb_zone_kind_name(CB_ZONE_KIND_SPAWN), scene->owner,
                           instance->condition};
}

const cb_builder cb_props_builder = {
    .name = "props",
    .version = VERSION,
    .affects = CB_AFFECTS_ART,
    .sees_looks = true,
    .time_factor = 0.05,
    .layer_count = props_layer_count,
    .scene_of = props_of,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .place = place_props,
    .assets = declare_assets,
    .uses = list_uses,
    .bake = cb_art_bake,
};
