// What an edit relights, and what distant things do to a tile's light.
#include "base/random.h"
#include "builders/light/light_builder.h"
#include "citybake/light.h"
#include "tests/support/bake.h"
#include "tests/support/probe.h"

#include <stdio.h>

// Ten tiles along X. Wide spacing keeps each unit quick.
#define STRIP                                                                                      \
    "{'type': 'box', 'size': [1280, 1, 16], 'position': [640, -0.5, 64], 'color': [1, 1, 1]}"
#define PAD "{'type': 'box', 'size': [24, 1, 24], 'position': [64, -0.5, 64], 'color': [1, 1, 1]}"
#define SPACING "'light_spacing': 8"

// It is 11.3 degrees up in the east, so shadows are five times as long as what casts them.
#define SUNSET                                                                                     \
    "'lighting': [{'sky': [0, 0, 0], 'sun': {'direction': [-5, -1, 0], 'color': [9, 9, 9]}}]"

static const cb_builder *const light_alone[] = {&cb_light_builder, NULL};

// `objects` follow the first with a comma.
static void CB_PRINTF(3, 4)
    write_city(const char *head, const char *first, const char *objects, ...)
{
    char list[2048], text[4096];
    va_list arguments;
    va_start(arguments, objects);
    vsnprintf(list, sizeof list, objects, arguments);
    va_end(arguments);
    snprintf(text, sizeof text, "{'version': 1, %s, 'objects': [%s%s]}", head, first, list);
    write_scene("scene.json", text);
}

static const cb_build_report *build(cb_build_def def)
{
    def.builders = light_alone;
    def.threads = def.threads > 0 ? def.threads : 1;
    return probe_build(def);
}

// A bit for each tile along X that the build lights again.
static unsigned relit_columns(void)
{
    const cb_build_report *report = build((cb_build_def){.cache = "cache", .explain = true});
    unsigned columns = 0;
    for (size_t i = 0; i < report->reasons.count; i++) {
        columns |= 1U << (report->reasons.items[i].tile_x + 1);
    }
    return columns >> 1;
}

enum { UP = 2, DOWN = 3 };

// The red of one face of the cube, in the world as last built. `state` may be NULL.
static double light_at(cb_vec3 at, int face, const char *state, const char *value)
{
    cb_error error;
    cb_world *world = open_world("world");
    if (state) {
        assert_ok(cb_world_set_state(world, state, value, &error), error);
        assert_ok(cb_world_update(world, &error), error);
    }
    cb_light_cube cube;
    assert_int_equal(cb_light_sample(world, at, NULL, &cube), CB_OK);
    cb_world_close(world);
    return cube.faces[face][0];
}

static double pad_light(int face)
{
    build((cb_build_def){0});
    return light_at((cb_vec3){60, 4, 60}, face, NULL, NULL);
}

#define TOWER ", {'type': 'box', 'name': 'tower', 'size': [40, %d, 60], 'position': [%d, %d, %d]%s}"

static double bounce_with_tower(int height, int x, int z, const char *more)
{
    write_city("'settings': {" SPACING "}, " SUNSET, PAD, TOWER, height, x, height / 2, z, more);
    return pad_light(DOWN);
}

TEST(a_far_tower_shades_what_geometry_says_it_does)
{
    const double sunlit = bounce_with_tower(200, -600, 64, "");
    assert_true(sunlit > 0.3);
    // The pad lies from 604 to 628 m behind the tower's near face.
    assert_near(bounce_with_tower(140, 700, 64, ""), 0, 0.01);
    assert_near(bounce_with_tower(110, 700, 64, ""), sunlit, 0.02);
    assert_near(bounce_with_tower(140, 700, 110, ""), sunlit, 0.02);
    assert_near(bounce_with_tower(140, 700, 64, ", 'lod': 'backdrop'"), 0, 0.01);
    assert_near(bounce_with_tower(140, 700, 64, ", 'affects': ['art']"), sunlit, 0.02);
}

TEST(the_sun_shines_under_a_far_deck)
{
    const double sunlit = bounce_with_tower(200, -600, 64, "");
    for (int high = 0; high < 2; high++) {
        char object[128];
        snprintf(object, sizeof object,
                 ", {'type': 'box', 'size': [40, 20, 60], 'position': [700, %d, 64]}",
                 high ? 200 : 126);
        write_city("'settings': {" SPACING "}, " SUNSET, PAD,
                   "%s, {'type': 'box', 'size': [100, 1, 100], 'position': [704, -0.5, 64]}",
                   object);
        assert_near(pad_light(DOWN), high ? sunlit : 0, 0.02);
    }
}

TEST(distant_ground_and_water_glow_in_their_own_colour)
{
    // From 100 m up, ground to 1,000 m each way fills over 99% of the view down.
    for (int water = 0; water < 2; water++) {
        write_city(
            water ? "'settings': {'light_spacing': 8, 'tile_size': 256}, 'lighting': [{}], "
                    "'materials': {'m': {'emission': [2, 0, 0], 'water': true}}"
                  : "'settings': {'light_spacing': 8, 'tile_size': 256}, 'lighting': [{}], "
                    "'materials': {'m': {'emission': [2, 0, 0]}}",
            "{'type': 'box', 'size': [1, 1, 1], 'position': [128, 100, 128]}", "%s",
            ", {'type': 'box', 'size': [2000, 1, 2000], 'material': 'm', 'lod': 'backdrop'}");
        build((cb_build_def){0});
        assert_near(light_at((cb_vec3){124, 100, 124}, DOWN, NULL, NULL), 2, 0.1);
    }
}

TEST(an_edit_relights_only_what_it_can_shade)
{
    const char *head = "'settings': {" SPACING "}";
#define PROP ", {'type': 'box', 'size': [%s], 'position': [%d, %d, 64]}"
    write_city(head, STRIP, TOWER PROP PROP, 16, 64, 8, 64, "", "2, 3, 2", 60, 17, "4, 1.5, 2", 700,
               1);
    assert_int_equal(relit_columns(), 0x7FF);
    assert_int_equal(relit_columns(), 0);

    write_city(head, STRIP, TOWER PROP PROP, 16, 64, 8, 64, "", "2, 3, 2", 70, 17, "4, 1.5, 2", 710,
               1);
    assert_int_equal(relit_columns(), 1 << 0 | 1 << 5);

    // Its shadow is at most 16 × 40 m long, from the edge of its tile at 128 m.
    write_city(head, STRIP, TOWER, 40, 64, 20, 64, "");
    relit_columns();
    write_city(head, STRIP, TOWER, 40, 68, 20, 64, "");
    const cb_build_report *report = build((cb_build_def){.cache = "cache", .explain = true});
    assert_in_range(report->reasons.count, 7, 8);
    const cb_reason *last = &report->reasons.items[report->reasons.count - 1];
    assert_in_range(last->tile_x, 5, 6);
    assert_string_equal(last->text, "changed the sketch of tile (0, 0)");

    // The world's bounds are in no key.
    write_city(head, STRIP, TOWER PROP, 40, 68, 20, 64, "", "20, 300, 20", 9024, 150);
    assert_int_equal(build((cb_build_def){.cache = "cache"})->units_run, 1);

    // Nor is the area, though the tower stands outside it.
    report = build((cb_build_def){.cache = "cache", .area = &(cb_area){512, 0, 640, 128}});
    assert_int_equal(report->units_run, 0);
    assert_int_equal(report->units_cached, 1);
}

static void write_random_city(const int boxes[4][3], bool reversed)
{
    char objects[1024] = "";
    for (int i = 0; i < 4; i++) {
        const int index = reversed ? 3 - i : i, *box = boxes[index];
        snprintf(objects + strlen(objects), sizeof objects - strlen(objects),
                 ", {'type': 'box', 'size': [%d, %d, 7], 'position': [%d, %d, 64], 'yaw': %d, "
                 "'color': [0.%d, 0.5, 0.5]%s}",
                 box[0], box[1], box[2], box[1] / 2, box[2], box[0],
                 index == 0 ? ", 'when': {'act': ['2']}" : "");
    }
    write_city("'states': {'act': ['1', '2']}, 'settings': {'light_spacing': 16, 'light_states': "
               "['act']}, " SUNSET,
               "{'type': 'box', 'size': [400, 1, 16], 'position': [256, -0.5, 64]}", "%s", objects);
}

TEST(incremental_and_sharded_builds_equal_a_cold_one)
{
    uint64_t random = 7;
    int boxes[4][3];
    for (int step = 0; step < 8; step++) {
        int *box = boxes[step < 4 ? (uint32_t)step : cb_random_below(&random, 4)];
        box[0] = 1 + (int)cb_random_below(&random, 20);
        box[1] = 2 << cb_random_below(&random, 6);
        box[2] = 60 + (int)cb_random_below(&random, 390);
        if (step < 3) {
            continue;
        }
        write_random_city((const int(*)[3])boxes, false);
        for (uint32_t shard = 1; step % 2 == 1 && shard <= 3; shard++) {
            build((cb_build_def){.cache = "cache", .shard = shard, .shard_count = 3});
        }
        const uint64_t run = build((cb_build_def){.cache = "cache", .threads = 3})->units_run;
        assert_true(step % 2 == 0 || run == 0);
        write_random_city((const int(*)[3])boxes, true);
        build((cb_build_def){.output = "cold", .threads = 1});
        assert_int_equal(game_digest("world"), game_digest("cold"));
    }
}

#define STATES                                                                                     \
    "'states': {'time': ['day', 'night'], 'act': ['1', '2']}, 'lighting': ["                       \
    "{'sky': [1, 1, 1]}, {'when': {'time': ['night']}, 'sky': [0.25, 0, 0]}]"
#define ROOF                                                                                       \
    ", {'type': 'box', 'size': [50, 1, 50], 'position': [64, 9, 64], 'color': [0, 0, 0], %s}"

static double light_from_above(const char *state, const char *value)
{
    return light_at((cb_vec3){60, 4, 60}, UP, state, value);
}

TEST(light_varies_only_with_its_own_states)
{
    write_city(STATES ", 'settings': {" SPACING "}", PAD, ROOF, "'when': {'act': ['2']}");
    assert_int_equal(build((cb_build_def){0})->units_run, 1);
    assert_near(light_from_above("act", "2"), 1, 0.01);
    assert_near(light_from_above("time", "night"), 0.25, 0.01);

    write_city(STATES ", 'settings': {" SPACING "}", PAD, ROOF, "'when': {'act': ['1']}");
    assert_int_equal(build((cb_build_def){0})->units_run, 1);
    assert_near(light_from_above("act", "2"), 0, 0.1);

    write_city(STATES ", 'settings': {" SPACING ", 'light_states': ['time', 'act']}", PAD, ROOF,
               "'when': {'act': ['2']}");
    assert_int_equal(build((cb_build_def){0})->units_run, 2);
    assert_near(light_from_above("act", "2"), 0, 0.1);
    assert_near(light_from_above("time", "night"), 0.25, 0.01);

    write_city(STATES ", 'settings': {" SPACING "}", PAD, ROOF, "'when': {'time': ['day']}");
    assert_int_equal(build((cb_build_def){0})->units_run, 2);
    assert_near(light_from_above(NULL, NULL), 0, 0.1);
    assert_near(light_from_above("time", "night"), 0.25, 0.01);
}

TEST(a_far_tower_shades_only_in_its_own_states)
{
    const double sunlit = bounce_with_tower(200, -600, 64, "");
    write_city("'states': {'act': ['1', '2']}, 'settings': {" SPACING
               ", 'light_states': ['act']}, " SUNSET,
               PAD, TOWER, 140, 700, 70, 64, ", 'when': {'act': ['2']}");
    assert_near(pad_light(DOWN), sunlit, 0.02);
    assert_near(light_at((cb_vec3){60, 4, 60}, DOWN, "act", "2"), 0, 0.01);
}

TEST(an_interior_is_lit_as_loaded_and_a_mission_as_not)
{
    const char *heads[] = {"'zones': {'z': {'kind': 'interior'}}, 'settings': {" SPACING "}",
                           "'zones': {'z': {'kind': 'mission'}}, 'settings': {" SPACING "}"};
    for (int i = 0; i < 2; i++) {
        write_city(heads[i], PAD, ROOF, "'zone': 'z'");
        assert_int_equal(build((cb_build_def){0})->units_run, 1);
        assert_near(light_from_above(NULL, NULL), i, 0.1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_far_tower_shades_what_geometry_says_it_does),
        scratch_test(the_sun_shines_under_a_far_deck),
        scratch_test(distant_ground_and_water_glow_in_their_own_colour),
        scratch_test(an_edit_relights_only_what_it_can_shade),
        scratch_test(incremental_and_sharded_builds_equal_a_cold_one),
        scratch_test(light_varies_only_with_its_own_states),
        scratch_test(a_far_tower_shades_only_in_its_own_states),
        scratch_test(an_interior_is_lit_as_loaded_and_a_mission_as_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
