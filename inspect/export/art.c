#include "inspect/export/art.h"

#include "base/status.h"
#include "base/text.h"
#include "inspect/sources/mip_image.h"

enum { POSITIONS, NORMALS, UVS, FIRST_PART }; // A mesh's accessors. Empty parts have none.

static void end_accessor(cb_glb *glb, size_t start, int target, const char *type, size_t count)
{
    cb_writer_format(cb_glb_begin_accessor(glb, start, target),
                     "\"componentType\":%d,\"type\":\"%s\",\"count\":%zu}",
                     target == CB_GL_INDICES ? CB_GL_UNSIGNED_INT : CB_GL_FLOAT, type, count);
}

static void put_vertices(cb_glb *glb, const cb_drawing *drawing, const uint32_t *used,
                         cb_vec3 *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        points[i] = cb_drawing_position(drawing, used[i]);
    }
    cb_glb_put_positions(glb, points, count, (cb_vec3){0, 0, 0});
    size_t start = glb->binary.size;
    for (size_t i = 0; i < count; i++) {
        const cb_vec3 normal = cb_art_normal(&drawing->vertices[used[i]]);
        cb_writer_f32(&glb->binary, (float)normal.x);
        cb_writer_f32(&glb->binary, (float)normal.y);
        cb_writer_f32(&glb->binary, (float)normal.z);
    }
    end_accessor(glb, start, CB_GL_VERTICES, "VEC3", count);
    start = glb->binary.size;
    for (size_t i = 0; i < 2 * count; i++) {
        cb_writer_f32(&glb->binary, cb_drawing_uv(drawing, used[i / 2], (int)(i % 2)));
    }
    end_accessor(glb, start, CB_GL_VERTICES, "VEC2", count);
}

// Lists the vertices that the level uses, and gives each its number in that list, plus one.
static uint32_t number_vertices(const cb_drawing *drawing, uint32_t level, uint32_t *used,
                                uint32_t *numbers)
{
    const cb_art_part last = cb_drawing_part(drawing, level, drawing->info.part_count - 1);
    uint32_t count = 0;
    for (uint32_t i = cb_drawing_part(drawing, level, 0).first_index;
         i < last.first_index + last.index_count; i++) {
        const uint32_t vertex = cb_drawing_index(drawing, i);
        if (numbers[vertex] == 0) {
            used[count] = vertex;
            numbers[vertex] = ++count;
        }
    }
    return count;
}

static void put_shape(cb_art_glb *self, const cb_drawing *drawing)
{
    const size_t count = drawing->info.vertex_count;
    uint32_t *used = cb_allocate(NULL, count, sizeof *used);
    uint32_t *numbers = cb_allocate(NULL, count, sizeof *numbers);
    cb_vec3 *points = cb_allocate(NULL, count, sizeof *points);
    const bool ok =
        used && numbers && points && CB_PUSH(self->first_accessors, self->glb.accessors.count);
    self->failed |= !ok;
    if (ok) {
        put_vertices(&self->glb, drawing, used, points,
                     number_vertices(drawing, self->level, used, numbers));
    }
    for (uint32_t i = 0; ok && i < drawing->info.part_count; i++) {
        const cb_art_part part = cb_drawing_part(drawing, self->level, i);
        const size_t start = self->glb.binary.size;
        for (uint32_t j = 0; j < part.index_count; j++) {
            cb_writer_u32(&self->glb.binary,
                          numbers[cb_drawing_index(drawing, part.first_index + j)] - 1);
        }
        if (part.index_count > 0) {
            end_accessor(&self->glb, start, CB_GL_INDICES, "SCALAR", part.index_count);
        }
    }
    free(used);
    free(numbers);
    free(points);
}

static uint32_t put_texture(cb_art_glb *self, const cb_texture_mips *mips, const uint64_t id[2])
{
    cb_glb *glb = &self->glb;
    const uint32_t index = cb_intern_add(&self->textures, id, 2 * sizeof *id);
    self->failed |= index == CB_NO_INDEX;
    if (index == glb->textures.count) {
        const size_t start = glb->binary.size;
        cb_mip_write_png(&mips->mips[mips->first], mips->format, &glb->binary);
        cb_glb_end_texture(glb, start);
    }
    return index;
}

// Empties the scratch text into the list, unless the list has it already, and returns its index.
static uint32_t put_once(cb_art_glb *self, cb_writer *text, cb_intern *known, cb_glb_list *list)
{
    const uint32_t index =
        text->failed ? CB_NO_INDEX : cb_intern_add(known, text->data, text->size);
    self->failed |= index == CB_NO_INDEX;
    if (index == list->count) {
        cb_writer_put(cb_glb_next(list), text->data, text->size);
    }
    text->size = 0;
    return index;
}

static void put_use(cb_art_glb *self, const cb_world *world, const char *key,
                    const cb_texture *texture)
{
    cb_texture_mips mips = {.struct_size = sizeof mips};
    if (texture->width > 0 && cb_texture_get_mips(world, texture, &mips) == CB_OK) {
        cb_writer_format(&self->material, ",\"%s\":{\"index\":%u}", key,
                         put_texture(self, &mips, texture->id));
    }
}

static uint32_t put_material(cb_art_glb *self, const cb_world *world, const cb_art_part *part)
{
    cb_writer *json = &self->material;
    cb_writer_format(json, "{\"name\":");
    cb_glb_put_quoted(json, part->material);
    if (part->texture.alpha == CB_TEXTURE_CUT_OUT) {
        cb_writer_format(json, ",\"alphaMode\":\"MASK\",\"alphaCutoff\":%.9g",
                         part->texture.alpha_cutoff);
    } else if (part->texture.alpha == CB_TEXTURE_BLENDED) {
        cb_writer_format(json, ",\"alphaMode\":\"BLEND\"");
    }
    if (cb_glb_put_emission(&self->glb, part->emission, json)) {
        put_use(self, world, "emissiveTexture", &part->emission_texture);
    }
    cb_writer_format(json,
                     ",\"pbrMetallicRoughness\":{\"metallicFactor\":%.9g,\"roughnessFactor\":%.9g,"
                     "\"baseColorFactor\":[%.9g,%.9g,%.9g,1]",
                     CB_CLAMP(part->reflectance, 0, 1),
                     part->reflectance > 0 ? CB_CLAMP(part->roughness, 0, 1) : 1,
                     CB_CLAMP(part->color[0], 0, 1), CB_CLAMP(part->color[1], 0, 1),
                     CB_CLAMP(part->color[2], 0, 1));
    put_use(self, world, "baseColorTexture", &part->texture);
    cb_writer_format(json, "}}");
    return put_once(self, json, &self->materials, &self->glb.materials);
}

static uint32_t put_mesh(cb_art_glb *self, const cb_drawing *drawing, uint32_t first)
{
    cb_writer_format(&self->mesh, "{\"primitives\":[");
    for (uint32_t i = 0, written = 0; i < drawing->info.part_count; i++) {
        const cb_art_part part = cb_drawing_part(drawing, self->level, i);
        if (part.index_count > 0) {
            cb_writer_format(&self->mesh,
                             "%s{\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,\"TEXCOORD_0\":%u},"
                             "\"indices\":%u,\"material\":%u}",
                             written > 0 ? "," : "", first + POSITIONS, first + NORMALS,
                             first + UVS, first + FIRST_PART + written,
                             put_material(self, drawing->world, &part));
            written++;
        }
    }
    cb_writer_format(&self->mesh, "]}");
    return put_once(self, &self->mesh, &self->meshes, &self->glb.meshes);
}

cb_status cb_art_glb_add(void *user, const cb_drawing *drawing, cb_error *error)
{
    cb_art_glb *self = user;
    const cb_art_batch *info = &drawing->info;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < info->part_count; i++) {
        triangles += cb_drawing_part(drawing, self->level, i).index_count / 3;
    }
    if (triangles == 0) {
        return CB_OK;
    }
    const uint32_t shape = cb_intern_add(&self->shapes, info->mesh_id, sizeof info->mesh_id);
    if (shape == self->first_accessors.count) {
        put_shape(self, drawing);
    }
    if (shape >= self->first_accessors.count) {
        return CB_FAIL_MEMORY(error);
    }
    const uint32_t mesh = put_mesh(self, drawing, self->first_accessors.items[shape]);
    for (uint32_t i = 0; i < info->instance_count; i++) {
        const cb_transform t = cb_drawing_transform(drawing, i);
        cb_writer_format(cb_glb_next(&self->glb.nodes),
                         "{\"mesh\":%u,\"matrix\":[%.9g,%.9g,%.9g,0,%.9g,%.9g,%.9g,0,"
                         "%.9g,%.9g,%.9g,0,%.14g,%.14g,%.14g,1]}",
                         mesh, t.x.x, t.x.y, t.x.z, t.y.x, t.y.y, t.y.z, t.z.x, t.z.y, t.z.z,
                         t.origin.x, t.origin.y, t.origin.z);
    }
    self->triangle_count += triangles * info->instance_count;
    return self->failed || self->glb.binary.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

cb_status cb_art_glb_end(cb_art_glb *self, cb_status status, const char *path, uint64_t *triangles,
                         cb_error *error)
{
    if (status == CB_OK) {
        status = cb_glb_write(&self->glb, path, error);
    }
    *triangles = self->triangle_count;
    cb_glb_free(&self->glb);
    cb_intern_free(&self->shapes);
    cb_intern_free(&self->meshes);
    cb_intern_free(&self->materials);
    cb_intern_free(&self->textures);
    cb_writer_free(&self->mesh);
    cb_writer_free(&self->material);
    free(self->first_accessors.items);
    return status;
}

cb_status cb_export_art_glb(const cb_world *world, uint32_t level, const char *path,
                            uint64_t *triangles, cb_error *error)
{
    cb_art_glb self = {.glb.scene_name = "art", .level = level};
    cb_status status = CB_OK;
    for (uint32_t zone = 0; status == CB_OK && zone < cb_world_zone_count(world); zone++) {
        status = cb_art_visit_zone(world, zone, cb_art_glb_add, &self, error);
    }
    return cb_art_glb_end(&self, status, path, triangles, error);
}
