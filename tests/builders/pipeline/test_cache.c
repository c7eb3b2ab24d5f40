#include "base/random.h"
#include "builders/pipeline/cache.h"
#include "builders/pipeline/table.h"
#include "tests/support/probe.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

enum { OBJECT_COUNT = 10, TRAIT_COUNT = 8, TRAIT_VALUES = 4 };

// A scene as a table of choices, so that a test can change any one thing about it.
typedef struct town {
    uint32_t objects[OBJECT_COUNT][TRAIT_COUNT];
    uint32_t agent, material, mesh;
    bool reversed;
} town;

static const char *const traits[TRAIT_COUNT][TRAIT_VALUES] = {
    {"'type': 'box', 'size': [3, 2, 3]", "'type': 'box', 'size': [22, 1, 20]",
     "'type': 'mesh', 'file': 'hut.obj'", "'type': 'mesh', 'file': 'hut.obj', 'up': 'z'"},
    {",'position': [4, 0, 4]", ",'position': [15, 0, 9]", ",'position': [22, 0, 20]",
     ",'position': [4, 0.3, 4]"},
    {"", "", ",'yaw': 30", ",'yaw': 90"},
    {"", "", ",'scale': [-1, 1, 1]", ",'scale': 2"},
    {"", "", ",'material': 'road'", ",'material': 'glass'"},
    {"", "", ",'solid': true", ",'solid': false"},
    {"", "", "", ",'affects': ['art']"},
    {"", "", ",'when': {'act': ['1']}", ",'when': {'act': ['2']}"}};

static void write_town(const town *self)
{
    cb_writer text = {0};
    cb_writer_format(&text,
                     "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nv 2 %u 2\nusemtl %s\nf 1 2 5\nf 2 3 5\n"
                     "usemtl road\nf 3 4 5\nf 4 1 5\n",
                     1 + self->mesh % 2, self->mesh / 2 ? "glass" : "thatch");
    write_text("hut.obj", (const char *)text.data);
    text.size = 0;
    cb_writer_format(&text,
                     "{'version': 1, 'settings': {'tile_size': 16, 'cell_size': 0.5},"
                     "'states': {'act': ['1', '2']}, 'agents': {'a': {}, 'b': {'radius': 1.%u}},"
                     "'materials': {'road': {'cost': %u}, 'glass': {'walkable': %s}}, 'objects': [",
                     3 * self->agent, 2 + self->material % 2,
                     self->material / 2 ? "true" : "false");
    for (int i = 0; i < OBJECT_COUNT; i++) {
        const uint32_t *object = self->objects[self->reversed ? OBJECT_COUNT - 1 - i : i];
        cb_writer_format(&text, "%s{", i > 0 ? "," : "");
        for (int trait = 0; trait < TRAIT_COUNT; trait++) {
            cb_writer_format(&text, "%s", traits[trait][object[trait]]);
        }
        cb_writer_format(&text, "}");
    }
    cb_writer_format(&text, "]}");
    write_scene("scene.json", (const char *)text.data);
    cb_writer_free(&text);
}

static town random_town(uint64_t *seed)
{
    town self = {0};
    for (int i = 0; i < OBJECT_COUNT * TRAIT_COUNT; i++) {
        self.objects[i / TRAIT_COUNT][i % TRAIT_COUNT] = cb_random_below(seed, TRAIT_VALUES);
    }
    write_town(&self);
    return self;
}

static void edit_at_random(town *self, uint64_t *seed)
{
    uint32_t *const wide[] = {&self->agent, &self->material, &self->mesh};
    uint32_t *object = self->objects[cb_random_below(seed, OBJECT_COUNT)];
    const uint32_t what = cb_random_below(seed, TRAIT_COUNT + CB_COUNT_OF(wide));
    uint32_t *choice = what < TRAIT_COUNT ? &object[what] : wide[what - TRAIT_COUNT];
    *choice = (*choice + 1 + cb_random_below(seed, TRAIT_VALUES - 1)) % TRAIT_VALUES;
    write_town(self);
}

static void assert_world_is_as_if_cold(const cb_builder *const *builders)
{
    probe_build((cb_build_def){.output = "cold", .builders = builders, .threads = 1});
    assert_int_equal(folder_digest("world"), folder_digest("cold"));
}

static void edit_and_compare(const cb_builder *const *builders, uint64_t seed, int edits)
{
    town self = random_town(&seed);
    const cb_build_def def = {.cache = "cache", .builders = builders, .threads = 3};
    for (int i = 0; i < edits; i++) {
        edit_at_random(&self, &seed);
        self.reversed = i % 2;
        write_town(&self);
        probe_build(def);
        self.reversed = !self.reversed;
        write_town(&self);
        const cb_build_report *again = probe_build(def);
        assert_int_equal(again->units_run + again->zones_written, 0);
        assert_world_is_as_if_cold(builders);
    }
}

TEST(a_key_holds_all_that_a_unit_is_shown_and_not_the_order_of_objects)
{
    edit_and_compare(NULL, 1, 80);
}

TEST(the_real_builders_read_nothing_outside_their_keys)
{
    edit_and_compare(cb_builder_table, 2, 12);
}

// Upright triangles, two in the middle of each of 16 tiles.
static void write_big_mesh(bool backwards, const char *more)
{
    cb_writer text = {0};
    cb_writer_format(&text, "%s", more);
    for (int i = 0; i < 32; i++) {
        const int n = backwards ? 31 - i : i, x = n % 4 * 128 + 60, z = n / 4 % 4 * 128 + 50 + n;
        cb_writer_format(&text, "usemtl m%d\nv %d 0 %d\nv %d 5 %d\nv %d 0 %d\nf -3 -2 -1\n", n % 3,
                         x, z, x, z, x + 5, z);
    }
    write_text("big.obj", (const char *)text.data);
    cb_writer_free(&text);
}

TEST(an_edit_inside_a_big_mesh_stays_local_and_its_order_is_free)
{
    const cb_build_def def = {.input = "big.obj", .cache = "cache"};
    write_big_mesh(false, "");
    assert_int_equal(probe_build(def)->units_run, 16);
    write_big_mesh(true, "");
    assert_int_equal(probe_build(def)->units_run, 0);
    write_big_mesh(true, "usemtl first\nv 9 0 9\nv 9 5 9\nv 19 0 9\nf 1 2 3\n");
    const cb_build_report *report = probe_build(def);
    assert_int_equal(report->units_run, 1);
    assert_int_equal(report->zones_written, 1);
}

// A bench in each of two tiles, and whatever else is given.
static void write_benches(const char *top, const char *first_objects)
{
    char *text = cb_format("{'version': 1, %s 'objects': [%s"
                           "{'type': 'box', 'position': [64, 0, 64], 'size': [2, 1, 1]},"
                           "{'type': 'box', 'position': [192, 0, 64], 'size': [2, 1, 1]}]}",
                           top, first_objects);
    write_scene("scene.json", text);
    free(text);
}

TEST(indices_that_shift_do_not_change_keys)
{
    const cb_build_def def = {.cache = "cache"};
    write_benches("", "");
    probe_build(def);
    write_text("sign.obj", "usemtl tin\nv 0 0 0\nv 0 1 0\nv 1 0 0\nf 1 2 3\n");
    write_benches("'materials': {'aaa': {}},",
                  "{'type': 'mesh', 'file': 'sign.obj', 'position': [-64, 0, 64]},");
    assert_int_equal(probe_build(def)->units_run, 1);
    write_benches("'agents': {'giant': {'radius': 3}, 'walker': {}},", "");
    assert_int_equal(probe_build(def)->units_cached, 2);
    assert_world_is_as_if_cold(NULL);
}

TEST(a_new_version_of_a_builder_runs_everything)
{
    cb_builder newer = probe_builder;
    newer.version++;
    write_benches("", "");
    probe_build((cb_build_def){.cache = "cache"});
    const cb_build_def def = {.cache = "cache", .builders = (const cb_builder *[]){&newer, NULL}};
    assert_int_equal(probe_build(def)->units_run, 2);
}

static const char *first_reason(size_t count)
{
    const cb_build_report *report = probe_build((cb_build_def){.cache = "cache", .explain = true});
    assert_int_equal(report->reasons.count, count);
    return report->reasons.items[0].text;
}

static cb_cache_usage prune(uint64_t max_bytes, double max_age_s)
{
    cb_cache_usage removed, kept;
    cb_error error;
    assert_ok(cb_cache_prune("cache", max_bytes, max_age_s, &removed, &kept, &error), error);
    return kept;
}

static void assert_reason(const char *reason, const char *verb, const char *name)
{
    assert_memory_equal(reason, verb, strlen(verb));
    assert_contains(reason, name);
    assert_null(strchr(reason, ';'));
}

TEST(explain_names_the_input_that_changed)
{
    write_benches("", "");
    assert_contains(first_reason(2), "not been built");
    write_benches("",
                  "{'type': 'box', 'name': 'bin', 'position': [70, 0, 64], 'size': [1, 1, 1]},");
    assert_reason(first_reason(1), "added", "bin");
    write_benches("",
                  "{'type': 'box', 'name': 'bin', 'position': [71, 0, 64], 'size': [1, 1, 1]},");
    assert_reason(first_reason(1), "changed", "bin");
    write_benches("", "{'type': 'box', 'position': [64, 0, 64], 'size': [2, 1, 1]},");
    assert_contains(first_reason(1), "removed");
    write_benches("'agents': {'walker': {'radius': 1}},", "");
    assert_contains(first_reason(2), "settings");

    cb_strings entries = {0};
    find_files("cache", CB_CACHE_UNIT, &entries);
    for (size_t i = 0; i < entries.count; i++) {
        flip_byte(entries.items[i], 40);
    }
    assert_contains(first_reason(2), "damaged");
    for (size_t i = 0; i < entries.count; i++) {
        remove(entries.items[i]);
    }
    assert_contains(first_reason(2), "is gone");
    cb_strings_free(&entries);
}

TEST(explain_knows_a_prop_by_its_name_wherever_it_is_written)
{
    const char *lamp = "'prefabs': {'lamp': {'objects': [{'type': 'mesh', 'file': 'post.obj'}]}},";
    write_text("post.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    write_benches(lamp, "{'type': 'prefab', 'prefab': 'lamp', 'name': 'a', 'position': [9,0,9]},");
    first_reason(2);
    write_benches(lamp,
                  "\n\n{'type': 'prefab', 'prefab': 'lamp', 'name': 'a', 'position': [8,0,9]},");
    assert_string_equal(first_reason(1), "changed a (post.obj)");
}

TEST(a_damaged_or_misplaced_entry_is_baked_again)
{
    const cb_build_def def = {.cache = "cache"};
    write_benches("", "");
    probe_build(def);
    cb_strings entries = {0};
    find_files("cache", CB_CACHE_UNIT, &entries);
    for (size_t offset = 0; offset < 330; offset += 7) {
        flip_byte(entries.items[0], offset);
        assert_int_equal(probe_build(def)->units_run, 1);
    }
    assert_int_equal(rename(entries.items[0], entries.items[1]), 0);
    assert_int_equal(probe_build(def)->units_run, 2);
    assert_int_equal(probe_build(def)->units_run, 0);
    assert_world_is_as_if_cold(NULL);
    cb_strings_free(&entries);
}

static void prune_before_linking(void *user, const char *step, uint64_t done, uint64_t total,
                                 double share)
{
    (void)user, (void)done, (void)total, (void)share;
    if (strcmp(step, "link") == 0) {
        assert_int_equal(prune(0, INFINITY).files, 0);
    }
}

TEST(a_build_outlives_a_prune_that_takes_its_entries)
{
    write_benches("", "");
    probe_build((cb_build_def){.cache = "cache", .progress = prune_before_linking});
    assert_world_is_as_if_cold(NULL);
}

static void age_cache(time_t seconds)
{
    const struct timespec then[2] = {{time(NULL) - seconds, 0}, {time(NULL) - seconds, 0}};
    cb_strings files = {0};
    find_files("cache", "", &files);
    for (size_t i = 0; i < files.count; i++) {
        assert_int_equal(utimensat(AT_FDCWD, files.items[i], then, 0), 0);
    }
    cb_strings_free(&files);
}

#define DIGITS "00112233445566778899aabbccddeeff"

TEST(prune_keeps_what_was_used_last_and_what_is_not_its_own)
{
    const cb_build_def def = {.cache = "cache"};
    write_benches("", "");
    probe_build(def);
    const cb_cache_usage needed = prune(UINT64_MAX, INFINITY);
    write_benches("'agents': {'walker': {'radius': 1}},", "");
    probe_build(def);
    write_text("cache/00/notes.cbunit", "mine");
    write_text("cache/00/" DIGITS ".cbunit.01.cbtmp", "abandoned");
    age_cache(86400);
    write_benches("", "");
    probe_build(def);

    assert_int_equal(prune(needed.bytes, INFINITY).files, needed.files);
    assert_int_equal(count_files("cache", ".cbtmp"), 0);
    assert_int_equal(probe_build(def)->units_run, 0);
    age_cache(1000);
    write_text("cache/00/" DIGITS ".cbunit.02.cbtmp", "being written");
    assert_int_equal(prune(UINT64_MAX, 2000).files, needed.files + 1);
    assert_int_equal(prune(UINT64_MAX, 500).files, 1);
    assert_true(path_exists("cache/00/notes.cbunit"));
}

TEST(an_area_builds_its_tiles_as_the_whole_city_would)
{
    write_benches("", "");
    cb_build_def def = {.cache = "cache", .area = &(cb_area){0, 0, 128, 128}};
    assert_int_equal(probe_build(def)->zones_written, 1);
    const cb_build_report *whole = probe_build((cb_build_def){.cache = "cache"});
    assert_true(whole->units_cached == 1 && whole->zones_kept == 1 && whole->zones_written == 1);
    def.area = &(cb_area){900, 900, 999, 999};
    assert_contains(probe_try(def)->error.message, "the scene spans 63,63.5,193,64.5");
    assert_world_is_as_if_cold(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_key_holds_all_that_a_unit_is_shown_and_not_the_order_of_objects),
        scratch_test(the_real_builders_read_nothing_outside_their_keys),
        scratch_test(an_edit_inside_a_big_mesh_stays_local_and_its_order_is_free),
        scratch_test(indices_that_shift_do_not_change_keys),
        scratch_test(a_new_version_of_a_builder_runs_everything),
        scratch_test(explain_names_the_input_that_changed),
        scratch_test(explain_knows_a_prop_by_its_name_wherever_it_is_written),
        scratch_test(a_damaged_or_misplaced_entry_is_baked_again),
        scratch_test(a_build_outlives_a_prune_that_takes_its_entries),
        scratch_test(prune_keeps_what_was_used_last_and_what_is_not_its_own),
        scratch_test(an_area_builds_its_tiles_as_the_whole_city_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
