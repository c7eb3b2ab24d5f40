#include "builders/package/sizes.h"

enum { TYPE_SIZE = 28, MIN_ASSET_SIZE = 22, MIN_TILE_SIZE = 26, MAX_TILE_WARNINGS = 20 };

const char *const cb_load_names[CB_LOAD_COUNT] = {"base", "detail"};

static void write_tile(const cb_tile_size *tile, cb_writer *writer)
{
    cb_writer_i32(writer, tile->x);
    cb_writer_i32(writer, tile->z);
    for (const cb_load_size *load = tile->loads; load < tile->loads + CB_LOAD_COUNT; load++) {
        cb_writer_u64(writer, load->bytes);
        cb_writer_u8(writer, (uint8_t)load->largest_count);
        for (uint32_t i = 0; i < load->largest_count; i++) {
            cb_writer_u32(writer, load->largest[i]);
        }
    }
}

void cb_sizes_write(const cb_sizes *sizes, cb_writer *writer)
{
    cb_writer_u8(writer, sizes->packaging.disk);
    cb_writer_f64(writer, sizes->packaging.base_budget_mb);
    cb_writer_f64(writer, sizes->packaging.detail_budget_mb);
    cb_writer_f64(writer, sizes->packaging.disc_budget_mb);
    cb_writer_f64(writer, sizes->packaging.background_budget_mb);
    cb_writer_u64(writer, sizes->background_bytes);
    cb_writer_u32(writer, (uint32_t)sizes->zones);
    cb_writer_u32(writer, (uint32_t)sizes->types.count);
    for (size_t i = 0; i < sizes->types.count; i++) {
        const cb_type_size *type = &sizes->types.items[i];
        cb_writer_u32(writer, type->type);
        cb_writer_u64(writer, type->chunks);
        cb_writer_u64(writer, type->bytes);
        cb_writer_u64(writer, type->content_bytes);
    }
    cb_writer_u32(writer, (uint32_t)sizes->assets.count);
    for (size_t i = 0; i < sizes->assets.count; i++) {
        const cb_asset_size *asset = &sizes->assets.items[i];
        cb_writer_text(writer, asset->name);
        cb_writer_u32(writer, asset->type);
        cb_writer_u32(writer, asset->bytes);
        cb_writer_u32(writer, asset->content_bytes);
        cb_writer_u32(writer, asset->users);
        cb_writer_u8(writer, (uint8_t)(asset->is_copied | asset->has_zone << 1));
    }
    cb_writer_u32(writer, (uint32_t)sizes->tiles.count);
    for (size_t i = 0; i < sizes->tiles.count; i++) {
        write_tile(&sizes->tiles.items[i], writer);
    }
}

static double read_budget(cb_reader *reader)
{
    return cb_reader_f64_within(reader, 0, 1e9);
}

static bool read_types(cb_reader *reader, cb_sizes *sizes)
{
    sizes->types.count = cb_reader_count(reader, TYPE_SIZE);
    sizes->types.items = cb_allocate(NULL, sizes->types.count, sizeof *sizes->types.items);
    for (size_t i = 0; sizes->types.items && i < sizes->types.count; i++) {
        cb_type_size *type = &sizes->types.items[i];
        type->type = cb_reader_u32(reader);
        type->chunks = cb_reader_u64(reader);
        type->bytes = cb_reader_u64(reader);
        type->content_bytes = cb_reader_u64(reader);
    }
    return sizes->types.items != NULL;
}

static bool read_assets(cb_reader *reader, cb_sizes *sizes)
{
    sizes->assets.count = cb_reader_count(reader, MIN_ASSET_SIZE);
    sizes->assets.items = cb_allocate(NULL, sizes->assets.count, sizeof *sizes->assets.items);
    for (size_t i = 0; sizes->assets.items && i < sizes->assets.count; i++) {
        cb_asset_size *asset = &sizes->assets.items[i];
        asset->name = cb_reader_text(reader);
        asset->type = cb_reader_u32(reader);
        asset->bytes = cb_reader_u32(reader);
        asset->content_bytes = cb_reader_u32(reader);
        asset->users = cb_reader_u32(reader);
        const uint8_t flags = cb_reader_u8(reader);
        asset->is_copied = flags & 1;
        asset->has_zone = flags & 2;
        reader->failed |= flags > 3 || cb_asset_size_on_disk(asset) < asset->bytes;
    }
    return sizes->assets.items != NULL;
}

static void read_load(cb_reader *reader, size_t asset_count, cb_load_size *load)
{
    load->bytes = cb_reader_u64(reader);
    load->largest_count = cb_reader_u8(reader);
    reader->failed |= load->largest_count > CB_MAX_LARGEST;
    for (uint32_t i = 0; i < load->largest_count && !reader->failed; i++) {
        load->largest[i] = cb_reader_u32(reader);
        reader->failed |= load->largest[i] >= asset_count;
    }
}

static bool read_tiles(cb_reader *reader, cb_sizes *sizes)
{
    sizes->tiles.count = cb_reader_count(reader, MIN_TILE_SIZE);
    sizes->tiles.items = cb_allocate(NULL, sizes->tiles.count, sizeof *sizes->tiles.items);
    for (size_t i = 0; sizes->tiles.items && i < sizes->tiles.count; i++) {
        cb_tile_size *tile = &sizes->tiles.items[i];
        tile->x = cb_reader_i32(reader);
        tile->z = cb_reader_i32(reader);
        for (int load = 0; load < CB_LOAD_COUNT; load++) {
            read_load(reader, sizes->assets.count, &tile->loads[load]);
        }
    }
    return sizes->tiles.items != NULL;
}

cb_status cb_sizes_read(cb_bytes content, cb_sizes *sizes, cb_error *error)
{
    cb_writer_put(&sizes->content, content.data, content.size);
    cb_reader reader = cb_reader_of(cb_writer_bytes(&sizes->content));
    sizes->packaging.disk = cb_reader_u8(&reader);
    sizes->packaging.base_budget_mb = read_budget(&reader);
    sizes->packaging.detail_budget_mb = read_budget(&reader);
    sizes->packaging.disc_budget_mb = read_budget(&reader);
    sizes->packaging.background_budget_mb = read_budget(&reader);
    sizes->background_bytes = cb_reader_u64(&reader);
    sizes->zones = cb_reader_u32(&reader);
    if (sizes->content.failed || !read_types(&reader, sizes) || !read_assets(&reader, sizes) ||
        !read_tiles(&reader, sizes)) {
        return CB_FAIL_MEMORY(error);
    }
    if (!cb_reader_done(&reader) || sizes->packaging.disk > CB_DISK_SSD) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its account of sizes makes no sense");
    }
    return CB_OK;
}

void cb_sizes_free(cb_sizes *sizes)
{
    free(sizes->types.items);
    free(sizes->assets.items);
    free(sizes->tiles.items);
    cb_writer_free(&sizes->content);
    *sizes = (cb_sizes){0};
}

cb_duplication cb_sizes_duplication(const cb_sizes *sizes)
{
    cb_duplication trade = {.seeks = sizes->zones};
    for (size_t i = 0; i < sizes->assets.count; i++) {
        const cb_asset_size *asset = &sizes->assets.items[i];
        const bool has_copies = asset->is_copied && asset->users > 0;
        trade.copied_assets += has_copies;
        trade.single_assets += !has_copies;
        trade.extra_bytes += cb_asset_size_on_disk(asset) - asset->bytes;
        *(has_copies ? &trade.seeks_saved : &trade.seeks) += asset->users;
    }
    return trade;
}

static uint64_t bytes_of(double mb)
{
    return (uint64_t)round(mb * CB_BYTES_PER_MB);
}

uint64_t cb_sizes_budget(const cb_sizes *sizes, cb_load load)
{
    return bytes_of(load == CB_LOAD_BASE ? sizes->packaging.base_budget_mb
                                         : sizes->packaging.detail_budget_mb);
}

uint64_t cb_sizes_background_budget(const cb_sizes *sizes)
{
    return bytes_of(sizes->packaging.background_budget_mb);
}

uint64_t cb_sizes_disc_budget(const cb_sizes *sizes)
{
    return bytes_of(sizes->packaging.disc_budget_mb);
}

typedef struct excess {
    const cb_tile_size *tile;
    cb_load load;
    uint64_t bytes;
} excess;

static int compare_excesses(const void *left, const void *right)
{
    const excess *a = left, *b = right;
    if (a->bytes != b->bytes) {
        return CB_COMPARE(b->bytes, a->bytes);
    }
    return a->tile != b->tile ? CB_COMPARE(a->tile, b->tile) : CB_COMPARE(a->load, b->load);
}

static bool warn_of_tile(const cb_sizes *sizes, const excess *over, cb_strings *warnings)
{
    const cb_load_size *load = &over->tile->loads[over->load];
    const char *name = cb_load_names[over->load];
    cb_writer text = {0};
    cb_writer_format(&text, "tile (%d, %d) has %.4g MB of %s data, over settings.%s_budget_mb (%g)",
                     over->tile->x, over->tile->z, (double)load->bytes / CB_BYTES_PER_MB, name,
                     name, (double)cb_sizes_budget(sizes, over->load) / CB_BYTES_PER_MB);
    for (uint32_t i = 0; i < load->largest_count; i++) {
        const cb_asset_size *asset = &sizes->assets.items[load->largest[i]];
        cb_writer_format(&text, "%s%s (%.3g MB)", i == 0 ? "; its largest assets are " : ", ",
                         asset->name, asset->bytes / CB_BYTES_PER_MB);
    }
    const bool told = !text.failed && cb_strings_add(warnings, "%s", (const char *)text.data);
    cb_writer_free(&text);
    return told;
}

static bool warn_of_tiles(const cb_sizes *sizes, cb_strings *warnings)
{
    CB_ARRAY(excess) list = {0};
    bool told = true;
    for (size_t i = 0; i < sizes->tiles.count; i++) {
        const cb_tile_size *tile = &sizes->tiles.items[i];
        for (cb_load load = 0; told && load < CB_LOAD_COUNT; load++) {
            const uint64_t bytes = tile->loads[load].bytes, budget = cb_sizes_budget(sizes, load);
            told = bytes <= budget || CB_PUSH(list, (excess){tile, load, bytes - budget});
        }
    }
    cb_sort(list.items, list.count, sizeof *list.items, compare_excesses);
    for (size_t i = 0; told && i < CB_MIN(list.count, MAX_TILE_WARNINGS); i++) {
        told = warn_of_tile(sizes, &list.items[i], warnings);
    }
    free(list.items);
    return told && (list.count <= MAX_TILE_WARNINGS ||
                    cb_strings_add(warnings,
                                   "tiles are over budget in %zu more cases; `citybake sizes "
                                   "--json` lists every tile",
                                   list.count - MAX_TILE_WARNINGS));
}

static bool warn_of_background(const cb_sizes *sizes, cb_strings *warnings)
{
    return sizes->background_bytes <= cb_sizes_background_budget(sizes) ||
           cb_strings_add(warnings,
                          "the background takes %.4g MB, over settings.background_budget_mb (%g)",
                          (double)sizes->background_bytes / CB_BYTES_PER_MB,
                          sizes->packaging.background_budget_mb);
}

bool cb_sizes_warn(const cb_sizes *sizes, uint64_t world_bytes, cb_strings *warnings)
{
    return warn_of_tiles(sizes, warnings) && warn_of_background(sizes, warnings) &&
           (world_bytes <= cb_sizes_disc_budget(sizes) ||
            cb_strings_add(warnings,
                           "the world takes %.6g MB, over settings.disc_budget_mb (%g); copies of "
                           "assets are %.6g MB of that",
                           (double)world_bytes / CB_BYTES_PER_MB, sizes->packaging.disc_budget_mb,
                           (double)cb_sizes_duplication(sizes).extra_bytes / CB_BYTES_PER_MB));
}
