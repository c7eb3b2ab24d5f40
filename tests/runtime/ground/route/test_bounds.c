// What long paths take on trust: the landmarks' bounds, and the atlas's word that a way exists.
#include "base/random.h"
#include "runtime/ground/path.h"
#include "tests/support/bake.h"
#include "tests/support/check.h"

enum { LENGTH_M = 512, WIDTH_M = 192, MAX_POINTS = 64 };

typedef struct field {
    cb_world *world;
    cb_nav_query *query;
    cb_vec3 points[MAX_POINTS];
    cb_nav_path path;
} field;

// A wall along the middle leaves a way round its east end. In the west, a gap opens in act 2, and a
// link leads over it southward.
static void open_field(field *f)
{
    f->world = bake_scene(
        "{'version':1,'settings':{'tile_size':64,'cell_size':1},'states':{'act':['1','2']},"
        "'objects':[{'type':'box','size':[512,1,192],'position':[256,-0.5,96]},"
        "{'type':'box','size':[20,4,2],'position':[10,2,96]},"
        "{'type':'box','size':[20,4,2],'position':[30,2,96],'when':{'act':['1']}},"
        "{'type':'box','size':[440,4,2],'position':[260,2,96]},"
        "{'type':'link','from':[220,0,91],'to':[220,0,101],'both_ways':false}]}");
    assert_int_equal(cb_nav_query_create(f->world, NULL, &f->query, NULL), CB_OK);
    f->path = (cb_nav_path){sizeof f->path, MAX_POINTS, .points = f->points};
}

static void close_field(field *f)
{
    cb_nav_query_destroy(f->query);
    cb_world_close(f->world);
}

static double plan(const field *f, cb_vec3 from, cb_vec3 to, uint64_t *work)
{
    cb_nav_route route = {.struct_size = sizeof route};
    const uint64_t before = f->query->work;
    assert_int_equal(cb_nav_find_route(f->query, from, to, &route, NULL), CB_OK);
    *work += f->query->work - before;
    return route.cost;
}

static void test_landmarks_save_work_and_change_no_cost(void **state)
{
    (void)state;
    field f;
    open_field(&f);
    cb_landmarks *landmarks = (cb_landmarks *)&f.query->ground->network.landmarks;
    const cb_landmarks surveyed = *landmarks;
    uint64_t seed = 3, with = 0, without = 0;
    for (int i = 0; i < 200; i++) {
        assert_int_equal(cb_world_set_state(f.world, "act", i / 50 % 2 ? "2" : "1", NULL), CB_OK);
        assert_int_equal(cb_world_update(f.world, NULL), CB_OK);
        const double factors[] = {1, INFINITY, 0.5, 20};
        assert_int_equal(cb_nav_set_link_cost(f.query, NULL, factors[i / 2 % 4]), CB_OK);
        cb_vec3 ends[2];
        for (int k = 0; k < 2; k++) {
            const double z = cb_random_between(&seed, 4, 88);
            ends[k] = (cb_vec3){cb_random_between(&seed, 4, LENGTH_M - 4), 0, k ? WIDTH_M - z : z};
        }
        const double cost = plan(&f, ends[i % 2], ends[1 - i % 2], &with);
        landmarks->ranges = NULL;
        assert_true(fabs(plan(&f, ends[i % 2], ends[1 - i % 2], &without) - cost) < 0.1);
        *landmarks = surveyed;
    }
    assert_true(with < without);
    close_field(&f);
}

static void test_a_far_goal_behind_a_cutout_waits_for_the_zone_with_the_way_round(void **state)
{
    (void)state;
    field f;
    open_field(&f);
    const cb_vec3 from = {30, 0, 70}, to = {420, 0, 70};
    // It leaves a way in the northern row of tiles only, and the link is of no help.
    const cb_cutout_def def = {sizeof def, .centre = {290, 1, 120}, .size_m = {2, 3, 160}};
    assert_int_equal(cb_cutout_add(f.world, &def, &(cb_cutout_id){0}, NULL), CB_OK);
    uint32_t zone = 0;
    cb_zone_info info = {.struct_size = sizeof info};
    while (cb_world_get_zone_info(f.world, zone, &info) == CB_OK &&
           !(info.min.x < 290 && info.max.x > 290 && info.min.z < 20)) {
        zone++;
    }
    assert_int_equal(cb_world_unload_zone(f.world, zone, NULL), CB_OK);
    assert_int_equal(cb_world_update(f.world, NULL), CB_OK);
    assert_int_equal(cb_nav_find_path(f.query, from, to, &f.path), CB_NOT_LOADED);
    cb_nav_route route = {.struct_size = sizeof route};
    assert_int_equal(cb_nav_find_route(f.query, from, to, &route, &f.path), CB_OK);
    assert_false(route.arrives);

    assert_int_equal(cb_world_load_zone(f.world, zone, NULL), CB_OK);
    assert_int_equal(cb_world_update(f.world, NULL), CB_OK);
    assert_int_equal(cb_nav_find_path(f.query, from, to, &f.path), CB_OK);
    assert_true(fabs(f.path.length_m - hypot(260, 30) - hypot(130, 30)) < 2);
    close_field(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_landmarks_save_work_and_change_no_cost),
        scratch_test(test_a_far_goal_behind_a_cutout_waits_for_the_zone_with_the_way_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
