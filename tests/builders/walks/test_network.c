// The walking network of a crossroads at the corner of four tiles, with a park, street furniture,
// a ramp, a painted path and a wall that stands only in act 2.
#include "base/sets.h"
#include "runtime/life/walks/format.h"
#include "runtime/world.h"
#include "tests/support/bake.h"

enum { MAX_EDGES = 2048 };

// Each road has its kerbs 4 m from its centre line, and its sidewalks end at 8 m.
static const char scene[] =
    "{'version':1,'settings':{'tile_size':32},'states':{'act':['1','2'],'time':['day','night']},"
    "'materials':{'path':{'paving':'sidewalk'}},'objects':["
    "{'type':'box','position':[0,-0.5,0],'size':[62,1,62]},"
    "{'type':'road','points':[[-31,0,0],[31,0,0]],'lanes':1,'lane_width':4,'sidewalks':4},"
    "{'type':'road','points':[[0,0,-31],[0,0,31]],'lanes':1,'lane_width':4,'sidewalks':4},"
    "{'type':'box','position':[16,1.5,6],'size':[1,3,0.6]},"
    "{'type':'box','position':[20,1.5,20],'size':[3,3,3]},"
    "{'type':'box','position':[-20,1.5,6],'size':[1,3,6],'when':{'act':['2']}},"
    "{'type':'box','position':[-20,0,-18],'size':[3,0.1,20],'material':'path'},"
    "{'type':'box','position':[22,0,-6],'size':[16,0.2,4],'rotation':[0,0,0.07,1]},"
    "{'type':'box','position':[-20,0,20],'size':[8,0.1,8],'material':'path'},"
    "{'type':'box','position':[-20,0,20],'size':[9,0.3,9]}," // A lawn that covers it.
    "{'type':'district','name':'east','position':[16,0,0],'size':[32,20,64]},"
    "{'type':'spawn_volume','kind':'pedestrians','density':2},"
    "{'type':'spawn_volume','kind':'pedestrians','density':5,'districts':['east'],"
    "'when':{'time':['night']}},"
    "{'type':'spawn_volume','kind':'birds','density':10,'position':[19,0,19],'size':[22,2,22],"
    "'when':{'time':['day']}}]}";

typedef struct corridor {
    cb_vec3 ends[2];
    cb_walk_edge edge;
    double people, birds;
} corridor;

static cb_world *world;
static corridor all[MAX_EDGES];
static size_t count;

static void choose(const char *act, const char *time)
{
    cb_error error;
    assert_ok(cb_world_set_state(world, "act", act, &error), error);
    assert_ok(cb_world_set_state(world, "time", time, &error), error);
    assert_ok(cb_world_update(world, &error), error);
    const uint8_t *values = cb_world_store(world)->state_values;
    count = 0;
    for (int t = 0; t < 4; t++) {
        const cb_walk_tile *tile = cb_walk_tile_find(cb_world_zones(world), t % 2 - 1, t / 2 - 1);
        assert_that(tile && count + tile->edge_count <= MAX_EDGES, "tile %d", t);
        for (uint32_t i = 0; i < tile->edge_count; i++, count++) {
            all[count].edge = tile->edges[i];
            all[count].people = cb_walk_edge_count(tile, i, CB_WALK_PEOPLE, values);
            all[count].birds = cb_walk_edge_count(tile, i, CB_WALK_BIRDS, values);
            for (int end = 0; end < 2; end++) {
                const cb_walk_node *node = &tile->nodes[tile->edges[i].nodes[end]];
                all[count].ends[end] = cb_add(tile->origin, (cb_vec3){node->x, node->y, node->z});
            }
        }
    }
}

static size_t nearest_to(double x, double z)
{
    size_t best = 0;
    double least_m = INFINITY;
    for (size_t i = 0; i < count * 2; i++) {
        const cb_vec3 end = all[i / 2].ends[i % 2];
        if (hypot(end.x - x, end.z - z) < least_m) {
            least_m = hypot(end.x - x, end.z - z);
            best = i / 2;
        }
    }
    assert_that(least_m < 5, "none at %g, %g", x, z);
    return best;
}

// By corridors whose ends are exactly the same from above.
static bool leads(size_t from, size_t to, bool may_cross)
{
    static uint32_t sets[MAX_EDGES];
    cb_sets_reset(sets, count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < i * 4; j++) {
            const cb_vec3 a = all[i].ends[j & 1], b = all[j / 4].ends[j >> 1 & 1];
            if (a.x == b.x && a.z == b.z && fabs(a.y - b.y) < 0.01 &&
                (may_cross || !(all[i].edge.is_crossing || all[j / 4].edge.is_crossing))) {
                cb_sets_join(sets, i, j / 4);
            }
        }
    }
    return cb_sets_find(sets, (uint32_t)from) == cb_sets_find(sets, (uint32_t)to);
}

// One of 16 points around the rim of the corridor, at some share of its length.
static cb_vec3 rim_point(const corridor *way, double along, int turn)
{
    cb_vec3 out = {0};
    cb_sin_cos_degrees(turn * 22.5, &out.x, &out.z);
    return cb_add(cb_lerp(way->ends[0], way->ends[1], along),
                  cb_scale(out, way->edge.half_width_m));
}

TEST(whole_corridors_lie_on_the_navmesh_in_each_act)
{
    cb_nav_query *query;
    assert_int_equal(cb_nav_query_create(world, NULL, &query, NULL), CB_OK);
    for (int act = 0; act < 2; act++) {
        choose(act ? "2" : "1", "day");
        for (size_t i = 0; i < count * 80; i++) {
            const cb_vec3 at = rim_point(&all[i / 80], (double)(i % 5) / 4, (int)(i % 16));
            cb_vec3 found;
            // On a slope the nearest point is to one side, so ask again from its height.
            assert_that(cb_nav_find_nearest(query, at, 0.35, &found) == CB_OK &&
                            cb_nav_find_nearest(query, (cb_vec3){at.x, found.y, at.z}, 0.35,
                                                &found) == CB_OK &&
                            hypot(found.x - at.x, found.z - at.z) < 0.06,
                        "%g, %g, %g is off the mesh", at.x, at.y, at.z);
        }
    }
    cb_nav_query_destroy(query);
}

TEST(only_crossings_enter_the_road_and_only_at_the_junction)
{
    choose("1", "day");
    for (size_t i = 0; i < count; i++) {
        for (int step = 0; step <= 8; step++) {
            const cb_vec3 at = cb_lerp(all[i].ends[0], all[i].ends[1], step / 8.0);
            const double near_m = fmin(fabs(at.x), fabs(at.z)),
                         far_m = fmax(fabs(at.x), fabs(at.z));
            assert_that(all[i].edge.is_crossing ? far_m > 3.7 && far_m < 9 : near_m > 3.7, "%g, %g",
                        at.x, at.z);
        }
    }
}

TEST(sidewalks_join_over_crossings_and_tile_borders)
{
    choose("1", "day");
    const size_t start = nearest_to(28, 6);
    assert_true(leads(start, nearest_to(6, 28), false));  // Past the post.
    assert_true(leads(start, nearest_to(26, 26), false)); // Into the park.
    assert_false(leads(start, nearest_to(-28, 6), false));
    assert_true(leads(start, nearest_to(-28, 6), true));
    assert_true(leads(start, nearest_to(-20, -26), true)); // Along the painted path.
    assert_true(leads(start, nearest_to(28, -6), true));   // Up the ramp.
}

TEST(a_wall_breaks_a_sidewalk_in_its_act_only)
{
    choose("1", "day");
    assert_true(leads(nearest_to(-28, 6), nearest_to(-10, 6), true));
    choose("2", "day");
    assert_false(leads(nearest_to(-28, 6), nearest_to(-10, 6), true));
}

TEST(unpaved_ground_outside_volumes_is_left_alone)
{
    choose("1", "day");
    for (size_t i = 0; i < count; i++) {
        assert_false(all[i].ends[0].x < -8.1 && all[i].ends[0].z > 8.1);
    }
}

static double people_in_quarter(double x, double z)
{
    double people = 0;
    for (size_t i = 0; i < count; i++) {
        const cb_vec3 middle = cb_lerp(all[i].ends[0], all[i].ends[1], 0.5);
        people += middle.x * x > 0 && middle.z * z > 0 ? all[i].people : 0;
    }
    return people;
}

TEST(numbers_follow_area_district_and_time)
{
    const double sidewalks_m2 = 2 * 4 * 26.5 - 4 * 4, park_m2 = 22 * 22 - 4 * 4;
    choose("1", "day");
    assert_near(people_in_quarter(-1, 1), sidewalks_m2 * 0.02, sidewalks_m2 * 0.02 * 0.2);
    const double west = people_in_quarter(-1, 1), east = people_in_quarter(1, 1);
    double birds = 0;
    for (size_t i = 0; i < count; i++) {
        birds += all[i].birds;
    }
    assert_near(birds, park_m2 * 0.1, park_m2 * 0.1 * 0.2);
    choose("1", "night");
    assert_near(people_in_quarter(-1, 1), west, 1e-6);
    assert_near(people_in_quarter(1, 1), east * 3.5, 1e-2);
}

TEST(the_time_of_day_changes_who_belongs_and_no_graph)
{
    choose("1", "day");
    const uint64_t by_day = cb_walk_tile_find(cb_world_zones(world), 0, 0)->hash;
    choose("1", "night");
    assert_true(cb_walk_tile_find(cb_world_zones(world), 0, 0)->hash == by_day);
    assert_true(all[nearest_to(26, 26)].birds == 0);
}

TEST(a_cut_or_altered_chunk_is_refused_or_sound)
{
    cb_writer bytes = {0};
    cb_walk_tile_write(cb_walk_tile_find(cb_world_zones(world), -1, 0), &bytes);
    cb_chunk chunk = {CB_CHUNK_WALK_TILE, CB_WALKS_VERSION, .content = cb_writer_bytes(&bytes)};
    for (size_t i = 0; i < bytes.size; i++) {
        cb_walk_tile *tile = NULL;
        chunk.content.size = i;
        assert_int_equal(cb_walk_tile_read(&chunk, NULL, &tile, NULL), CB_ERR_CORRUPT);
        chunk.content.size = bytes.size;
        bytes.data[i] ^= 0xFF;
        if (cb_walk_tile_read(&chunk, NULL, &tile, NULL) == CB_OK) {
            for (uint32_t e = 0; e < tile->edge_count; e++) {
                assert_true(tile->edges[e].nodes[0] < tile->node_count &&
                            tile->edges[e].nodes[1] < tile->node_count &&
                            tile->edges[e].half_width_m >= 0 &&
                            cb_walk_edge_count(tile, e, CB_WALK_PEOPLE, NULL) >= 0);
            }
            free(tile);
        }
        bytes.data[i] ^= 0xFF;
    }
    cb_writer_free(&bytes);
}

static int bake(void **state)
{
    scratch_enter(state);
    write_scene("scene.json", scene);
    bake_products("scene.json", "world", "walks");
    world = open_world("world");
    return 0;
}

static int finish(void **state)
{
    cb_world_close(world);
    return scratch_leave(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_corridors_lie_on_the_navmesh_in_each_act),
        cmocka_unit_test(only_crossings_enter_the_road_and_only_at_the_junction),
        cmocka_unit_test(sidewalks_join_over_crossings_and_tile_borders),
        cmocka_unit_test(a_wall_breaks_a_sidewalk_in_its_act_only),
        cmocka_unit_test(unpaved_ground_outside_volumes_is_left_alone),
        cmocka_unit_test(numbers_follow_area_district_and_time),
        cmocka_unit_test(the_time_of_day_changes_who_belongs_and_no_graph),
        cmocka_unit_test(a_cut_or_altered_chunk_is_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, bake, finish);
}
