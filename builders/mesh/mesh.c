#include "builders/mesh/mesh.h"

#include "base/file.h"
#include "builders/mesh/obj.h"

typedef struct format {
    const char *extension;
    cb_status (*read)(cb_reading *reading);
} format;

static const format *format_of(const char *path)
{
    static const format formats[] = {{".obj", cb_obj_read}};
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

static cb_status warn_of_what_is_missing(cb_reading *reading)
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

cb_status cb_model_read(const char *path, cb_model *model, cb_strings *warnings, cb_error *error)
{
    cb_reading reading = {.path = path, .model = model, .warnings = warnings, .error = error};
    const format *known = format_of(path);
    if (!known) {
        return CB_REFUSE(&reading, "not a mesh format that Citybake reads; export it as .obj, "
                                   ".gltf, .glb, .fbx, .ply or .stl");
    }
    CB_TRY(cb_reading_note_file(&reading, path));
    CB_TRY(known->read(&reading));
    for (size_t i = 0; i < model->meshes.count; i++) {
        measure(&model->meshes.items[i]);
    }
    return warn_of_what_is_missing(&reading);
}

void cb_mesh_free(cb_mesh *mesh)
{
    for (size_t i = 0; i < mesh->materials.count; i++) {
        free(mesh->materials.items[i].name);
    }
    free(mesh->vertices.items);
    free(mesh->triangles.items);
    free(mesh->materials.items);
    free(mesh->triangle_pieces);
    free(mesh->pieces);
    *mesh = (cb_mesh){0};
}

void cb_model_free(cb_model *model)
{
    for (size_t i = 0; i < model->meshes.count; i++) {
        cb_mesh_free(&model->meshes.items[i]);
    }
    free(model->meshes.items);
    free(model->nodes.items);
    cb_strings_free(&model->files);
    *model = (cb_model){0};
}
