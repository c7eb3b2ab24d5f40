#include "base/random.h"
#include "builders/pipeline/variants.h"
#include "streaming/store.h"
#include "tests/support/probe.h"

#include <stdio.h>

enum { STATES = 4, VALUES = 3, COMBINATIONS = 81, OBJECTS = 9, TILES = 3, EVERY_VALUE = 7 };

// A box or a region in a row of tiles.
typedef struct object {
    double x, width;
    bool is_region;
    unsigned allowed[STATES]; // A bit for each value.
} object;

// The probe, shown each region as a marker that holds its place. A marker changes the summary and
// leaves the chunk alone.
static cb_status list_regions(const cb_scene *scene, uint32_t layer, cb_markers *markers,
                              cb_error *error)
{
    (void)layer;
    const cb_box cube = {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
    for (size_t i = 0; i < scene->regions.count; i++) {
        const cb_region *region = &scene->regions.items[i];
        const cb_box bounds = cb_transform_box(&region->transform, cube);
        cb_writer *content = cb_markers_add(markers, bounds, region->condition, region->source);
        if (!content) {
            return CB_FAIL_MEMORY(error);
        }
        cb_writer_vec3(content, bounds.min);
    }
    return CB_OK;
}

static cb_status bake_marked(const cb_unit *unit, cb_output *output, cb_error *error)
{
    for (size_t i = 0; i < unit->marker_count; i++) {
        const cb_writer *content = &unit->markers[i]->content;
        cb_writer_put(&output->summary, content->data, content->size);
    }
    return probe_builder.bake(unit, output, error);
}

static cb_status link_whens(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                            cb_error *error)
{
    (void)warnings;
    cb_writer *chunk = cb_output_add(output, PROBE_CHUNK, 1);
    for (size_t i = 0; chunk && i < input->unit_count; i++) {
        const cb_unit_summary *unit = &input->units[i];
        cb_writer_u32(chunk, unit->when);
        cb_writer_u64(chunk,
                      cb_hash64(unit->summary.data, unit->summary.size) + (uint32_t)unit->tile_x);
    }
    return chunk ? CB_OK : CB_FAIL_MEMORY(error);
}

static const cb_build_report *build(cb_build_def def)
{
    cb_builder marked = probe_builder;
    marked.markers = list_regions;
    marked.bake = bake_marked;
    marked.link = link_whens;
    def.builders = (const cb_builder *[]){&marked, NULL};
    return probe_build(def);
}

// Writes scene.json from the texts, without their last commas, and empties them.
static void write_lists(cb_writer *states, cb_writer *objects)
{
    char *text =
        cb_format("{'version': 1, 'states': {%.*s}, 'objects': [%.*s]}", (int)states->size - 1,
                  (const char *)states->data, (int)objects->size - 1, (const char *)objects->data);
    write_scene("scene.json", text);
    free(text);
    cb_writer_free(states);
    cb_writer_free(objects);
}

static bool exists(const object *item, const uint8_t *values)
{
    bool holds = true;
    for (int i = 0; i < STATES; i++) {
        holds = holds && item->allowed[i] >> values[i] & 1;
    }
    return holds;
}

static void write_when(const object *item, cb_writer *text)
{
    cb_writer_format(text, ", 'when': {");
    for (int i = 0; i < STATES; i++) {
        cb_writer_format(text, "%s's%d': [", i > 0 ? ", " : "", i);
        for (int value = 0, count = 0; value < VALUES; value++) {
            if (item->allowed[i] >> value & 1) {
                cb_writer_format(text, "%s'%d'", count++ > 0 ? ", " : "", value);
            }
        }
        cb_writer_format(text, "]");
    }
    cb_writer_format(text, "}");
}

// With values, only what exists in that state, and with no `when`.
static void write_objects(const object *items, const uint8_t *values, bool backwards)
{
    cb_writer states = {0}, text = {0};
    for (int i = 0; i < STATES; i++) {
        cb_writer_format(&states, "'s%d': ['0', '1', '2'],", i);
    }
    cb_writer_format(&text, "{'type': 'box', 'position': [9, 0, 64], 'size': [1, 1, 1]},");
    for (int i = 0; i < OBJECTS; i++) {
        const object *item = &items[backwards ? OBJECTS - 1 - i : i];
        if (!values || exists(item, values)) {
            cb_writer_format(&text, "{'type': %s, 'position': [%g, 0, 64], 'size': [%g, 2, 2]",
                             item->is_region ? "'region', 'name': 'r'" : "'box'", item->x,
                             item->width);
            if (!values) {
                write_when(item, &text);
            }
            cb_writer_format(&text, "},");
        }
    }
    write_lists(&states, &text);
}

static void draw_objects(uint64_t seed, object *items)
{
    for (int i = 0; i < OBJECTS; i++) {
        object *item = &items[i];
        item->width = i % 3 == 0 ? 150 : 4; // The wide ones are sliced.
        item->x = cb_random_between(&seed, 80, TILES * 128 - 80);
        item->is_region = i >= OBJECTS - 3;
        for (int k = 0; k < STATES; k++) {
            item->allowed[k] =
                cb_random_below(&seed, 5) < 2 ? 1 + cb_random_below(&seed, 6) : EVERY_VALUE;
        }
    }
}

static cb_status collect(void *user, const cb_chunk *chunk, cb_error *error)
{
    (void)error;
    cb_writer_put(user, chunk->content.data, chunk->content.size);
    return CB_OK;
}

// Of the chunks and the summaries that a world has in one state.
static uint64_t digest_in_state(const char *folder, const uint8_t *values)
{
    cb_store store;
    cb_error error;
    cb_writer seen = {0};
    cb_chunk units;
    assert_ok(cb_store_open_path(folder, &store, &error), error);
    memcpy(store.state_values, values, STATES);
    assert_ok(cb_store_visit(&store, "probe", PROBE_CHUNK, collect, &seen, &error), error);
    assert_ok(cb_store_unpack(&store, PROBE_CHUNK, &units, &error), error);
    for (cb_reader reader = cb_reader_of(units.content); !cb_reader_done(&reader);) {
        const bool holds = cb_when_holds(&store.table.states, cb_reader_u32(&reader), values);
        const uint64_t summary = cb_reader_u64(&reader);
        if (holds) {
            cb_writer_u64(&seen, summary);
        }
    }
    const uint64_t digest = cb_hash64(seen.data, seen.size);
    cb_chunk_free(NULL, &units);
    cb_writer_free(&seen);
    cb_store_close(&store);
    return digest;
}

TEST(every_state_equals_its_own_bake_and_no_unit_is_spare)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        object items[OBJECTS];
        draw_objects(seed, items);
        write_objects(items, NULL, false);
        const uint64_t units = build((cb_build_def){0})->units_run;
        write_objects(items, NULL, true);
        build((cb_build_def){.output = "backwards", .threads = 3});
        assert_int_equal(game_digest("world"), game_digest("backwards"));

        // A cache shared by all the plain bakes counts their distinct units.
        char cache[32];
        snprintf(cache, sizeof cache, "cache%d", (int)seed);
        uint64_t distinct = 0;
        for (int i = 0; i < COMBINATIONS; i++) {
            const uint8_t values[STATES] = {(uint8_t)(i % 3), (uint8_t)(i / 3 % 3),
                                            (uint8_t)(i / 9 % 3), (uint8_t)(i / 27)};
            write_objects(items, values, false);
            distinct +=
                build((cb_build_def){.output = "plain", .cache = cache, .threads = 1})->units_run;
            assert_int_equal(digest_in_state("world", values), digest_in_state("plain", values));
        }
        assert_int_equal(units, distinct);
        write_objects(items, NULL, false);
        assert_int_equal(build((cb_build_def){.cache = cache})->units_run, 0);
        assert_int_equal(game_digest("world"), game_digest("backwards"));
    }
}

// Boxes in a row, each of which needs `each` flags of its own to be on, beside one that is always
// there.
static void write_flags(int boxes, int each, double spacing_m)
{
    cb_writer states = {0}, text = {0};
    for (int i = 0; i < boxes; i++) {
        const double x = 20 + i * spacing_m;
        cb_writer_format(&text, "{'type': 'box', 'position': [%g, 0, 9], 'size': [1, 1, 1]},", x);
        cb_writer_format(&text,
                         "{'type': 'box', 'name': 'crate%d', 'position': [%g, 0, 64],"
                         " 'size': [1, 1, 1], 'when': {",
                         i, x);
        for (int k = 0; k < each; k++) {
            cb_writer_format(&states, "'flag%d': ['off', 'on'],", i * each + k);
            cb_writer_format(&text, "%s'flag%d': ['on']", k > 0 ? ", " : "", i * each + k);
        }
        cb_writer_format(&text, "}},");
    }
    write_lists(&states, &text);
}

TEST(units_grow_with_each_tiles_own_flags)
{
    write_flags(200, 1, 64);
    const cb_build_report *report = probe_build((cb_build_def){0});
    assert_int_equal(report->units_run, 100 * 4);
    assert_int_equal(report->warnings.count, 0);
    write_flags(1, CB_MAX_VARIANT_DEPTH, 1);
    assert_int_equal(probe_build((cb_build_def){0})->units_run, 2);
    write_flags(8, 1, 2);
    assert_int_equal(probe_build((cb_build_def){0})->units_run, CB_MAX_VARIANTS);
}

TEST(a_state_that_picks_among_many_flags_does_not_multiply_them)
{
    cb_writer states = {0}, text = {0}, missions = {0};
    for (int i = 0; i < CB_MAX_STATE_VALUES; i++) {
        cb_writer_format(&states, "'flag%d': ['off', 'on'],", i);
        cb_writer_format(&missions, "%s'%d'", i > 0 ? ", " : "", i);
        cb_writer_format(&text,
                         "{'type': 'box', 'position': [%d, 0, 64], 'size': [1, 1, 1],"
                         " 'when': {'flag%d': ['on'], 'mission': ['%d']}},",
                         20 + i, i, i);
    }
    cb_writer_format(&states, "'mission': [%s],", (const char *)missions.data);
    cb_writer_free(&missions);
    write_lists(&states, &text);
    assert_int_equal(probe_build((cb_build_def){0})->units_run, CB_MAX_STATE_VALUES);
}

static const char *refusal(int boxes, int each)
{
    write_flags(boxes, each, 0.02);
    const build_result *result = probe_try((cb_build_def){0});
    assert_int_equal(result->status, CB_ERR_INPUT);
    assert_int_equal(result->report.units_run, 0);
    assert_contains(result->error.message, "probe: tile (0, 0), x 0 to 128");
    assert_contains(result->error.message, "\"flag0\", \"flag1\"");
    assert_contains(result->error.message, "merge states");
    return result->error.message;
}

TEST(a_tile_past_a_limit_is_refused_with_its_states)
{
    assert_contains(refusal(9, 1), "\"flag8\", which make more than the limit of 256 variants");
    assert_contains(refusal(200, 1), "and 188 more, which make more than");
    assert_contains(refusal(CB_MAX_STATES, 1), "and 4084 more");
    assert_contains(refusal(1, CB_MAX_VARIANT_DEPTH + 1), "256 for one");
    assert_contains(refusal(6, 30), "65536 tests");
}

// Tile 0 has a floor and `extra`. Tile 2 has a wall in act 2, and nothing otherwise.
static void write_acts(const char *earlier_states, const char *extra)
{
    char *text = cb_format("{'version': 1, 'states': {%s'act': ['1', '2', '3']},"
                           " 'materials': {'poison': {}}, 'objects': [%s"
                           "{'type': 'box', 'position': [64, 0, 64], 'size': [9, 1, 9]},"
                           "{'type': 'box', 'position': [300, 0, 64], 'size': [9, 9, 1],"
                           " 'when': {'act': ['2']}}]}",
                           earlier_states, extra);
    write_scene("scene.json", text);
    free(text);
}

#define CRATE(x, when)                                                                             \
    "{'type': 'box', 'name': 'crate', 'position': [" #x                                            \
    ", 9, 64], 'size': [1, 1, 1], 'when': " when "},"

typedef struct zone_facts {
    uint32_t variants, chunks;
    uint64_t digest;
} zone_facts;

static zone_facts facts_of(uint32_t zone)
{
    cb_store store;
    cb_bundle bundle;
    cb_error error;
    assert_ok(cb_store_open_path("world", &store, &error), error);
    assert_ok(cb_store_read_zone(&store, zone, &bundle, &error), error);
    const cb_zone_entry *entry = &store.table.zones[zone];
    const zone_facts facts = {entry->variant_count, bundle.chunk_count, bundle.digest.low};
    cb_store_free_zone(&store, &bundle);
    cb_store_close(&store);
    return facts;
}

TEST(equal_variants_are_stored_once)
{
    write_acts("", CRATE(60, "{'act': ['1']}") CRATE(60, "{'act': ['3']}"));
    assert_int_equal(build((cb_build_def){0})->units_run, 3 + 1);
    assert_int_equal(facts_of(0).chunks, 2);

    write_acts("", "");
    build((cb_build_def){0});
    const zone_facts plain = facts_of(0);
    write_acts("", "{'type': 'region', 'name': 'r', 'position': [60, 0, 64], 'size': [1, 1, 1],"
                   " 'when': {'act': ['3']}},");
    assert_int_equal(build((cb_build_def){0})->units_run, 2 + 1);
    assert_int_equal(facts_of(0).variants, 0);
    assert_int_equal(facts_of(0).digest, plain.digest);
}

TEST(an_edit_elsewhere_keeps_a_zones_bytes)
{
    write_acts("", "");
    probe_build((cb_build_def){.cache = "cache"});
    const zone_facts before = facts_of(1);
    assert_int_equal(before.variants, 1);
    write_acts("'siege': ['no', 'yes'], ", CRATE(60, "{'siege': ['yes']}"));
    const cb_build_report *report = probe_build((cb_build_def){.cache = "cache"});
    assert_int_equal(report->units_run, 1);
    assert_int_equal(report->zones_kept, 1);
    assert_int_equal(facts_of(1).digest, before.digest);
}

static void expect_reason(const char *extra, const char *in_state, const char *text)
{
    write_acts("", extra);
    const cb_build_report *report = build((cb_build_def){.cache = "cache", .explain = true});
    assert_int_equal(report->reasons.count, 1);
    assert_string_equal(report->reasons.items[0].state, in_state);
    assert_contains(report->reasons.items[0].text, text);
}

TEST(explain_names_the_variant_and_what_changed_in_it)
{
    write_acts("", "");
    build((cb_build_def){.cache = "cache"});
    expect_reason(CRATE(60, "{'act': ['3']}"), "act=3", "added crate");
    expect_reason(CRATE(61, "{'act': ['3']}"), "act=3", "changed crate");
    expect_reason(
        CRATE(61, "{'act': ['3']}") "{'type': 'region', 'name': 'yard', 'position': [60, 0, 64],"
                                    " 'size': [1, 1, 1], 'when': {'act': ['3']}},",
        "act=3", "added yard");
    write_acts("", CRATE(61, "{'act': ['2']}"));
    assert_int_equal(build((cb_build_def){.cache = "cache"})->units_run, 0);
}

TEST(a_failed_unit_names_its_state)
{
    write_acts("", "{'type': 'box', 'material': 'poison', 'position': [60, 0, 64],"
                   " 'size': [1, 1, 1], 'when': {'act': ['3']}},");
    assert_contains(probe_try((cb_build_def){0})->error.message, "128, with act=3: poisoned");
}

TEST(shards_share_out_a_tiles_variants)
{
    write_flags(4, 1, 2);
    probe_build((cb_build_def){.output = "whole"});
    uint64_t total = 0;
    for (uint32_t shard = 1; shard <= 3; shard++) {
        const cb_build_def def = {.cache = "cache", .shard = shard, .shard_count = 3};
        const uint64_t units = probe_build(def)->units_run;
        assert_in_range(units, 5, 6);
        total += units;
    }
    assert_int_equal(total, 16);
    assert_int_equal(probe_build((cb_build_def){.cache = "cache"})->units_run, 0);
    assert_int_equal(folder_digest("world"), folder_digest("whole"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_state_equals_its_own_bake_and_no_unit_is_spare),
        scratch_test(units_grow_with_each_tiles_own_flags),
        scratch_test(a_state_that_picks_among_many_flags_does_not_multiply_them),
        scratch_test(a_tile_past_a_limit_is_refused_with_its_states),
        scratch_test(equal_variants_are_stored_once),
        scratch_test(an_edit_elsewhere_keeps_a_zones_bytes),
        scratch_test(explain_names_the_variant_and_what_changed_in_it),
        scratch_test(a_failed_unit_names_its_state),
        scratch_test(shards_share_out_a_tiles_variants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
