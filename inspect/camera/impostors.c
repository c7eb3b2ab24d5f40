#include "citybake/impostors.h"
#include "base/status.h"
#include "inspect/camera/stage.h"

// Leaves *image as it is if the impostor lacks the layer. False if memory ran out.
static bool read_layer(cb_stage *stage, const cb_impostor_block *block, const cb_impostor *impostor,
                       cb_impostor_layer layer, const cb_image **image)
{
    cb_texture_mips mips = {.struct_size = sizeof mips};
    if (!(impostor->layers & 1U << layer) ||
        cb_impostor_get_atlas(stage->world, block, layer, &mips) != CB_OK) {
        return true;
    }
    const uint64_t key[3] = {block->id[0], block->id[1], layer};
    *image = cb_stage_image(stage, key, sizeof key, &mips);
    return *image != NULL;
}

static const cb_rays_material *read_material(cb_stage *stage, const cb_impostor_block *block,
                                             const cb_impostor *impostor)
{
    cb_stage_material material = {.base.color = {1, 1, 1},
                                  .lamp_scale = block->emission_scale * stage->lamps,
                                  .is_impostor = true};
    cb_rays_material *base = &material.base;
    if (!read_layer(stage, block, impostor, CB_IMPOSTOR_COLOR, &base->texture) ||
        !read_layer(stage, block, impostor, CB_IMPOSTOR_EMISSION, &base->emission_texture) ||
        !read_layer(stage, block, impostor, CB_IMPOSTOR_LAMPS, &material.lamp_texture) ||
        !read_layer(stage, block, impostor, CB_IMPOSTOR_REFLECTANCE,
                    &material.reflectance_texture)) {
        return NULL;
    }
    for (int k = 0; k < 3 && base->emission_texture; k++) {
        base->emission[k] = block->emission_scale;
    }
    return cb_stage_keep_material(stage, material);
}

static bool add_faces(cb_stage *stage, const cb_impostor *impostor,
                      const cb_impostor_vertex *vertices, const uint16_t *indices,
                      const cb_rays_material *material)
{
    const cb_transform frame = {{impostor->cos_yaw, 0, -impostor->sin_yaw},
                                {0, 1, 0},
                                {impostor->sin_yaw, 0, impostor->cos_yaw},
                                impostor->origin};
    bool ok = true;
    for (uint32_t at = 0; ok && at < impostor->index_count; at += 3) {
        cb_vec3 own[3], placed[3];
        for (uint32_t i = 0; i < 3; i++) {
            own[i] = cb_vec3_of_floats(vertices[indices[at + i]].position);
            placed[i] = cb_transform_point(&frame, own[i]);
        }
        cb_rays_face face = cb_rays_face_at(placed, stage->origin);
        face.material = material;
        for (int i = 0; i < 3; i++) {
            cb_impostor_uv(impostor, own[i], cb_triangle_normal(own[0], own[1], own[2]),
                           face.uvs[i]);
        }
        ok = cb_rays_add(stage->rays, &face);
    }
    return ok;
}

static cb_status add_impostor(cb_stage *stage, const cb_impostor_block *block, uint32_t index,
                              bool beside_art)
{
    cb_impostor impostor = {.struct_size = sizeof impostor};
    CB_TRY(cb_impostor_get_info(stage->world, block, index, &impostor));
    stage->has_distance = true;
    if (beside_art && impostor.hidden) {
        return CB_OK;
    }
    const cb_rays_material *material = read_material(stage, block, &impostor);
    cb_impostor_vertex *vertices = cb_allocate_raw(NULL, impostor.vertex_count, sizeof *vertices);
    uint16_t *indices = cb_allocate_raw(NULL, impostor.index_count, sizeof *indices);
    cb_status status = material && vertices && indices
                           ? cb_impostor_decode_mesh(stage->world, block, index, vertices, indices)
                           : CB_ERR_MEMORY;
    if (status == CB_OK && !add_faces(stage, &impostor, vertices, indices, material)) {
        status = CB_ERR_MEMORY;
    }
    free(vertices);
    free(indices);
    stage->impostor_count++;
    return status;
}

cb_status cb_stage_add_impostors(cb_stage *stage, bool beside_art, cb_error *error)
{
    cb_impostor_block block = {.struct_size = sizeof block};
    while (cb_impostor_next_block(stage->world, &block)) {
        for (uint32_t i = 0; i < block.impostor_count; i++) {
            const cb_status status = add_impostor(stage, &block, i, beside_art);
            if (status != CB_OK) {
                return CB_FAIL(error, status, "impostor %u of tile %d,%d %s", i, block.tile_x,
                               block.tile_z,
                               status == CB_ERR_MEMORY ? "does not fit in memory" : "is damaged");
            }
        }
    }
    return CB_OK;
}
