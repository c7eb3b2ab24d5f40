#include "base/random.h"
#include "tests/support/bake.h"
#include "tests/support/voxel_grid.h"

#include <stdio.h>

enum { SEEDS = 4, WALLS = 24, PAIRS = 30, MAX_POINTS = 256, MAX_ZONES = 16 };

typedef struct flight {
    cb_status status;
    cb_air_path path;
    cb_vec3 points[MAX_POINTS];
    uint32_t zones[MAX_ZONES];
} flight;

static cb_world *bake_text(const char *text)
{
    write_scene("scene.json", text);
    bake_products("scene.json", "world", "svo");
    return open_world("world");
}

// Walls, most of them as high as the bounds, across nine tiles.
static cb_world *bake_maze(uint64_t *seed)
{
    char text[8192];
    int used = snprintf(text, sizeof text,
                        "{'version': 1, 'settings': {'tile_size': 64, 'flight_bounds': "
                        "[[-20, 0, -20], [80, 6, 80]]}, 'objects': [");
    for (int i = 0; i < WALLS; i++) {
        const double x = cb_random_between(seed, -20, 80), z = cb_random_between(seed, -20, 80);
        used += snprintf(text + used, sizeof text - (size_t)used,
                         "%s{'type': 'box', 'position': [%.2f, %d, %.2f], 'size': [0.1, 10, 45], "
                         "'yaw': %u}",
                         i ? "," : "", x, i % 4 ? 3 : -3, z, cb_random_below(seed, 180));
    }
    snprintf(text + used, sizeof text - (size_t)used, "]}");
    return bake_text(text);
}

static cb_air_query *query_of(const cb_world *world, uint32_t max_nodes)
{
    const cb_air_query_def def = {.struct_size = sizeof def, .max_nodes = max_nodes};
    cb_air_query *query = NULL;
    cb_error error;
    assert_ok(cb_air_query_create(world, &def, &query, &error), error);
    return query;
}

// In slices of `work`, or whole if that is zero.
static void fly(cb_air_query *query, const cb_vec3 ends[2], uint32_t work, flight *out)
{
    out->path = (cb_air_path){sizeof out->path, MAX_POINTS, out->points, .zones = out->zones,
                              .zone_capacity = MAX_ZONES};
    if (work) {
        assert_int_equal(cb_air_begin_path(query, ends[0], ends[1]), CB_OK);
    }
    do {
        out->status = work ? cb_air_continue_path(query, work, &out->path)
                           : cb_air_find_path(query, ends[0], ends[1], &out->path);
    } while (out->status == CB_PENDING);
    for (uint32_t i = 1; out->status == CB_OK && i < out->path.count; i++) {
        cb_air_hit hit = {.struct_size = sizeof hit};
        assert_int_equal(cb_air_cast_agent(query, 0, out->points[i - 1], out->points[i], &hit),
                         CB_OK);
        assert_false(hit.blocked);
    }
}

static void assert_same(const flight *a, const flight *b)
{
    assert_int_equal(a->status, b->status);
    assert_int_equal(a->path.count, b->path.count);
    assert_memory_equal(a->points, b->points, a->path.count * sizeof *a->points);
}

// Drops zones at random, and then loads only those that the path asks for.
static void stream_and_fly(cb_world *world, cb_air_query *query, const cb_vec3 ends[2],
                           const flight *whole, uint64_t *seed)
{
    const uint32_t count = cb_world_zone_count(world);
    for (int i = 0; i < 3; i++) {
        cb_world_unload_zone(world, cb_random_below(seed, count), NULL);
        update_world(world);
    }
    flight part;
    for (uint32_t round = 0; fly(query, ends, 0, &part), part.status == CB_NOT_LOADED; round++) {
        assert_true(round < count && part.path.zone_count > 0);
        assert_int_equal(cb_world_load_zone(world, part.zones[0], NULL), CB_OK);
        update_world(world);
    }
    assert_int_equal(part.status, whole->status);
    for (uint32_t i = 0, first = cb_random_below(seed, count); i < count; i++) {
        assert_int_equal(cb_world_load_zone(world, (first + i) % count, NULL), CB_OK);
        update_world(world);
    }
    fly(query, ends, 0, &part);
    assert_same(&part, whole);
}

TEST(paths_agree_with_the_dense_grid_however_they_are_sliced_or_loaded)
{
    const int size[3] = {100, 6, 100};
    double ours_m = 0, grid_m = 0;
    int unreachable = 0;
    for (uint64_t round = 0; round < SEEDS; round++) {
        uint64_t seed = round;
        cb_world *world = bake_maze(&seed);
        cb_air_query *query = query_of(world, 0);
        voxel_grid *grid = voxel_grid_sample(query, (cb_vec3){-20, 0, -20}, size);
        for (int pair = 0; pair < PAIRS; pair++) {
            int at[2][3];
            cb_vec3 ends[2];
            for (int i = 0; i < 2; i += voxel_grid_is_free(grid, at[i])) {
                for (int axis = 0; axis < 3; axis++) {
                    at[i][axis] = (int)cb_random_below(&seed, (uint32_t)size[axis]);
                }
                ends[i] = (cb_vec3){at[i][0] - 19.5, at[i][1] + 0.5, at[i][2] - 19.5};
            }
            const double shortest = voxel_grid_shortest(grid, at[0], at[1]);
            flight whole, sliced;
            fly(query, ends, 0, &whole);
            assert_int_equal(whole.status, isinf(shortest) ? CB_UNREACHABLE : CB_OK);
            assert_int_equal(cb_air_can_reach(query, ends[0], ends[1]), whole.status);
            assert_that(whole.path.length_m <= 1.25 * shortest, "%g m, where the grid has %g",
                        whole.path.length_m, shortest);
            unreachable += whole.status == CB_UNREACHABLE;
            ours_m += whole.path.length_m;
            grid_m += isinf(shortest) ? 0 : shortest;
            fly(query, ends, 1 + cb_random_below(&seed, 20), &sliced);
            assert_same(&sliced, &whole);
            stream_and_fly(world, query, ends, &whole, &seed);
        }
        voxel_grid_destroy(grid);
        cb_air_query_destroy(query);
        cb_world_close(world);
    }
    assert_true(ours_m <= grid_m);
    assert_in_range(unreachable, 5, SEEDS * PAIRS - 30);
}

TEST(a_far_flight_through_vast_bounds_goes_round_a_wall_and_minds_updates)
{
    cb_world *world =
        bake_text("{'version': 1, 'settings': {'flight_bounds': [[-50000, 0, -50000], [50000, "
                  "30000, 50000]]},"
                  " 'objects': [{'type': 'box', 'position': [0, 50, 0], 'size': [1, 100, 200]}]}");
    cb_air_query *query = query_of(world, 0), *small = query_of(world, 2);
    const cb_vec3 ends[2] = {{-40000, 10, 0}, {30, 10, 0}};
    flight whole, other;
    fly(query, ends, 0, &whole);
    assert_int_equal(whole.status, CB_OK);
    assert_near(whole.path.length_m, hypot(40000, 90) + hypot(30, 90), 40);
    assert_int_equal(cb_air_can_reach(query, ends[0], (cb_vec3){1e11, 0, 0}), CB_OFF_MESH);
    assert_int_equal(cb_air_can_reach(query, ends[0], (cb_vec3){1e300, 0, 0}), CB_ERR_ARGUMENT);
    assert_int_equal(cb_air_test_point(query, (cb_vec3){1e300, 0, 0}, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_air_can_reach(query, ends[0], (cb_vec3){NAN, 0, 0}), CB_ERR_ARGUMENT);
    fly(small, ends, 0, &other);
    assert_int_equal(other.status, CB_OUT_OF_BUDGET);

    other.path.capacity = 2;
    assert_int_equal(cb_air_find_path(query, ends[0], ends[1], &other.path), CB_ERR_NO_ROOM);
    assert_int_equal(other.path.count, whole.path.count);

    assert_int_equal(cb_air_begin_path(query, ends[0], ends[1]), CB_OK);
    assert_int_equal(cb_air_continue_path(query, 3, &other.path), CB_PENDING);
    for (uint32_t zone = 0; zone < cb_world_zone_count(world); zone++) {
        cb_world_unload_zone(world, zone, NULL);
    }
    update_world(world);
    assert_int_equal(cb_air_continue_path(query, UINT32_MAX, &other.path), CB_NOT_LOADED);
    cb_air_query_destroy(query);
    cb_air_query_destroy(small);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(paths_agree_with_the_dense_grid_however_they_are_sliced_or_loaded),
        scratch_test(a_far_flight_through_vast_bounds_goes_round_a_wall_and_minds_updates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
