#include "builders/mesh/mesh.h"

#include "base/file.h"
#include "builders/mesh/formats.h"
#include "builders/mesh/looks.h"

#include <float.h>

typedef struct format {
    const char *extension;
    cb_status (*read)(cb_model_reading *reading);
} format;

static const format *format_of(const char *path)
{
    static const format formats[] = {{".obj", cb_obj_read},  {".gltf", cb_gltf_read},
                                     {".glb", cb_gltf_read}, {".fbx", cb_fbx_read},
                                     {".ply", cb_ply_read},  {".stl", cb_stl_read}};
    for (size_t i = 0; i < CB_COUNT_OF(formats); i++) {
        if (cb_path_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool cb_path_is_mesh(const char *path)
{
    return format_of(path) != NULL;
}

static void measure(cb_mesh *mesh)
{
    cb_box bounds = cb_box_empty();
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        for (int k = 0; k < 3; k++) {
            bounds =
                cb_box_include(bounds, mesh->vertices.items[mesh->triangles.items[i].corners[k]]);
        }
    }
    mesh->bounds = bounds;
}

static double reach_of(cb_box box)
{
    const cb_vec3 low = box.min, high = box.max;
    return fmax(fmax(fmax(-low.x, high.x), fmax(-low.y, high.y)), fmax(-low.z, high.z));
}

static cb_status warn_of_rounding(cb_model_reading *reading)
{
    const double coarse_m = 65536; // From here on, floats are 8 mm or more apart.
    const cb_model *model = reading->model;
    double reach_m = 0;
    for (size_t i = 0; reading->float_vertices && i < model->nodes.count; i++) {
        cb_transform place = model->nodes.items[i].transform;
        place.origin = reading->float_nodes ? place.origin : (cb_vec3){0};
        const cb_box bounds = model->meshes.items[model->nodes.items[i].mesh].bounds;
        reach_m = fmax(reach_m, reach_of(cb_transform_box(&place, bounds)));
    }
    if (reach_m < coarse_m || isinf(reach_m)) {
        return CB_OK;
    }
    return cb_reading_warn(
        reading,
        "coordinates reach %.6g in single precision, which rounds them to steps of %.2g; "
        "export OBJ, or export near the origin and place the mesh in the scene",
        reach_m, ldexp(FLT_EPSILON, ilogb(reach_m)));
}

static cb_status warn_of_what_is_missing(cb_model_reading *reading)
{
    if (reading->missing_textures > 0) {
        CB_TRY(cb_reading_warn(reading, "the texture \"%s\" is missing (%zu in all)",
                               reading->first_missing_texture, reading->missing_textures));
    }
    return reading->model->nodes.count > 0
               ? CB_OK
               : cb_reading_warn(reading, "has no faces, so it adds nothing; points and lines are "
                                          "not surfaces");
}

static cb_status read_model(cb_model_reading *reading)
{
    const format *known = format_of(reading->path);
    if (!known) {
        return CB_REFUSE(reading, "not a mesh format that Citybake reads; export it as .obj, "
                                  ".gltf, .glb, .fbx, .ply or .stl");
    }
    CB_TRY(cb_reading_note_file(reading, reading->path));
    CB_TRY(known->read(reading));
    for (size_t i = 0; i < reading->model->meshes.count; i++) {
        measure(&reading->model->meshes.items[i]);
        cb_mesh_finish_looks(&reading->model->meshes.items[i]);
    }
    CB_TRY(warn_of_rounding(reading));
    return warn_of_what_is_missing(reading);
}

cb_status cb_model_read(const char *path, cb_model *model, cb_strings *warnings, cb_error *error)
{
    return read_model(
        &(cb_model_reading){.path = path, .model = model, .warnings = warnings, .error = error});
}

cb_status cb_model_read_art(const char *path, cb_model *model, cb_strings *warnings,
                            cb_error *error)
{
    return read_model(&(cb_model_reading){
        .path = path, .model = model, .warnings = warnings, .error = error, .with_art = true});
}

void cb_mesh_free(cb_mesh *mesh)
{
    for (size_t i = 0; i < mesh->materials.count; i++) {
        free(mesh->materials.items[i].name);
    }
    free(mesh->vertices.items);
    free(mesh->triangles.items);
    free(mesh->materials.items);
    free(mesh->looks.items);
    free(mesh->triangle_pieces);
    free(mesh->pieces);
    *mesh = (cb_mesh){0};
}

void cb_model_free(cb_model *model)
{
    for (size_t i = 0; i < model->meshes.count; i++) {
        cb_mesh_free(&model->meshes.items[i]);
    }
    for (size_t i = 0; i < model->images.count; i++) {
        cb_model_image_free(&model->images.items[i]);
    }
    free(model->images.items);
    free(model->meshes.items);
    free(model->nodes.items);
    cb_strings_free(&model->files);
    *model = (cb_model){0};
}
