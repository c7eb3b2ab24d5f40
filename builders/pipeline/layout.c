#include "builders/pipeline/layout.h"

#include "streaming/asset_list.h"

#include <inttypes.h>

static int compare_id_with_asset(const void *id, const void *asset)
{
    return cb_digest_compare(*(const cb_digest *)id,
                             ((const cb_laid_asset *)asset)->job->asset->id);
}

static cb_laid_asset *asset_of(const cb_layout *layout, const cb_use *use)
{
    return bsearch(&use->asset->id, layout->assets, layout->asset_count, sizeof *layout->assets,
                   compare_id_with_asset);
}

static bool list_assets(cb_layout *layout, cb_laid_zone *zone)
{
    for (const cb_portion *at = zone->portions; at < zone->portions + zone->portion_count; at++) {
        for (size_t i = 0; i < at->job->uses.count; i++) {
            const cb_use *use = &at->job->uses.items[i];
            if (cb_portion_takes(at, use->to) &&
                !CB_PUSH(zone->assets, (uint32_t)(asset_of(layout, use) - layout->assets))) {
                return false;
            }
        }
    }
    zone->assets.count =
        cb_sort_unique(zone->assets.items, zone->assets.count, sizeof(uint32_t), cb_compare_u32);
    for (size_t i = 0; i < zone->assets.count; i++) {
        layout->assets[zone->assets.items[i]].users++;
    }
    return true;
}

static bool group_portions(cb_layout *layout)
{
    const cb_portion *portions = layout->portions.list.items;
    const size_t count = layout->portions.list.count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const cb_zone_entry *entry = &portions[first].zone;
        while (end < count && cb_zone_entry_compare(&portions[end].zone, entry) == 0) {
            end++;
        }
        const cb_laid_zone zone = {
            .entry = *entry, .portions = &portions[first], .portion_count = end - first};
        if (!CB_PUSH(layout->zones, zone) ||
            !list_assets(layout, &layout->zones.items[layout->zones.count - 1])) {
            return false;
        }
    }
    return true;
}

static void mark_on_demand(const cb_layout *layout, const cb_uses *uses)
{
    for (size_t i = 0; i < uses->count; i++) {
        if (uses->items[i].to == CB_TO_ON_DEMAND) {
            asset_of(layout, &uses->items[i])->is_on_demand = true;
        }
    }
}

// On an SSD even an asset with one user lies apart, so that a second changes nothing in the first.
static bool place_asset(cb_layout *layout, uint32_t index, const cb_packaging *packaging)
{
    cb_laid_asset *asset = &layout->assets[index];
    const size_t bytes = asset->job->product.chunks.items[0].stored.size;
    asset->is_copied = packaging->disk == CB_DISK_HDD &&
                       (double)bytes <= packaging->duplicate_max_mb * CB_BYTES_PER_MB &&
                       asset->users <= packaging->duplicate_max_zones;
    if (asset->is_copied && !asset->is_on_demand) {
        return true;
    }
    const cb_digest id = asset->job->asset->id;
    cb_strings *names = &layout->portions.names;
    if (!cb_strings_add(names, CB_ZONE_ASSET "/%016" PRIx64 "%016" PRIx64, id.high, id.low)) {
        return false;
    }
    const cb_laid_zone zone = {
        .entry = {.name = names->items[names->count - 1], .kind = CB_ZONE_ASSET, .asset = id},
        .owner = asset};
    return CB_PUSH(layout->zones, zone) &&
           CB_PUSH(layout->zones.items[layout->zones.count - 1].assets, index);
}

// A builder that gives no bounds gets its whole tile.
static cb_box bounds_of(const cb_job *job)
{
    if (!cb_box_is_empty(job->product.bounds)) {
        return job->product.bounds;
    }
    cb_box around_sites = cb_box_empty();
    for (size_t i = 0; i < job->unit.site_count; i++) {
        const cb_vec3 at = job->unit.sites[i].at;
        around_sites = cb_box_union(around_sites, (cb_box){at, at});
    }
    if (job->unit.site_count > 0) {
        return around_sites;
    }
    const double size_m = job->unit.scene->settings.tile_size_m;
    const cb_vec3 corner = {job->unit.tile_x * size_m, -CB_MAX_HEIGHT_M, job->unit.tile_z * size_m};
    return (cb_box){corner, {corner.x + size_m, CB_MAX_HEIGHT_M, corner.z + size_m}};
}

static bool add_portion(cb_laid_zone *zone, const cb_portion *portion)
{
    const cb_job *job = portion->job;
    uint32_t variant = 0;
    for (size_t i = 0; i < job->product.chunks.count; i++) {
        cb_stored_chunk chunk = job->product.chunks.items[i];
        if (!cb_portion_takes(portion, cb_product_destination(&chunk))) {
            continue;
        }
        if (portion->when != CB_ALWAYS && variant == 0) {
            variant = (uint32_t)zone->whens.count + 1;
            if (!CB_PUSH(zone->whens, portion->when)) {
                return false;
            }
        }
        chunk.layer = (uint16_t)job->pass->layer;
        chunk.variant = variant;
        if (!CB_PUSH(zone->chunks, chunk)) {
            return false;
        }
    }
    const cb_box bounds = bounds_of(job);
    zone->entry.bounds =
        portion == zone->portions ? bounds : cb_box_union(zone->entry.bounds, bounds);
    return true;
}

// The list comes first, and the copies follow it in its order.
static bool add_assets(const cb_layout *layout, cb_laid_zone *zone)
{
    bool kept = CB_PUSH(zone->chunks, (cb_stored_chunk){0});
    for (size_t i = 0; kept && i < zone->assets.count; i++) {
        const cb_laid_asset *asset = &layout->assets[zone->assets.items[i]];
        const bool is_here = cb_laid_zone_holds(zone, asset);
        cb_stored_chunk chunk = asset->job->product.chunks.items[0];
        chunk.layer = CB_ASSET_LAYER;
        cb_asset_list_put(&zone->asset_list, asset->job->asset->id, is_here);
        kept = is_here ? CB_PUSH(zone->chunks, chunk) : CB_PUSH(zone->needs, asset->zone);
    }
    if (!kept || zone->asset_list.failed) {
        return false;
    }
    const cb_bytes list = cb_writer_bytes(&zone->asset_list);
    zone->chunks.items[0] = (cb_stored_chunk){.type = CB_CHUNK_ASSET_LIST,
                                              .version = CB_ASSET_LIST_VERSION,
                                              .size = (uint32_t)list.size,
                                              .checksum = cb_hash64(list.data, list.size),
                                              .stored = list};
    return true;
}

static bool fill_zone(const cb_layout *layout, cb_laid_zone *zone)
{
    bool kept = zone->assets.count == 0 || add_assets(layout, zone);
    for (size_t i = 0; kept && i < zone->portion_count; i++) {
        kept = add_portion(zone, &zone->portions[i]);
    }
    zone->entry.whens = zone->whens.items;
    zone->entry.variant_count = (uint32_t)zone->whens.count;
    zone->entry.needs = zone->needs.items;
    zone->entry.need_count = (uint32_t)zone->needs.count;
    zone->entry.stored_bytes = cb_bundle_size(zone->chunks.items, zone->chunks.count);
    return kept;
}

static int compare_zones(const void *a, const void *b)
{
    return cb_zone_entry_compare(&((const cb_laid_zone *)a)->entry,
                                 &((const cb_laid_zone *)b)->entry);
}

static cb_zone_entry entry_of_named(const cb_scene_zone *zone)
{
    return (cb_zone_entry){.name = zone->full_name, .kind = cb_zone_kind_name(zone->kind)};
}

// A named zone is listed even if it is empty, since loading it may still change the navigation.
static bool add_named_zones(cb_layout *layout, const cb_scene *scene)
{
    cb_sort(layout->zones.items, layout->zones.count, sizeof(cb_laid_zone), compare_zones);
    const size_t sorted = layout->zones.count;
    for (size_t i = 0; i < scene->zones.count; i++) {
        const cb_laid_zone zone = {.entry = entry_of_named(&scene->zones.items[i])};
        const bool known =
            sorted > 0 && bsearch(&zone, layout->zones.items, sorted, sizeof zone, compare_zones);
        if (!known && !CB_PUSH(layout->zones, zone)) {
            return false;
        }
    }
    return true;
}

static void place_named_zones(const cb_layout *layout, const cb_scene *scene)
{
    for (size_t i = 0; i < scene->zones.count; i++) {
        const cb_scene_zone *named = &scene->zones.items[i];
        const cb_laid_zone key = {.entry = entry_of_named(named)};
        cb_laid_zone *zone =
            bsearch(&key, layout->zones.items, layout->zones.count, sizeof key, compare_zones);
        zone->entry.point = named->point;
        zone->entry.radius_m = named->radius_m;
        zone->entry.bounds =
            cb_box_is_empty(named->bounds) ? (cb_box){named->point, named->point} : named->bounds;
    }
}

bool cb_layout_make(cb_layout *layout, cb_plan *plan, const cb_scene *scene)
{
    layout->assets = cb_allocate(NULL, plan->assets.count, sizeof *layout->assets);
    if (!layout->assets) {
        return false;
    }
    for (; layout->asset_count < plan->assets.count; layout->asset_count++) {
        layout->assets[layout->asset_count].job = &plan->assets.items[layout->asset_count];
    }
    for (size_t i = 0; i < plan->jobs.count; i++) {
        mark_on_demand(layout, &plan->jobs.items[i].uses);
    }
    bool kept = group_portions(layout);
    for (uint32_t i = 0; kept && i < layout->asset_count; i++) {
        kept = place_asset(layout, i, &scene->settings.packaging);
    }
    kept = kept && add_named_zones(layout, scene);
    cb_sort(layout->zones.items, layout->zones.count, sizeof(cb_laid_zone), compare_zones);
    for (uint32_t i = 0; i < layout->zones.count; i++) {
        if (layout->zones.items[i].owner) {
            layout->zones.items[i].owner->zone = i;
        }
    }
    for (size_t i = 0; kept && i < layout->zones.count; i++) {
        kept = fill_zone(layout, &layout->zones.items[i]);
    }
    if (kept) {
        place_named_zones(layout, scene);
    }
    return kept;
}

cb_status cb_layout_fetch(const cb_layout *layout, size_t zone, cb_bakery *bakery, cb_writer *bytes,
                          cb_error *error)
{
    const cb_laid_zone *laid = &layout->zones.items[zone];
    cb_writer_put(bytes, laid->asset_list.data, laid->asset_list.size);
    for (size_t i = 0; i < laid->assets.count; i++) {
        const cb_laid_asset *asset = &layout->assets[laid->assets.items[i]];
        if (cb_laid_zone_holds(laid, asset)) {
            CB_TRY(cb_bakery_fetch(bakery, asset->job, 1U << CB_TO_OWN_ZONE, bytes, error));
        }
    }
    for (size_t i = 0; i < laid->portion_count; i++) {
        const cb_portion *portion = &laid->portions[i];
        CB_TRY(cb_bakery_fetch(bakery, portion->job, portion->destinations, bytes, error));
    }
    return CB_OK;
}

void cb_layout_free(cb_layout *layout)
{
    for (size_t i = 0; i < layout->zones.count; i++) {
        cb_laid_zone *zone = &layout->zones.items[i];
        free(zone->assets.items);
        free(zone->whens.items);
        free(zone->needs.items);
        free(zone->chunks.items);
        cb_writer_free(&zone->asset_list);
    }
    free(layout->zones.items);
    free(layout->assets);
    cb_portions_free(&layout->portions);
    *layout = (cb_layout){0};
}
