// Birds and rats in a yard with a shed and a low roof on it.
#include "base/hash.h"
#include "base/random.h"
#include "tests/support/bake.h"
#include "tests/support/game.h"

// It is left open for more objects.
#define YARD                                                                                       \
    "{'version':1,'settings':{'tile_size':32},'states':{'time':['day','night']},'objects':["       \
    "{'type':'box','position':[16,-0.5,16],'size':[30,1,30]},"                                     \
    "{'type':'box','position':[12,3,12],'size':[6,6,6]},"                                          \
    "{'type':'box','position':[22,3.25,22],'size':[12,0.5,12]},"                                   \
    "{'type':'spawn_volume','kind':'birds','density':10,'position':[16,0,16],'size':[30,2,30],"    \
    "'when':{'time':['day']}},"                                                                    \
    "{'type':'spawn_volume','kind':'rats','density':4,'position':[16,0,16],'size':[30,2,30]}"

static const cb_vec3 aside = {16, 0, -30};

static cb_world *world;

typedef struct tally {
    size_t kinds[2], flying, away, scattered, returned;
} tally;

static cb_critters *create(uint64_t seed)
{
    const cb_critters_def def = {.struct_size = sizeof def, .seed = seed};
    cb_critters *critters;
    cb_error error;
    assert_ok(cb_critters_create(world, &def, &critters, &error), error);
    return critters;
}

// The events add up over the run, and the rest is of its last tick.
static tally run(cb_critters *critters, cb_tick tick, int ticks)
{
    tally seen = {0};
    tick.struct_size = sizeof tick;
    tick.dt_s = 0.1;
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(cb_critters_tick(critters, &tick, NULL), CB_OK);
        for (cb_event event = {.struct_size = sizeof event}; cb_critters_poll(critters, &event);) {
            seen.scattered += event.kind == CB_EVENT_CRITTERS_SCATTERED;
            seen.returned += event.kind == CB_EVENT_CRITTERS_RETURNED;
        }
    }
    size_t count;
    for (const cb_critter *one = cb_critters_list(critters, &count); count-- > 0; one++) {
        seen.kinds[one->kind]++;
        seen.flying += one->is_flying;
        seen.away += one->action != CB_CRITTER_IDLE && one->action != CB_CRITTER_WALKING;
    }
    return seen;
}

static void set_time(const char *time)
{
    assert_int_equal(cb_world_set_state(world, "time", time, NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
}

TEST(their_numbers_match_the_densities)
{
    const double yard_m2 = 29 * 29 - 7 * 7;
    double birds = 0, rats = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        cb_critters *critters = create(seed);
        const tally seen = run(critters, (cb_tick){.player.position = aside}, 1);
        birds += (double)seen.kinds[CB_CRITTER_BIRD] / 100;
        rats += (double)seen.kinds[CB_CRITTER_RAT] / 100;
        cb_critters_destroy(critters);
    }
    assert_near(birds, yard_m2 * 0.1, yard_m2 * 0.1 * 0.15);
    assert_near(rats, yard_m2 * 0.04, yard_m2 * 0.04 * 0.15);
}

TEST(they_scatter_from_a_danger_and_return)
{
    cb_critters *critters = create(1);
    const cb_tick calm = {.player.position = aside};
    assert_int_equal(run(critters, calm, 50).away, 0);
    assert_int_equal(cb_critters_startle(critters, (cb_vec3){16, 0, 16}, 40), CB_OK);
    const tally fright = run(critters, calm, 30);
    assert_int_equal(fright.away, fright.kinds[0] + fright.kinds[1]);
    assert_true(fright.scattered > 0 && fright.flying > fright.kinds[CB_CRITTER_BIRD] * 3 / 4);
    const tally later = run(critters, calm, 400);
    assert_int_equal(later.returned, fright.scattered);
    assert_int_equal(later.away + later.flying, 0);
    assert_int_equal(cb_critters_startle(critters, (cb_vec3){NAN, 0, 0}, 1), CB_ERR_ARGUMENT);
    cb_critters_destroy(critters);
}

static void check_place(cb_nav_query *query, const cb_critter *one)
{
    const cb_vec3 at = one->body.position;
    const bool in_shed = fabs(at.x - 12) < 3 && fabs(at.z - 12) < 3 && at.y < 5.5;
    const bool over_roof = fabs(at.x - 22) < 6 && fabs(at.z - 22) < 6;
    assert_that(!in_shed && !(over_roof && at.y > 2.6 && at.y < 3.1) && at.y > -0.1,
                "%g, %g, %g is in a solid", at.x, at.y, at.z);
    assert_true(one->is_flying || cb_nav_find_nearest(query, at, 0.05, &(cb_vec3){0}) == CB_OK);
    assert_near(cb_length(one->body.facing), 1, 1e-9);
}

// The player jumps about the yard. Gives a hash of every position.
static uint64_t chase(uint64_t seed, cb_nav_query *query)
{
    cb_critters *critters = create(seed);
    uint64_t random = 7, hash = 0;
    size_t scattered = 0, count;
    cb_tick tick = {0};
    for (int i = 0; i < 600; i++) {
        if (i % 25 == 0) {
            tick.player.position.x = cb_random_between(&random, 0, 32);
            tick.player.position.z = cb_random_between(&random, 0, 32);
        }
        scattered += run(critters, tick, 1).scattered;
        for (const cb_critter *one = cb_critters_list(critters, &count); count-- > 0; one++) {
            hash = cb_scramble(hash) ^ cb_hash64(&one->body.position, sizeof(cb_vec3));
            if (query) {
                check_place(query, one);
            }
        }
    }
    assert_true(scattered > 5);
    cb_critters_destroy(critters);
    return hash;
}

TEST(a_chase_keeps_them_on_the_mesh_and_repeats)
{
    cb_nav_query *query;
    assert_int_equal(cb_nav_query_create(world, NULL, &query, NULL), CB_OK);
    const uint64_t hash = chase(3, query);
    assert_true(chase(3, NULL) == hash && chase(4, NULL) != hash);
    cb_nav_query_destroy(query);
}

TEST(birds_leave_at_night_and_come_back_only_unseen)
{
    // From low in the north-east corner, past the shed and under the roof.
    const cb_tick watching = {.player.position = aside,
                              .eye = {60, 1.5, 40},
                              .forward = {-2, 0, -1},
                              .fov_y_degrees = 90};
    cb_tick turned = watching;
    turned.forward = cb_scale(watching.forward, -1);
    cb_critters *critters = create(1);
    const tally day = run(critters, watching, 1);
    set_time("night");
    assert_true(run(critters, watching, 10).kinds[CB_CRITTER_BIRD] > day.kinds[0] / 2);
    const tally night = run(critters, turned, 10);
    assert_int_equal(night.kinds[CB_CRITTER_BIRD], 0);
    assert_int_equal(night.kinds[CB_CRITTER_RAT], day.kinds[CB_CRITTER_RAT]);
    set_time("day");
    assert_true(run(critters, watching, 10).kinds[CB_CRITTER_BIRD] < day.kinds[0] / 2);
    assert_int_equal(run(critters, turned, 10).kinds[CB_CRITTER_BIRD], day.kinds[CB_CRITTER_BIRD]);
    cb_critters_destroy(critters);
}

TEST(they_leave_with_their_zone)
{
    cb_critters *critters = create(1);
    const cb_tick calm = {.player.position = aside};
    const tally before = run(critters, calm, 1);
    uint32_t zone;
    assert_int_equal(cb_world_find_zone(world, "gameplay/0,0", &zone, NULL), CB_OK);
    cb_world_unload_zone(world, zone, NULL);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    const tally gone = run(critters, calm, 1);
    assert_int_equal(gone.kinds[0] + gone.kinds[1], 0);
    assert_int_equal(cb_world_load_zone(world, zone, NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    assert_memory_equal(run(critters, calm, 5).kinds, before.kinds, sizeof before.kinds);
    cb_critters_destroy(critters);
}

static bool is_listed(const cb_critters *critters, uint64_t id)
{
    size_t count;
    const cb_critter *all = cb_critters_list(critters, &count);
    while (count > 0 && all[count - 1].id != id) {
        count--;
    }
    return count > 0;
}

// The reload builds a wall from x = 24 to 26, which moves corridors all over the yard.
TEST(those_in_view_outlast_a_reload_and_no_tick_allocates)
{
    cb_world *shared = world;
    game g = {.failing_call = -1};
    assert_int_equal(game_open_world_with(&g, CB_WORLD_RELOADABLE, &world), CB_OK);
    assert_int_equal(cb_world_load_near(world, aside, INFINITY, NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    cb_critters *critters = create(2);
    cb_nav_query *query;
    assert_int_equal(cb_nav_query_create(world, NULL, &query, NULL), CB_OK);
    const cb_tick above = {.player.position = aside, .eye = {16, 60, 16}, .forward = {0, -1, 0}};
    run(critters, above, 1);
    size_t count, watched = 0;
    uint64_t ids[256];
    for (const cb_critter *one = cb_critters_list(critters, &count); count-- > 0; one++) {
        if (one->body.position.z < 7 && fabs(one->body.position.x - 25) > 2) {
            ids[watched++] = one->id;
        }
    }
    write_scene("scene.json", YARD ",{'type':'box','position':[25,1,14],'size':[2,2,20]}]}");
    bake_products("scene.json", "world", "walks,collision");
    assert_int_equal(cb_world_reload(world, NULL), CB_OK);
    const int calls = g.calls;
    assert_int_equal(cb_critters_startle(critters, (cb_vec3){16, 0, 16}, 40), CB_OK);
    for (int i = 0; i < 200; i++) {
        run(critters, above, 1);
        for (const cb_critter *one = cb_critters_list(critters, &count); count-- > 0; one++) {
            check_place(query, one);
        }
        for (size_t k = 0; i == 0 && k < watched; k++) {
            assert_true(is_listed(critters, ids[k]));
        }
    }
    assert_true(watched > 5 && g.calls == calls);
    cb_nav_query_destroy(query);
    cb_critters_destroy(critters);
    cb_world_close(world);
    assert_int_equal(g.held, 0);
    world = shared;
}

static int bake(void **state)
{
    scratch_enter(state);
    write_scene("scene.json", YARD "]}");
    bake_products("scene.json", "world", "walks,collision");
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
        cmocka_unit_test(their_numbers_match_the_densities),
        cmocka_unit_test(they_scatter_from_a_danger_and_return),
        cmocka_unit_test(a_chase_keeps_them_on_the_mesh_and_repeats),
        cmocka_unit_test(birds_leave_at_night_and_come_back_only_unseen),
        cmocka_unit_test(they_leave_with_their_zone),
        cmocka_unit_test(
            those_in_view_outlast_a_reload_and_no_tick_allocates), // Last, since it bakes again.
    };
    return cmocka_run_group_tests(tests, bake, finish);
}
