#include "inspect/export/far.h"

#include "base/file.h"
#include "base/text.h"
#include "builders/scene/intern.h"
#include "inspect/export/obj.h"
#include "inspect/sources/mip_image.h"

#include <inttypes.h>
#include <string.h>

typedef struct far_export {
    const cb_far_export *order;
    cb_obj obj;
    cb_intern colors;
    uint64_t triangle_count;
} far_export;

static cb_status put_atlas(far_export *self, const cb_impostor_block *block, cb_error *error)
{
    const char *path = self->order->path;
    char *image_path = cb_format("%.*s_%d_%d.png", (int)(strlen(path) - strlen(".obj")), path,
                                 block->tile_x, block->tile_z);
    cb_texture_mips mips = {.struct_size = sizeof mips};
    cb_impostor_get_atlas(self->order->world, block, CB_IMPOSTOR_COLOR, &mips);
    cb_writer image = {0};
    cb_mip_write_png(&mips.mips[CB_MAX(self->order->mip, mips.first)], mips.format, &image);
    const cb_status status = image_path && !image.failed
                                 ? cb_file_write(image_path, cb_writer_bytes(&image), false, error)
                                 : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        cb_writer_format(&self->obj.materials, "newmtl block_%d_%d\nKd 1 1 1\n", block->tile_x,
                         block->tile_z);
        cb_obj_put_statement(&self->obj.materials, "map_Kd", cb_path_name(image_path));
    }
    cb_writer_free(&image);
    free(image_path);
    return status;
}

static void put_vertex(cb_obj *obj, cb_vec3 at)
{
    cb_writer_format(&obj->text, "v %.4f %.4f %.4f\n", at.x, at.y, at.z);
}

// Impostors come first, so each vertex has the texture coordinates of the same number.
static cb_status put_impostor(void *user, const cb_far_shape *shape, cb_error *error)
{
    far_export *self = user;
    cb_obj *obj = &self->obj;
    const cb_impostor_block *block = shape->block;
    CB_TRY(shape->index == 0 ? put_atlas(self, block, error) : CB_OK);
    cb_writer_format(&obj->text, "o %s_%d_%d_%u\nusemtl block_%d_%d\n",
                     shape->info.is_ground ? "ground" : "building", block->tile_x, block->tile_z,
                     shape->index, block->tile_x, block->tile_z);
    for (uint32_t i = 0; i < shape->info.index_count; i++) {
        put_vertex(obj, shape->corners[i].at);
        cb_writer_format(&obj->text, "vt %.6f %.6f\n", shape->corners[i].uv[0],
                         1 - shape->corners[i].uv[1]);
    }
    for (uint32_t i = 0; i < shape->info.index_count; i++) {
        const uint64_t number = ++obj->vertex_count;
        cb_writer_format(&obj->text, "%s %" PRIu64 "/%" PRIu64 "%s", i % 3 ? "" : "f", number,
                         number, i % 3 == 2 ? "\n" : "");
    }
    self->triangle_count += shape->info.index_count / 3;
    return obj->text.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static void use_color(far_export *self, const float color[3])
{
    const size_t known = cb_intern_count(&self->colors);
    const uint32_t number = cb_intern_add(&self->colors, color, 3 * sizeof *color);
    self->obj.text.failed |= number == CB_NO_INDEX;
    if (number == known) {
        cb_writer_format(&self->obj.materials, "newmtl color_%u\nKd %.4f %.4f %.4f\n", number,
                         color[0], color[1], color[2]);
    }
    cb_writer_format(&self->obj.text, "usemtl color_%u\n", number);
}

static void put_part(far_export *self, const cb_drawing *drawing, const cb_art_part *part)
{
    use_color(self, part->color);
    for (uint32_t copy = 0; copy < drawing->info.instance_count; copy++) {
        const uint64_t first =
            self->obj.vertex_count + 1 + (uint64_t)copy * drawing->info.vertex_count;
        const uint32_t second = drawing->info.mirrored ? 2 : 1;
        for (uint32_t at = part->first_index; at < part->first_index + part->index_count; at += 3) {
            cb_writer_format(&self->obj.text, "f %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                             first + cb_drawing_index(drawing, at),
                             first + cb_drawing_index(drawing, at + second),
                             first + cb_drawing_index(drawing, at + 3 - second));
            self->triangle_count++;
        }
    }
}

static cb_status put_drawing(void *user, const cb_drawing *drawing, cb_error *error)
{
    far_export *self = user;
    const cb_art_batch *info = &drawing->info;
    cb_writer_format(&self->obj.text, "o model_%u_%u\n", drawing->zone, drawing->batch);
    for (uint32_t copy = 0; copy < info->instance_count; copy++) {
        const cb_transform transform = cb_drawing_transform(drawing, copy);
        for (uint32_t i = 0; i < info->vertex_count; i++) {
            put_vertex(&self->obj, cb_transform_point(&transform, cb_drawing_position(drawing, i)));
        }
    }
    for (uint32_t i = 0; i < info->part_count; i++) {
        const cb_art_part part = cb_drawing_part(drawing, 0, i);
        put_part(self, drawing, &part);
    }
    self->obj.vertex_count += (uint64_t)info->instance_count * info->vertex_count;
    return self->obj.text.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

cb_status cb_export_far_obj(const cb_far_export *order, uint64_t *triangles, cb_error *error)
{
    far_export self = {.order = order};
    CB_TRY(cb_obj_begin(&self.obj, order->path, "city from afar", error));
    cb_status status =
        cb_far_visit_impostors(order->world, order->area, put_impostor, &self, error);
    if (status == CB_OK) {
        status = cb_far_visit_drawings(order->world, order->area, put_drawing, &self, error);
    }
    *triangles = self.triangle_count;
    cb_intern_free(&self.colors);
    return cb_obj_end(&self.obj, order->path, status, error);
}
