// Reads the mesh files that the scene places, and makes their meshes the scene's.
#include "builders/scene/materials.h"
#include "builders/scene/parallel.h"
#include "builders/scene/sections.h"

#include <string.h>

static cb_status add_cube(cb_loader *loader)
{
    // A corner's bits are its sides in x, y and z.
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    cb_scene *scene = loader->scene;
    if (!CB_PUSH(scene->meshes, (cb_scene_mesh){0})) {
        return CB_FAIL_MEMORY(loader->error);
    }
    cb_mesh *cube = &scene->meshes.items[CB_CUBE_MESH].mesh;
    cube->bounds = (cb_box){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
    bool kept = CB_PUSH(cube->materials, (cb_mesh_material){.name = cb_format("%s", "")}) &&
                cube->materials.items[0].name;
    for (int i = 0; kept && i < 8; i++) {
        kept = CB_PUSH(cube->vertices,
                       (cb_vec3){(i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2 & 1) - 0.5});
    }
    for (int i = 0; kept && i < 12; i++) {
        const uint32_t *face = faces[i / 2];
        kept =
            CB_PUSH(cube->triangles, (cb_triangle){{face[0], face[1 + i % 2], face[2 + i % 2]}, 0});
    }
    if (!kept) {
        return CB_FAIL_MEMORY(loader->error);
    }
    memcpy(cube->materials.items[0].color, cb_default_material.color, sizeof(float[3]));
    return CB_OK;
}

static cb_status read_model(void *user, size_t index, cb_error *error)
{
    const cb_loader *loader = user;
    cb_model_file *file = &loader->models.items[index];
    if (!file->used) {
        return CB_OK;
    }
    const cb_status status = (loader->with_art ? cb_model_read_art : cb_model_read)(
        file->path, &file->model, &file->warnings, error);
    if (status != CB_OK && file->place) {
        cb_error_blame_use(error, status, "used", file->place);
    }
    return status;
}

// `listed` keeps a file that many models share, such as an MTL, from being listed for each.
static cb_status list_file(cb_loader *loader, cb_intern *listed, const char *path)
{
    const uint32_t known = cb_intern_count(listed), index = cb_intern_add_text(listed, path);
    return index < known || (index == known && cb_strings_add(&loader->scene->files, "%s", path))
               ? CB_OK
               : CB_FAIL_MEMORY(loader->error);
}

static cb_status report_reading(cb_loader *loader, cb_intern *listed, const cb_model_file *file)
{
    if (file->used) {
        CB_TRY(list_file(loader, listed, file->path));
    }
    for (size_t i = 0; i < file->model.files.count; i++) {
        CB_TRY(list_file(loader, listed, file->model.files.items[i]));
    }
    for (size_t i = 0; i < file->warnings.count; i++) {
        CB_TRY(CB_WARN(loader, "%s", file->warnings.items[i]));
    }
    return CB_OK;
}

static cb_status read_files(cb_loader *loader)
{
    size_t stopped;
    const cb_status read = cb_run_jobs(read_model, loader, 0, loader->models.count, loader->threads,
                                       &stopped, loader->error);
    cb_intern listed = {0};
    cb_status status = CB_OK;
    for (size_t i = 0; i < stopped && status == CB_OK; i++) {
        status = report_reading(loader, &listed, &loader->models.items[i]);
    }
    cb_intern_free(&listed);
    return status == CB_OK ? read : status;
}

static cb_status take_meshes(cb_loader *loader, cb_model_file *file)
{
    cb_scene *scene = loader->scene;
    cb_model *model = &file->model;
    for (size_t i = 0; i < model->nodes.count; i++) {
        const cb_mesh *mesh = &model->meshes.items[model->nodes.items[i].mesh];
        file->triangle_count += (double)mesh->triangles.count;
    }
    file->first_mesh = (uint32_t)scene->meshes.count;
    for (size_t i = 0; i < model->meshes.count; i++) {
        if (!CB_PUSH(scene->meshes, (cb_scene_mesh){.mesh = model->meshes.items[i]})) {
            return CB_FAIL_MEMORY(loader->error);
        }
        model->meshes.items[i] = (cb_mesh){0};
    }
    return CB_OK;
}

cb_status cb_read_models(cb_loader *loader)
{
    CB_TRY(read_files(loader));
    CB_TRY(loader->with_art ? cb_find_textures(loader) : CB_OK);
    CB_TRY(add_cube(loader));
    for (size_t i = 0; i < loader->models.count; i++) {
        CB_TRY(take_meshes(loader, &loader->models.items[i]));
    }
    for (size_t i = 0; i < loader->scene->meshes.count; i++) {
        CB_TRY(cb_materials_bind(loader, &loader->scene->meshes.items[i]));
    }
    return cb_materials_warn_of_slips(loader);
}

static cb_status find_pieces(void *user, size_t index, cb_error *error)
{
    return cb_mesh_find_pieces(&((cb_scene *)user)->meshes.items[index].mesh, error);
}

cb_status cb_find_all_pieces(cb_loader *loader)
{
    size_t stopped;
    return cb_run_jobs(find_pieces, loader->scene, 0, loader->scene->meshes.count, loader->threads,
                       &stopped, loader->error);
}
