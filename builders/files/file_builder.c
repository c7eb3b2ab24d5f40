#include "builders/files/file_builder.h"

#include "runtime/game_file.h"

#include <string.h>

enum { BYTES_PER_TRIANGLE_OF_COST = 64 };

static uint32_t layer_count(const cb_scene *scene)
{
    return scene->game_files.count > 0;
}

static uint64_t surface(const cb_material *material)
{
    (void)material;
    return 0;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)scene, (void)layer;
    cb_writer_u16(settings, CB_GAME_FILE_VERSION);
}

static cb_digest id_of(const cb_game_file *file)
{
    const cb_digest parts[] = {{CB_CHUNK_GAME_FILE, CB_GAME_FILE_VERSION},
                               cb_hash128(file->name, strlen(file->name)),
                               file->content};
    return cb_hash128(parts, sizeof parts);
}

static cb_site site_of(const cb_scene *scene, const cb_game_file *file, uint32_t index)
{
    if (file->zone != 0) {
        const cb_scene_zone *zone = &scene->zones.items[file->zone - 1];
        return (cb_site){.place = {cb_zone_kind_name(zone->kind), zone->name, 0}, .item = index};
    }
    return (cb_site){
        .at = file->position, .place = {.kind = cb_zone_kind_name(file->kind)}, .item = index};
}

static bool sites(const cb_scene *scene, cb_sites *list)
{
    bool kept = true;
    for (uint32_t i = 0; kept && i < scene->game_files.count; i++) {
        kept = CB_PUSH(*list, site_of(scene, &scene->game_files.items[i], i));
    }
    return kept;
}

static cb_status bake_file(const cb_scene *scene, uint32_t source, cb_built_chunk *chunk,
                           cb_strings *warnings, cb_error *error)
{
    (void)warnings;
    const cb_game_file *file = &scene->game_files.items[source];
    cb_writer *content = &chunk->content;
    CB_TRY(cb_game_file_read(file, content, error));
    if (!cb_digest_equal(cb_hash128(content->data, content->size), file->content)) {
        return CB_FAIL(error, CB_ERR_IO, "%s: it changed during the build; build again",
                       file->path);
    }
    cb_game_file_write_name(file->name, content);
    return content->failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static cb_status assets(const cb_scene *scene, uint32_t layer, cb_assets *list, cb_error *error)
{
    (void)layer;
    for (uint32_t i = 0; i < scene->game_files.count; i++) {
        const cb_game_file *file = &scene->game_files.items[i];
        const cb_asset asset = {.id = id_of(file),
                                .type = CB_CHUNK_GAME_FILE,
                                .version = CB_GAME_FILE_VERSION,
                                .source = i,
                                .cost = file->size / BYTES_PER_TRIANGLE_OF_COST,
                                .bake = bake_file};
        if (!cb_assets_add(list, asset, "file %s", file->name)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static bool uses(const cb_unit *unit, cb_uses *list)
{
    bool kept = true;
    for (size_t i = 0; kept && i < unit->site_count; i++) {
        const cb_asset *asset =
            cb_assets_find(unit->assets, CB_CHUNK_GAME_FILE, unit->sites[i].item);
        kept = cb_uses_add(list, asset, CB_TO_OWN_ZONE);
    }
    return kept;
}

// A unit has nothing but the assets that it uses.
static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    (void)unit, (void)output, (void)error;
    return CB_OK;
}

const cb_builder cb_file_builder = {
    .name = "files",
    .version = 1,
    .time_factor = 0.01,
    .layer_count = layer_count,
    .surface = surface,
    .gather = gather,
    .sites = sites,
    .assets = assets,
    .uses = uses,
    .bake = bake,
};
