// Its units are the art's own, less all that is not a hibernate, so most of the row defers to that.
#include "builders/hibernates/hibernate_builder.h"

#include "base/random.h"
#include "base/status.h"
#include "builders/art/art_builder.h"
#include "builders/art/hibernation.h"
#include "builders/texture/texture.h"
#include "runtime/scenery/mesh_format.h"

enum { VERSION = 1 };

static uint32_t layer_count(const cb_scene *scene)
{
    return cb_art_builder.layer_count(scene);
}

static double reach_m(const cb_scene *scene, uint32_t layer)
{
    return cb_art_builder.reach_m(scene, layer);
}

static uint64_t surface(const cb_material *material)
{
    return cb_art_builder.surface(material);
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    cb_art_builder.gather(scene, layer, settings);
    cb_writer_u32(settings, cb_art_builder.version);
}

static cb_zone_place place(const cb_scene *scene, const cb_instance *instance)
{
    return cb_art_builder.place(scene, instance);
}

static cb_status bake_mesh(const cb_scene *scene, uint32_t source, cb_built_chunk *chunk,
                           cb_strings *warnings, cb_error *error)
{
    (void)warnings;
    return cb_hibernate_bake_mesh(&scene->meshes.items[source].mesh, &chunk->content, error);
}

// It keeps the low half of the art's id, by which the batches of both are sorted.
static bool declare_mesh(const cb_scene *scene, const cb_instance *user, cb_assets *assets)
{
    const cb_mesh *mesh = &scene->meshes.items[user->mesh].mesh;
    const cb_digest art = cb_art_mesh_id(mesh);
    const cb_asset asset = {.id = {art.low, cb_scramble(art.high + VERSION)},
                            .type = CB_CHUNK_ART_MESH,
                            .version = CB_ART_MESH_VERSION,
                            .source = user->mesh,
                            .cost = cb_mesh_visible_count(mesh),
                            .bake = bake_mesh};
    return cb_assets_add(assets, asset, "%s, as a hibernate",
                         cb_scene_shape_name(scene, user->source));
}

static cb_status declare_assets(const cb_scene *scene, uint32_t layer, cb_assets *assets,
                                cb_error *error)
{
    (void)layer;
    bool *declared = cb_allocate(NULL, scene->meshes.count, sizeof *declared);
    bool ok = declared && cb_texture_declare_assets(scene, assets);
    for (size_t i = 0; ok && i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        if (!declared[instance->mesh] && instance->affects & CB_AFFECTS_ART &&
            cb_is_hibernate(scene, instance)) {
            declared[instance->mesh] = true;
            ok = declare_mesh(scene, instance, assets);
        }
    }
    free(declared);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

// The meshes and the base mips.
static bool list_uses(const cb_unit *unit, cb_uses *uses)
{
    cb_uses of_art = {0};
    bool ok = cb_art_builder.uses(unit, &of_art);
    for (size_t i = 0; ok && i < of_art.count; i++) {
        ok = of_art.items[i].to != CB_TO_OWN_ZONE ||
             cb_uses_add(uses, of_art.items[i].asset, CB_TO_BACKGROUND);
    }
    free(of_art.items);
    return ok;
}

static cb_status warn_of_misfits(const cb_link_input *input, cb_output *output,
                                 cb_strings *warnings, cb_error *error)
{
    (void)output;
    const cb_scene *scene = input->scene;
    const cb_instance *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        if (instance->lod == CB_LOD_HIBERNATE && instance->affects & CB_AFFECTS_ART &&
            cb_why_no_hibernate(scene, instance) && count++ == 0) {
            first = instance;
        }
    }
    if (!first) {
        return CB_OK;
    }
    cb_writer text = {0};
    cb_scene_describe(scene, first->source, &text);
    cb_writer_format(&text, ": it %s, so it is no hibernate and is seen only with its tile's art",
                     cb_why_no_hibernate(scene, first));
    if (count > 1) {
        cb_writer_format(&text, " (and %zu more cannot be hibernates)", count - 1);
    }
    const bool told = !text.failed && cb_strings_add(warnings, "%s", (const char *)text.data);
    cb_writer_free(&text);
    return told ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_hibernate_builder = {
    .name = "hibernates",
    .version = VERSION,
    .affects = CB_AFFECTS_ART,
    .sees_looks = true,
    .time_factor = 0.01,
    .layer_count = layer_count,
    .sees = cb_is_hibernate,
    .reach_m = reach_m,
    .surface = surface,
    .gather = gather,
    .place = place,
    .assets = declare_assets,
    .uses = list_uses,
    .bake = cb_hibernate_bake,
    .link = warn_of_misfits,
};
