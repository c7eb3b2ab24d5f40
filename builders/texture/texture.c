#include "builders/texture/texture.h"

#include "base/file.h"
#include "builders/pipeline/builder.h"
#include "builders/texture/mips.h"

#include <stb_dxt.h>
#include <string.h>

// Raise it with any change to the bytes of a tier.
enum { BAKE_VERSION = 1 };

enum { BLOCK_SIDE = 4, TEXELS_PER_TRIANGLE = 8 };

const char *cb_texture_library_version(void)
{
    return CB_STB_HASH;
}

cb_texture cb_texture_describe(const cb_scene_texture *texture)
{
    if (!texture) {
        return (cb_texture){0};
    }
    const uint64_t inputs[] = {texture->id.low, texture->id.high, CB_CHUNK_TEXTURE, BAKE_VERSION,
                               cb_hash_text(CB_STB_HASH)};
    const cb_digest id = cb_hash128(inputs, sizeof inputs);
    return (cb_texture){{id.low, id.high},
                        texture->width,
                        texture->height,
                        texture->alpha == CB_ALPHA_CUTS     ? CB_TEXTURE_CUT_OUT
                        : texture->alpha == CB_ALPHA_BLENDS ? CB_TEXTURE_BLENDED
                                                            : CB_TEXTURE_OPAQUE,
                        texture->alpha_cutoff};
}

// Edge texels repeat to fill a block, so that its two colours are spent on those that show.
void cb_mip_compress(const cb_image *mip, cb_texture_format format, uint8_t *blocks)
{
    const bool with_alpha = format == CB_TEXTURE_BC3;
    for (uint32_t top = 0; top < mip->height; top += BLOCK_SIDE) {
        for (uint32_t left = 0; left < mip->width; left += BLOCK_SIDE) {
            uint8_t texels[BLOCK_SIDE * BLOCK_SIDE * 4];
            for (size_t i = 0; i < (size_t)BLOCK_SIDE * BLOCK_SIDE; i++) {
                const size_t x = CB_MIN(left + i % BLOCK_SIDE, mip->width - 1);
                const size_t y = CB_MIN(top + i / BLOCK_SIDE, mip->height - 1);
                memcpy(texels + 4 * i, mip->texels + 4 * (y * mip->width + x), 4);
            }
            stb_compress_dxt_block(blocks, texels, with_alpha, STB_DXT_HIGHQUAL);
            blocks += with_alpha ? 16 : 8;
        }
    }
}

// Returns whether any texel is left less than opaque.
static bool settle_alpha(cb_image *image, cb_alpha_use use)
{
    bool seen_through = false;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *alpha = &image->texels[4 * i + 3];
        *alpha = use == CB_ALPHA_IGNORED ? UINT8_MAX : *alpha;
        seen_through |= *alpha != UINT8_MAX;
    }
    return seen_through;
}

// The texture's id stands for the bytes that the scene's loader saw, so no others may be baked.
static cb_status read_again(const cb_scene_texture *texture, cb_writer *file, cb_error *error)
{
    CB_TRY(cb_file_read(texture->image.name, CB_IMAGE_MAX_BYTES, file, error));
    return cb_digest_equal(cb_hash128(file->data, file->size), texture->content)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_IO, "%s: it changed during the build; build again",
                         texture->image.name);
}

// Materials already name the texture, so one whose data turns out to be damaged is left white.
static cb_status decode(const cb_scene_texture *texture, cb_bytes file, cb_image *image,
                        cb_strings *warnings, cb_error *error)
{
    cb_error cause;
    const cb_status status = cb_image_decode(file, image, &cause);
    if (status != CB_ERR_INPUT) {
        return status == CB_OK
                   ? CB_OK
                   : CB_FAIL(error, status, "%s: %s", texture->image.name, cause.message);
    }
    const size_t count = (size_t)texture->width * texture->height;
    *image = (cb_image){texture->width, texture->height, cb_allocate_raw(NULL, count, 4)};
    if (!image->texels ||
        (warnings && !cb_strings_add(warnings, "the texture is left white: %s", cause.message))) {
        return CB_FAIL_MEMORY(error);
    }
    memset(image->texels, UINT8_MAX, 4 * count);
    return CB_OK;
}

cb_status cb_texture_decode(const cb_scene_texture *texture, cb_image *image, cb_strings *warnings,
                            cb_error *error)
{
    const bool embedded = texture->image.embedded.size > 0;
    cb_writer file = {0};
    cb_status status = embedded ? CB_OK : read_again(texture, &file, error);
    if (status == CB_OK) {
        status = decode(texture, cb_writer_bytes(embedded ? &texture->image.embedded : &file),
                        image, warnings, error);
    }
    cb_writer_free(&file);
    return status;
}

static bool write_tier(const cb_scene_texture *texture, cb_tier which, cb_mip_chain *chain,
                       cb_writer *content)
{
    const bool seen_through = settle_alpha(chain->mips, texture->alpha);
    if (!cb_mip_chain_fill(chain, texture->alpha == CB_ALPHA_CUTS ? texture->alpha_cutoff : 0)) {
        return false;
    }
    const cb_texture_tier tier = {texture->width, texture->height, which,
                                  seen_through ? CB_TEXTURE_BC3 : CB_TEXTURE_BC1, NULL};
    cb_texture_tier_begin(&tier, content);
    const cb_mip_range mips = cb_texture_tier_mips(tier.width, tier.height, which);
    for (uint32_t level = mips.first; level < mips.end; level++) {
        uint8_t *blocks = cb_writer_extend(content, cb_texture_mip_bytes(&tier, level));
        if (blocks) {
            cb_mip_compress(&chain->mips[level], tier.format, blocks);
        }
    }
    return !content->failed;
}

static cb_status bake_tier(const cb_scene *scene, uint32_t source, cb_built_chunk *chunk,
                           cb_strings *warnings, cb_error *error)
{
    const cb_scene_texture *texture = &scene->textures.items[source / CB_TIER_COUNT];
    const cb_tier tier = (cb_tier)(source % CB_TIER_COUNT);
    cb_mip_chain chain = {0};
    // Every texture has a base tier, so that one speaks for all three.
    cb_status status =
        cb_texture_decode(texture, chain.mips, tier == CB_TIER_BASE ? warnings : NULL, error);
    if (status == CB_OK && !write_tier(texture, tier, &chain, &chunk->content)) {
        status = CB_FAIL_MEMORY(error);
    }
    cb_mip_chain_free(&chain);
    return status;
}

bool cb_texture_declare_assets(const cb_scene *scene, cb_assets *assets)
{
    static const char *const names[CB_TIER_COUNT] = {"base", "delayed", "on-demand"};
    for (uint32_t source = 0; source < scene->textures.count * CB_TIER_COUNT; source++) {
        const cb_scene_texture *texture = &scene->textures.items[source / CB_TIER_COUNT];
        const cb_tier tier = (cb_tier)(source % CB_TIER_COUNT);
        const cb_mip_range mips = cb_texture_tier_mips(texture->width, texture->height, tier);
        const cb_texture described = cb_texture_describe(texture);
        const cb_asset asset = {.id = cb_texture_tier_id(&described, tier),
                                .type = CB_CHUNK_TEXTURE,
                                .version = CB_TEXTURE_VERSION,
                                .source = source,
                                .cost = (uint64_t)texture->width * texture->height /
                                        TEXELS_PER_TRIANGLE,
                                .bake = bake_tier};
        if (mips.first < mips.end &&
            !cb_assets_add(assets, asset, "%s (%s mips)", cb_path_name(texture->image.name),
                           names[tier])) {
            return false;
        }
    }
    return true;
}

bool cb_texture_use(const cb_scene *scene, const cb_scene_texture *texture, const cb_assets *assets,
                    cb_uses *uses)
{
    static const cb_destination destinations[CB_TIER_COUNT] = {CB_TO_OWN_ZONE, CB_TO_DETAIL,
                                                               CB_TO_ON_DEMAND};
    for (uint32_t tier = 0; texture && tier < CB_TIER_COUNT; tier++) {
        const uint32_t source = (uint32_t)(texture - scene->textures.items) * CB_TIER_COUNT + tier;
        if (!cb_uses_add(uses, cb_assets_find(assets, CB_CHUNK_TEXTURE, source),
                         destinations[tier])) {
            return false;
        }
    }
    return true;
}
