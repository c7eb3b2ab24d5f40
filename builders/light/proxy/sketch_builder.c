#include "builders/light/light_builder.h"
#include "builders/light/lightings.h"
#include "builders/light/proxy/proxy.h"
#include "builders/light/proxy/sketch.h"

#define TOWER_M 24.0 // However thin, anything so tall shades far.
#define PAVING_M 0.5
#define VEHICLE_M 6.0

static bool sees(const cb_scene *scene, const cb_instance *instance)
{
    const cb_lod lod = cb_instance_lod(scene, instance);
    if (lod == CB_LOD_IMPOSTOR || lod == CB_LOD_BACKDROP || instance->lod == CB_LOD_BASE) {
        return true;
    }
    const cb_box box =
        cb_transform_box(&instance->transform, scene->meshes.items[instance->mesh].mesh.bounds);
    const cb_vec3 size = cb_sub(box.max, box.min);
    // By its size a parked car is `base`, but it is no ground.
    return lod == CB_LOD_BASE ? size.y <= PAVING_M || CB_MAX(size.x, size.z) >= VEHICLE_M
                              : size.y >= TOWER_M;
}

// Enough for a wall on the tile's edge.
static double reach_m(const cb_scene *scene, uint32_t layer)
{
    (void)scene, (void)layer;
    return 0.02;
}

static void gather(const cb_scene *scene, uint32_t layer, cb_writer *settings)
{
    (void)layer;
    cb_writer_f64(settings, scene->settings.tile_size_m);
}

static cb_status bake(const cb_unit *unit, cb_output *output, cb_error *error)
{
    cb_reader settings = cb_reader_of(unit->settings);
    const double tile_size_m = cb_reader_f64(&settings);
    cb_light_faces faces = {0};
    cb_proxy_relief relief = {0};
    cb_status status = cb_light_faces_gather(unit, tile_size_m, &faces, &faces, error);
    if (status == CB_OK) {
        const bool made = cb_relief_make(faces.items, faces.count, tile_size_m, &relief);
        if (made) {
            cb_sketches_write(&relief, unit->tile_x, unit->tile_z, &output->summary);
        }
        status = made && !output->summary.failed ? CB_OK : CB_FAIL_MEMORY(error);
    }
    cb_relief_free(&relief);
    free(faces.items);
    return status;
}

static const cb_builder sketch_builder = {
    .name = "sketch",
    .version = 1,
    .affects = CB_AFFECTS_LIGHT,
    .sees_looks = true,
    .layer_count = cb_light_layer_count,
    .pin = cb_light_pin,
    .backdrop = CB_BACKDROP_AS_CITY,
    .open_common = cb_light_open_common,
    .close_common = cb_light_close_common,
    .sees = sees,
    .reach_m = reach_m,
    .surface = cb_light_surface,
    .gather = gather,
    .bake = bake,
};

static double range_m(const cb_scene *scene)
{
    return cb_sketch_horizon_m(scene->settings.tile_size_m);
}

static bool mark(const cb_scene *scene, cb_bytes summary, cb_markers *markers)
{
    const double size_m = scene->settings.tile_size_m;
    for (cb_reader reader = cb_reader_of(summary); reader.offset < reader.size && !reader.failed;) {
        const size_t size = cb_reader_count(&reader, 1);
        const cb_bytes bytes = {cb_reader_take(&reader, size, 1), size};
        const cb_sketch sketch = cb_sketch_open(bytes);
        // The pipeline adds the light's own reach to a marker's bounds.
        const double beyond_m = CB_MAX(sketch.reach_m - cb_light_builder.reach_m(scene, 0), 0);
        const cb_box bounds = {
            {sketch.tile_x * size_m - beyond_m, 0, sketch.tile_z * size_m - beyond_m},
            {(sketch.tile_x + 1) * size_m + beyond_m, 0, (sketch.tile_z + 1) * size_m + beyond_m}};
        cb_writer *content = cb_markers_add(markers, bounds, 0, 0);
        if (!content) {
            return false;
        }
        cb_writer_put(content, bytes.data, bytes.size);
        if (content->failed) {
            return false;
        }
    }
    return true;
}

const cb_survey cb_proxy_survey = {&sketch_builder, range_m, mark};
