// Regions, from the scene to the public API.
#include "base/random.h"
#include "tests/builders/nav/journey.h"
#include "tests/support/bake.h"

// Ground from -16 to 16 each way, in four tiles, and then more objects.
#define YARD(more)                                                                                 \
    "{'version': 1, 'settings': {'tile_size': 16}, 'materials': {'road': {'cost': 2}},"            \
    "'states': {'act': ['1', '2']}, 'objects': ["                                                  \
    "{'type': 'box', 'size': [32, 1, 32], 'position': [0, -0.5, 0]}," more "]}"
#define FENCE "{'type': 'region', 'name': 'fence', 'size': [3, 2, 40], 'position': [0, 1, 0]"
#define UPSTAIRS "{'type': 'box', 'size': [32, 0.2, 32], 'position': [0, 2.9, 0]},"

static const cb_vec3 west = {-12, 0, 3}, east = {12, 0, 3};

static cb_world *open_built(const build_result *built)
{
    assert_ok(built->status, built->error);
    return open_world("world");
}

static cb_status cross(const cb_world *world, double y)
{
    return journey_in(world, NULL, (cb_vec3){-12, y, 3}, (cb_vec3){12, y, 3})->status;
}

static bool is_usable(cb_nav_query *query, cb_vec3 at)
{
    cb_vec3 point;
    return cb_nav_find_nearest(query, at, 0.001, &point) == CB_OK;
}

TEST(a_region_opens_and_closes_at_the_next_update)
{
    cb_world *world = bake_scene(YARD(FENCE ", 'open': false}"));
    assert_int_equal(cross(world, 0), CB_UNREACHABLE);
    assert_int_equal(cb_region_set_open(world, "fence", true), CB_OK);
    assert_int_equal(cross(world, 0), CB_UNREACHABLE);
    update_world(world);
    const journey *open = journey_in(world, NULL, west, east);
    assert_int_equal(open->status, CB_OK);
    assert_int_equal(open->path.count, 2);

    cb_nav_query *query = journey_query(world, NULL);
    assert_int_equal(cb_region_set_open(world, "fence", false), CB_OK);
    update_world(world);
    cb_nav_hit hit = {.struct_size = sizeof hit};
    assert_int_equal(cb_nav_cast_ray(query, west, east, &hit), CB_OK);
    assert_true(hit.blocked);
    assert_near(hit.point.x, -1.5 - 0.5, 1e-3);
    cb_nav_query_destroy(query);
    cb_world_close(world);
}

TEST(regions_are_listed_by_name_and_bad_calls_change_nothing)
{
    cb_world *world =
        bake_scene(YARD(FENCE ", 'cost': 3}, {'type': 'region', 'name': 'booth', 'size': [1, 1, 1],"
                              "'position': [9, 0, 9], 'open': false}"));
    assert_int_equal(cb_region_set_open(world, "fense", false), CB_NOT_FOUND);
    assert_int_equal(cb_region_set_cost(world, "fense", 2), CB_NOT_FOUND);
    const double bad_costs[] = {0, -1, NAN, INFINITY};
    for (size_t i = 0; i < CB_COUNT_OF(bad_costs); i++) {
        assert_int_equal(cb_region_set_cost(world, "fence", bad_costs[i]), CB_ERR_ARGUMENT);
    }
    update_world(world);
    assert_int_equal(cb_region_count(world), 2);
    cb_region_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_region_get_info(world, 0, &info), CB_OK);
    assert_string_equal(info.name, "booth");
    assert_false(info.open);
    assert_int_equal(cb_region_get_info(world, 1, &info), CB_OK);
    assert_true(info.open && info.cost == 3);
    assert_int_not_equal(cb_region_get_info(world, 2, &info), CB_OK);
    cb_world_close(world);
}

// With the radius, the fence covers x from -2 to 2, the toll 0 to 4, and the road is from 1 to 7.
TEST(the_costs_of_an_area_and_of_the_regions_over_it_multiply)
{
    cb_world *world = bake_scene(YARD(
        FENCE ", 'cost': 3}, {'type': 'region', 'name': 'toll', 'size': [3, 2, 40], 'cost': 5,"
              "'position': [2, 1, 0]}, {'type': 'box', 'size': [5.98, 1, 32], 'material': 'road',"
              "'position': [4, -0.45, 0]}"));
    const double plain = 10 + 5;
    assert_near(journey_in(world, NULL, west, east)->path.cost,
                plain + 2 * 3 + 3 * 5 + 3 * 5 * 2 + 2 * 5 * 2 + 3 * 2, 0.3);
    assert_int_equal(cb_region_set_cost(world, "toll", 0.5), CB_OK);
    update_world(world);
    assert_near(journey_in(world, NULL, west, east)->path.cost,
                plain + 2 * 3 + 3 * 0.5 + 3 * 0.5 * 2 + 2 * 0.5 * 2 + 3 * 2, 0.3);
    cb_world_close(world);
}

TEST(a_box_takes_only_the_storeys_that_it_is_in)
{
    const struct {
        double low, high;
        cb_status downstairs, upstairs;
    } cases[] = {{0, 3, CB_UNREACHABLE, CB_OK},          {3, 6, CB_OK, CB_UNREACHABLE},
                 {1, 4, CB_UNREACHABLE, CB_UNREACHABLE}, {1.9, 2.7, CB_OK, CB_OK},
                 {-0.01, 0, CB_UNREACHABLE, CB_OK},      {-5, -0.5, CB_OK, CB_OK}};
    for (size_t i = 0; i < CB_COUNT_OF(cases); i++) {
        cb_world *world = open_built(
            journey_build(YARD(UPSTAIRS "{'type': 'region', 'name': 'r', 'open': false,"
                                        "'size': [2, %g, 40], 'position': [0, %g, 0]}"),
                          cases[i].high - cases[i].low, (cases[i].high + cases[i].low) / 2));
        assert_int_equal(cross(world, 0), cases[i].downstairs);
        assert_int_equal(cross(world, 3), cases[i].upstairs);
        cb_world_close(world);
    }
}

// A sheet that leans at 45 degrees meets a body on the ground from x = 0 to 1.8, and upstairs from
// 3 to 4.8.
TEST(a_tilted_box_marks_each_storey_where_it_passes)
{
    cb_world *world = bake_scene(
        YARD(UPSTAIRS "{'type': 'region', 'name': 'r', 'open': false,"
                      "'size': [20, 0.01, 40], 'rotation': [0, 0, 0.3826834, 0.9238795]}"));
    cb_nav_query *query = journey_query(world, NULL);
    for (int y = 0; y <= 3; y += 3) {
        assert_true(is_usable(query, (cb_vec3){y - 1.1, y, 5}));
        assert_false(is_usable(query, (cb_vec3){y - 0.4, y, 5}));
        assert_false(is_usable(query, (cb_vec3){y + 2.2, y, 5}));
        assert_true(is_usable(query, (cb_vec3){y + 2.7, y, 5}));
    }
    cb_nav_query_destroy(query);
    cb_world_close(world);
}

TEST(the_thinnest_closed_box_blocks_at_any_angle)
{
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        const double yaw = round < 8 ? 45 * round : cb_random_between(&seed, 0, 360);
        const double shift = round < 8 ? 0 : cb_random_between(&seed, -1, 1);
        cb_world *world = open_built(journey_build(
            "{'version': 1, 'settings': {'tile_size': 8}, 'agents': {'wasp': {'radius': 0.05}},"
            "'objects': [{'type': 'box', 'size': [16, 1, 16], 'position': [0, -0.5, 0]},"
            "{'type': 'region', 'name': 'film', 'open': false, 'size': [1e-6, 2, 40],"
            "'position': [%.6f, 1, 0], 'yaw': %.6f}]}",
            shift, yaw));
        const cb_vec3 side = {5 * cos(yaw * CB_PI / 180), 0, -5 * sin(yaw * CB_PI / 180)};
        const cb_status status = journey_in(world, NULL, side, cb_scale(side, -1))->status;
        assert_that(status == CB_UNREACHABLE, "yaw %g, shift %g: status %d", yaw, shift, status);
        cb_world_close(world);
    }
}

typedef struct turned_box {
    double x, z, width, depth, yaw;
} turned_box;

static double distance_to(const turned_box *box, cb_vec3 at)
{
    const double s = sin(box->yaw * CB_PI / 180), c = cos(box->yaw * CB_PI / 180);
    const double x = at.x - box->x, z = at.z - box->z;
    return hypot(fmax(fabs(c * x - s * z) - box->width / 2, 0),
                 fmax(fabs(s * x + c * z) - box->depth / 2, 0));
}

// The radius is 0.5 m. An outline may stray 1.3 cells, and a marked cell reaches 1.4 cells farther.
static void check_edges(cb_nav_query *query, const turned_box *closed, int count, uint64_t *seed)
{
    for (int i = 0; i < 1500; i++) {
        const cb_vec3 at = {cb_random_between(seed, -15, 15), 0, cb_random_between(seed, -15, 15)};
        double distance = INFINITY;
        for (int k = 0; k < count; k++) {
            distance = fmin(distance, distance_to(&closed[k], at));
        }
        assert_that(is_usable(query, at) ? distance > 0.5 - 0.33 : distance < 0.5 + 0.68,
                    "%g,%g is %g m from the nearest closed box", at.x, at.z, distance);
    }
}

TEST(closed_boxes_take_their_own_ground_and_open_ones_leave_no_hole)
{
    enum { BOXES = 12 };
    for (uint64_t round = 0; round < 8; round++) {
        uint64_t seed = round;
        turned_box boxes[BOXES];
        cb_writer text = {0};
        for (int i = 0; i < BOXES; i++) {
            turned_box *b = &boxes[i];
            b->x = cb_random_between(&seed, -12, 12);
            b->z = cb_random_between(&seed, -12, 12);
            b->width = pow(10, cb_random_between(&seed, -2, 1));
            b->depth = pow(10, cb_random_between(&seed, -1, 1.3));
            b->yaw = cb_random_between(&seed, 0, 360);
            cb_writer_format(&text,
                             "%s{'type': 'region', 'name': '%c', 'position': [%f, 1, %f],"
                             "'size': [%f, 2, %f], 'yaw': %f}",
                             i ? "," : "", 'a' + i / 2, b->x, b->z, b->width, b->depth, b->yaw);
        }
        cb_world *world = open_built(journey_build(YARD("%s"), (const char *)text.data));
        cb_nav_query *query = journey_query(world, NULL);
        assert_int_equal(journey_with(query, west, east)->path.count, 2);
        for (int closed = 0; closed <= BOXES / 2; closed += 3) {
            for (char name[] = "a"; name[0] < 'a' + closed; name[0]++) {
                assert_int_equal(cb_region_set_open(world, name, false), CB_OK);
            }
            update_world(world);
            check_edges(query, boxes, 2 * closed, &seed);
        }
        cb_nav_query_destroy(query);
        cb_world_close(world);
        cb_writer_free(&text);
    }
}

TEST(a_region_can_belong_to_one_state)
{
    cb_world *world = bake_scene(YARD(FENCE ", 'open': false, 'when': {'act': ['2']}}"));
    assert_int_equal(cross(world, 0), CB_OK);
    assert_int_equal(cb_world_set_state(world, "act", "2", NULL), CB_OK);
    update_world(world);
    assert_int_equal(cross(world, 0), CB_UNREACHABLE);
    cb_world_close(world);
}

TEST(changing_open_or_cost_bakes_no_tile)
{
    assert_true(journey_build(YARD(FENCE "}"))->report.units_run > 0);
    const build_result *again = journey_build(YARD(FENCE ", 'open': false, 'cost': 7}"));
    assert_int_equal(again->report.units_run, 0);
    cb_world *world = open_built(again);
    assert_int_equal(cross(world, 0), CB_UNREACHABLE);
    cb_world_close(world);
}

TEST(boxes_that_disagree_and_a_region_in_the_air_are_warnings)
{
    const build_result *built = journey_build(YARD(
        FENCE "}, {'type': 'region', 'name': 'fence', 'size': [1, 1, 1], 'open': false},"
              "{'type': 'region', 'name': 'cloud', 'size': [9, 9, 9], 'position': [0, 40, 0]}"));
    const cb_strings *warnings = &built->report.warnings;
    size_t found = 0;
    for (size_t i = 0; i < warnings->count; i++) {
        const char *text = warnings->items[i];
        found += strstr(text, "\"fence\"") && strstr(text, "different \"open\"");
        found += strstr(text, "\"cloud\"") && strstr(text, "touches no walkable ground");
    }
    assert_int_equal(found, 2);
    cb_world *world = open_built(built);
    assert_int_equal(cross(world, 0), CB_UNREACHABLE);
    cb_world_close(world);
}

static const build_result *build_posts(int count)
{
    cb_writer text = {0};
    for (int i = 0; i < count; i++) {
        cb_writer_format(&text,
                         ",{'type': 'region', 'name': 'p%d', 'size': [0.1, 1, 0.1],"
                         "'position': [%d, 0, %d]}",
                         i, 4 + i % 16 * 2, 4 + i / 16 * 2);
    }
    const build_result *built =
        journey_build("{'version': 1, 'settings': {'tile_size': 40}, 'objects': ["
                      "{'type': 'box', 'size': [38, 1, 38], 'position': [20, -0.5, 20]}%s]}",
                      (const char *)text.data);
    cb_writer_free(&text);
    return built;
}

TEST(a_tile_tells_253_kinds_of_ground_apart_and_refuses_more)
{
    cb_world_close(open_built(build_posts(252)));
    const build_result *built = build_posts(253);
    assert_int_equal(built->status, CB_ERR_INPUT);
    assert_contains(built->error.message, "(0, 0)");
    assert_contains(built->error.message, "more than 253 kinds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_region_opens_and_closes_at_the_next_update),
        scratch_test(regions_are_listed_by_name_and_bad_calls_change_nothing),
        scratch_test(the_costs_of_an_area_and_of_the_regions_over_it_multiply),
        scratch_test(a_box_takes_only_the_storeys_that_it_is_in),
        scratch_test(a_tilted_box_marks_each_storey_where_it_passes),
        scratch_test(the_thinnest_closed_box_blocks_at_any_angle),
        scratch_test(closed_boxes_take_their_own_ground_and_open_ones_leave_no_hole),
        scratch_test(a_region_can_belong_to_one_state),
        scratch_test(changing_open_or_cost_bakes_no_tile),
        scratch_test(boxes_that_disagree_and_a_region_in_the_air_are_warnings),
        scratch_test(a_tile_tells_253_kinds_of_ground_apart_and_refuses_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
