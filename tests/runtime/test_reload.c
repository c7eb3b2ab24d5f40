#include "base/text.h"
#include "tests/runtime/republish.h"
#include "tests/support/probe.h"

#define PERSON "'agents': {'person': {}},"
#define FLYERS "'agents': {'person': {}, 'drone': {'media': ['air'], 'radius': 0.5}},"
#define PILLAR "{'type': 'box', 'size': [2, 5, 4], 'position': [24, 2.5, 8]},"
#define RAFT                                                                                       \
    "'raft': {'objects': [{'type': 'box', 'size': [6, 1, 6], 'position': [0, -0.5, 0]}],"          \
    "'docks': {'ramp': {'position': [-3, 0, 0]}}}"

typedef struct run {
    game game;
    cb_world *world;
    cb_nav_query *walker;
    cb_air_query *flyer;
} run;

static void start(run *r, const char *only, const char *keys, const char *objects)
{
    republish(only, keys, objects);
    *r = (run){.game.failing_call = -1};
    r->world = republished_open(&r->game);
    assert_int_equal(cb_world_load_near(r->world, (cb_vec3){0}, INFINITY, NULL), CB_OK);
    assert_int_equal(cb_world_update(r->world, NULL), CB_OK);
    const cb_nav_query_def def = {sizeof def, .max_nodes = 4096, .agent = "person"};
    assert_int_equal(cb_nav_query_create(r->world, &def, &r->walker, NULL), CB_OK);
    assert_true(cb_air_query_create(r->world, NULL, &r->flyer, NULL) >= CB_OK);
}

static void stop(run *r)
{
    cb_air_query_destroy(r->flyer);
    cb_nav_query_destroy(r->walker);
    cb_world_close(r->world);
    assert_int_equal(r->game.held, 0);
}

// Returns how many zones it read. It opens the table twice: for a look, and to read it.
static int reload(run *r)
{
    const int opened = r->game.files_opened;
    const uint32_t count = cb_world_reload_count(r->world);
    cb_error error;
    assert_ok(cb_world_reload(r->world, &error), error);
    assert_int_equal(cb_world_reload_count(r->world), count + 1);
    return r->game.files_opened - opened - 2;
}

static double survey(const run *r)
{
    return republished_survey(r->walker, r->flyer);
}

static void assert_as_fresh(const run *r, void (*arrange)(cb_world *world))
{
    assert_near(survey(r), republished_truth(r->flyer != NULL, arrange), 0);
}

static void assert_refused(run *r, cb_status status, const char *words)
{
    const double before = survey(r);
    cb_error error;
    assert_int_equal(cb_world_reload(r->world, &error), status);
    assert_contains(error.message, words);
    assert_int_equal(cb_world_reload_count(r->world), 0);
    assert_near(survey(r), before, 0);
}

static double walk_cost(const run *r, cb_vec3 to)
{
    cb_vec3 points[32];
    cb_nav_path path = {sizeof path, .capacity = 32, .points = points};
    return cb_nav_find_path(r->walker, (cb_vec3){2, 0, 8}, to, &path) == CB_OK ? path.cost
                                                                               : INFINITY;
}

TEST(only_the_zones_that_changed_are_read)
{
    run r;
    start(&r, "nav", PERSON, THREE_SLABS);
    const int opened = r.game.files_opened;
    assert_int_equal(cb_world_reload(r.world, NULL), CB_OK);
    assert_int_equal(cb_world_reload_count(r.world), 0);
    assert_int_equal(r.game.files_opened, opened + 1);

    const struct {
        const char *objects;
        int reads;
    } steps[] = {
        {THREE_SLABS PILLAR, 1},
        {THREE_SLABS PILLAR "{'type': 'box', 'size': [8, 1, 8], 'position': [72, -0.5, 8]},", 1},
        {THREE_SLABS PILLAR, 0},
        {THREE_SLABS, 1}};
    for (size_t i = 0; i < CB_COUNT_OF(steps); i++) {
        const double before = survey(&r);
        republish("nav", PERSON, steps[i].objects);
        assert_int_equal(reload(&r), steps[i].reads);
        assert_as_fresh(&r, NULL);
        assert_true(survey(&r) != before);
    }
    stop(&r);
}

TEST(it_works_on_malloc_and_the_systems_files)
{
    republish("nav", PERSON, THREE_SLABS);
    const cb_world_def def = {sizeof def, .path = "world", .flags = CB_WORLD_RELOADABLE};
    cb_world *world;
    cb_error error;
    assert_ok(cb_world_open(&def, &world, &error), error);
    republish("nav", PERSON, SLAB(8));
    assert_ok(cb_world_reload(world, &error), error);
    assert_int_equal(cb_world_zone_count(world), 1);
    cb_world_close(world);
}

TEST(zones_stay_loaded_or_absent_by_name_and_old_texts_last)
{
    run r;
    start(&r, "nav", PERSON, THREE_SLABS);
    cb_zone_info gone = {.struct_size = sizeof gone}, info = gone;
    assert_int_equal(cb_world_get_zone_info(r.world, 2, &gone), CB_OK);
    assert_int_equal(cb_world_unload_zone(r.world, 2, NULL), CB_OK);
    republish("nav", PERSON,
              "{'type': 'box', 'size': [8, 1, 8], 'position': [-24, 0, 8]}," THREE_SLABS);
    assert_int_equal(reload(&r), 0);
    for (uint32_t zone = 0; zone < cb_world_zone_count(r.world); zone++) {
        assert_int_equal(cb_world_get_zone_info(r.world, zone, &info), CB_OK);
        assert_int_equal(info.resident, zone > 0 && strcmp(info.name, gone.name) != 0);
    }
    stop(&r);
}

#define GATE(name, x, more)                                                                        \
    "{'type': 'region', 'name': '" name "', 'size': [2, 4, 12], 'position': [" #x ", 1, 8]" more   \
    "},"
#define CRATE                                                                                      \
    "{'type': 'box', 'size': [2, 5, 4], 'position': [36, 2.5, 8], 'when': {'act': ['2']}},"
#define ISLAND(x, kind)                                                                            \
    "{'type': 'box', 'size': [6, 1, 8], 'position': [" #x ", -0.5, 8]},"                           \
    "{'type': 'link', 'kind': '" kind "', 'from': [46, 0, 8], 'to': [" #x ", 0, 8]},"
#define PUDDLE(x, material)                                                                        \
    "{'type': 'box', 'size': [4, 1, 8], 'position': [" #x ", -0.4, 8], 'material': '" material "'" \
    "}"                                                                                            \
    ","

static cb_cutout_id car;

static void play(cb_world *world)
{
    const cb_cutout_def def = {sizeof def, .centre = {18, 1, 8}, .size_m = {2, 2, 4}};
    assert_int_equal(cb_world_set_state(world, "act", "2", NULL), CB_OK);
    assert_int_equal(cb_region_set_cost(world, "toll", 5), CB_OK);
    assert_int_equal(cb_cutout_add(world, &def, &car, NULL), CB_OK);
}

TEST(states_regions_and_cut_outs_carry_over_among_new_ones)
{
    run r;
    start(&r, "nav", PERSON "'states': {'act': ['1', '2']},",
          THREE_SLABS CRATE GATE("toll", 8, "") GATE("yard", 28, ""));
    play(r.world);
    const cb_cutout_id ours = car;
    republish("nav",
              "'agents': {'ant': {'radius': 0.2}, 'person': {}}, 'materials': {'mud': {'cost': 3}},"
              "'states': {'abc': ['x', 'y'], 'act': ['0', '1', '2']},",
              THREE_SLABS CRATE GATE("arch", 22, ", 'cost': 2") GATE("toll", 8, "")
                  GATE("yard", 28, ", 'cost': 4") PUDDLE(42, "mud") ISLAND(56, "rope"));
    reload(&r);
    assert_as_fresh(&r, play);
    assert_int_equal(cb_cutout_remove(r.world, ours), CB_OK);
    stop(&r);
}

TEST(a_query_keeps_the_costs_that_the_game_set_and_its_search)
{
    run r;
    start(&r, "nav", PERSON "'materials': {'mud': {'cost': 3}, 'sand': {'cost': 2}},",
          THREE_SLABS PUDDLE(12, "mud") PUDDLE(24, "sand") ISLAND(56, "rope"));
    assert_int_equal(cb_nav_set_area_cost(r.walker, "mud", 10), CB_OK);
    assert_int_equal(cb_nav_set_link_cost(r.walker, NULL, INFINITY), CB_OK);
    assert_int_equal(cb_nav_set_link_cost(r.walker, "rope", 2), CB_OK);
    cb_vec3 points[32];
    cb_nav_path path = {sizeof path, .capacity = 32, .points = points};
    assert_int_equal(cb_nav_begin_path(r.walker, (cb_vec3){2, 0, 8}, (cb_vec3){56, 0, 8}), CB_OK);
    assert_int_equal(cb_nav_continue_path(r.walker, 1, &path), CB_PENDING);
    republish("nav",
              PERSON "'materials': {'ice': {'cost': 2}, 'mud': {'cost': 4}, 'sand': {'cost': 6}},",
              THREE_SLABS PUDDLE(12, "mud") PUDDLE(24, "sand") PUDDLE(36, "ice") ISLAND(72, "jump")
                  ISLAND(56, "rope"));
    reload(&r);
    assert_int_equal(cb_nav_continue_path(r.walker, UINT32_MAX, &path), CB_OK);
    assert_near(path.cost, 32 + 4 * (10 + 6 + 2) + 10 * 2, 4);
    assert_true(walk_cost(&r, (cb_vec3){72, 0, 8}) == INFINITY);
    stop(&r);
}

TEST(platforms_keep_their_ids_poses_and_docks)
{
    run r;
    start(&r, "nav", PERSON "'platforms': {" RAFT "},", THREE_SLABS);
    const cb_pose pose = {.position = {51, 0, 8}};
    cb_platform_id sunk, raft, later;
    assert_int_equal(cb_platform_add(r.world, "raft", &(cb_pose){0}, &sunk, NULL), CB_OK);
    assert_int_equal(cb_platform_add(r.world, "raft", &pose, &raft, NULL), CB_OK);
    assert_int_equal(cb_platform_set_dock(r.world, raft, "ramp", true), CB_OK);
    assert_int_equal(cb_platform_remove(r.world, sunk), CB_OK);
    assert_int_equal(cb_world_update(r.world, NULL), CB_OK);
    republish("nav", PERSON, THREE_SLABS);
    assert_refused(&r, CB_ERR_INPUT, "platform \"raft\" is gone");
    republish("nav", PERSON "'platforms': {" RAFT "},", THREE_SLABS PILLAR);
    reload(&r);
    assert_near(walk_cost(&r, (cb_vec3){52, 0, 8}), 50.5, 0.5);
    assert_int_equal(cb_platform_add(r.world, "raft", &(cb_pose){0}, &later, NULL), CB_OK);
    assert_true(later != sunk && later != raft);
    assert_int_equal(cb_platform_remove(r.world, sunk), CB_NOT_FOUND);
    assert_int_equal(cb_platform_remove(r.world, raft), CB_OK);
    stop(&r);
}

static cb_air_rebuild_id banner;

static void hang_banner(cb_world *world)
{
    const cb_air_box box = {{12, 2, 8}, {1, 4, 6}, 0};
    const cb_air_rebuild_def def = {sizeof def, .boxes = &box, .box_count = 1};
    assert_int_equal(cb_air_rebuild(world, &def, &banner, NULL), CB_OK);
}

TEST(flyers_see_the_new_world_under_the_games_rebuilds)
{
    run r;
    start(&r, "nav,svo", FLYERS, THREE_SLABS);
    hang_banner(r.world);
    assert_int_equal(cb_world_update(r.world, NULL), CB_OK);
    republish("nav,svo", "'agents': {'person': {}, 'drone': {'media': ['air'], 'radius': 0.6}},",
              THREE_SLABS);
    assert_refused(&r, CB_ERR_INPUT, "undo the game's rebuilds");
    republish("nav", FLYERS, THREE_SLABS);
    assert_refused(&r, CB_ERR_INPUT, "the octrees are gone");
    republish("nav,svo", FLYERS, THREE_SLABS PILLAR);
    cb_vec3 points[32];
    cb_air_path path = {sizeof path, .capacity = 32, .points = points};
    assert_int_equal(cb_air_begin_path(r.flyer, (cb_vec3){16, 2, 8}, (cb_vec3){32, 2, 8}), CB_OK);
    assert_int_equal(reload(&r), 1);
    assert_int_equal(cb_air_continue_path(r.flyer, UINT32_MAX, &path), CB_OK);
    assert_true(path.count > 2);
    const cb_air_rebuild_id ours = banner;
    assert_as_fresh(&r, hang_banner);
    const double hung = survey(&r);
    assert_int_equal(cb_air_undo_rebuild(r.world, ours, NULL), CB_OK);
    assert_int_equal(cb_world_update(r.world, NULL), CB_OK);
    assert_as_fresh(&r, NULL);
    assert_true(survey(&r) != hung);
    stop(&r);
}

TEST(a_mover_walks_on_round_a_pillar_that_was_built_in_its_way)
{
    run r;
    start(&r, "nav", PERSON, THREE_SLABS);
    cb_crowd *crowd;
    cb_follower *follower;
    cb_body body = {.position = {14, 0, 8}, .facing = {1, 0, 0}};
    const cb_ground_mover_def def = {sizeof def, .agent = "person"};
    assert_int_equal(cb_crowd_create(r.world, NULL, &crowd, NULL), CB_OK);
    assert_int_equal(cb_crowd_add(crowd, 0, &def, NULL), CB_OK);
    assert_int_equal(cb_follower_create(r.world, NULL, &follower, NULL), CB_OK);
    assert_int_equal(cb_follower_set_goal(follower, r.walker, (cb_vec3){34, 0, 8}), CB_OK);
    cb_follower_step step = {.struct_size = sizeof step};
    for (int tick = 0; tick < 400 && !step.arrived; tick++) {
        if (tick == 20) {
            republish("nav", "'agents': {'ant': {'radius': 0.2}, 'person': {}},",
                      THREE_SLABS PILLAR);
            reload(&r);
        }
        assert_int_equal(cb_follower_update(follower, r.walker, body.position, &step), CB_OK);
        assert_int_equal(step.repaired, tick == 20);
        assert_int_equal(cb_crowd_follow(crowd, 0, &step), CB_OK);
        assert_int_equal(cb_crowd_begin(crowd, &body, 1, 0.1), CB_OK);
        assert_int_equal(cb_crowd_move(crowd, r.walker, 0, 1), CB_OK);
        assert_true(fabs(body.position.x - 24) > 1 || fabs(body.position.z - 8) > 2);
    }
    assert_true(step.arrived);
    cb_follower_destroy(follower);
    cb_crowd_destroy(crowd);
    stop(&r);
}

TEST(a_change_that_cannot_be_taken_is_refused_until_it_can)
{
    run r;
    start(&r, "nav", "'agents': {'person': {}, 'dog': {}},", THREE_SLABS);
    republish("nav", PERSON "'settings': {'tile_size': 32},", THREE_SLABS);
    assert_refused(&r, CB_ERR_INPUT, "the tile size has changed from 16 to 32 m");

    cb_trip_query *trip;
    cb_crowd *crowd;
    const cb_trip_query_def trip_def = {sizeof trip_def, .agent = "dog"};
    const cb_ground_mover_def dog = {sizeof dog, .agent = "dog"};
    assert_int_equal(cb_trip_query_create(r.world, &trip_def, &trip, NULL), CB_OK);
    republish("nav", PERSON, THREE_SLABS PILLAR);
    assert_refused(&r, CB_ERR_INPUT, "agent \"dog\" has no navmesh any more");
    cb_trip_query_destroy(trip);
    assert_int_equal(cb_crowd_create(r.world, NULL, &crowd, NULL), CB_OK);
    assert_int_equal(cb_crowd_add(crowd, 7, &dog, NULL), CB_OK);
    assert_refused(&r, CB_ERR_INPUT, "agent \"dog\"");
    assert_int_equal(cb_crowd_remove(crowd, 7), CB_OK);
    reload(&r);
    assert_as_fresh(&r, NULL);
    cb_crowd_destroy(crowd);
    stop(&r);

    cb_world *plain = open_world("world");
    assert_int_equal(cb_world_reload(plain, NULL), CB_ERR_ARGUMENT);
    cb_world_close(plain);
}

// A second call mends them.
static void flip_files(const char *ending)
{
    cb_strings paths = {0};
    find_files("world", ending, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        flip_byte(paths.items[i], 40);
    }
    cb_strings_free(&paths);
}

TEST(a_damaged_world_is_refused_until_it_is_mended)
{
    run r;
    start(&r, "nav", PERSON, THREE_SLABS);
    republish("nav", PERSON, THREE_SLABS PILLAR);
    flip_files(".cbzone");
    assert_refused(&r, CB_ERR_CORRUPT, "gameplay/1,0");
    flip_files(".cbzone");
    flip_files(".cbworld");
    assert_refused(&r, CB_ERR_CORRUPT, "world.cbworld");
    flip_files(".cbworld");
    assert_int_equal(reload(&r), 1);
    assert_as_fresh(&r, NULL);
    stop(&r);
}

TEST(a_failure_at_any_call_loses_nothing)
{
    run r;
    const char *keys = FLYERS "'platforms': {" RAFT "}, 'states': {'act': ['1', '2']},";
    start(&r, "nav,svo", keys, THREE_SLABS CRATE GATE("toll", 8, ""));
    cb_platform_id raft;
    assert_int_equal(cb_platform_add(r.world, "raft", &(cb_pose){{0, 0, 99}, {0}}, &raft, NULL),
                     CB_OK);
    play(r.world);
    assert_int_equal(cb_world_update(r.world, NULL), CB_OK);
    const double before = survey(&r);
    const int held = r.game.held;
    republish("nav,svo", keys, THREE_SLABS CRATE GATE("toll", 8, "") PILLAR);
    int failures = 0;
    while (cb_world_reload_count(r.world) == 0) {
        assert_int_equal(r.game.held, held);
        assert_true(failures % 16 != 0 || survey(&r) == before);
        r.game.failing_call = r.game.calls + failures++;
        (void)cb_world_reload(r.world, NULL);
    }
    assert_true(failures > 50);
    r.game.failing_call = -1;
    assert_int_equal(cb_world_update(r.world, NULL), CB_OK);
    assert_as_fresh(&r, play);
    stop(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(only_the_zones_that_changed_are_read),
        scratch_test(it_works_on_malloc_and_the_systems_files),
        scratch_test(zones_stay_loaded_or_absent_by_name_and_old_texts_last),
        scratch_test(states_regions_and_cut_outs_carry_over_among_new_ones),
        scratch_test(a_query_keeps_the_costs_that_the_game_set_and_its_search),
        scratch_test(platforms_keep_their_ids_poses_and_docks),
        scratch_test(flyers_see_the_new_world_under_the_games_rebuilds),
        scratch_test(a_mover_walks_on_round_a_pillar_that_was_built_in_its_way),
        scratch_test(a_change_that_cannot_be_taken_is_refused_until_it_can),
        scratch_test(a_damaged_world_is_refused_until_it_is_mended),
        scratch_test(a_failure_at_any_call_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
