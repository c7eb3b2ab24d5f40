// Paths in air and water against the dense grid, as the world changes under one query.
#include "base/random.h"
#include "runtime/world.h"
#include "svo/graph.h"
#include "tests/support/bake.h"
#include "tests/support/game.h"
#include "tests/support/voxel_grid.h"

#include <stdio.h>

enum { MAX_POINTS = 256, MAX_ZONES = 64, SIDE = 60, DEPTH = 4, PAIRS = 25 };

typedef struct flight {
    cb_status status;
    uint32_t count;
    cb_vec3 points[MAX_POINTS];
} flight;

static void bake(const char *text)
{
    write_scene("scene.json", text);
    bake_products("scene.json", "world", "svo");
}

// Walls about the corner of four tiles, in water below zero and air above. A third go in act 2.
static void bake_marsh(uint64_t *seed)
{
    char text[8192];
    int used = snprintf(
        text, sizeof text,
        "{'version':1,'states':{'act':['1','2']},'settings':{'tile_size':64,'flight_bounds':"
        "[[-30,-4,-30],[30,4,30]]},'agents':{'bird':{'radius':0.3,'media':['air']},"
        "'fish':{'radius':0.3,'media':['water']}},'objects':["
        "{'type':'water','position':[0,-5,0],'size':[80,10,80]}");
    for (int i = 0; i < 18; i++) {
        const double x = cb_random_between(seed, -30, 30), z = cb_random_between(seed, -30, 30);
        used += snprintf(text + used, sizeof text - (size_t)used,
                         ",{'type':'box','position':[%.2f,0,%.2f],'size':[0.1,12,28],'yaw':%u%s}",
                         x, z, cb_random_below(seed, 180), i % 3 ? "" : ",'when':{'act':['1']}");
    }
    snprintf(text + used, sizeof text - (size_t)used, "]}");
    bake(text);
}

static cb_air_query *query_of(const cb_world *world, const char *agent)
{
    const cb_air_query_def def = {.struct_size = sizeof def, .agent = agent};
    cb_air_query *query = NULL;
    cb_error error;
    assert_ok(cb_air_query_create(world, &def, &query, &error), error);
    return query;
}

static flight fly(cb_air_query *query, cb_vec3 from, cb_vec3 to)
{
    flight out = {0};
    cb_air_path path = {.struct_size = sizeof path, .capacity = MAX_POINTS, .points = out.points};
    out.status = cb_air_find_path(query, from, to, &path);
    out.count = path.count;
    assert_int_equal(cb_air_can_reach(query, from, to), out.status);
    for (uint32_t i = 1; i < out.count; i++) {
        cb_air_hit hit = {.struct_size = sizeof hit};
        assert_int_equal(cb_air_cast_agent(query, 0, out.points[i - 1], out.points[i], &hit),
                         CB_OK);
        assert_false(hit.blocked);
    }
    return out;
}

// Flies between random free voxels from that height up. Returns a digest of the answers.
static double check_paths(cb_air_query *query, double bottom, uint64_t seed, int *unreachable)
{
    const int size[3] = {SIDE, DEPTH, SIDE};
    voxel_grid *grid = voxel_grid_sample(query, (cb_vec3){-30, bottom, -30}, size);
    double digest = 0;
    for (int pair = 0; pair < PAIRS; pair++) {
        int at[2][3];
        cb_vec3 ends[2];
        for (int i = 0; i < 2; i += voxel_grid_is_free(grid, at[i])) {
            for (int axis = 0; axis < 3; axis++) {
                at[i][axis] = (int)cb_random_below(&seed, (uint32_t)size[axis]);
            }
            ends[i] = (cb_vec3){at[i][0] - 29.5, at[i][1] + bottom + 0.5, at[i][2] - 29.5};
        }
        const flight way = fly(query, ends[0], ends[1]);
        const bool joined = !isinf(voxel_grid_shortest(grid, at[0], at[1]));
        assert_int_equal(way.status, joined ? CB_OK : CB_UNREACHABLE);
        *unreachable += !joined;
        for (uint32_t i = 0; i < way.count; i++) {
            assert_true(way.points[i].y >= bottom && way.points[i].y <= bottom + DEPTH);
            digest += way.points[i].x + 3 * way.points[i].y + 7 * way.points[i].z;
        }
    }
    voxel_grid_destroy(grid);
    return digest;
}

// Specks that fill one voxel each, so that many straight lines graze their edges.
static cb_air_rebuild_id add_wall_and_specks(cb_world *world, uint64_t *seed)
{
    cb_air_box boxes[300] = {{{0}, {0, 20, 100}, cb_random_below(seed, 180)}};
    for (int i = 1; i < 300; i++) {
        boxes[i].centre.x = cb_random_below(seed, SIDE) - 29.5;
        boxes[i].centre.y = cb_random_below(seed, 2 * DEPTH) - 3.5;
        boxes[i].centre.z = cb_random_below(seed, SIDE) - 29.5;
        boxes[i].size_m = (cb_vec3){0.1, 0.1, 0.1};
    }
    const cb_air_rebuild_def def = {.struct_size = sizeof def, .boxes = boxes, .box_count = 300};
    cb_air_rebuild_id id;
    assert_int_equal(cb_air_rebuild(world, &def, &id, NULL), CB_OK);
    update_world(world);
    return id;
}

static void reload_shuffled(cb_world *world, uint64_t *seed)
{
    const uint32_t count = cb_world_zone_count(world);
    assert_in_range(count, 4, MAX_ZONES);
    uint32_t order[MAX_ZONES] = {0};
    for (int loading = 0; loading < 2; loading++) {
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t other = cb_random_below(seed, i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        for (uint32_t i = 0; i < count; i++) {
            if (loading) {
                assert_int_equal(cb_world_load_zone(world, order[i], NULL), CB_OK);
            } else {
                cb_world_unload_zone(world, order[i], NULL);
            }
            if (i + 1 == count || cb_random_below(seed, 3)) {
                update_world(world);
            }
        }
    }
}

TEST(paths_in_both_media_follow_states_rebuilds_and_any_order_of_zones)
{
    int unreachable = 0;
    for (uint64_t round = 0; round < 6; round++) {
        uint64_t seed = round;
        bake_marsh(&seed);
        cb_world *world = open_world("world");
        cb_air_query *query = query_of(world, round % 2 ? "fish" : "bird");
        const double bottom = round % 2 ? -DEPTH : 0;
        const double first = check_paths(query, bottom, round, &unreachable);
        assert_int_equal(cb_world_set_state(world, "act", "2", NULL), CB_OK);
        update_world(world);
        assert_true(check_paths(query, bottom, round, &unreachable) != first);
        const cb_air_rebuild_id id = add_wall_and_specks(world, &seed);
        const double rebuilt = check_paths(query, bottom, round, &unreachable);
        reload_shuffled(world, &seed);
        assert_true(check_paths(query, bottom, round, &unreachable) == rebuilt);
        assert_int_equal(cb_air_undo_rebuild(world, id, NULL), CB_OK);
        assert_int_equal(cb_world_set_state(world, "act", "1", NULL), CB_OK);
        update_world(world);
        assert_true(check_paths(query, bottom, round, &unreachable) == first);
        cb_air_query_destroy(query);
        cb_world_close(world);
    }
    assert_in_range(unreachable, 50, 600);
}

// A game fails once, so a second try succeeds.
#define TWICE(call) assert_true((call) == CB_OK || (call) == CB_OK)

TEST(paths_are_the_same_after_any_one_failure)
{
    bake("{'version':1,'settings':{'tile_size':64,'flight_bounds':[[-99,0,-99],[99,9,99]]},"
         "'objects':[{'type':'box','position':[0,5,20],'size':[1,20,30]}]}");
    const cb_vec3 from = {-9, 3, 15}, to = {9, 3, 15};
    cb_world *world = open_world("world");
    cb_air_query *query = query_of(world, NULL);
    const flight expected = fly(query, from, to);
    assert_true(expected.count > 2);
    cb_air_query_destroy(query);
    cb_world_close(world);
    int refused = 0;
    for (game self = {.calls = 1}; self.calls >= self.failing_call;) {
        self = (game){.failing_call = self.failing_call + 1};
        TWICE(game_open_world(&self, &world));
        TWICE(cb_air_query_create(world, NULL, &query, NULL));
        TWICE(cb_world_load_near(world, from, INFINITY, NULL));
        if (cb_world_update(world, NULL) != CB_OK) {
            const cb_status meanwhile = fly(query, from, to).status;
            assert_true(meanwhile == CB_ERR_MEMORY || meanwhile == CB_NOT_LOADED);
            refused += meanwhile == CB_ERR_MEMORY;
            update_world(world);
        }
        const flight way = fly(query, from, to);
        assert_int_equal(way.count, expected.count);
        assert_memory_equal(way.points, expected.points, sizeof way.points);
        cb_air_query_destroy(query);
        cb_world_close(world);
        assert_int_equal(self.held, 0);
    }
    assert_true(refused > 0);
}

TEST(a_chequerboard_of_more_leaves_than_16_bits_can_number_has_paths)
{
    enum { LAYERS = 34, VOXELS = LAYERS * 64 * 64 };
    bake("{'version':1,'settings':{'flight_bounds':[[0,0,0],[64,64,64]]},"
         "'agents':{'gnat':{'radius':0.1,'media':['air']}},"
         "'objects':[{'type':'box','position':[32.5,45,32],'size':[0.1,20,80]}]}");
    static cb_vec3 specks[VOXELS / 2 * 3];
    size_t count = 0;
    for (int i = 0; i < VOXELS; i++) {
        const int x = i % 64, z = i / 64 % 64, y = i / 64 / 64;
        for (int k = 0; k < 3 && (x + y + z) % 2; k++) {
            specks[count++] =
                (cb_vec3){x + 0.5 + 0.1 * (k == 1), y + 0.5, z + 0.5 + 0.1 * (k == 2)};
        }
    }
    cb_world *world = open_world("world");
    const cb_air_rebuild_def def = {sizeof def, .vertices = specks, .vertex_count = count,
                                    .triangle_count = count / 3};
    assert_int_equal(cb_air_rebuild(world, &def, NULL, NULL), CB_OK);
    update_world(world);
    assert_true(cb_air_cell_at(cb_world_air(world), (cb_cell_key){0})->graphs[0]->leaf_count >
                UINT16_MAX);
    cb_air_query *query = query_of(world, "gnat");
    const cb_vec3 pit = {10.5, 33.5, 11.5};
    const flight over_the_wall = fly(query, pit, (cb_vec3){50.5, 33.5, 11.5});
    assert_int_equal(over_the_wall.status, CB_OK);
    assert_true(over_the_wall.count > 3);
    assert_int_equal(fly(query, pit, (cb_vec3){10.5, 32.5, 10.5}).status, CB_UNREACHABLE);
    cb_air_query_destroy(query);
    cb_world_close(world);
}

// Both halves are large, so they share a label for what absent zones could join.
TEST(only_an_absent_zone_that_touches_both_sides_of_a_floor_could_join_them)
{
    bake("{'version':1,'settings':{'tile_size':64,'flight_bounds':[[0,-128,0],[384,192,384]]},"
         "'objects':[{'type':'box','position':[192,30,192],'size':[400,1,400]}]}");
    cb_world *world = open_world("world");
    cb_air_query *query = query_of(world, NULL);
    const cb_vec3 below = {9, 9, 9}, above = {9, 50, 9};
    const cb_air_tile *tile = cb_air_tile_at(cb_world_air(world), (cb_cell_key){4, 0, 4});
    for (int i = 0; i < 2; i++) {
        assert_int_equal(fly(query, below, above).status, CB_UNREACHABLE);
        cb_world_unload_zone(world, tile->zone, NULL);
        update_world(world);
        assert_int_equal(fly(query, below, above).status, CB_NOT_LOADED);
        assert_int_equal(cb_world_load_zone(world, tile->zone, NULL), CB_OK);
        update_world(world);
    }
    cb_world_unload_zone(world, cb_air_tile_at(cb_world_air(world), (cb_cell_key){6, 0, 4})->zone,
                         NULL);
    update_world(world);
    assert_int_equal(fly(query, below, above).status, CB_UNREACHABLE);
    cb_air_query_destroy(query);
    cb_world_close(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(paths_in_both_media_follow_states_rebuilds_and_any_order_of_zones),
        scratch_test(paths_are_the_same_after_any_one_failure),
        scratch_test(a_chequerboard_of_more_leaves_than_16_bits_can_number_has_paths),
        scratch_test(only_an_absent_zone_that_touches_both_sides_of_a_floor_could_join_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
