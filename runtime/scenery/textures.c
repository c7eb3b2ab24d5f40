#include "runtime/scenery/textures.h"

#include "base/def.h"
#include "base/status.h"
#include "runtime/scenery/texture_format.h"
#include "runtime/world.h"
#include "runtime/zones.h"

#include <stdlib.h>
#include <string.h>

static cb_status decode(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                        cb_zone_part *part, cb_error *error)
{
    (void)zones;
    (void)zone;
    (void)allocator;
    cb_texture_tier tier;
    return cb_texture_tier_read(&part->chunk, &tier, error);
}

const cb_zone_product cb_zone_textures_product = {
    .type = CB_CHUNK_TEXTURE, .keeps_content = true, .decode = decode};

// The id comes from one file and the asset from another, so nothing else says that they agree.
static cb_status find_tier(const cb_zones *zones, const cb_texture *texture, cb_tier which,
                           cb_texture_tier *tier)
{
    const cb_zone_part *part = cb_zones_find_asset(zones, cb_texture_tier_id(texture, which));
    if (!part) {
        return CB_NOT_LOADED;
    }
    return part->chunk.type == CB_CHUNK_TEXTURE &&
                   cb_texture_tier_read(&part->chunk, tier, NULL) == CB_OK && tier->tier == which &&
                   tier->width == texture->width && tier->height == texture->height
               ? CB_OK
               : CB_ERR_CORRUPT;
}

static void add_mips(const cb_texture_tier *tier, cb_texture_mips *found)
{
    const cb_mip_range range = cb_texture_tier_mips(tier->width, tier->height, tier->tier);
    const uint8_t *blocks = tier->blocks;
    for (uint32_t level = range.first; level < range.end; level++) {
        found->mips[level].blocks = blocks;
        found->mips[level].size = cb_texture_mip_bytes(tier, level);
        blocks += found->mips[level].size;
    }
    found->first = found->first == range.end ? range.first : found->first;
}

cb_status cb_texture_get_mips(const cb_world *world, const cb_texture *texture,
                              cb_texture_mips *mips)
{
    if (!world || !texture || !mips) {
        return CB_ERR_ARGUMENT;
    }
    if (texture->width == 0) {
        return CB_NOT_FOUND;
    }
    cb_texture_tier tier;
    CB_TRY(find_tier(cb_world_zones(world), texture, CB_TIER_BASE, &tier));
    const uint32_t count = cb_texture_mip_count(tier.width, tier.height);
    cb_texture_mips found = {.format = tier.format, .count = count, .first = count};
    for (uint32_t level = 0; level < count; level++) {
        found.mips[level].width = cb_texture_mip_side(tier.width, level);
        found.mips[level].height = cb_texture_mip_side(tier.height, level);
    }
    add_mips(&tier, &found);
    for (int which = CB_TIER_DELAYED; which < CB_TIER_COUNT; which++) {
        const cb_status status = find_tier(cb_world_zones(world), texture, (cb_tier)which, &tier);
        if (status == CB_OK && (uint32_t)tier.format == found.format) {
            add_mips(&tier, &found);
        } else if (status != CB_NOT_LOADED) {
            return CB_ERR_CORRUPT;
        }
    }
    return cb_def_write(mips, &found, sizeof found);
}

// Zones are sorted by kind, and those of assets then by names that spell their ids.
static int compare_id_with_zone(const void *id, const void *zone)
{
    const cb_zone_entry *entry = zone;
    const int by_kind = strcmp(CB_ZONE_ASSET, entry->kind);
    return by_kind != 0 ? by_kind : cb_digest_compare(*(const cb_digest *)id, entry->asset);
}

cb_status cb_texture_find_zone(const cb_world *world, const cb_texture *texture, uint32_t *zone)
{
    if (!world || !texture || !zone) {
        return CB_ERR_ARGUMENT;
    }
    const cb_table *table = &cb_world_store(world)->table;
    const cb_digest id = cb_texture_tier_id(texture, CB_TIER_ON_DEMAND);
    const cb_zone_entry *entry =
        table->zone_count == 0
            ? NULL
            : bsearch(&id, table->zones, table->zone_count, sizeof *entry, compare_id_with_zone);
    if (!entry) {
        return CB_NOT_FOUND;
    }
    *zone = (uint32_t)(entry - table->zones);
    return CB_OK;
}
