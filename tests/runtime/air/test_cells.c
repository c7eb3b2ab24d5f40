// Casts and nearest points against the source boxes, and cells that come, go and are rebuilt.
#include "base/random.h"
#include "runtime/air/query.h"
#include "runtime/world.h"
#include "tests/support/bake.h"
#include "tests/support/game.h"

enum { BOXES = 12 };

// A floor over four tiles, a pond, a wall at x = 20 in act 1, and a wall at x = 40 in both acts.
static void bake_yard(void)
{
    write_scene("scene.json",
                "{'version':1,'states':{'act':['1','2']},"
                "'settings':{'flight_bounds':[[-100,-60,-100],[100,200,100]]},"
                "'agents':{'duck':{'radius':0.5,'media':['air','water']}},'objects':["
                "{'type':'box','position':[0,-40,0],'size':[120,1,120]},"
                "{'type':'water','position':[-30,-30,0],'size':[20,19,20]},"
                "{'type':'box','position':[20,10,10],'size':[0.5,9,9],'when':{'act':['1']}},"
                "{'type':'box','position':[40,10,10],'size':[0.5,9,9]}]}");
    bake_products("scene.json", "world", "svo");
}

static cb_air_query *query_of(cb_world *world)
{
    cb_air_query *query;
    cb_error error;
    assert_ok(cb_world_update(world, &error), error);
    assert_ok(cb_air_query_create(world, NULL, &query, &error), error);
    return query;
}

static cb_status add_boxes(cb_world *world, const cb_air_box *boxes, size_t count,
                           cb_air_rebuild_id *id)
{
    const cb_air_rebuild_def def = {.struct_size = sizeof def, .boxes = boxes, .box_count = count};
    return cb_air_rebuild(world, &def, id, NULL);
}

static cb_vec3 random_point(uint64_t *seed, double low, double high)
{
    const double x = cb_random_between(seed, low, high);
    const double y = cb_random_between(seed, low, high);
    return (cb_vec3){x, y, cb_random_between(seed, low, high)};
}

static double gap_at(const cb_box *boxes, double margin, cb_vec3 at)
{
    const cb_vec3 more = {margin, margin, margin};
    double gap = INFINITY;
    for (int i = 0; i < BOXES; i++) {
        gap = fmin(gap, cb_box_distance(
                            (cb_box){cb_sub(boxes[i].min, more), cb_add(boxes[i].max, more)}, at));
    }
    return gap;
}

// The boxes lie about the corner of eight cells. Each is a quarter within whole voxels, so it is
// solid in exactly those, and blocks the agent in one layer more.
static void scatter(cb_world *world, uint64_t *seed, cb_box *voxels)
{
    cb_air_box boxes[BOXES];
    for (int i = 0; i < BOXES; i++) {
        const cb_vec3 at = random_point(seed, -14, 8);
        const cb_vec3 size = random_point(seed, 1, 12);
        const cb_vec3 low = {floor(at.x), floor(at.y) + 128, floor(at.z)};
        const cb_vec3 side = {floor(size.x), floor(size.y), floor(size.z)};
        voxels[i] = (cb_box){low, cb_add(low, side)};
        boxes[i] = (cb_air_box){cb_add(low, cb_scale(side, 0.5)),
                                cb_sub(side, (cb_vec3){0.5, 0.5, 0.5}), 0};
    }
    assert_int_equal(add_boxes(world, boxes, BOXES, NULL), CB_OK);
}

static void expect_first_contact(const cb_box *voxels, double margin, double radius, cb_vec3 from,
                                 const cb_air_hit *hit)
{
    assert_true(!hit->blocked || gap_at(voxels, margin, hit->point) <= radius + 1e-3);
    for (int i = 0; hit->fraction > 0 && i <= 200; i++) {
        assert_true(gap_at(voxels, margin, cb_lerp(from, hit->point, i / 200.0)) > radius);
    }
}

TEST(casts_and_nearest_points_agree_with_the_boxes)
{
    bake_yard();
    cb_world *world = open_world("world");
    uint64_t seed = 5;
    cb_box voxels[BOXES];
    scatter(world, &seed, voxels);
    cb_air_query *query = query_of(world);
    int blocked = 0;
    for (int i = 0; i < 1000; i++) {
        const cb_vec3 from = cb_add(random_point(&seed, -18, 18), (cb_vec3){0, 128, 0});
        cb_vec3 to = cb_add(random_point(&seed, -18, 18), (cb_vec3){0, 128, 0});
        to.y = i % 4 ? to.y : from.y;
        const double radius = i % 2 ? 0 : cb_random_between(&seed, 0, 3);
        cb_air_hit hit = {.struct_size = sizeof hit};
        assert_int_equal(cb_air_cast_sphere(query, from, to, radius, &hit), CB_OK);
        expect_first_contact(voxels, 0, radius, from, &hit);
        blocked += hit.blocked;
        assert_int_equal(cb_air_cast_agent(query, 0, from, to, &hit), CB_OK);
        expect_first_contact(voxels, 1, 0, from, &hit);
        cb_vec3 near;
        assert_int_equal(cb_air_find_nearest(query, 0, from, INFINITY, &near), CB_OK);
        assert_true(gap_at(voxels, 1, near) > 0);
        const double nearer = cb_distance(from, near) - 0.01;
        for (int k = 0; nearer > 0 && k < 200; k++) {
            const cb_vec3 way = random_point(&seed, -1, 1);
            assert_true(gap_at(voxels, 1, cb_add(from, cb_scale(way, nearer / cb_length(way)))) ==
                        0);
        }
    }
    assert_in_range(blocked, 100, 900);
    cb_air_query_destroy(query);
    cb_world_close(world);
}

// A whole number, or one that is off by anything down to much less than the skin.
static double nearly_whole(uint64_t *seed, double value)
{
    const double off = pow(10, -cb_random_between(seed, 0, 9));
    return round(value) + off * ((double)cb_random_below(seed, 3) - 1);
}

TEST(quick_looks_agree_with_the_sweep_on_segments_that_graze)
{
    bake_yard();
    cb_world *world = open_world("world");
    uint64_t seed = 6;
    cb_box voxels[BOXES];
    scatter(world, &seed, voxels);
    cb_air_query *query = query_of(world);
    const cb_sieve sieve = cb_air_sieve_of(query, CB_MEDIUM_AIR);
    int clear = 0, grazing = 0;
    for (int i = 0; i < 200000; i++) {
        cb_vec3 ends[2] = {random_point(&seed, -18, 18)};
        ends[1] = cb_add(ends[0], random_point(&seed, -6, 6));
        for (int k = 0; k < 2; k++) {
            ends[k].y += 128;
            if (i % 4) {
                ends[k].x = nearly_whole(&seed, ends[k].x);
                ends[k].y = nearly_whole(&seed, ends[k].y);
                ends[k].z = nearly_whole(&seed, ends[k].z);
            }
        }
        cb_air_hit hit = {.struct_size = sizeof hit};
        assert_int_equal(cb_air_sweep(query->air, sieve, ends[0], ends[1], 0, &hit), CB_OK);
        assert_int_equal(cb_air_is_clear(query->air, sieve, ends[0], ends[1]), !hit.blocked);
        const bool looks_clear = cb_air_look_along(query->air, sieve, ends[0], ends[1]) > 1;
        assert_true(looks_clear == !hit.blocked || (looks_clear && i % 4));
        clear += !hit.blocked;
        grazing += looks_clear && hit.blocked;
    }
    assert_true(clear > 10000 && grazing > 100);
    cb_air_query_destroy(query);
    cb_world_close(world);
}

TEST(edges_water_and_bounds_stop_a_cast)
{
    bake_yard();
    cb_world *world = open_world("world");
    const cb_air_box corners[] = {{{-0.5, 70.5, 0.5}, {0.5, 0.5, 0.5}, 0},
                                  {{0.5, 70.5, -0.5}, {0.5, 0.5, 0.5}, 0}};
    assert_int_equal(add_boxes(world, corners, 2, NULL), CB_OK);
    cb_air_query *query = query_of(world);
    cb_air_hit hit = {.struct_size = sizeof hit};
    cb_air_cast_ray(query, (cb_vec3){-5, 70.5, -5}, (cb_vec3){5, 70.5, 5}, &hit);
    assert_near(hit.fraction, 0.5, 1e-3);
    const cb_vec3 above = {-30, 0, 0};
    const cb_vec3 below = {-30, -30, 0};
    cb_air_cast_agent(query, CB_MEDIUM_AIR, above, below, &hit);
    assert_near(hit.point.y, -20, 1e-3);
    assert_near(hit.normal.y, 1, 0);
    cb_air_cast_agent(query, CB_MEDIUM_WATER, below, above, &hit);
    assert_near(hit.point.y, -21, 1e-3);
    cb_air_cast_agent(query, 0, below, (cb_vec3){-30, 900, 0}, &hit);
    assert_near(hit.point.y, 200, 1e-9);
    uint32_t medium;
    assert_int_equal(cb_air_test_point(query, below, &medium), CB_OK);
    assert_int_equal(medium, CB_MEDIUM_WATER);
    cb_vec3 near;
    assert_int_equal(cb_air_find_nearest(query, medium, above, 20, &near), CB_OFF_MESH);
    assert_int_equal(cb_air_find_nearest(query, medium, above, 22, &near), CB_OK);
    assert_near(cb_distance(near, (cb_vec3){-30, -21, 0}), 0, 0.01);
    cb_air_query_destroy(query);
    cb_world_close(world);
}

// Where a ray along the walls' line ends, to the metre, or -1 if that is not loaded.
static long reach(cb_world *world)
{
    cb_air_query *query = query_of(world);
    cb_air_hit hit = {.struct_size = sizeof hit};
    const cb_status status =
        cb_air_cast_ray(query, (cb_vec3){5, 10, 10}, (cb_vec3){60, 10, 10}, &hit);
    cb_air_query_destroy(query);
    return status == CB_NOT_LOADED ? -1 : lround(hit.point.x);
}

static void unload_all(cb_world *world)
{
    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        cb_world_unload_zone(world, zone, NULL);
    }
}

TEST(rebuilds_outlast_states_and_unloading_and_can_be_undone)
{
    bake_yard();
    cb_world *world = open_world("world");
    assert_int_equal(reach(world), 19);
    const cb_air_cell *floor = cb_air_cell_at(cb_world_air(world), (cb_cell_key){0, -1, 0});
    cb_world_set_state(world, "act", "2", NULL);
    assert_int_equal(reach(world), 39);
    assert_true(floor && floor == cb_air_cell_at(cb_world_air(world), floor->key));
    const cb_air_rebuild_def hole = {sizeof hole, CB_AIR_REBUILD_REPLACE, .min = {35, 7, 7},
                                     .max = {45, 13, 13}};
    const cb_vec3 sail[] = {{50.5, 0, 0}, {50.5, 40, 0}, {50.5, 0, 40}};
    const cb_air_rebuild_def cloth = {sizeof cloth, .vertices = sail, .vertex_count = 3,
                                      .triangle_count = 1};
    cb_air_rebuild_id id;
    assert_int_equal(cb_air_rebuild(world, &hole, &id, NULL), CB_OK);
    assert_int_equal(reach(world), 60);
    unload_all(world);
    assert_int_equal(reach(world), -1);
    assert_int_equal(cb_air_rebuild(world, &cloth, NULL, NULL), CB_OK);
    assert_int_equal(reach(world), -1);
    cb_world_load_near(world, (cb_vec3){0}, INFINITY, NULL);
    assert_int_equal(reach(world), 50);
    cb_world_set_state(world, "act", "1", NULL);
    assert_int_equal(reach(world), 19);
    cb_world_set_state(world, "act", "2", NULL);
    assert_int_equal(cb_air_undo_rebuild(world, id, NULL), CB_OK);
    assert_int_equal(cb_air_undo_rebuild(world, id, NULL), CB_NOT_FOUND);
    assert_int_equal(reach(world), 39);
    assert_int_equal(add_boxes(world, &(cb_air_box){.size_m = {9000, 1, 9000}}, 1, NULL),
                     CB_ERR_ARGUMENT);
    cb_world_close(world);
}

// A game fails once, so a second try succeeds.
#define TWICE(call) assert_true((call) == CB_OK || (call) == CB_OK)

TEST(any_one_failure_loses_nothing)
{
    bake_yard();
    const cb_air_box wall = {{30.5, 10, 10}, {0, 8, 8}, 0};
    for (int failing = 0;; failing++) {
        game self = {.failing_call = failing};
        cb_world *world;
        cb_air_rebuild_id id;
        TWICE(game_open_world(&self, &world));
        TWICE(add_boxes(world, &wall, 1, &id));
        TWICE(cb_world_load_near(world, wall.centre, 0, NULL));
        TWICE(cb_world_update(world, NULL));
        TWICE(add_boxes(world, &wall, 1, NULL));
        TWICE(cb_world_set_state(world, "act", "2", NULL));
        TWICE(cb_air_undo_rebuild(world, id, NULL));
        TWICE(cb_world_update(world, NULL));
        const bool failed = self.calls > failing;
        self.failing_call = -1;
        assert_int_equal(reach(world), 30);
        cb_world_close(world);
        assert_int_equal(self.held, 0);
        if (!failed) {
            break;
        }
    }
}

static cb_status check_cell(void *user, const cb_chunk *chunk, cb_error *error)
{
    cb_chunk cut = *chunk;
    for (cut.content.size = 0; cut.content.size < chunk->content.size; cut.content.size++) {
        cb_cell_key key;
        cb_octree *tree;
        assert_int_equal(cb_air_cell_read(&cut, user, NULL, &key, &tree, error), CB_ERR_CORRUPT);
    }
    return CB_PENDING;
}

TEST(chunks_that_are_cut_short_are_refused)
{
    bake_yard();
    cb_world *world = open_world("world");
    cb_chunk chunk = cb_world_air(world)->chunk;
    cb_air_settings settings;
    while (chunk.content.size-- > 0) {
        assert_int_equal(cb_air_settings_read(&chunk, &settings, NULL), CB_ERR_CORRUPT);
    }
    settings = cb_world_air(world)->settings;
    assert_int_equal(cb_store_visit(cb_world_store(world), CB_ZONE_GAMEPLAY, CB_CHUNK_AIR_CELL,
                                    check_cell, &settings, NULL),
                     CB_PENDING);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(casts_and_nearest_points_agree_with_the_boxes),
        scratch_test(quick_looks_agree_with_the_sweep_on_segments_that_graze),
        scratch_test(edges_water_and_bounds_stop_a_cast),
        scratch_test(rebuilds_outlast_states_and_unloading_and_can_be_undone),
        scratch_test(chunks_that_are_cut_short_are_refused),
        scratch_test(any_one_failure_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
