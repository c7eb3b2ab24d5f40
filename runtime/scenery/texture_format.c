#include "runtime/scenery/texture_format.h"

#include "base/maths.h"
#include "base/status.h"

uint32_t cb_texture_mip_count(uint32_t width, uint32_t height)
{
    uint32_t count = 0;
    for (uint32_t side = CB_MAX(width, height); side > 0; side /= 2) {
        count++;
    }
    return count;
}

uint32_t cb_texture_mip_side(uint32_t side, uint32_t level)
{
    return CB_MAX(side >> level, 1);
}

size_t cb_texture_mip_bytes(const cb_texture_tier *tier, uint32_t level)
{
    const size_t across = (cb_texture_mip_side(tier->width, level) + 3) / 4;
    const size_t down = (cb_texture_mip_side(tier->height, level) + 3) / 4;
    return across * down * (tier->format == CB_TEXTURE_BC1 ? 8 : 16);
}

cb_mip_range cb_texture_tier_mips(uint32_t width, uint32_t height, cb_tier tier)
{
    const uint32_t side = CB_MAX(width, height), delayed = side >= CB_TEXTURE_LARGE_SIDE ? 2 : 0;
    uint32_t base = 0;
    while (side >> base > CB_TEXTURE_BASE_SIDE) {
        base++;
    }
    return tier == CB_TIER_BASE      ? (cb_mip_range){base, cb_texture_mip_count(width, height)}
           : tier == CB_TIER_DELAYED ? (cb_mip_range){delayed, base}
                                     : (cb_mip_range){0, delayed};
}

cb_digest cb_texture_tier_id(const cb_texture *texture, cb_tier tier)
{
    return (cb_digest){texture->id[0] + (uint64_t)tier, texture->id[1]};
}

static bool is_side(uint32_t side)
{
    return side >= 1 && side <= CB_TEXTURE_MAX_SIDE;
}

void cb_texture_tier_begin(const cb_texture_tier *tier, cb_writer *content)
{
    cb_writer_u32(content, tier->width);
    cb_writer_u32(content, tier->height);
    cb_writer_u32(content, tier->tier);
    cb_writer_u32(content, tier->format);
}

cb_status cb_texture_tier_read(const cb_chunk *chunk, cb_texture_tier *tier, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_TEXTURE_VERSION, "its texture", error));
    cb_reader from = cb_reader_of(chunk->content);
    const uint32_t width = cb_reader_u32(&from), height = cb_reader_u32(&from);
    const uint32_t which = cb_reader_u32(&from), format = cb_reader_u32(&from);
    if (!is_side(width) || !is_side(height) || which >= CB_TIER_COUNT ||
        (format != CB_TEXTURE_BC1 && format != CB_TEXTURE_BC3)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "its texture's header is damaged");
    }
    *tier = (cb_texture_tier){width, height, (cb_tier)which, (cb_texture_format)format, NULL};
    const cb_mip_range mips = cb_texture_tier_mips(width, height, tier->tier);
    size_t size = 0;
    for (uint32_t level = mips.first; level < mips.end; level++) {
        size += cb_texture_mip_bytes(tier, level);
    }
    tier->blocks = cb_reader_take(&from, size, 1);
    return size > 0 && cb_reader_done(&from)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT,
                         "its texture of %u by %u has %zu bytes, which is not what its mips take",
                         width, height, chunk->content.size);
}

void cb_texture_write(const cb_texture *texture, cb_writer *writer)
{
    cb_writer_u64(writer, texture->id[0]);
    cb_writer_u64(writer, texture->id[1]);
    cb_writer_u32(writer, texture->width);
    cb_writer_u32(writer, texture->height);
    cb_writer_u32(writer, texture->alpha);
    cb_writer_f32(writer, texture->alpha_cutoff);
}

cb_texture cb_texture_read(cb_reader *reader)
{
    cb_texture texture;
    texture.id[0] = cb_reader_u64(reader);
    texture.id[1] = cb_reader_u64(reader);
    texture.width = cb_reader_u32(reader);
    texture.height = cb_reader_u32(reader);
    texture.alpha = cb_reader_u32(reader);
    texture.alpha_cutoff = cb_reader_f32(reader);
    const bool sized = (texture.width == 0 && texture.height == 0) ||
                       (is_side(texture.width) && is_side(texture.height));
    reader->failed |= !sized || texture.alpha > CB_TEXTURE_BLENDED ||
                      !(texture.alpha_cutoff >= 0 && texture.alpha_cutoff <= 1);
    return texture;
}
