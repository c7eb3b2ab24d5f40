#include "inspect/report/facts.h"
#include "inspect/sources/sizes_source.h"

enum { MOST_ASSETS = 100 };

static void add_tile(cb_facts *facts, cJSON *list, const cb_sizes *sizes, const cb_tile_size *tile)
{
    cJSON *item = cb_facts_object(facts, list, NULL);
    cb_facts_number(facts, item, "x", tile->x);
    cb_facts_number(facts, item, "z", tile->z);
    for (int load = 0; load < CB_LOAD_COUNT; load++) {
        cb_facts_number(facts, item, cb_load_names[load], (double)tile->loads[load].bytes);
    }
    const cb_load_size *base = &tile->loads[CB_LOAD_BASE];
    cb_facts_text(facts, item, "largest",
                  base->largest_count ? sizes->assets.items[base->largest[0]].name : NULL);
}

static int compare_assets(const void *left, const void *right)
{
    const cb_asset_size *a = left, *b = right;
    const int order = CB_COMPARE(cb_asset_size_on_disk(b), cb_asset_size_on_disk(a));
    return order ? order : CB_COMPARE(a->name, b->name); // The names lie in one chunk, in order.
}

// Sorts them, which spoils the tiles' references.
static void add_assets(cb_facts *facts, cJSON *to, cb_sizes *sizes)
{
    cb_sort(sizes->assets.items, sizes->assets.count, sizeof(cb_asset_size), compare_assets);
    cb_facts_number(facts, to, "assetCount", (double)sizes->assets.count);
    cJSON *list = cb_facts_array(facts, to, "assets");
    for (size_t i = 0; i < CB_MIN(sizes->assets.count, MOST_ASSETS); i++) {
        const cb_asset_size *asset = &sizes->assets.items[i];
        cJSON *item = cb_facts_object(facts, list, NULL);
        cb_facts_text(facts, item, "name", asset->name);
        cb_facts_number(facts, item, "bytes", (double)cb_asset_size_on_disk(asset));
        cb_facts_number(facts, item, "each", asset->bytes);
        cb_facts_number(facts, item, "users", asset->users);
    }
}

static void add_sizes(cb_facts *facts, const cb_store *store, cb_sizes *sizes)
{
    cJSON *to = cb_facts_object(facts, facts->root, "sizes");
    cb_facts_number(facts, to, "disc", (double)cb_store_total_bytes(store));
    cb_facts_number(facts, to, "background", (double)sizes->background_bytes);
    cb_facts_number(facts, to, "tileSize", store->table.source.tile_size_m);

    cJSON *budgets = cb_facts_object(facts, to, "budgets");
    cb_facts_number(facts, budgets, "disc", (double)cb_sizes_disc_budget(sizes));
    cb_facts_number(facts, budgets, "background", (double)cb_sizes_background_budget(sizes));
    for (int load = 0; load < CB_LOAD_COUNT; load++) {
        cb_facts_number(facts, budgets, cb_load_names[load], (double)cb_sizes_budget(sizes, load));
    }
    cJSON *tiles = cb_facts_array(facts, to, "tiles");
    for (size_t i = 0; i < sizes->tiles.count; i++) {
        add_tile(facts, tiles, sizes, &sizes->tiles.items[i]);
    }
    add_assets(facts, to, sizes);
}

cb_status cb_facts_add_sizes(cb_facts *facts, const cb_report_def *def, cb_error *error)
{
    cb_sizes sizes = {0};
    const cb_status status = cb_sizes_open(def->store, &sizes, error);
    if (status == CB_OK) {
        add_sizes(facts, def->store, &sizes);
    }
    cb_sizes_free(&sizes);
    return status;
}
