#include "builders/rays/palette.h"

#include "builders/texture/texture.h"

#include <string.h>

// Rays cannot blend, so they stop at what is more than half opaque.
#define BLENDED_CUTOFF 0.5F

uint32_t cb_material_of_triangle(const cb_scene *scene, const cb_instance *instance,
                                 uint32_t triangle)
{
    const cb_scene_mesh *mesh = &scene->meshes.items[instance->mesh];
    return instance->material != CB_NO_MATERIAL
               ? instance->material
               : mesh->materials[mesh->mesh.triangles.items[triangle].material];
}

static cb_rays_material without_textures(const cb_material *source, const cb_lighting *lighting)
{
    const cb_alpha_use alpha = source->texture ? source->texture->alpha : CB_ALPHA_IGNORED;
    cb_rays_material material = {.reflectance = source->finish.reflectance,
                                 .alpha_cutoff = alpha == CB_ALPHA_CUTS
                                                     ? source->texture->alpha_cutoff
                                                 : alpha == CB_ALPHA_BLENDS ? BLENDED_CUTOFF
                                                                            : 0};
    memcpy(material.color, source->color, sizeof material.color);
    cb_material_emission(source, lighting ? lighting : &(cb_lighting){.lamps = 1},
                         material.emission);
    return material;
}

static bool prepare(cb_rays_palette *palette)
{
    const cb_scene *scene = palette->scene;
    if (!palette->materials) {
        palette->materials = cb_allocate(NULL, scene->materials.count, sizeof *palette->materials);
        palette->images = cb_allocate(NULL, scene->textures.count, sizeof *palette->images);
        for (size_t i = 0; palette->materials && i < scene->materials.count; i++) {
            palette->materials[i] = without_textures(&scene->materials.items[i], palette->lighting);
        }
    }
    return palette->materials && palette->images;
}

static cb_status find_image(cb_rays_palette *palette, const cb_scene_texture *texture,
                            const cb_image **found, cb_error *error)
{
    if (!texture) {
        return CB_OK;
    }
    cb_image *image = &palette->images[texture - palette->scene->textures.items];
    *found = image;
    return image->texels ? CB_OK : cb_texture_decode(texture, image, NULL, error);
}

cb_status cb_rays_palette_face(cb_rays_palette *palette, const cb_instance *instance,
                               uint32_t triangle, cb_vec3 origin, cb_rays_face *face,
                               cb_error *error)
{
    if (!prepare(palette)) {
        return CB_FAIL_MEMORY(error);
    }
    const uint32_t index = cb_material_of_triangle(palette->scene, instance, triangle);
    const cb_material *source = &palette->scene->materials.items[index];
    cb_rays_material *material = &palette->materials[index];
    CB_TRY(find_image(palette, source->texture, &material->texture, error));
    CB_TRY(find_image(palette, source->emission_texture, &material->emission_texture, error));

    const cb_mesh *mesh = &palette->scene->meshes.items[instance->mesh].mesh;
    const bool mirrored = cb_transform_determinant(&instance->transform) < 0;
    cb_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        const uint32_t vertex = mesh->triangles.items[triangle].corners[mirrored ? 2 - i : i];
        corners[i] = cb_transform_point(&instance->transform, mesh->vertices.items[vertex]);
    }
    *face = cb_rays_face_at(corners, origin);
    face->material = material;
    for (int i = 0; triangle < mesh->looks.count && i < 3; i++) {
        memcpy(face->uvs[i], mesh->looks.items[triangle].corners[mirrored ? 2 - i : i].uv,
               sizeof face->uvs[i]);
    }
    return CB_OK;
}

void cb_rays_palette_free(cb_rays_palette *palette)
{
    for (size_t i = 0; palette->images && i < palette->scene->textures.count; i++) {
        free(palette->images[i].texels);
    }
    free(palette->images);
    free(palette->materials);
    *palette = (cb_rays_palette){0};
}
