// Tiles, the background and the whole world, against the scene's budgets.
#include "inspect/check/wording.h"
#include "inspect/sources/origins.h"
#include "inspect/sources/sizes_source.h"

#include <stdio.h>
#include <string.h>

typedef struct auditor {
    cb_checker *checker;
    cb_origins origins;
    cb_sizes sizes;
} auditor;

typedef struct account {
    const char *subject, *key;
    uint64_t bytes, budget;
    const cb_box *within;         // NULL for the whole city.
    const cb_asset_size *largest; // May be NULL.
    uint64_t largest_bytes;
} account;

// A mesh's asset is named after its file, and then says what kind it is.
static const cb_shape_use *use_of(const cb_shape_uses *uses, const cb_asset_size *asset)
{
    for (size_t i = 0; i < uses->count; i++) {
        const size_t length = strlen(uses->items[i].asset);
        if (strncmp(asset->name, uses->items[i].asset, length) == 0 && asset->name[length] == ',') {
            return &uses->items[i];
        }
    }
    return NULL;
}

static void describe(const account *over, const cb_shape_use *heaviest, cb_writer *text)
{
    cb_writer_format(text, "The %s takes %.4g MB, over settings.%s_budget_mb (%g).", over->subject,
                     (double)over->bytes / CB_BYTES_PER_MB, over->key,
                     (double)over->budget / CB_BYTES_PER_MB);
    if (over->largest) {
        cb_writer_format(text, " Its largest shared asset is %s (%.3g MB).", over->largest->name,
                         (double)over->largest_bytes / CB_BYTES_PER_MB);
    }
    if (heaviest) {
        cb_writer_format(text, " The most triangles come from %s (%llu).", heaviest->asset,
                         (unsigned long long)heaviest->triangles);
    }
}

// A shared asset is to blame if it is a good part of the whole, and otherwise the most triangles.
static cb_status report(const auditor *self, const account *over, const cb_shape_uses *uses,
                        cb_error *error)
{
    const cb_shape_use *heaviest = uses->count > 0 ? uses->items : NULL;
    const bool is_asset = over->largest && over->largest_bytes >= over->bytes / 10;
    const cb_shape_use *use = is_asset ? use_of(uses, over->largest) : heaviest;
    char *source = use ? cb_origin_line_text(use->line) : NULL;
    cb_writer message = {0};
    describe(over, heaviest, &message);
    cb_sighting sighting = {.subject = over->subject,
                            .message = (const char *)message.data,
                            .severity = CB_SEVERITY_ERROR,
                            .has_place = over->within || use,
                            .asset = is_asset ? over->largest->name : NULL,
                            .source = source,
                            .command = "sizes",
                            .arguments = "",
                            .is_stateless = true};
    if (use) {
        sighting.asset = use->asset;
        sighting.at = cb_box_middle(use->bounds);
    }
    if (over->within && (!use || cb_box_distance(*over->within, sighting.at) > 0)) {
        sighting.at = cb_box_middle(*over->within);
    }
    const cb_status status =
        message.failed || (use && !source)
            ? CB_FAIL_MEMORY(error)
            : cb_checker_report_when(self->checker, &sighting, CB_ALWAYS, error);
    cb_writer_free(&message);
    free(source);
    return status;
}

static cb_status audit(const auditor *self, const account *one, cb_error *error)
{
    if (one->bytes <= one->budget) {
        return CB_OK;
    }
    cb_shape_uses uses;
    cb_status status = cb_origins_tally(&self->origins, one->within, &uses, error);
    if (status == CB_OK) {
        status = report(self, one, &uses, error);
    }
    free(uses.items);
    return status;
}

static cb_status audit_tile(const auditor *self, const cb_tile_size *tile, cb_load load,
                            cb_error *error)
{
    const double size_m = self->checker->store->table.source.tile_size_m;
    const cb_box within = {{tile->x * size_m, -CB_MAX_HEIGHT_M, tile->z * size_m},
                           {(tile->x + 1.0) * size_m, CB_MAX_HEIGHT_M, (tile->z + 1.0) * size_m}};
    const cb_load_size *size = &tile->loads[load];
    const cb_asset_size *largest =
        size->largest_count > 0 ? &self->sizes.assets.items[size->largest[0]] : NULL;
    char subject[64];
    snprintf(subject, sizeof subject, "%s data of tile (%d, %d)", cb_load_names[load], tile->x,
             tile->z);
    const account one = {subject,
                         cb_load_names[load],
                         size->bytes,
                         cb_sizes_budget(&self->sizes, load),
                         &within,
                         largest,
                         largest ? largest->bytes : 0};
    return audit(self, &one, error);
}

static void rank(account *total, const cb_asset_size *asset, uint64_t bytes)
{
    if (bytes > total->largest_bytes) {
        total->largest = asset;
        total->largest_bytes = bytes;
    }
}

static account background_of(const auditor *self)
{
    const cb_table *table = &self->checker->store->table;
    account total = {"background", "background", self->sizes.background_bytes,
                     .budget = cb_sizes_background_budget(&self->sizes)};
    for (uint32_t zone = 0; zone < table->zone_count; zone++) {
        size_t count;
        const uint32_t *assets = cb_origins_zone_assets(&self->origins, zone, &count);
        for (size_t i = 0; table->zones[zone].role == CB_ZONE_KIND_BACKGROUND && i < count; i++) {
            if (assets[i] < self->sizes.assets.count) {
                const cb_asset_size *asset = &self->sizes.assets.items[assets[i]];
                rank(&total, asset, asset->bytes);
            }
        }
    }
    return total;
}

static account disc_of(const auditor *self)
{
    account total = {"world", "disc", cb_store_total_bytes(self->checker->store),
                     .budget = cb_sizes_disc_budget(&self->sizes)};
    for (size_t i = 0; i < self->sizes.assets.count; i++) {
        const cb_asset_size *asset = &self->sizes.assets.items[i];
        rank(&total, asset, cb_asset_size_on_disk(asset));
    }
    return total;
}

static cb_status audit_all(auditor *self, cb_writer *covered, cb_error *error)
{
    CB_TRY(cb_origins_open(self->checker->store, &self->origins, error));
    CB_TRY(cb_sizes_open(self->checker->store, &self->sizes, error));
    const account disc = disc_of(self), background = background_of(self);
    CB_TRY(audit(self, &disc, error));
    CB_TRY(audit(self, &background, error));
    const size_t count = self->sizes.tiles.count;
    for (size_t i = 0; i < count; i++) {
        for (cb_load load = 0; load < CB_LOAD_COUNT; load++) {
            CB_TRY(audit_tile(self, &self->sizes.tiles.items[i], load, error));
        }
    }
    cb_write_count(covered, count, "tile", "tiles");
    cb_writer_format(covered, ", the background and the disc");
    return CB_OK;
}

static cb_status run(cb_checker *checker, cb_writer *covered, cb_error *error)
{
    auditor self = {.checker = checker};
    const cb_status status = audit_all(&self, covered, error);
    cb_sizes_free(&self.sizes);
    cb_origins_close(&self.origins);
    return status;
}

const cb_check cb_budget_check = {"budget", "A tile, the background or the disc over its budget",
                                  run};
