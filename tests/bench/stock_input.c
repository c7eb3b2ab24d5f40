#include "tests/bench/stock_input.h"

#include "builders/scene/face.h"

// Recast counts floats with an int.
enum { MAX_TRIANGLES = INT32_MAX / 9 };

static size_t add_faces(const cb_scene *scene, const cb_instance *instance, float *out)
{
    cb_face_cursor cursor = cb_face_cursor_of(scene, instance);
    size_t count = 0;
    for (uint32_t i = 0; i < cursor.mesh->mesh.triangles.count; i++) {
        cb_face face;
        if (!cb_face_at(&cursor, i, &face) || face.is_lid || face.is_water_volume ||
            scene->materials.items[face.material].water) {
            continue;
        }
        for (int corner = 0; corner < 3; corner++) {
            *out++ = (float)face.corners[corner].x;
            *out++ = (float)face.corners[corner].y;
            *out++ = (float)face.corners[corner].z;
        }
        count++;
    }
    return count;
}

static cb_status expand(const cb_scene *scene, stock_def *def, cb_error *error)
{
    if (scene->triangle_count > MAX_TRIANGLES) {
        return CB_FAIL(error, CB_ERR_INPUT, "stock Recast takes at most %d triangles",
                       MAX_TRIANGLES);
    }
    float *corners = cb_allocate_raw(NULL, (size_t)scene->triangle_count, 9 * sizeof *corners);
    if (!corners) {
        return CB_FAIL_MEMORY(error);
    }
    def->corners = corners;
    for (size_t i = 0; i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        if ((instance->affects & CB_AFFECTS_NAV) &&
            cb_scene_condition_holds(scene, instance->condition, NULL)) {
            def->triangle_count += add_faces(scene, instance, corners + 9 * def->triangle_count);
        }
    }
    return def->triangle_count > 0 ? CB_OK
                                   : CB_FAIL(error, CB_ERR_INPUT, "no triangle affects nav");
}

static cb_status take_settings(const cb_scene *scene, stock_def *def, cb_error *error)
{
    const cb_settings *settings = &scene->settings;
    for (size_t i = 0; i < scene->agents.count; i++) {
        const cb_agent *agent = &scene->agents.items[i];
        if (agent->media & CB_MEDIUM_GROUND) {
            *def =
                (stock_def){.cell_size_m = (float)settings->cell_size_m,
                            .cell_height_m = (float)settings->cell_height_m,
                            .radius_m = (float)agent->radius_m,
                            .height_m = (float)agent->height_m,
                            .climb_m = (float)agent->climb_m,
                            .slope_degrees = (float)agent->slope_degrees,
                            .tile_cells = (int)ceil(settings->tile_size_m / settings->cell_size_m),
                            .threads = 1};
            return CB_OK;
        }
    }
    return CB_FAIL(error, CB_ERR_INPUT, "no agent walks");
}

cb_status stock_load(const char *path, stock_def *def, cb_error *error)
{
    *def = (stock_def){0};
    cb_scene scene = {0};
    cb_status status = cb_scene_load(path, NULL, &scene, error);
    if (status == CB_OK) {
        status = take_settings(&scene, def, error);
    }
    if (status == CB_OK) {
        status = expand(&scene, def, error);
    }
    cb_scene_free(&scene);
    return status;
}
