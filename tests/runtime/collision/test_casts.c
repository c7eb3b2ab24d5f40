// What casts promise at seams, in contact, across states and with zones absent.
#include "tests/runtime/collision/jumble.h"
#include "tests/support/command.h"
#include "tests/support/game.h"

// A road whose top is at zero, with a gate at x = 39.5 while it is shut, and water above it.
static const char street[] =
    "{'version':1,'materials':{'road':{},'iron':{}},"
    "'settings':{'tile_size':16},'states':{'gate':['shut','open']},'objects':["
    "{'type':'box','size':[64,1,16],'position':[32,-0.5,8],'material':'road'},"
    "{'type':'water','size':[4,4,16],'position':[20,2,8]},"
    "{'type':'box','size':[1,4,8],'position':[40,2,8],'material':'iron','when':{'gate':['shut']}}]"
    "}";

static cb_world *bake_street(void)
{
    write_scene("scene.json", street);
    return bake_collision();
}

typedef enum shape { RAY, SPHERE, BOX } shape;

// The sphere and the box reach 0.5 m from their centres.
static cb_collision_hit cast(const cb_world *world, shape kind, cb_vec3 from, cb_vec3 to,
                             cb_status wanted)
{
    cb_collision_hit hit = {.struct_size = sizeof hit};
    assert_int_equal(kind == RAY      ? cb_collision_cast_ray(world, from, to, &hit)
                     : kind == SPHERE ? cb_collision_cast_sphere(world, from, to, 0.5, &hit)
                                      : cb_collision_cast_box(world, from, to,
                                                              (cb_vec3){0.5, 0.5, 0.5}, NULL, &hit),
                     wanted);
    return hit;
}

static bool sees(const cb_world *world, cb_vec3 from, cb_vec3 to, cb_status wanted)
{
    bool clear;
    assert_int_equal(cb_collision_test_sight(world, from, to, &clear), wanted);
    return clear;
}

// 8 by 8 separate slabs of 2.7 m, whose tops are at 0.3, far from zero and over several tiles.
static cb_world *bake_paving(cb_vec3 corner)
{
    write_text("slab.obj", "v 0 0 0\nv 0 0 0.9\nv 0.9 0 0.9\nv 0.9 0 0\nf 1 2 3 4\n");
    cb_writer text = {0};
    cb_writer_format(&text, "{'version':1,'settings':{'tile_size':8},'objects':[");
    for (int x = 0; x < 8; x++) {
        for (int z = 0; z < 8; z++) {
            cb_writer_format(
                &text,
                "%s{'type':'mesh','file':'slab.obj','scale':[%d,1,3],'position':[%.1f,0.3,%.1f]}",
                x + z ? "," : "", x % 2 ? -3 : 3, corner.x + 2.7 * (x + x % 2), corner.z + 2.7 * z);
        }
    }
    cb_writer_format(&text, "]}");
    cb_writer_u8(&text, 0);
    write_scene("scene.json", (const char *)text.data);
    cb_writer_free(&text);
    return bake_collision();
}

TEST(test_nothing_slips_through_a_seam_or_catches_on_one)
{
    const cb_vec3 corner = {800000.1, 0.3, -399999.9};
    cb_world *world = bake_paving(corner);
    uint64_t seed = 5;
    for (int round = 0; round < 20000; round++) {
        const double seam = 2.7 * (1 + cb_random_below(&seed, 7)),
                     along = cb_random_between(&seed, 1, 20);
        const cb_vec3 places[] = {
            {seam, 0, along}, {along, 0, seam}, {seam, 0, seam}, {7.9, 0, along}};
        const cb_vec3 at = cb_add(corner, places[round % 4]);
        cb_vec3 way = round % 3 ? random_vector(&seed, 9) : (cb_vec3){0};
        way.y = fabs(way.y) + 0.1;
        const cb_collision_hit hit = cast(world, RAY, cb_add(at, way), cb_sub(at, way), CB_OK);
        assert_true(hit.blocked && !sees(world, cb_add(at, way), cb_sub(at, way), CB_OK));
        assert_near(cb_distance(hit.point, at), 0, 1e-5);

        const shape kind = round % 2 ? SPHERE : BOX;
        const cb_collision_hit landed =
            cast(world, kind, cb_add(at, (cb_vec3){0, way.y + 0.5, 0}), at, CB_OK);
        assert_near(landed.position.y, 0.8, 1e-6);
        assert_near(landed.normal.y, 1, 1e-6);
        const cb_vec3 onward = cb_add(landed.position, (cb_vec3){way.x, 0, way.z});
        assert_false(cast(world, kind, landed.position, onward, CB_OK).blocked);
    }
    // A mirrored slab's front is still its top.
    const cb_vec3 on = cb_add(corner, (cb_vec3){4, 0, 1});
    assert_true(cast(world, RAY, on, cb_add(on, (cb_vec3){0, -1, 0}), CB_OK).blocked);
    assert_false(cast(world, RAY, on, cb_add(on, (cb_vec3){0, 1, 0}), CB_OK).blocked);
    cb_world_close(world);
}

TEST(test_a_shape_may_leave_what_it_touches_but_not_what_it_overlaps)
{
    cb_world *world = bake_street();
    for (shape kind = RAY; kind <= BOX; kind++) {
        const cb_vec3 resting = {5, kind == RAY ? 0 : 0.5, 5};
        assert_false(cast(world, kind, resting, resting, CB_OK).blocked);
        assert_false(cast(world, kind, resting, (cb_vec3){6, 3, 5}, CB_OK).blocked);
        cb_collision_hit hit = cast(world, kind, resting, (cb_vec3){6, -3, 5}, CB_OK);
        assert_true(hit.blocked && hit.distance_m == 0 && hit.depth_m == 0);
        assert_near(hit.normal.y, 1, 1e-9);
        if (kind != RAY) {
            hit = cast(world, kind, (cb_vec3){39.2, 0.4, 8}, (cb_vec3){30, 3, 8}, CB_OK);
            assert_true(hit.blocked && hit.distance_m == 0);
            assert_near(hit.depth_m, 0.2, 1e-6);
            assert_near(hit.normal.x, -1, 1e-9);
            assert_string_equal(hit.material, "iron");
        }
    }
    assert_true(sees(world, (cb_vec3){5, 0, 5}, (cb_vec3){39.5, 1, 8}, CB_OK));
    assert_true(cast(world, RAY, (cb_vec3){5, 0, 5}, (cb_vec3){39.5, 1, 8}, CB_OK).blocked);
    cb_world_close(world);
}

static void unload_at(cb_world *world, double x)
{
    for (uint32_t i = 0; i < cb_world_zone_count(world); i++) {
        cb_zone_info info = {.struct_size = sizeof info};
        assert_int_equal(cb_world_get_zone_info(world, i, &info), CB_OK);
        if (info.min.x < x && x < info.max.x) {
            cb_world_unload_zone(world, i, NULL);
        }
    }
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
}

TEST(test_casts_follow_states_and_know_what_is_absent)
{
    cb_world *world = bake_street();
    const cb_vec3 west = {1, 2, 8}, east = {63, 2, 8};
    assert_near(cast(world, RAY, west, east, CB_OK).distance_m, 38.5, 1e-6);
    assert_int_equal(cb_world_set_state(world, "gate", "open", NULL), CB_OK);
    assert_true(cast(world, BOX, west, east, CB_OK).blocked);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    assert_false(cast(world, BOX, west, east, CB_OK).blocked);
    assert_int_equal(cb_world_set_state(world, "gate", "shut", NULL), CB_OK);

    unload_at(world, 24);
    const cb_vec3 low_west = {1, 0.2, 8}, low_east = {63, 0.2, 8};
    assert_true(cast(world, RAY, low_west, low_east, CB_OK).blocked); // Above all of that tile.
    assert_false(cast(world, RAY, west, (cb_vec3){30, -1, 8}, CB_NOT_LOADED).blocked);
    assert_false(sees(world, west, (cb_vec3){30, -1, 8}, CB_NOT_LOADED));
    assert_false(sees(world, (cb_vec3){17, -0.5, 8}, (cb_vec3){63, 0.5, 8}, CB_OK));
    assert_true(cast(world, SPHERE, east, (cb_vec3){20, 0, 8}, CB_OK).blocked);
    cast(world, SPHERE, (cb_vec3){15.7, 2, 8}, (cb_vec3){15.7, -2, 8}, CB_NOT_LOADED);
    unload_at(world, 40);
    assert_near(cast(world, SPHERE, west, east, CB_NOT_LOADED).position.x, 31.5, 0.01);
    cb_world_close(world);
}

TEST(test_casts_allocate_nothing_and_refuse_nonsense)
{
    cb_world_close(bake_street());
    game host = {.failing_call = -1};
    cb_world *world;
    assert_int_equal(game_open_world(&host, &world), CB_OK);
    assert_int_equal(cb_world_load_near(world, (cb_vec3){0}, INFINITY, NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    const int calls = host.calls;
    const cb_vec3 far = {-1e9, 2, 8}, east = {63, 2, 8}, half = {1, 1, 1};
    for (shape kind = RAY; kind <= BOX; kind++) {
        assert_near(cast(world, kind, far, east, CB_OK).point.x, 39.5, 1e-3);
        cast(world, kind, (cb_vec3){NAN, 0, 0}, east, CB_ERR_ARGUMENT);
        cast(NULL, kind, far, east, CB_ERR_ARGUMENT);
    }
    cb_collision_hit hit = {.struct_size = sizeof hit};
    assert_int_equal(cb_collision_cast_sphere(world, far, east, -1, &hit), CB_ERR_ARGUMENT);
    assert_int_equal(cb_collision_cast_box(world, far, east, half, (double[4]){0}, &hit),
                     CB_ERR_ARGUMENT);
    assert_int_equal(host.calls, calls);
    cb_world_close(world);
    assert_int_equal(host.held, 0);

    world = bake_scene(street);
    cast(world, RAY, far, east, CB_NOT_FOUND);
    cb_world_close(world);
}

#define raycast(exit_code, ...)                                                                    \
    citybake(exit_code, "raycast", "world", "--from", "1,2,8", "--to", "63,2,8", "--against",      \
             "collision", __VA_ARGS__)

TEST(test_the_commands_cast_and_count_in_either_layout)
{
    write_scene("scene.json", street);
    static const char *const layouts[] = {"hdd", "ssd"};
    for (size_t i = 0; i < 2; i++) {
        citybake(0, "build", "scene.json", "-o", "world", "--only", "collision", "--disk",
                 layouts[i]);
        citybake(0, "verify", "world");
        assert_near(json_number(raycast(1, "--radius", "1", "--json")->json, "distance"), 37.5,
                    1e-6);
    }
    const cJSON *json = raycast(1, "--box", "2,1,6", "--yaw", "90", "--json")->json;
    assert_near(json_point(json, "point").x, 36.5, 1e-3);
    assert_string_equal(json_text(json, "material"), "iron");
    assert_contains(raycast(0, "--state", "gate=open")->out, "clear");
    assert_contains(raycast(2, "--box", "1,1,1", "--radius", "1")->err, "exclude each other");
    json = citybake(0, "info", "world", "--json")->json;
    assert_int_equal(json_number(json, "collision.tiles"), 4);
    assert_int_equal(json_number(json, "collision.instances"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_nothing_slips_through_a_seam_or_catches_on_one),
        scratch_test(test_a_shape_may_leave_what_it_touches_but_not_what_it_overlaps),
        scratch_test(test_casts_follow_states_and_know_what_is_absent),
        scratch_test(test_casts_allocate_nothing_and_refuse_nonsense),
        scratch_test(test_the_commands_cast_and_count_in_either_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
