#include "builders/pipeline/audit.h"

#include "builders/map/map_format.h"
#include "builders/package/sizes.h"

#include <string.h>

typedef struct auditor {
    const cb_layout *layout;
    cb_sizes sizes;
    size_t *counted; // For each asset, the last load that it was counted in, from 1.
} auditor;

static bool add_chunk(cb_sizes *sizes, const cb_stored_chunk *chunk)
{
    size_t i = 0;
    while (i < sizes->types.count && sizes->types.items[i].type != chunk->type) {
        i++;
    }
    if (i == sizes->types.count && !CB_PUSH(sizes->types, (cb_type_size){.type = chunk->type})) {
        return false;
    }
    sizes->types.items[i].chunks++;
    sizes->types.items[i].bytes += chunk->stored.size;
    sizes->types.items[i].content_bytes += chunk->size;
    return true;
}

static bool add_asset(cb_sizes *sizes, const cb_laid_asset *asset)
{
    const cb_stored_chunk *chunk = &asset->job->product.chunks.items[0];
    return CB_PUSH(sizes->assets,
                   (cb_asset_size){.name = asset->job->asset->name,
                                   .type = chunk->type,
                                   .bytes = (uint32_t)chunk->stored.size,
                                   .content_bytes = chunk->size,
                                   .users = asset->users,
                                   .is_copied = asset->is_copied,
                                   .has_zone = !asset->is_copied || asset->is_on_demand});
}

static void rank(const cb_sizes *sizes, uint32_t asset, cb_load_size *load)
{
    for (uint32_t i = 0; i < load->largest_count; i++) {
        if (sizes->assets.items[asset].bytes > sizes->assets.items[load->largest[i]].bytes) {
            const uint32_t displaced = load->largest[i];
            load->largest[i] = asset;
            asset = displaced;
        }
    }
    if (load->largest_count < CB_MAX_LARGEST) {
        load->largest[load->largest_count++] = asset;
    }
}

static cb_load load_of(const cb_laid_zone *zone)
{
    return strcmp(zone->entry.kind, CB_ZONE_DETAIL) == 0 ? CB_LOAD_DETAIL : CB_LOAD_BASE;
}

// The zones of one tile and load come one after another.
static bool add_to_tile(auditor *self, const cb_laid_zone *zone)
{
    cb_sizes *sizes = &self->sizes;
    const cb_tile_size fresh = {.x = zone->entry.tile_x, .z = zone->entry.tile_z};
    const cb_tile_size *last =
        sizes->tiles.count ? &sizes->tiles.items[sizes->tiles.count - 1] : NULL;
    if ((!last || last->x != fresh.x || last->z != fresh.z) && !CB_PUSH(sizes->tiles, fresh)) {
        return false;
    }
    cb_load_size *load = &sizes->tiles.items[sizes->tiles.count - 1].loads[load_of(zone)];
    const size_t mark = sizes->tiles.count * CB_LOAD_COUNT + load_of(zone);
    load->bytes += zone->entry.stored_bytes;
    for (size_t i = 0; i < zone->assets.count; i++) {
        const uint32_t index = zone->assets.items[i];
        const cb_laid_asset *asset = &self->layout->assets[index];
        if (self->counted[index] != mark) {
            self->counted[index] = mark;
            rank(sizes, index, load);
            load->bytes +=
                asset->is_copied ? 0 : self->layout->zones.items[asset->zone].entry.stored_bytes;
        }
    }
    return true;
}

static void add_to_background(auditor *self, const cb_laid_zone *zone)
{
    const size_t mark = 1; // Those of the tiles begin above it.
    self->sizes.background_bytes += zone->entry.stored_bytes;
    for (size_t i = 0; i < zone->assets.count; i++) {
        const uint32_t index = zone->assets.items[i];
        const cb_laid_asset *asset = &self->layout->assets[index];
        if (!asset->is_copied && self->counted[index] != mark) {
            self->counted[index] = mark;
            self->sizes.background_bytes +=
                self->layout->zones.items[asset->zone].entry.stored_bytes;
        }
    }
}

static int compare_zones(const void *left, const void *right)
{
    const cb_laid_zone *a = *(const cb_laid_zone *const *)left,
                       *b = *(const cb_laid_zone *const *)right;
    if (a->entry.tile_z != b->entry.tile_z) {
        return CB_COMPARE(a->entry.tile_z, b->entry.tile_z);
    }
    if (a->entry.tile_x != b->entry.tile_x) {
        return CB_COMPARE(a->entry.tile_x, b->entry.tile_x);
    }
    return load_of(a) != load_of(b) ? CB_COMPARE(load_of(a), load_of(b)) : CB_COMPARE(a, b);
}

static bool streams_with_a_tile(const cb_laid_zone *zone)
{
    return zone->portion_count > 0 && !zone->portions->job->unit.place.name &&
           strcmp(zone->entry.kind, CB_ZONE_MAP) != 0 &&
           strcmp(zone->entry.kind, CB_ZONE_BACKGROUND) != 0;
}

static bool add_zones(auditor *self)
{
    CB_ARRAY(const cb_laid_zone *) on_tiles = {0};
    bool kept = true;
    for (size_t i = 0; kept && i < self->layout->zones.count; i++) {
        const cb_laid_zone *zone = &self->layout->zones.items[i];
        self->sizes.zones += !zone->owner;
        if (strcmp(zone->entry.kind, CB_ZONE_BACKGROUND) == 0) {
            add_to_background(self, zone);
        }
        kept = !streams_with_a_tile(zone) || CB_PUSH(on_tiles, zone);
        for (size_t k = 0; kept && k < zone->chunks.count; k++) {
            kept = add_chunk(&self->sizes, &zone->chunks.items[k]);
        }
    }
    cb_sort(on_tiles.items, on_tiles.count, sizeof *on_tiles.items, compare_zones);
    for (size_t i = 0; kept && i < on_tiles.count; i++) {
        kept = add_to_tile(self, on_tiles.items[i]);
    }
    free(on_tiles.items);
    return kept;
}

void cb_layout_audit(const cb_layout *layout, const cb_packaging *packaging, cb_writer *content)
{
    auditor self = {.layout = layout,
                    .sizes = {.packaging = *packaging},
                    .counted = cb_allocate(NULL, layout->asset_count, sizeof *self.counted)};
    bool kept = self.counted != NULL;
    for (size_t i = 0; kept && i < layout->asset_count; i++) {
        kept = add_asset(&self.sizes, &layout->assets[i]);
    }
    content->failed |= !kept || !add_zones(&self);
    cb_sizes_write(&self.sizes, content);
    cb_sizes_free(&self.sizes);
    free(self.counted);
}
