#include "inspect/camera/stage.h"

#include "base/status.h"
#include "inspect/sources/mip_image.h"

#include <string.h>

#define WATER_REFLECTANCE 0.15F // For water whose material gives none.
#define BLENDED_CUTOFF 0.1F     // What is blended is drawn opaque, but for its clearest texels.

cb_status cb_stage_begin(cb_stage *stage, const cb_world *world, cb_vec3 origin, float lamps,
                         cb_error *error)
{
    *stage = (cb_stage){.world = world, .origin = origin, .lamps = lamps};
    return cb_rays_create(&stage->rays, error);
}

void cb_stage_free(cb_stage *stage)
{
    cb_rays_destroy(stage->rays);
    for (size_t i = 0; i < stage->images.count; i++) {
        free(stage->images.items[i]->texels);
    }
    cb_arena_free(&stage->arena);
    cb_intern_free(&stage->shape_keys);
    cb_intern_free(&stage->image_keys);
    free(stage->normals.items);
    free((void *)stage->shapes.items);
    free((void *)stage->images.items);
}

const cb_image *cb_stage_image(cb_stage *stage, const void *key, size_t key_size,
                               const cb_texture_mips *mips)
{
    const uint32_t index = cb_intern_add(&stage->image_keys, key, key_size);
    if (index < stage->images.count) {
        return stage->images.items[index];
    }
    const cb_texture_mip *mip = &mips->mips[mips->first];
    cb_image *image = cb_arena_take(&stage->arena, 1, sizeof *image);
    if (index == CB_NO_INDEX || !image || !CB_PUSH(stage->images, image)) {
        return NULL;
    }
    *image = (cb_image){mip->width, mip->height, cb_mip_decode(mip, mips->format)};
    return image->texels ? image : NULL;
}

const cb_rays_material *cb_stage_keep_material(cb_stage *stage, cb_stage_material material)
{
    cb_stage_material *kept = cb_arena_take(&stage->arena, 1, sizeof *kept);
    if (!kept) {
        return NULL;
    }
    *kept = material;
    return &kept->base;
}

// Leaves *image as it is if there is no such texture. False if memory ran out.
static bool read_texture(cb_stage *stage, const cb_texture *texture, const cb_image **image)
{
    cb_texture_mips mips = {.struct_size = sizeof mips};
    if (cb_texture_get_mips(stage->world, texture, &mips) != CB_OK) {
        return true;
    }
    *image = cb_stage_image(stage, texture->id, sizeof texture->id, &mips);
    return *image != NULL;
}

static bool read_material(cb_stage *stage, const cb_art_part *part, cb_rays_material *material)
{
    memset(material, 0, sizeof *material); // Its padding goes into a key.
    for (int k = 0; k < 3; k++) {
        material->color[k] = part->color[k];
        material->emission[k] = part->emission[k] * (part->lamp ? stage->lamps : 1);
    }
    material->reflectance =
        part->water && part->reflectance == 0 ? WATER_REFLECTANCE : part->reflectance;
    material->alpha_cutoff = part->texture.alpha == CB_TEXTURE_CUT_OUT ? part->texture.alpha_cutoff
                             : part->texture.alpha == CB_TEXTURE_BLENDED ? BLENDED_CUTOFF
                                                                         : 0;
    return read_texture(stage, &part->texture, &material->texture) &&
           read_texture(stage, &part->emission_texture, &material->emission_texture);
}

static bool add_triangle(cb_stage *stage, const cb_drawing *drawing, uint32_t first_index,
                         const cb_rays_material *material, cb_rays *shape)
{
    uint32_t vertices[3];
    cb_vec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        vertices[i] = cb_drawing_index(drawing, first_index + i);
        corners[i] = cb_drawing_position(drawing, vertices[i]);
    }
    cb_rays_face face = cb_rays_face_at(corners, (cb_vec3){0, 0, 0});
    face.material = material;
    cb_corner_normals normals = {0};
    bool is_flat = true;
    for (int i = 0; i < 3; i++) {
        const cb_art_vertex *vertex = &drawing->vertices[vertices[i]];
        const cb_vec3 normal = cb_art_normal(vertex);
        cb_vec3_to_floats(normal, normals.corners[i]);
        is_flat &= memcmp(vertex->normal, drawing->vertices[vertices[0]].normal, 2) == 0;
        face.uvs[i][0] = cb_drawing_uv(drawing, vertices[i], 0);
        face.uvs[i][1] = cb_drawing_uv(drawing, vertices[i], 1);
    }
    face.tag = is_flat ? 0 : (uint32_t)stage->normals.count + 1;
    return (is_flat || CB_PUSH(stage->normals, normals)) && cb_rays_add(shape, &face);
}

static bool fill_shape(cb_stage *stage, const cb_drawing *drawing, cb_rays *shape)
{
    for (uint32_t i = 0; i < drawing->info.part_count; i++) {
        const cb_art_part part = cb_drawing_part(drawing, 0, i);
        cb_stage_material read = {0};
        const cb_rays_material *material =
            read_material(stage, &part, &read.base) ? cb_stage_keep_material(stage, read) : NULL;
        if (!material) {
            return false;
        }
        for (uint32_t at = 0; at < part.index_count; at += 3) {
            if (!add_triangle(stage, drawing, part.first_index + at, material, shape)) {
                return false;
            }
        }
    }
    return true;
}

// Batches with the same mesh and materials share a shape.
static uint32_t find_shape(cb_stage *stage, const cb_drawing *drawing)
{
    cb_writer key = {0};
    cb_writer_put(&key, drawing->info.mesh_id, sizeof drawing->info.mesh_id);
    for (uint32_t i = 0; i < drawing->info.part_count; i++) {
        const cb_art_part part = cb_drawing_part(drawing, 0, i);
        cb_rays_material material;
        key.failed |= !read_material(stage, &part, &material);
        cb_writer_put(&key, &material, sizeof material);
    }
    const uint32_t index =
        key.failed ? CB_NO_INDEX : cb_intern_add(&stage->shape_keys, key.data, key.size);
    cb_writer_free(&key);
    return index;
}

static cb_status place(cb_stage *stage, const cb_drawing *drawing, cb_error *error)
{
    if (drawing->info.instance_count == 0) {
        return CB_OK;
    }
    const uint32_t index = find_shape(stage, drawing);
    bool ok = index != CB_NO_INDEX;
    if (index == stage->shapes.count) {
        cb_rays *shape = cb_rays_add_shape(stage->rays);
        ok = shape && CB_PUSH(stage->shapes, shape) && fill_shape(stage, drawing, shape);
    }
    for (uint32_t i = 0; ok && i < drawing->info.instance_count; i++) {
        cb_transform transform = cb_drawing_transform(drawing, i);
        transform.origin = cb_sub(transform.origin, stage->origin);
        ok = cb_rays_place(stage->rays, stage->shapes.items[index], &transform);
    }
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status add_backdrop(void *stage, const cb_drawing *drawing, cb_error *error)
{
    return place(stage, drawing, error);
}

static cb_status add_art(void *user, const cb_drawing *drawing, cb_error *error)
{
    cb_stage *stage = user;
    stage->instance_count += drawing->info.instance_count;
    return place(stage, drawing, error);
}

static cb_status add_zones(cb_stage *stage, bool of_background, cb_error *error)
{
    for (uint32_t zone = 0; zone < cb_world_zone_count(stage->world); zone++) {
        cb_zone_info info = {.struct_size = sizeof info};
        cb_world_get_zone_info(stage->world, zone, &info);
        if ((info.kind == CB_ZONE_KIND_BACKGROUND) == of_background) {
            CB_TRY(cb_art_visit_zone(stage->world, zone, of_background ? add_backdrop : add_art,
                                     stage, error));
        }
    }
    return CB_OK;
}

cb_status cb_stage_add_art(cb_stage *stage, cb_error *error)
{
    return add_zones(stage, false, error);
}

cb_status cb_stage_add_backdrop(cb_stage *stage, cb_error *error)
{
    return add_zones(stage, true, error);
}

typedef struct copies {
    cb_stage *stage;
    cb_art_instance *instances;
    uint32_t count;
} copies;

static cb_status add_copies(void *user, const cb_drawing *drawing, cb_error *error)
{
    const copies *wanted = user;
    cb_drawing moved = *drawing;
    moved.instances = wanted->instances;
    moved.info.instance_count = wanted->count;
    moved.info.origin = wanted->stage->origin;
    return place(wanted->stage, &moved, error);
}

cb_status cb_stage_add_copies(cb_stage *stage, uint32_t zone, uint32_t batch,
                              cb_art_instance *instances, uint32_t count, cb_error *error)
{
    return cb_art_visit_batch(stage->world, zone, batch, add_copies,
                              &(copies){stage, instances, count}, error);
}
