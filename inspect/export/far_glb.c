#include "inspect/export/far.h"

#include "base/status.h"
#include "base/text.h"
#include "builders/texture/srgb.h"
#include "inspect/export/art.h"
#include "inspect/sources/mip_image.h"

// An atlas has no roughness, so whatever reflects more than a little is given this, out of 255.
enum { LITTLE = 8, MIRROR_ROUGHNESS = 40 };

typedef struct far_export {
    const cb_far_export *order;
    cb_art_glb art;
    cb_srgb srgb;
} far_export;

// Without texels if the block lacks the layer.
static cb_image read_layer(far_export *self, const cb_impostor_block *block,
                           cb_impostor_layer layer)
{
    cb_texture_mips mips = {.struct_size = sizeof mips};
    if (cb_impostor_get_atlas(self->order->world, block, layer, &mips) != CB_OK) {
        return (cb_image){0};
    }
    const cb_texture_mip *mip = &mips.mips[CB_MAX(self->order->mip, mips.first)];
    const cb_image image = {mip->width, mip->height, cb_mip_decode(mip, mips.format)};
    self->art.failed |= !image.texels;
    return image;
}

// glTF has one emission, so the lamps are lit.
static cb_image read_emission(far_export *self, const cb_impostor_block *block)
{
    const cb_image steady = read_layer(self, block, CB_IMPOSTOR_EMISSION);
    const cb_image lamps = read_layer(self, block, CB_IMPOSTOR_LAMPS);
    if (!steady.texels) {
        return lamps;
    }
    for (size_t i = 0; lamps.texels && i < (size_t)4 * lamps.width * lamps.height; i++) {
        steady.texels[i] = CB_MAX(steady.texels[i], lamps.texels[i]);
    }
    free(lamps.texels);
    return steady;
}

// glTF keeps roughness in green and metal in blue, both linear.
static cb_image read_metal(far_export *self, const cb_impostor_block *block)
{
    const cb_image image = read_layer(self, block, CB_IMPOSTOR_REFLECTANCE);
    for (size_t i = 0; image.texels && i < (size_t)image.width * image.height; i++) {
        uint8_t *texel = image.texels + 4 * i;
        texel[2] = (uint8_t)lroundf(255 * self->srgb.linear[texel[1]]);
        texel[1] = texel[2] > LITTLE ? MIRROR_ROUGHNESS : UINT8_MAX;
    }
    return image;
}

// Frees the texels. False if there were none.
static bool put_image(cb_glb *glb, const char *key, cb_image image)
{
    if (!image.texels) {
        return false;
    }
    const size_t start = glb->binary.size;
    cb_image_write_png(&image, &glb->binary);
    cb_writer_format(&glb->materials.text, ",\"%s\":{\"index\":%u}", key,
                     cb_glb_end_texture(glb, start));
    free(image.texels);
    return true;
}

static void put_material(far_export *self, const cb_impostor_block *block)
{
    cb_glb *glb = &self->art.glb;
    cb_writer *json = cb_glb_next(&glb->materials);
    cb_writer_format(json, "{\"name\":\"block %d,%d\"", block->tile_x, block->tile_z);
    if (put_image(glb, "emissiveTexture", read_emission(self, block))) {
        const float scale = block->emission_scale;
        cb_glb_put_emission(glb, (const float[]){scale, scale, scale}, json);
    }
    cb_writer_format(json, ",\"pbrMetallicRoughness\":{\"roughnessFactor\":1");
    put_image(glb, "baseColorTexture", read_layer(self, block, CB_IMPOSTOR_COLOR));
    const bool reflects = put_image(glb, "metallicRoughnessTexture", read_metal(self, block));
    cb_writer_format(json, ",\"metallicFactor\":%d}}", reflects);
}

// Without normals, which has a reader shade each triangle flat.
static cb_status put_impostor(void *user, const cb_far_shape *shape, cb_error *error)
{
    far_export *self = user;
    cb_glb *glb = &self->art.glb;
    const size_t count = shape->info.index_count;
    cb_vec3 *points = cb_allocate_raw(NULL, count, sizeof *points);
    if (!points) {
        return CB_FAIL_MEMORY(error);
    }
    if (shape->index == 0) {
        put_material(self, shape->block);
    }
    const size_t start = glb->binary.size;
    for (size_t i = 0; i < count; i++) {
        points[i] = shape->corners[i].at;
        cb_writer_f32(&glb->binary, shape->corners[i].uv[0]);
        cb_writer_f32(&glb->binary, shape->corners[i].uv[1]);
    }
    cb_writer_format(cb_glb_begin_accessor(glb, start, CB_GL_VERTICES),
                     "\"componentType\":%d,\"type\":\"VEC2\",\"count\":%zu}", CB_GL_FLOAT, count);
    const cb_vec3 origin = cb_glb_origin_near(shape->info.origin);
    cb_glb_put_positions(glb, points, count, origin);
    free(points);
    cb_writer_format(cb_glb_next(&glb->nodes),
                     "{\"name\":\"%s %d,%d/%u\",\"mesh\":%u,\"translation\":[%.17g,%.17g,%.17g]}",
                     shape->info.is_ground ? "ground" : "building", shape->block->tile_x,
                     shape->block->tile_z, shape->index, glb->meshes.count, origin.x, origin.y,
                     origin.z);
    cb_writer_format(
        cb_glb_next(&glb->meshes),
        "{\"primitives\":[{\"attributes\":{\"TEXCOORD_0\":%u,\"POSITION\":%u},\"material\":%u}]}",
        glb->accessors.count - 2, glb->accessors.count - 1, glb->materials.count - 1);
    self->art.triangle_count += count / 3;
    return self->art.failed || glb->binary.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

cb_status cb_export_far_glb(const cb_far_export *order, uint64_t *triangles, cb_error *error)
{
    far_export self = {order, .art.glb.scene_name = "impostors"};
    cb_srgb_prepare(&self.srgb);
    cb_status status =
        cb_far_visit_drawings(order->world, order->area, cb_art_glb_add, &self.art, error);
    if (status == CB_OK) {
        status = cb_far_visit_impostors(order->world, order->area, put_impostor, &self, error);
    }
    return cb_art_glb_end(&self.art, status, order->path, triangles, error);
}
