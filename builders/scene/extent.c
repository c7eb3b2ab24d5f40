// The limit on tiles. It counts those that geometry reaches, so empty space between islands is
// free.
#include "builders/scene/loader.h"

enum { FEW_TILES = 4 }; // An instance within so few is not worth taking apart.

typedef struct tile_range {
    int32_t x0, z0, x1, z1;
} tile_range;

typedef struct coverage {
    double tile_size_m;
    cb_intern tiles;
    tile_range last; // Neighbouring triangles mostly reach the same tiles.
} coverage;

static tile_range range_of(cb_box box, double tile_size_m)
{
    return (tile_range){
        (int32_t)floor(box.min.x / tile_size_m), (int32_t)floor(box.min.z / tile_size_m),
        (int32_t)floor(box.max.x / tile_size_m), (int32_t)floor(box.max.z / tile_size_m)};
}

static double tiles_in(tile_range range)
{
    return (range.x1 - range.x0 + 1.0) * (range.z1 - range.z0 + 1.0);
}

// CB_ERR_INPUT once the limit is passed.
static cb_status cover_box(coverage *covered, cb_box box)
{
    const tile_range range = range_of(box, covered->tile_size_m), last = covered->last;
    if (range.x0 >= last.x0 && range.x1 <= last.x1 && range.z0 >= last.z0 && range.z1 <= last.z1) {
        return CB_OK;
    }
    covered->last = range;
    for (int32_t z = range.z0; z <= range.z1; z++) {
        for (int32_t x = range.x0; x <= range.x1; x++) {
            const int32_t key[2] = {x, z};
            const uint32_t index = cb_intern_add(&covered->tiles, key, sizeof key);
            if (index >= CB_MAX_TILES) {
                return index == CB_NO_INDEX ? CB_ERR_MEMORY : CB_ERR_INPUT;
            }
        }
    }
    return CB_OK;
}

static cb_status cover_instance(coverage *covered, const cb_mesh *mesh,
                                const cb_transform *to_scene)
{
    const cb_box bounds = cb_transform_box(to_scene, mesh->bounds);
    if (tiles_in(range_of(bounds, covered->tile_size_m)) <= FEW_TILES) {
        return cover_box(covered, bounds);
    }
    for (size_t t = 0; t < cb_mesh_visible_count(mesh); t++) {
        cb_box box = cb_box_empty();
        for (int i = 0; i < 3; i++) {
            const cb_vec3 corner = mesh->vertices.items[mesh->triangles.items[t].corners[i]];
            box = cb_box_include(box, cb_transform_point(to_scene, corner));
        }
        CB_TRY(cover_box(covered, box));
    }
    return CB_OK;
}

static cb_status refuse(const cb_loader *loader, const cb_instance *instance)
{
    const cb_scene *scene = loader->scene;
    const cb_box box =
        cb_transform_box(&instance->transform, scene->meshes.items[instance->mesh].mesh.bounds);
    cb_error_set(loader->error,
                 "it spans %.6g by %.6g km, and takes the world past the limit of %d tiles of %g "
                 "m; %s",
                 (box.max.x - box.min.x) / 1000, (box.max.z - box.min.z) / 1000, CB_MAX_TILES,
                 scene->settings.tile_size_m,
                 cb_loader_document(loader, 0)->is_bare_mesh
                     ? "look for a stray vertex, or use --scale if it is not in metres"
                     : "check its \"size\" and \"scale\", or raise settings.tile_size");
    return cb_blame_source(loader, instance->source);
}

cb_status cb_check_tile_count(cb_loader *loader)
{
    const cb_scene *scene = loader->scene;
    coverage covered = {.tile_size_m = scene->settings.tile_size_m, .last = {1, 1, 0, 0}};
    if (scene->instances.count == 0 ||
        tiles_in(range_of(scene->bounds, covered.tile_size_m)) <= CB_MAX_TILES) {
        return CB_OK;
    }
    const cb_instance *instance = NULL;
    cb_status status = CB_OK;
    for (size_t i = 0; i < scene->instances.count && status == CB_OK; i++) {
        instance = &scene->instances.items[i];
        status = cover_instance(&covered, &scene->meshes.items[instance->mesh].mesh,
                                &instance->transform);
    }
    cb_intern_free(&covered.tiles);
    if (status == CB_ERR_MEMORY) {
        return CB_FAIL_MEMORY(loader->error);
    }
    return status == CB_OK ? CB_OK : refuse(loader, instance);
}
