// What the builder finds on scenes whose answers follow from their geometry.
#include "base/random.h"
#include "base/text.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#include <stdio.h>

#define GROUND "{'type':'box','size':[120,1,120],'position':[0,-0.5,0]}"

enum { MOST_MARKS = 512 };

typedef struct tally {
    cb_mark marks[MOST_MARKS];
    size_t count;
    double length_m, area_m2;
} tally;

static void write_city(const char *top, const char *objects)
{
    char text[2048];
    snprintf(text, sizeof text, "{'version':1,%s'objects':[" GROUND ",%s]}", top, objects);
    write_scene("scene.json", text);
}

static cb_world *bake(const char *top, const char *objects)
{
    write_city(top, objects);
    bake_products("scene.json", "world", "markup");
    return open_world("world");
}

// It lasts until the next call.
static const tally *all_of(const cb_world *world, cb_mark_kind kind)
{
    static tally all;
    all = (tally){0};
    const cb_mark_filter filter = {sizeof filter, 1U << kind, .radius_m = INFINITY};
    assert_int_equal(cb_markup_find(world, &filter, all.marks, MOST_MARKS, &all.count), CB_OK);
    for (const cb_mark *mark = all.marks; mark < all.marks + all.count; mark++) {
        all.length_m += cb_distance(mark->a, mark->b);
        all.area_m2 += cb_distance(mark->a, mark->b) * cb_length(mark->rise);
    }
    return &all;
}

// The tower is 20 by 15 by 12, and the tiles' borders cut it, or lie along its sides, anywhere.
TEST(test_a_tower_has_each_edge_and_side_once_at_any_yaw)
{
    uint64_t seed = 8;
    for (int i = 0; i < 10; i++) {
        const double yaw = i < 3 ? 90 * (i == 2) : cb_random_between(&seed, 0, 360);
        const cb_vec3 at = i < 3 ? (cb_vec3){10.0 * (i == 1), 0, -6.0 * (i == 1)}
                                 : (cb_vec3){cb_random_between(&seed, -9, 9), 0, i};
        char tower[256];
        snprintf(tower, sizeof tower,
                 "{'type':'box','size':[20,15,12],'position':[%.9f,7.5,%g],'yaw':%.9f}", at.x, at.z,
                 yaw);
        cb_world *world = bake(i % 2 ? "'settings':{'tile_size':16}," : "", tower);
        const tally *ledges = all_of(world, CB_MARK_LEDGE);
        assert_near(ledges->length_m, 64, 0.02);
        for (const cb_mark *m = ledges->marks; m < ledges->marks + ledges->count; m++) {
            const double out_m = cb_dot(cb_sub(m->a, at), m->normal);
            assert_near(fabs(out_m - 8), 2, 0.005);
            assert_near(m->a.y, 15, 1e-9);
            assert_near(m->drop_m, 15, 1e-9);
            assert_true(cb_cross(m->normal, cb_sub(m->b, m->a)).y > 0);
        }
        assert_near(all_of(world, CB_MARK_WALL)->area_m2, 64 * 15, 0.3);
        const tally *perches = all_of(world, CB_MARK_PERCH);
        assert_int_equal(perches->count, 4);
        for (const cb_mark *m = perches->marks; m < perches->marks + 4; m++) {
            assert_near(cb_distance(m->a, (cb_vec3){at.x, 15, at.z}), sqrt(136) - 0.2, 0.02);
        }
        assert_in_range(all_of(world, CB_MARK_SWING)->count, 4, 14);
        cb_world_close(world);
    }
}

// A row of three, 10 m each way and turned together. The last is 4 m higher, and one is doubled.
TEST(test_nothing_lies_between_touching_buildings_or_inside_one)
{
    cb_world *world =
        bake("'prefabs':{'row':{'objects':[{'type':'box','size':[10,10,10],'position':[-10,5,0]},"
             "{'type':'box','size':[10,10,10],'position':[0,5,0]},"
             "{'type':'box','size':[10,10,10],'position':[0,5,0]},"
             "{'type':'box','size':[5,5,5],'position':[0,2.5,0]},"
             "{'type':'box','size':[10,14,10],'position':[10,7,0]}]}},",
             "{'type':'prefab','prefab':'row','yaw':27,'position':[3,0,2]}");
    assert_near(all_of(world, CB_MARK_LEDGE)->length_m, 50 + 40, 0.05);
    assert_near(all_of(world, CB_MARK_WALL)->area_m2, 50 * 10 + 30 * 14 + 10 * 4, 10);
    assert_int_equal(all_of(world, CB_MARK_PERCH)->count, 2 + 4);
    cb_world_close(world);
}

TEST(test_poles_and_tanks_are_perches_unless_low_or_covered)
{
    cb_world *world =
        bake("", "{'type':'box','size':[0.2,6,0.2],'position':[0,3,0]},"
                 "{'type':'box','size':[4,12,4],'position':[-30,6,-30],'yaw':10},"
                 "{'type':'box','size':[0.2,2,0.2],'position':[10,1,0]},"
                 "{'type':'box','size':[0.2,6,0.2],'position':[30,3,30]},"
                 "{'type':'box','size':[9,1,9],'position':[30,7.5,30],'markup':false}");
    const tally *perches = all_of(world, CB_MARK_PERCH);
    size_t on_pole = 0, on_tank = 0;
    for (const cb_mark *m = perches->marks; m < perches->marks + perches->count; m++) {
        on_pole += cb_distance(m->a, (cb_vec3){0, 6, 0}) < 0.002 && m->drop_m == 6;
        on_tank += m->a.y == 12;
    }
    assert_int_equal(on_pole, 1);
    assert_true(on_tank > 0);
    assert_int_equal(perches->count, on_pole + on_tank);
    const tally *swings = all_of(world, CB_MARK_SWING);
    assert_true(swings->count > 0);
    for (size_t i = 0; i < swings->count; i++) {
        assert_near(swings->marks[i].a.y, 12, 1e-9);
    }
    cb_world_close(world);
}

#define TOWER "{'type':'box','size':[20,15,12],'position':[30,7.5,30]}"

// A neighbour 2 m off leaves room to hang, but none to swing. A thin fence stands on another edge.
TEST(test_ledges_and_swings_need_open_air)
{
    write_text("fence.obj", "v 20 15 24\nv 40 15 24\nv 40 17 24\nv 20 17 24\nf 1 2 3 4\n");
    cb_world *world =
        bake("", TOWER ",{'type':'mesh','file':'fence.obj'},"
                       "{'type':'box','size':[9,30,30],'position':[46.5,15,30],'markup':false},"
                       "{'type':'box','size':[5,14,2],'position':[30,7,37],'markup':false}");
    assert_near(all_of(world, CB_MARK_LEDGE)->length_m, 12 + 12 + 20 - 5, 0.05);
    const tally *swings = all_of(world, CB_MARK_SWING);
    assert_true(swings->count > 0);
    for (size_t i = 0; i < swings->count; i++) {
        assert_true(swings->marks[i].normal.x < 0.9 && swings->marks[i].normal.z > -0.9);
    }
    cb_world_close(world);
}

TEST(test_water_is_a_floor_and_settings_move_the_thresholds)
{
    cb_world *world = bake("", TOWER ",{'type':'water','size':[50,9,50],'position':[30,4.5,30]}");
    assert_near(all_of(world, CB_MARK_LEDGE)->marks[0].drop_m, 6, 1e-9);
    assert_near(all_of(world, CB_MARK_WALL)->area_m2, 64 * 6, 0.1);
    assert_int_equal(all_of(world, CB_MARK_SWING)->count, 0);
    cb_world_close(world);
    world = bake("'settings':{'ledge_length':13,'wall_width':13,'perch_drop':16},", TOWER);
    assert_near(all_of(world, CB_MARK_LEDGE)->length_m, 40, 0.01);
    assert_near(all_of(world, CB_MARK_WALL)->area_m2, 40 * 15, 0.1);
    assert_int_equal(all_of(world, CB_MARK_PERCH)->count, 0);
    cb_world_close(world);
}

TEST(test_a_wall_may_lean_a_little)
{
    write_text("spire.obj", "v 10 0 10\nv 30 0 10\nv 30 0 30\nv 10 0 30\nv 10 10 11\nv 30 10 11\n"
                            "v 30 10 20\nv 10 10 20\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n"
                            "f 5 8 7 6\n");
    cb_world *world = bake("", "{'type':'mesh','file':'spire.obj'}");
    const tally *walls = all_of(world, CB_MARK_WALL);
    double leaning_m2 = 0;
    for (const cb_mark *m = walls->marks; m < walls->marks + walls->count; m++) {
        assert_true(m->normal.z < 0.1);
        leaning_m2 += m->normal.z < -0.9 ? cb_distance(m->a, m->b) * cb_length(m->rise) : 0;
    }
    assert_near(leaning_m2, 20 * sqrt(101), 0.1);
    cb_world_close(world);
}

static double perches_after_build(int units_run)
{
    const cJSON *built = citybake(0, "build", "scene.json", "-o", "world", "--only", "markup",
                                  "--cache", "cache", "--json")
                             ->json;
    assert_near(json_number(built, "units.run"), units_run, 0);
    return json_number(citybake(0, "info", "world", "--json")->json, "markup.perches");
}

TEST(test_keeping_an_object_out_bakes_only_its_tile_again)
{
    write_city("", TOWER ",{'type':'box','size':[0.2,6,0.2],'position':[-30,3,30]}");
    assert_near(perches_after_build(4), 5, 0);
    write_city("", TOWER ",{'type':'box','size':[0.2,6,0.2],'position':[-30,3,30],'markup':false}");
    assert_near(perches_after_build(1), 4, 0);
    citybake(0, "verify", "world");

    const cJSON *found =
        citybake(0, "markup", "world", "--at", "30,20,20", "--kind", "ledge", "--nearest", "--json")
            ->json;
    assert_near(cb_distance(json_point(found, "marks.0.point"), (cb_vec3){30, 15, 24}), 0, 1e-9);
    citybake(1, "markup", "world", "--at", "30,20,20", "--toward", "0,1,0");
    assert_contains(citybake(2, "markup", "world", "--at", "0,0,0", "--kind", "pole")->err,
                    "perch");
    assert_contains(citybake(2, "markup", "world", "--at", "0,0,0", "--pin")->err, "collision");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_a_tower_has_each_edge_and_side_once_at_any_yaw),
        scratch_test(test_nothing_lies_between_touching_buildings_or_inside_one),
        scratch_test(test_poles_and_tanks_are_perches_unless_low_or_covered),
        scratch_test(test_ledges_and_swings_need_open_air),
        scratch_test(test_water_is_a_floor_and_settings_move_the_thresholds),
        scratch_test(test_a_wall_may_lean_a_little),
        scratch_test(test_keeping_an_object_out_bakes_only_its_tile_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
