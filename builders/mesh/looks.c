#include "builders/mesh/looks.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

// Adding zero gives -0 and +0 the same bits.
static void store_uv(cb_corner_look *look, double u, double down)
{
    const bool finite = fabs(u) <= FLT_MAX && fabs(down) <= FLT_MAX;
    look->uv[0] = finite ? (float)u + 0.0F : 0;
    look->uv[1] = finite ? (float)down + 0.0F : 0;
}

void cb_look_set_uv(cb_corner_look *look, double u, double v)
{
    store_uv(look, u, 1 - v);
}

void cb_look_set_normal(cb_corner_look *look, cb_vec3 normal)
{
    const double length = cb_length(normal), parts[3] = {normal.x, normal.y, normal.z};
    for (int i = 0; i < 3; i++) {
        look->normal[i] = isnormal(length) ? (float)(parts[i] / length) + 0.0F : 0;
    }
}

void cb_mesh_material_tile(cb_mesh_material *material, const double scale[2],
                           const double offset[2])
{
    const double map[2][3] = {{scale[0], 0, offset[0]}, {0, scale[1], 1 - scale[1] - offset[1]}};
    memcpy(material->uv_map, map, sizeof map);
}

void cb_mesh_material_mask_light(cb_mesh_material *material, uint32_t image)
{
    material->emission_image = image;
    if (image == 0) {
        cb_mesh_material_light(material, (cb_vec3){0, 0, 0});
    }
}

void cb_mesh_finish_looks(cb_mesh *mesh)
{
    bool said = false;
    for (size_t i = 0; i < mesh->looks.count; i++) {
        const cb_mesh_material *material =
            &mesh->materials.items[mesh->triangles.items[i].material];
        const double *across = material->uv_map[0], *down = material->uv_map[1];
        for (int k = 0; k < 3; k++) {
            cb_corner_look *look = &mesh->looks.items[i].corners[k];
            const double u = look->uv[0], v = look->uv[1];
            store_uv(look, across[0] * u + across[1] * v + across[2],
                     down[0] * u + down[1] * v + down[2]);
            said = said || u != 0 || v != 0 || look->normal[0] != 0 || look->normal[1] != 0 ||
                   look->normal[2] != 0;
        }
    }
    if (!said) {
        free(mesh->looks.items);
        memset(&mesh->looks, 0, sizeof mesh->looks);
    }
}

// Takes over `name`.
static cb_status add_image(cb_model_reading *reading, char *name, cb_bytes content, uint32_t *image)
{
    cb_model_image added = {.name = name};
    if (content.size > 0) {
        cb_writer_put(&added.embedded, content.data, content.size);
    }
    if (!name || added.embedded.failed || !CB_PUSH(reading->model->images, added)) {
        cb_model_image_free(&added);
        return CB_FAIL_MEMORY(reading->error);
    }
    *image = (uint32_t)reading->model->images.count;
    return CB_OK;
}

cb_status cb_reading_find_image(cb_model_reading *reading, const char *owner, const char *name,
                                uint32_t *image)
{
    char *path = NULL;
    const cb_status status = cb_reading_find(reading, owner, name, &path);
    if (status == CB_OK && image) {
        return add_image(reading, path, (cb_bytes){0}, image);
    }
    free(path);
    if (image) {
        *image = 0;
    }
    if (status == CB_NOT_FOUND && reading->missing_textures++ == 0) {
        snprintf(reading->first_missing_texture, sizeof reading->first_missing_texture, "%s", name);
    }
    return status == CB_NOT_FOUND ? CB_OK : status;
}

cb_status cb_reading_embed_image(cb_model_reading *reading, const char *label, cb_bytes content,
                                 uint32_t *image)
{
    if (content.size == 0) {
        *image = 0;
        return cb_reading_warn(reading, "%s is empty, so its materials have no texture", label);
    }
    return add_image(reading, cb_format("%s: %s", reading->path, label), content, image);
}

void cb_model_image_free(cb_model_image *image)
{
    free(image->name);
    cb_writer_free(&image->embedded);
    *image = (cb_model_image){0};
}
