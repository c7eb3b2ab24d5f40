#include "inspect/view/parts.h"

#include "base/maths.h"
#include "base/status.h"
#include "inspect/sources/mip_image.h"

void cb_part_tint(cb_view_part *part, cb_color color, float opacity)
{
    const float channels[4] = {color.red, color.green, color.blue, 255 * opacity};
    for (int i = 0; i < 4; i++) {
        part->tint[i] = channels[i] > 0 ? (uint8_t)fminf(channels[i] + 0.5F, 255) : 0;
    }
}

void cb_part_texture(cb_view_part *part, const cb_texture_mips *mips, uint32_t most_side)
{
    const cb_texture_mip *mip = &mips->mips[mips->first];
    while (mip + 1 < mips->mips + mips->count && CB_MAX(mip->width, mip->height) > most_side) {
        mip++;
    }
    part->width = mip->width;
    part->height = mip->height;
    part->texels = cb_mip_decode(mip, mips->format);
    part->failed |= !part->texels;
}

uint32_t cb_part_vertex(cb_view_part *part, cb_vec3 at, const float uv[2])
{
    if (part->vertex_count == CB_PART_MAX_VERTICES) {
        return 0;
    }
    float position[3];
    cb_vec3_to_floats(cb_sub(at, part->origin), position);
    for (int i = 0; i < 3; i++) {
        cb_writer_f32(&part->positions, position[i]);
    }
    cb_writer_put(&part->colors, part->tint, sizeof part->tint);
    for (int i = 0; uv && part->texels && i < 2; i++) {
        cb_writer_f32(&part->uvs, uv[i]);
    }
    return part->vertex_count++;
}

void cb_part_corners(cb_view_part *part, const cb_vec3 *points, size_t count)
{
    for (size_t i = 0; i < count && part->vertex_count < CB_PART_MAX_VERTICES; i++) {
        cb_writer_u32(&part->indices, cb_part_vertex(part, points[i], NULL));
    }
}

static cb_status write_part(const cb_view_part *part, cb_writer *answer, cb_error *error)
{
    if (part->vertex_count == CB_PART_MAX_VERTICES) {
        return CB_FAIL(error, CB_ERR_NO_ROOM,
                       "it takes over %d vertices, which is too many to show",
                       CB_PART_MAX_VERTICES);
    }
    const uint32_t head[] = {part->style, part->vertex_count, (uint32_t)(part->indices.size / 4),
                             part->width, part->height};
    for (size_t i = 0; i < CB_COUNT_OF(head); i++) {
        cb_writer_u32(answer, head[i]);
    }
    const cb_writer *arrays[] = {&part->positions, &part->colors, &part->uvs, &part->indices};
    bool failed = part->failed;
    for (size_t i = 0; i < CB_COUNT_OF(arrays); i++) {
        cb_writer_put(answer, arrays[i]->data, arrays[i]->size);
        failed |= arrays[i]->failed;
    }
    if (part->texels) {
        cb_writer_put(answer, part->texels, (size_t)4 * part->width * part->height);
    }
    return failed || answer->failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

cb_status cb_parts_end(cb_view_part *parts, size_t count, cb_status status, cb_writer *answer,
                       cb_error *error)
{
    for (size_t i = 0; i < count; i++) {
        cb_view_part *part = &parts[i];
        if (status == CB_OK && part->vertex_count > 0) {
            status = write_part(part, answer, error);
        }
        cb_writer_free(&part->positions);
        cb_writer_free(&part->colors);
        cb_writer_free(&part->uvs);
        cb_writer_free(&part->indices);
        free(part->texels);
    }
    return status;
}
