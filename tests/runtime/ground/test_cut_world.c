// Cut-outs through the public calls, on a baked yard with a ramp up to a deck.
#include "runtime/world.h"
#include "tests/runtime/ground/cut_checks.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

// The ramp rises from (-20, 0) to (0, 5) between z = -3 and 3, and the deck goes on to x = 20.
static const char yard[] =
    "{'version': 1, 'settings': {'tile_size': 16}, 'states': {'stall': ['away', 'up']},"
    " 'agents': {'person': {'radius': 0.4, 'height': 1.8}, 'truck': {'radius': 1.5, 'height': 3}},"
    " 'objects': ["
    "  {'type': 'box', 'size': [60, 1, 40], 'position': [0, -0.5, 0]},"
    "  {'type': 'box', 'size': [20, 0.2, 16], 'position': [10, 4.9, 0]},"
    "  {'type': 'box', 'size': [20.7, 0.2, 6], 'position': [-10, 2.4, 0],"
    "   'rotation': [0, 0, 0.12218, 0.99251]},"
    "  {'type': 'box', 'size': [3, 2, 3], 'position': [8, 1, 14], 'when': {'stall': ['up']}},"
    "  {'type': 'box', 'size': [10, 1, 10], 'position': [60, -0.5, 0]},"
    "  {'type': 'link', 'from': [26, 0, 0], 'to': [60, 0, 0]}]}";

typedef struct session {
    cb_world *world;
    cb_nav_query *person, *truck;
} session;

static session begin(void)
{
    session s = {.world = bake_scene(yard)};
    cb_nav_query_def def = {.struct_size = sizeof def, .agent = "person"};
    assert_int_equal(cb_nav_query_create(s.world, &def, &s.person, NULL), CB_OK);
    def.agent = "truck";
    assert_int_equal(cb_nav_query_create(s.world, &def, &s.truck, NULL), CB_OK);
    return s;
}

static void end(session s)
{
    cb_nav_query_destroy(s.person);
    cb_nav_query_destroy(s.truck);
    cb_world_close(s.world);
}

static cb_cutout_id cut(session s, cb_cutout_def def)
{
    cb_cutout_id id;
    cb_error error;
    assert_ok(cb_cutout_add(s.world, &def, &id, &error), error);
    assert_ok(cb_world_update(s.world, &error), error);
    return id;
}

static void mend(session s, cb_cutout_id id)
{
    assert_int_equal(cb_cutout_remove(s.world, id), CB_OK);
    assert_int_equal(cb_world_update(s.world, NULL), CB_OK);
}

static bool stands(cb_nav_query *query, double x, double y, double z)
{
    cb_vec3 point;
    return cb_nav_find_nearest(query, (cb_vec3){x, y, z}, 0.3, &point) == CB_OK;
}

// INFINITY if there is no way.
static double walk(cb_nav_query *query, cb_vec3 from, cb_vec3 to)
{
    cb_vec3 points[256];
    cb_nav_path path = {.struct_size = sizeof path, .points = points, .capacity = 256};
    const cb_status status = cb_nav_find_path(query, from, to, &path);
    assert_true(status == CB_OK || status == CB_UNREACHABLE || status == CB_OFF_MESH);
    return status == CB_OK ? path.length_m : INFINITY;
}

TEST(each_agent_loses_only_the_ground_where_its_body_would_meet_the_shape)
{
    const session s = begin();
    cb_cutout_id id = cut(s, cutout_box((cb_vec3){10, 1, 0}, (cb_vec3){4, 2, 2}, 0));
    assert_true(!stands(s.person, 10, 0, 1) && stands(s.person, 10, 0, 1.5));
    assert_true(!stands(s.truck, 10, 0, 2) && stands(s.truck, 10, 0, 2.6));
    assert_true(stands(s.person, 10, 5, 0) && stands(s.truck, 10, 5, 0));

    assert_int_equal(cb_cutout_move(s.world, id, (cb_vec3){10, 3.5, 0}, 90), CB_OK);
    assert_true(!stands(s.person, 10, 0, 0));
    assert_int_equal(cb_world_update(s.world, NULL), CB_OK);
    assert_true(stands(s.person, 10, 0, 0) && stands(s.person, 10, 5, 0));
    assert_true(!stands(s.truck, 10, 0, 3) && stands(s.truck, 12.6, 0, 0));
    mend(s, id);

    id = cut(s, cutout_cylinder((cb_vec3){10, 5.005, 0}, 2, 0.01));
    assert_true(stands(s.truck, 10, 0, 0) && !stands(s.person, 10, 5, 0));
    mend(s, id);

    // A slab from y = 3.3 to 3.5 meets a person on the ramp from y = 1.5 up to that.
    cut(s, cutout_box((cb_vec3){-10, 3.4, 0}, (cb_vec3){30, 0.2, 10}, 0));
    assert_true(stands(s.person, -15.5, 1.125, 0) && stands(s.person, -5, 3.75, 0));
    assert_true(!stands(s.person, -13, 1.75, 0) && !stands(s.person, -7.5, 3.125, 0));
    assert_true(walk(s.person, (cb_vec3){-25, 0, 0}, (cb_vec3){10, 5, 0}) == INFINITY);
    end(s);
}

TEST(a_link_is_shut_while_its_end_is_cut_out)
{
    const session s = begin();
    const cb_vec3 from = {20, 0, 0}, to = {62, 0, 0};
    const cb_cutout_id id = cut(s, cutout_cylinder((cb_vec3){26, 1, 2}, 1, 2));
    assert_near(walk(s.person, from, to), 42, 0.01);
    assert_true(walk(s.truck, from, to) == INFINITY);
    mend(s, id);
    assert_near(walk(s.truck, from, to), 42, 0.01);
    end(s);
}

TEST(random_cuts_hold_through_loads_and_states_and_leave_no_trace)
{
    const session s = begin();
    const cb_ground *ground = cb_world_ground(s.world);
    const uint64_t baked = ground_fingerprint(ground);
    const cb_vec3 from = {-28, 0, 15}, to = {15, 5, 5};
    const double length_m = walk(s.person, from, to);
    assert_true(length_m < INFINITY);
    for (uint64_t round = 1; round <= 15; round++) {
        uint64_t seed = round;
        cb_cutout_def defs[40];
        cb_cutout_id ids[CB_COUNT_OF(defs)];
        cutouts_scatter(defs, CB_COUNT_OF(defs), (cb_box){{-25, 0, -10}, {25, 6, 18}}, &seed);
        const uint32_t zone = cb_random_below(&seed, cb_world_zone_count(s.world));
        assert_int_equal(cb_world_unload_zone(s.world, zone, NULL), CB_OK);
        for (size_t i = 0; i < CB_COUNT_OF(defs); i++) {
            ids[i] = cut(s, defs[i]);
        }
        assert_int_equal(cb_world_load_zone(s.world, zone, NULL), CB_OK);
        for (int up = 1; up >= 0; up--) {
            assert_int_equal(cb_world_set_state(s.world, "stall", up ? "up" : "away", NULL), CB_OK);
            assert_int_equal(cb_world_update(s.world, NULL), CB_OK);
            check_cut_ground(ground);
        }
        for (size_t i = 0; i < CB_COUNT_OF(defs); i++) {
            mend(s, ids[i]);
        }
        assert_int_equal(ground_fingerprint(ground), baked);
        assert_near(walk(s.person, from, to), length_m, 0);
    }
    end(s);
}

// Its kerbs give polygons detail triangles, which stop a little short of their outlines.
TEST(shapes_that_graze_the_floors_of_a_city_leave_no_sliver)
{
    citybake(0, "generate", "-o", "city", "--tiles", "2x2");
    bake_file("city/city.json", "world");
    const session s = {.world = open_world("world")};
    uint64_t seed = 1;
    cb_cutout_def defs[1500];
    cutouts_scatter(defs, CB_COUNT_OF(defs), (cb_box){{64, 0, 64}, {192, 0, 192}}, &seed);
    for (size_t i = 0; i < CB_COUNT_OF(defs); i++) {
        defs[i].centre.y = 0.05 - defs[i].size_m.y / 2;
        assert_int_equal(cb_cutout_add(s.world, &defs[i], NULL, NULL), CB_OK);
    }
    assert_int_equal(cb_world_update(s.world, NULL), CB_OK);
    check_cut_ground(cb_world_ground(s.world));
    end(s);
}

TEST(shapes_that_cannot_be_are_refused)
{
    const session s = begin();
    const cb_vec3 one = {1, 1, 1};
    const cb_cutout_def bad[] = {cutout_box(one, (cb_vec3){1, 1, 0}, 0),
                                 cutout_box(one, (cb_vec3){2e6, 1, 1}, 0),
                                 cutout_box(one, one, INFINITY),
                                 cutout_cylinder(one, NAN, 1),
                                 cutout_cylinder(one, 1, -1),
                                 {.struct_size = sizeof *bad, .shape = 2, .size_m = one},
                                 {.size_m = one}};
    for (size_t i = 0; i < CB_COUNT_OF(bad); i++) {
        cb_cutout_id id = 1;
        assert_int_equal(cb_cutout_add(s.world, &bad[i], &id, NULL), CB_ERR_ARGUMENT);
        assert_int_equal(id, 0);
    }
    end(s);
}

TEST(commands_take_obstacles)
{
    end(begin());
    const char *wall = "24,1,10,12,2,2,90";
    const cJSON *json =
        citybake(0, "nearest", "world", "--at", "24.5,0,10", "--obstacle", wall, "--json")->json;
    assert_near(json_point(json, "point").x, 25.41, 0.01);
    json = citybake(0, "path", "world", "--from", "20,0,10", "--to", "28,0,10", "--obstacle", wall,
                    "--obstacle", "24,1,18,2,2,4", "--json")
               ->json;
    assert_near(json_number(json, "length"), 16.3, 0.2);
    citybake(0, "render", "world", "-o", "yard.png", "--size", "256", "--obstacle", wall);
    assert_contains(citybake(2, "nearest", "world", "--at", "0,0,0", "--obstacle", "1,2,3")->err,
                    "X,Y,Z,SX,SY,SZ");
    assert_contains(citybake(2, "render", "world", "-o", "a.png", "--obstacle", "0,0,0,1,0,1")->err,
                    "above zero");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_agent_loses_only_the_ground_where_its_body_would_meet_the_shape),
        scratch_test(a_link_is_shut_while_its_end_is_cut_out),
        scratch_test(random_cuts_hold_through_loads_and_states_and_leave_no_trace),
        scratch_test(shapes_that_graze_the_floors_of_a_city_leave_no_sliver),
        scratch_test(shapes_that_cannot_be_are_refused),
        scratch_test(commands_take_obstacles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
