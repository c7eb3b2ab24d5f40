// Compares the files: the patch between two worlds, and what each zone gained and lost.
#include "inspect/diff/pair.h"
#include "inspect/diff/parts.h"
#include "inspect/sources/sizes_source.h"
#include "streaming/asset_list.h"

#include <string.h>

typedef struct world_file {
    cb_digest digest;
    uint64_t bytes;
    int side;
} world_file;

static int compare_files(const void *left, const void *right)
{
    const world_file *a = left, *b = right;
    return 2 * cb_digest_compare(a->digest, b->digest) + CB_COMPARE(a->side, b->side);
}

// Zones with equal bytes share a file, whatever their names.
static bool measure_patch(const cb_pair *pair)
{
    cb_diff *diff = pair->diff;
    CB_ARRAY(world_file) files = {0};
    bool listed = true;
    for (int side = 0; listed && side < CB_BOTH; side++) {
        const cb_store *store = &pair->stores[side];
        listed = CB_PUSH(files, (world_file){store->bundle.digest, store->bundle.bytes.size, side});
        for (uint32_t i = 0; listed && i < store->table.zone_count; i++) {
            const cb_zone_entry *zone = &store->table.zones[i];
            listed = CB_PUSH(files, (world_file){zone->digest, zone->stored_bytes, side});
        }
    }
    files.count = cb_sort_unique(files.items, files.count, sizeof *files.items, compare_files);
    for (size_t i = 0; i < files.count; i++) {
        const world_file *file = &files.items[i];
        const bool is_shared =
            (i > 0 && cb_digest_equal(file[-1].digest, file->digest)) ||
            (i + 1 < files.count && cb_digest_equal(file[1].digest, file->digest));
        diff->world_bytes[file->side] += file->bytes;
        diff->patch_bytes += !is_shared && file->side == CB_NEW ? file->bytes : 0;
        diff->patch_files += !is_shared && file->side == CB_NEW;
        diff->stale_files += !is_shared && file->side == CB_OLD;
    }
    diff->stale_files -= listed && diff->differs; // The table is replaced, not deleted.
    free(files.items);
    return listed;
}

typedef struct zone_survey {
    cb_pair *pair;
    cb_sizes sizes[CB_BOTH];
    cb_parts parts;
} zone_survey;

// The origins name the assets in the order of the zone's own list, which has their ids.
static cb_status add_parts(zone_survey *self, int side, uint32_t zone, const cb_bundle *bundle,
                           cb_error *error)
{
    size_t count;
    const uint32_t *assets = cb_origins_zone_assets(&self->pair->origins[side], zone, &count);
    count = cb_pair_has_origins(self->pair) ? count : 0;
    cb_asset_cursor cursor;
    const cb_status status = cb_asset_list_open(bundle, &cursor, error);
    if (status != CB_OK) {
        return cb_store_blame_zone(&self->pair->stores[side], zone, status, error);
    }
    bool added = cb_parts_add_chunks(&self->parts, side, bundle);
    cb_listed_asset listed;
    for (size_t i = 0; added && i < count && cb_asset_list_next(&cursor, &listed); i++) {
        if (assets[i] < self->sizes[side].assets.count) {
            const cb_asset_size *asset = &self->sizes[side].assets.items[assets[i]];
            added = CB_PUSH(self->parts,
                            (cb_diff_part){asset->name, 0, side, asset->bytes, listed.id.low});
        }
    }
    return added ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status add_side(zone_survey *self, int side, uint32_t zone, cb_zone_change *change,
                          cb_error *error)
{
    const cb_store *store = &self->pair->stores[side];
    const cb_zone_entry *entry = &store->table.zones[zone];
    change->bounds = cb_box_union(change->bounds, entry->bounds);
    change->bytes[side] = entry->stored_bytes;
    for (uint32_t i = 0; i < entry->need_count; i++) {
        change->bytes[side] += store->table.zones[entry->needs[i]].stored_bytes;
    }
    cb_bundle bundle;
    CB_TRY(cb_store_read_zone(store, zone, &bundle, error));
    const cb_status status = add_parts(self, side, zone, &bundle, error);
    cb_store_free_zone(store, &bundle);
    return status;
}

static cb_status compare_zone(zone_survey *self, int side, uint32_t zone, cb_error *error)
{
    cb_diff *diff = self->pair->diff;
    const cb_zone_entry *entry = &self->pair->stores[side].table.zones[zone];
    const cb_table *other = &self->pair->stores[!side].table;
    const uint32_t twin = cb_table_find_twin(other, entry);
    if (entry->role == CB_ZONE_KIND_ASSET || (side == CB_OLD && twin < other->zone_count) ||
        cb_pair_shares_zone(self->pair, side, zone)) {
        return CB_OK;
    }
    if (!CB_PUSH(diff->zones, (cb_zone_change){.role = entry->role, .bounds = entry->bounds})) {
        return CB_FAIL_MEMORY(error);
    }
    cb_zone_change *change = &diff->zones.items[diff->zones.count - 1];
    change->name = cb_format("%s", entry->name);
    self->parts.count = 0;
    CB_TRY(add_side(self, side, zone, change, error));
    CB_TRY(twin < other->zone_count ? add_side(self, !side, twin, change, error) : CB_OK);
    return change->name && cb_parts_compare(&self->parts, &change->parts) ? CB_OK
                                                                          : CB_FAIL_MEMORY(error);
}

static int compare_growth(const void *left, const void *right)
{
    const cb_zone_change *a = left, *b = right;
    const int order =
        CB_COMPARE(b->bytes[CB_NEW] + a->bytes[CB_OLD], a->bytes[CB_NEW] + b->bytes[CB_OLD]);
    return order != 0 ? order : strcmp(a->name, b->name);
}

static cb_status survey_zones(zone_survey *self, cb_error *error)
{
    cb_pair *pair = self->pair;
    cb_diff *diff = pair->diff;
    if (!measure_patch(pair) ||
        !cb_parts_add_chunks(&self->parts, CB_OLD, &pair->stores[CB_OLD].bundle) ||
        !cb_parts_add_chunks(&self->parts, CB_NEW, &pair->stores[CB_NEW].bundle) ||
        !cb_parts_compare(&self->parts, &diff->city_wide)) {
        return CB_FAIL_MEMORY(error);
    }
    CB_TRY(cb_sizes_open(&pair->stores[CB_OLD], &self->sizes[CB_OLD], error));
    CB_TRY(cb_sizes_open(&pair->stores[CB_NEW], &self->sizes[CB_NEW], error));
    for (int side = 0; side < CB_BOTH; side++) {
        for (uint32_t i = 0; i < pair->stores[side].table.zone_count; i++) {
            CB_TRY(compare_zone(self, side, i, error));
        }
    }
    cb_sort(diff->zones.items, diff->zones.count, sizeof *diff->zones.items, compare_growth);
    for (size_t i = 0; i < CB_MIN(diff->zones.count, CB_DIFF_MOST_BLAMED); i++) {
        cb_zone_change *zone = &diff->zones.items[i];
        CB_TRY(cb_diff_zone_objects(pair, zone->bounds, zone->role, &zone->objects, error));
    }
    return CB_OK;
}

cb_status cb_diff_zones(cb_pair *pair, cb_error *error)
{
    zone_survey self = {.pair = pair};
    const cb_status status = survey_zones(&self, error);
    cb_sizes_free(&self.sizes[CB_OLD]);
    cb_sizes_free(&self.sizes[CB_NEW]);
    free(self.parts.items);
    return status;
}
