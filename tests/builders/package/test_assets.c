// The probe, with an asset of random bytes for each material that is named like "own7-3000": its
// destination, anything, and its size.
#include "streaming/asset_list.h"
#include "streaming/store.h"
#include "tests/support/command.h"
#include "tests/support/probe.h"

#define BLOB CB_CHUNK_TYPE('B', 'L', 'O', 'B')

static cb_status bake_blob(const cb_scene *scene, uint32_t source, cb_built_chunk *chunk,
                           cb_strings *warnings, cb_error *error)
{
    const char *name = scene->materials.items[source].name;
    uint64_t value = cb_hash_text(name);
    for (long i = strtol(strchr(name, '-') + 1, NULL, 10) / 8; i > 0; i--) {
        value = cb_hash64(&value, sizeof value);
        cb_writer_u64(&chunk->content, value);
    }
    if (strstr(name, "odd")) {
        cb_strings_add(warnings, "looks odd");
    }
    return strstr(name, "bad") ? CB_FAIL(error, CB_ERR_INPUT, "spoilt") : CB_OK;
}

static cb_status declare(const cb_scene *scene, uint32_t layer, cb_assets *assets, cb_error *error)
{
    (void)layer;
    for (uint32_t i = 0; i < scene->materials.count; i++) {
        const char *name = scene->materials.items[i].name;
        if (name && strchr(name, '-') &&
            !cb_assets_add(
                assets, (cb_asset){cb_hash128(name, strlen(name)), BLOB, 1, i, .bake = bake_blob},
                "%s", name)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static bool name_uses(const cb_unit *unit, cb_uses *uses)
{
    bool kept = true;
    for (size_t i = 0; kept && i < unit->part_count; i++) {
        const cb_asset *asset =
            cb_assets_find(unit->assets, BLOB, unit->parts[i].instance->material);
        const cb_destination later = asset->name[0] == 'd' ? CB_TO_DETAIL : CB_TO_ON_DEMAND;
        kept = cb_uses_add(uses, asset, asset->name[0] == 'o' ? CB_TO_OWN_ZONE : later);
    }
    return kept;
}

static cb_build_def with_assets(cb_build_def def)
{
    static cb_builder builder;
    static const cb_builder *const table[] = {&builder, NULL};
    builder = probe_builder;
    builder.assets = declare;
    builder.uses = name_uses;
    def.builders = table;
    return def;
}

#define build(...) probe_build(with_assets((cb_build_def){__VA_ARGS__}))

// Each word is a tile's X and then the material of a box there.
static void write_row(const char *settings, const char *words)
{
    cb_writer text = {0};
    cb_writer_format(&text,
                     "{'version': 1, 'settings': {'tile_size': 16%s}, 'materials': {"
                     "'own-800': {}, 'own-1600': {}, 'own-4000': {}, 'detail-1600': {},"
                     "'later-2400': {}, 'odd-80': {}, 'ownbad-80': {}}, 'objects': [",
                     settings);
    for (const char *word = words; *word; word += strspn(word, " ")) {
        const int length = (int)strcspn(word, " ");
        cb_writer_format(
            &text,
            "%s{'type': 'box', 'size': [1, 1, 1], 'position': [%d, 0, 8], 'material': '%.*s'}",
            word == words ? "" : ",", (*word - '0') * 16 + 8, length - 1, word + 1);
        word += length;
    }
    cb_writer_format(&text, "]}");
    write_scene("scene.json", (const char *)text.data);
    cb_writer_free(&text);
}

static void expect_zone(const char *name, uint32_t held, uint32_t needed)
{
    cb_store store;
    cb_error error;
    assert_ok(cb_store_open_path("world", &store, &error), error);
    uint32_t zone = 0, found_held = 0, found_needed = 0;
    while (strcmp(store.table.zones[zone].name, name) != 0) {
        assert_that(++zone < store.table.zone_count, "there is no zone %s", name);
    }
    const cb_zone_entry *entry = &store.table.zones[zone];
    assert_int_equal(entry->need_count, needed);
    cb_bundle bundle;
    cb_asset_cursor cursor;
    cb_listed_asset asset;
    assert_ok(cb_store_read_zone(&store, zone, &bundle, &error), error);
    assert_ok(cb_asset_list_open(&bundle, &cursor, &error), error);
    while (cb_asset_list_next(&cursor, &asset)) {
        found_held += asset.is_here;
        assert_true(
            asset.is_here ||
            (found_needed < needed &&
             cb_digest_equal(store.table.zones[entry->needs[found_needed++]].asset, asset.id)));
    }
    assert_int_equal(found_held, held);
    assert_int_equal(found_needed, needed);
    cb_store_free_zone(&store, &bundle);
    cb_store_close(&store);
}

static const char row[] = "0own-800 1own-800 2own-800 0own-4000 1own-4000 1detail-1600 2later-2400";

TEST(a_spinning_disk_gets_copies_up_to_each_threshold)
{
    write_row(", 'duplicate_max_mb': 0.004, 'duplicate_max_zones': 3", row);
    const cb_duplication trade = cb_sizes_duplication(&build(0)->sizes);
    assert_int_equal(trade.extra_bytes, 2 * 800 + 4000);
    assert_int_equal(trade.seeks, 4);
    assert_int_equal(trade.seeks_saved, 6);
    assert_int_equal(count_files("world", CB_ZONE_EXTENSION), 5);
    expect_zone("probe/0,0", 2, 0);
    expect_zone("probe/2,0", 1, 0);
    expect_zone("detail/1,0", 1, 0);
    write_row(", 'duplicate_max_mb': 0.003999", row);
    assert_int_equal(cb_sizes_duplication(&build(0)->sizes).extra_bytes, 2 * 800);
    expect_zone("probe/0,0", 1, 1);
    write_row(", 'duplicate_max_zones': 2", row);
    assert_int_equal(cb_sizes_duplication(&build(0)->sizes).extra_bytes, 4000);
    expect_zone("probe/2,0", 0, 1);
}

TEST(an_ssd_gets_each_asset_once_from_the_same_units)
{
    write_row("", row);
    build(.cache = "cache");
    const cb_build_report *report = build(.cache = "cache", .disk = &(cb_disk){CB_DISK_SSD});
    assert_int_equal(report->units_run + report->assets_run, 0);
    assert_int_equal(cb_sizes_duplication(&report->sizes).extra_bytes, 0);
    assert_int_equal(cb_sizes_duplication(&report->sizes).seeks, 10);
    expect_zone("probe/1,0", 0, 2);
}

TEST(a_new_user_of_an_asset_leaves_the_other_zones_alone)
{
    for (cb_disk disk = CB_DISK_HDD; disk <= CB_DISK_SSD; disk++) {
        write_row("", "1own-800 2own-1600");
        build(.disk = &disk);
        write_row("", "0own-800 1own-800 2own-1600");
        assert_int_equal(build(.disk = &disk)->zones_written, 1);
    }
}

TEST(shards_and_the_cache_give_the_same_world)
{
    write_row("", row);
    build(.output = "plain", .threads = 1);
    uint64_t baked = 0;
    for (uint32_t shard = 1; shard <= 3; shard++) {
        const cb_build_report *report = build(.cache = "cache", .shard = shard, .shard_count = 3);
        baked += report->assets_run + report->assets_cached;
    }
    assert_int_equal(baked, 4);
    const cb_build_report *report = build(.cache = "cache");
    assert_int_equal(report->assets_cached, 4);
    assert_int_equal(report->units_cached, 3);
    assert_int_equal(folder_digest("world"), folder_digest("plain"));
    assert_int_equal(build(.area = &(cb_area){1, 1, 15, 15})->assets_run, 2);
}

TEST(an_asset_is_named_in_reasons_warnings_and_errors)
{
    write_row("", "0odd-80");
    assert_string_equal(build(.cache = "cache", .explain = true)->reasons.items[0].asset, "odd-80");
    const cb_strings *warnings = &build(.cache = "cache")->warnings;
    assert_true(warnings->count > 0);
    assert_string_equal(warnings->items[warnings->count - 1], "odd-80: looks odd");
    write_row("", "0ownbad-80");
    assert_contains(probe_try(with_assets((cb_build_def){0}))->error.message, "ownbad-80: spoilt");
}

TEST(budgets_count_needed_assets_and_name_the_largest)
{
    write_row(", 'disk': 'ssd', 'base_budget_mb': 0.004, 'detail_budget_mb': 0.001, "
              "'disc_budget_mb': 0.005",
              row);
    const uint64_t bytes = build(0)->world_bytes;
    const command_result *result = citybake(1, "sizes", "world", "--json");
    assert_near(json_number(result->json, "bytes"), (double)bytes, 0);
    assert_near(json_number(result->json, "budgets.base.tiles_over"), 2, 0);
    assert_near(json_number(result->json, "budgets.detail.tiles_over"), 1, 0);
    assert_string_equal(json_text(result->json, "assets.0.name"), "own-4000");
    assert_contains(json_text(result->json, "warnings.0"), "tile (0, 0)");
    assert_contains(result->err, "are own-4000 (0.004 MB), own-800");
    assert_contains(result->err, "disc_budget_mb");
    write_row("", row);
    build(0);
    assert_contains(citybake(0, "sizes", "world")->out, "read on demand");
}

TEST(verify_finds_damage_in_every_file_and_a_build_mends_it)
{
    write_row(", 'duplicate_max_zones': 2", row);
    build(.cache = "cache");
    citybake(0, "verify", "world");
    cb_strings files = {0};
    find_files("world", CB_ZONE_EXTENSION, &files);
    for (size_t i = 0; i < files.count; i++) {
        flip_byte(files.items[i], 150 + 211 * i);
        citybake(1, "verify", "world");
        assert_int_equal(build(.cache = "cache")->zones_written, 1);
    }
    cb_strings_free(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_spinning_disk_gets_copies_up_to_each_threshold),
        scratch_test(an_ssd_gets_each_asset_once_from_the_same_units),
        scratch_test(a_new_user_of_an_asset_leaves_the_other_zones_alone),
        scratch_test(shards_and_the_cache_give_the_same_world),
        scratch_test(an_asset_is_named_in_reasons_warnings_and_errors),
        scratch_test(budgets_count_needed_assets_and_name_the_largest),
        scratch_test(verify_finds_damage_in_every_file_and_a_build_mends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
