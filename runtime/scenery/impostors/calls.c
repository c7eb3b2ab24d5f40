#include "base/def.h"
#include "base/status.h"
#include "runtime/scenery/impostors/format.h"
#include "runtime/world.h"
#include "runtime/zones.h"

static const cb_table *table_of(const cb_world *world)
{
    return &cb_world_store(world)->table;
}

// The first zone at or after those of a kind on a tile, in the table's order.
static uint32_t first_zone(const cb_table *table, cb_zone_kind kind, int32_t x, int32_t z)
{
    const cb_zone_entry wanted = {
        .kind = cb_zone_kind_name(kind), .name = "", .tile_x = x, .tile_z = z};
    uint32_t low = 0;
    for (uint32_t high = table->zone_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (cb_zone_entry_compare(&table->zones[middle], &wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_zone_of(const cb_table *table, uint32_t zone, cb_zone_kind kind, int32_t x,
                       int32_t z)
{
    return zone < table->zone_count && table->zones[zone].role == kind &&
           table->zones[zone].tile_x == x && table->zones[zone].tile_z == z;
}

// NULL unless the zone is resident and has that many parts.
static const cb_chunk *chunk_at(const cb_world *world, uint32_t zone, uint32_t part)
{
    const cb_zones *zones = cb_world_zones(world);
    if (zone >= table_of(world)->zone_count || !cb_zones_is_resident(zones, zone)) {
        return NULL;
    }
    const cb_zone_parts *parts = zones->items[zone].present;
    return parts && part < parts->count ? &parts->items[part]->chunk : NULL;
}

// A cursor holds a block's zone in its high half, and one more than its part in the low.
static bool open_page(const cb_world *world, uint64_t cursor, cb_impostor_page *page)
{
    const cb_chunk *chunk = chunk_at(world, (uint32_t)(cursor >> 32), (uint32_t)cursor - 1);
    return chunk && chunk->type == CB_CHUNK_IMPOSTORS &&
           cb_impostor_page_open(chunk->content, page);
}

static bool describe(const cb_table *table, const cb_impostor_page *page, uint64_t cursor,
                     cb_impostor_block *block)
{
    const uint32_t atlas = first_zone(table, CB_ZONE_KIND_ATLAS, page->tile_x, page->tile_z);
    const bool has_atlas = is_zone_of(table, atlas, CB_ZONE_KIND_ATLAS, page->tile_x, page->tile_z);
    const cb_impostor_block ours = {.impostor_count = page->count,
                                    .cursor = cursor,
                                    .id = {page->sheet.id.low, page->sheet.id.high},
                                    .min = page->bounds.min,
                                    .max = page->bounds.max,
                                    .tile_x = page->tile_x,
                                    .tile_z = page->tile_z,
                                    .atlas_zone = has_atlas ? atlas : table->zone_count,
                                    .emission_scale = page->emission_scale};
    return cb_def_write(block, &ours, sizeof ours) == CB_OK;
}

bool cb_impostor_next_block(const cb_world *world, cb_impostor_block *block)
{
    if (!world || !block) {
        return false;
    }
    const cb_table *table = table_of(world);
    uint32_t zone = block->cursor
                        ? (uint32_t)(block->cursor >> 32)
                        : first_zone(table, CB_ZONE_KIND_BACKGROUND, INT32_MIN, INT32_MIN);
    uint32_t part = (uint32_t)block->cursor;
    for (; zone < table->zone_count && table->zones[zone].role == CB_ZONE_KIND_BACKGROUND; zone++) {
        while (chunk_at(world, zone, part)) {
            const uint64_t cursor = (uint64_t)zone << 32 | ++part;
            cb_impostor_page page;
            if (open_page(world, cursor, &page)) {
                return describe(table, &page, cursor, block);
            }
        }
        part = 0;
    }
    return false;
}

static cb_status find_page(const cb_world *world, const cb_impostor_block *block,
                           cb_impostor_page *page)
{
    if (!world || !block) {
        return CB_ERR_ARGUMENT;
    }
    return open_page(world, block->cursor, page) &&
                   cb_digest_equal(page->sheet.id, (cb_digest){block->id[0], block->id[1]})
               ? CB_OK
               : CB_NOT_LOADED;
}

typedef struct art_tally {
    uint32_t present, absent;
} art_tally;

static void tally_art(const cb_world *world, cb_zone_kind kind, int64_t wide_x, int64_t wide_z,
                      art_tally *tally)
{
    const cb_store *store = cb_world_store(world);
    const cb_table *table = &store->table;
    const int32_t x = (int32_t)CB_CLAMP(wide_x, INT32_MIN, INT32_MAX);
    const int32_t z = (int32_t)CB_CLAMP(wide_z, INT32_MIN, INT32_MAX);
    for (uint32_t zone = first_zone(table, kind, x, z); is_zone_of(table, zone, kind, x, z);
         zone++) {
        if (cb_zones_is_resident(cb_world_zones(world), zone)) {
            tally->present++;
        } else if (cb_when_holds(&table->states, table->zones[zone].when, store->state_values)) {
            tally->absent++;
        }
    }
}

static bool is_hidden(const cb_world *world, const cb_impostor_page *page,
                      const cb_impostor_record *record)
{
    art_tally tally = {0};
    for (int64_t z = (int64_t)record->first_tile[1]; z <= record->last_tile[1]; z++) {
        for (int64_t x = (int64_t)record->first_tile[0]; x <= record->last_tile[0]; x++) {
            tally_art(world, CB_ZONE_KIND_ART, page->tile_x + x, page->tile_z + z, &tally);
            if (tally.absent > 0) {
                return false;
            }
            tally_art(world, CB_ZONE_KIND_OVERLAY, page->tile_x + x, page->tile_z + z, &tally);
        }
    }
    return tally.present > 0 && tally.absent == 0;
}

cb_status cb_impostor_get_info(const cb_world *world, const cb_impostor_block *block,
                               uint32_t impostor, cb_impostor *info)
{
    cb_impostor_page page;
    CB_TRY(find_page(world, block, &page));
    if (impostor >= page.count) {
        return CB_ERR_ARGUMENT;
    }
    cb_impostor_record record = cb_impostor_page_record(&page, impostor);
    record.info.atlas_width = page.sheet.width;
    record.info.atlas_height = page.sheet.height;
    record.info.hidden = is_hidden(world, &page, &record);
    return cb_def_write(info, &record.info, sizeof record.info);
}

cb_status cb_impostor_decode_mesh(const cb_world *world, const cb_impostor_block *block,
                                  uint32_t impostor, cb_impostor_vertex *vertices,
                                  uint16_t *indices)
{
    cb_impostor_page page;
    CB_TRY(find_page(world, block, &page));
    if (impostor >= page.count || !vertices || !indices) {
        return CB_ERR_ARGUMENT;
    }
    const cb_impostor_record record = cb_impostor_page_record(&page, impostor);
    cb_impostor_page_mesh(&page, &record, vertices, indices);
    return CB_OK;
}

// The two halves come from two files, so nothing else says that they agree.
static bool find_full_sheet(const cb_world *world, uint32_t zone, const cb_atlas_sheet *low,
                            cb_atlas_sheet *full)
{
    for (uint32_t part = 0; chunk_at(world, zone, part); part++) {
        const cb_chunk *chunk = chunk_at(world, zone, part);
        if (chunk->type == CB_CHUNK_IMPOSTOR_ATLAS &&
            cb_impostor_atlas_open(chunk->content, full) && cb_digest_equal(full->id, low->id) &&
            full->width == low->width && full->height == low->height &&
            full->layers == low->layers) {
            return true;
        }
    }
    return false;
}

cb_status cb_impostor_get_atlas(const cb_world *world, const cb_impostor_block *block,
                                cb_impostor_layer layer, cb_texture_mips *mips)
{
    cb_impostor_page page;
    CB_TRY((unsigned)layer < CB_IMPOSTOR_LAYERS ? find_page(world, block, &page) : CB_ERR_ARGUMENT);
    if (!(page.sheet.layers >> layer & 1)) {
        return CB_NOT_FOUND;
    }
    cb_texture_mips found = {
        .format = CB_TEXTURE_BC1, .count = CB_IMPOSTOR_MIPS, .first = CB_SHEET_MIPS};
    for (uint32_t level = 0; level < found.count; level++) {
        found.mips[level].width = page.sheet.width >> level;
        found.mips[level].height = page.sheet.height >> level;
    }
    cb_atlas_sheet_mips(&page.sheet, layer, found.mips);
    cb_atlas_sheet full;
    if (find_full_sheet(world, block->atlas_zone, &page.sheet, &full)) {
        cb_atlas_sheet_mips(&full, layer, found.mips);
        found.first = 0;
    }
    return cb_def_write(mips, &found, sizeof found);
}

void cb_impostor_uv(const cb_impostor *impostor, cb_vec3 point, cb_vec3 normal, float uv[2])
{
    const double x = fabs(normal.x), y = fabs(normal.y), z = fabs(normal.z);
    const int axis = y >= x && y >= z ? 1 : x >= z ? 0 : 2;
    const double facing = axis == 0 ? normal.x : axis == 1 ? normal.y : normal.z;
    const cb_impostor_side side = impostor->sides[2 * axis + (facing < 0)];
    const double across = axis == 0 ? point.z : point.x;
    const double down = axis == 1 ? point.z : impostor->size_m[1] - point.y;
    uv[0] = (float)((side.left + across * side.texels_per_m) / impostor->atlas_width);
    uv[1] = (float)((side.top + down * side.texels_per_m) / impostor->atlas_height);
}
