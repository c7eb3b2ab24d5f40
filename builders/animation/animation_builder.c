#include "builders/animation/animation_builder.h"

#include "builders/animation/encode.h"
#include "builders/scene/loader.h"
#include "runtime/scenery/animation/catalogue.h"

#include <lz4.h>
#include <string.h>

enum { VERSION = 1, COST = 1000000 };

static uint32_t layer_count(const cb_scene *scene)
{
    return scene->vertex_animations.count > 0;
}

static uint64_t surface(const cb_material *material)
{
    (void)material;
    return 0;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)scene, (void)layer;
    cb_writer_u16(settings, CB_ANIMATION_VERSION);
}

// Its name is left out, so renaming it bakes nothing.
static cb_digest id_of(const cb_scene_animation *animation)
{
    const double timing[] = {animation->frame_rate, animation->key_interval_s};
    const cb_digest parts[] = {{CB_CHUNK_ANIMATION, CB_ANIMATION_VERSION},
                               {VERSION, (uint64_t)LZ4_versionNumber()},
                               cb_hash128(timing, sizeof timing),
                               animation->content};
    cb_digest id = cb_hash128(parts, sizeof parts);
    for (size_t i = 0; i < animation->clips.count; i++) {
        const char *clip = animation->clips.items[i];
        const cb_digest chain[] = {id, cb_hash128(clip, strlen(clip))};
        id = cb_hash128(chain, sizeof chain);
    }
    return id;
}

// One unit, which has no tile and fills no zone, uses them all.
static bool sites(const cb_scene *scene, cb_sites *list)
{
    (void)scene;
    const cb_site site = {.place = {.kind = CB_ZONE_ASSET, .name = "animations"}};
    return CB_PUSH(*list, site);
}

static cb_status bake_animation(const cb_scene *scene, uint32_t source, cb_built_chunk *chunk,
                                cb_strings *warnings, cb_error *error)
{
    (void)warnings;
    const cb_scene_animation *animation = &scene->vertex_animations.items[source];
    chunk->is_packed = true;
    const cb_status status = cb_animation_encode(animation, &chunk->content, error);
    if (status != CB_OK) {
        cb_error_blame_use(error, status, "listed", animation->place);
    }
    return status;
}

static cb_status assets(const cb_scene *scene, uint32_t layer, cb_assets *list, cb_error *error)
{
    (void)layer;
    for (uint32_t i = 0; i < scene->vertex_animations.count; i++) {
        const cb_scene_animation *animation = &scene->vertex_animations.items[i];
        const cb_asset asset = {.id = id_of(animation),
                                .type = CB_CHUNK_ANIMATION,
                                .version = CB_ANIMATION_VERSION,
                                .source = i,
                                .cost = COST,
                                .bake = bake_animation};
        if (!cb_assets_add(list, asset, "vertex animation %s", animation->name)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static bool uses(const cb_unit *unit, cb_uses *list)
{
    bool kept = true;
    for (size_t i = 0; kept && i < unit->assets->count; i++) {
        kept = cb_uses_add(list, &unit->assets->items[i], CB_TO_ON_DEMAND);
    }
    return kept;
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    (void)unit, (void)output, (void)error;
    return CB_OK;
}

static cb_status link_catalogue(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                                cb_error *error)
{
    (void)warnings;
    const cb_scene_animations *all = &input->scene->vertex_animations;
    if (all->count == 0) {
        return CB_OK;
    }
    cb_writer *content = cb_output_add(output, CB_CHUNK_ANIMATION_LIST, CB_ANIMATION_VERSION);
    for (size_t i = 0; content && i < all->count; i++) {
        const cb_animation_entry entry = {all->items[i].name, id_of(&all->items[i])};
        cb_animation_entry_write(&entry, content);
    }
    return content && !content->failed ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_animation_builder = {
    .name = "animations",
    .version = VERSION,
    .time_factor = 0.01,
    .layer_count = layer_count,
    .surface = surface,
    .gather = gather,
    .sites = sites,
    .assets = assets,
    .uses = uses,
    .bake = bake,
    .link = link_catalogue,
};
