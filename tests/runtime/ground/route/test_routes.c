// Long paths, routes and slices, against the exact search on a baked town.
#include "base/random.h"
#include "runtime/ground/path.h"
#include "tests/support/bake.h"
#include "tests/support/check.h"

#include <stdio.h>

// Blocks stand on a lattice with streets between. A wall across the middle has three gaps: one is a
// region, one is filled in act 2, and a link leads over it eastward.
enum { LENGTH_M = 640, WIDTH_M = 128, PITCH_M = 32, MAX_POINTS = 512, MAX_ZONES = 128 };

typedef struct town {
    cb_world *world;
    cb_nav_query *query;
    uint64_t seed;
    cb_vec3 points[2][MAX_POINTS];
    cb_nav_path found, wanted;
} town;

static void open_town(town *t)
{
    static char text[32768];
    int at = snprintf(
        text, sizeof text, "%s",
        "{'version':1,'settings':{'tile_size':64,'cell_size':0.5},'states':{'act':['1','2']},"
        "'objects':[{'type':'box','size':[640,1,128],'position':[320,-0.5,64]},"
        "{'type':'box','size':[2,4,26],'position':[320,2,13]},"
        "{'type':'box','size':[2,4,22],'position':[320,2,47]},"
        "{'type':'box','size':[2,4,22],'position':[320,2,79]},"
        "{'type':'box','size':[2,4,28],'position':[320,2,114]},"
        "{'type':'region','name':'gate','size':[4,4,14],'position':[320,1,31]},"
        "{'type':'box','size':[2,4,12],'position':[320,2,63],'when':{'act':['2']}},"
        "{'type':'link','name':'over','from':[316,0,120],'to':[324,0,120],'both_ways':false}");
    t->seed = 7;
    for (int x = PITCH_M / 2; x < LENGTH_M; x += PITCH_M) {
        for (int z = PITCH_M / 2; z < WIDTH_M; z += PITCH_M) {
            const uint32_t wide = 8 + cb_random_below(&t->seed, 12);
            at += snprintf(text + at, sizeof text - (size_t)at,
                           ",{'type':'box','size':[%u,9,%u],'position':[%d,4.5,%d]}", wide,
                           8 + cb_random_below(&t->seed, 14), x, z);
        }
    }
    snprintf(text + at, sizeof text - (size_t)at, "]}");
    t->world = bake_scene(text);
    assert_int_equal(cb_nav_query_create(t->world, NULL, &t->query, NULL), CB_OK);
    t->found = (cb_nav_path){sizeof t->found, MAX_POINTS, .points = t->points[0]};
    t->wanted = (cb_nav_path){sizeof t->wanted, MAX_POINTS, .points = t->points[1]};
}

static void close_town(town *t)
{
    cb_nav_query_destroy(t->query);
    cb_world_close(t->world);
}

// In a street that crosses the town, near one of its two ends.
static cb_vec3 draw_end(town *t, bool east)
{
    const double x = PITCH_M * (1.0 + cb_random_below(&t->seed, 4));
    return (cb_vec3){east ? LENGTH_M - x : x, 0, cb_random_between(&t->seed, 2, WIDTH_M - 2)};
}

static void update(town *t)
{
    assert_int_equal(cb_world_update(t->world, NULL), CB_OK);
}

static void assert_same_paths(const town *t)
{
    assert_int_equal(t->found.count, t->wanted.count);
    assert_memory_equal(t->found.points, t->wanted.points, t->found.count * sizeof(cb_vec3));
}

static void assert_walkable(town *t)
{
    for (uint32_t i = 1; i < t->found.count && t->found.link_count == 0; i++) {
        const cb_vec3 to = t->found.points[i];
        cb_nav_hit hit = {.struct_size = sizeof hit};
        assert_int_equal(cb_nav_cast_ray(t->query, t->found.points[i - 1], to, &hit), CB_OK);
        assert_true(cb_distance(hit.point, to) < 0.2);
    }
}

static void stir(town *t, cb_cutout_id *cutout)
{
    assert_int_equal(cb_region_set_open(t->world, "gate", cb_random_below(&t->seed, 2)), CB_OK);
    const char *act = cb_random_below(&t->seed, 2) ? "1" : "2";
    assert_int_equal(cb_world_set_state(t->world, "act", act, NULL), CB_OK);
    const double factor = cb_random_below(&t->seed, 2) ? 1 : INFINITY;
    assert_int_equal(cb_nav_set_link_cost(t->query, NULL, factor), CB_OK);
    if (*cutout) {
        assert_int_equal(cb_cutout_remove(t->world, *cutout), CB_OK);
    }
    const cb_cutout_def def = {.struct_size = sizeof def,
                               .centre = {cb_random_between(&t->seed, 160, 480), 1,
                                          cb_random_between(&t->seed, 0, WIDTH_M)},
                               .size_m = {2, 3, cb_random_between(&t->seed, 5, 80)}};
    assert_int_equal(cb_cutout_add(t->world, &def, cutout, NULL), CB_OK);
    update(t);
}

static void test_long_paths_match_the_exact_search_as_the_town_changes(void **state)
{
    (void)state;
    town t;
    open_town(&t);
    cb_cutout_id cutouts[4] = {0};
    double excess = 0;
    int complete = 0;
    for (int i = 0; i < 300; i++) {
        if (i == 150) { // From here on, the wall's last gap is shut too.
            const cb_cutout_def def = {sizeof def, .centre = {320, 1, 95}, .size_m = {2, 3, 14}};
            assert_int_equal(cb_cutout_add(t.world, &def, &(cb_cutout_id){0}, NULL), CB_OK);
        }
        stir(&t, &cutouts[i % 4]);
        const cb_vec3 from = draw_end(&t, i % 2), to = draw_end(&t, !(i % 2));
        const cb_status status = cb_query_find_exact_path(t.query, from, to, &t.wanted);
        assert_int_equal(cb_nav_find_path(t.query, from, to, &t.found), status);
        if (status == CB_OK) {
            assert_walkable(&t);
            assert_true(t.found.cost > t.wanted.cost - 0.1);
            assert_true(t.found.cost < t.wanted.cost * 1.1);
            excess += t.found.cost / t.wanted.cost - 1;
            complete++;
        }
    }
    assert_in_range(complete, 150, 299);
    assert_true(excess / complete < 0.005);
    close_town(&t);
}

static void test_slices_give_the_whole_answer_while_another_zone_streams(void **state)
{
    (void)state;
    town t;
    open_town(&t);
    uint32_t far = 0;
    cb_zone_info info = {.struct_size = sizeof info};
    while (cb_world_get_zone_info(t.world, far, &info) == CB_OK && info.min.x < LENGTH_M - 65) {
        far++;
    }
    for (uint32_t i = 0; i < 20; i++) {
        const cb_vec3 from = draw_end(&t, false), to = {480, 0, draw_end(&t, true).z};
        assert_int_equal(cb_nav_find_path(t.query, from, to, &t.wanted), CB_OK);
        assert_int_equal(cb_nav_begin_path(t.query, from, to), CB_OK);
        int slices = 1;
        cb_status status;
        while ((status = cb_nav_continue_path(t.query, 1 + i, &t.found)) == CB_PENDING) {
            assert_true(++slices < 10000);
            if (i % 2) {
                assert_int_equal(slices % 2 ? cb_world_load_zone(t.world, far, NULL)
                                            : cb_world_unload_zone(t.world, far, NULL),
                                 CB_OK);
                update(&t);
            }
        }
        assert_int_equal(status, CB_OK);
        assert_true(slices > 5 || t.wanted.count == 2);
        assert_same_paths(&t);
    }
    close_town(&t);
}

static void test_a_sliced_search_heeds_a_cutout_that_comes_at_any_moment(void **state)
{
    (void)state;
    town t;
    open_town(&t);
    const cb_vec3 from = {32, 0, 64}, to = {608, 0, 70};
    const cb_cutout_def def = {sizeof def, .centre = {100, 1, 64}, .size_m = {2, 3, 60}};
    for (int moment = 1; moment < 60; moment += 3) {
        assert_int_equal(cb_nav_begin_path(t.query, from, to), CB_OK);
        for (int i = 0; i < moment; i++) {
            assert_true(cb_nav_continue_path(t.query, 10, &t.found) >= CB_OK);
        }
        cb_cutout_id id;
        assert_int_equal(cb_cutout_add(t.world, &def, &id, NULL), CB_OK);
        update(&t);
        assert_int_equal(cb_nav_continue_path(t.query, UINT32_MAX, &t.found), CB_OK);
        assert_walkable(&t);
        assert_int_equal(cb_cutout_remove(t.world, id), CB_OK);
        update(&t);
    }
    close_town(&t);
}

static void test_a_route_crosses_absent_zones_and_is_refined_as_they_arrive(void **state)
{
    (void)state;
    town t;
    open_town(&t);
    const cb_vec3 from = {32, 0, 10}, to = {608, 0, 110};
    assert_int_equal(cb_query_find_exact_path(t.query, from, to, &t.wanted), CB_OK);
    for (uint32_t i = 0; i < cb_world_zone_count(t.world); i++) {
        assert_int_equal(cb_world_unload_zone(t.world, i, NULL), CB_OK);
    }
    update(&t);
    uint32_t zones[MAX_ZONES], loads = 0;
    cb_nav_route route = {sizeof route, .zones = zones, .zone_capacity = MAX_ZONES};
    for (;; loads++) {
        assert_int_equal(cb_nav_find_route(t.query, from, to, &route, &t.found), CB_OK);
        assert_true(fabs(route.cost / t.wanted.cost - 1) < 0.05);
        assert_int_equal(t.found.count == 0, loads == 0);
        assert_walkable(&t);
        if (route.arrives) {
            break;
        }
        uint32_t next = 0;
        cb_zone_info info = {.struct_size = sizeof info};
        while (cb_world_get_zone_info(t.world, zones[next], &info) == CB_OK && info.resident) {
            assert_true(++next < route.zone_count);
        }
        assert_int_equal(cb_world_load_zone(t.world, zones[next], NULL), CB_OK);
        update(&t);
    }
    assert_in_range(loads, 10, 15);
    assert_true(cb_distance(t.found.points[t.found.count - 1], to) < 0.3);
    close_town(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_long_paths_match_the_exact_search_as_the_town_changes),
        scratch_test(test_slices_give_the_whole_answer_while_another_zone_streams),
        scratch_test(test_a_sliced_search_heeds_a_cutout_that_comes_at_any_moment),
        scratch_test(test_a_route_crosses_absent_zones_and_is_refined_as_they_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
