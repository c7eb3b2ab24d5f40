// Where unaware bots wander, with and without their favour for perches and interactables.
#include "runtime/points.h"
#include "tests/runtime/ai/arena.h"

static const char classes[] =
    "{'factions': {'gang': {}}, 'classes': {"
    " 'guard': {'faction': 'gang', 'patrol': {'radius_m': 12}},"
    " 'sentry': {'faction': 'gang'},"
    " 'drone': {'extends': 'guard', 'engaged': 'flying', 'body': {'flies': true}},"
    " 'aimless': {'extends': 'guard', 'patrol': {'perch_weight': 0, 'interactable_weight': 0}},"
    " 'passer': {'extends': 'guard', 'patrol': {'perch_weight': 1000, 'interactable_weight': 0}}}}";

// Two poles with a perch at 6 m, and a mast whose perch is too high to drop from.
static const char poles[] = "{'type': 'box', 'position': [-10, 3, 5], 'size': [0.5, 6, 0.5]},"
                            "{'type': 'box', 'position': [2, 3, -6], 'size': [0.5, 6, 0.5]},"
                            "{'type': 'box', 'position': [-9, 8, -6], 'size': [0.5, 16, 0.5]},";
static const cb_vec3 perches[] = {{-10, 0, 5}, {2, 0, -6}}, mast = {-9, 0, -6};
static const cb_vec3 crates[] = {{3, 0, 6}, {-4, 0, 9}}, post = {-4, 0, 0};

// Shares of the time.
typedef struct shares {
    double by_perch, by_crate, by_mast, paused_by_perch, paused;
    double farthest_m;
} shares;

static bool is_by(cb_vec3 at, const cb_vec3 *places, int count)
{
    for (int i = 0; i < count; i++) {
        if (cb_level_distance(at, places[i]) < 2.5) {
            return true;
        }
    }
    return false;
}

static cb_bot_id open_patrol(arena *a, const char *class_name)
{
    arena_open(a, NULL);
    a->tick.player.position = (cb_vec3){0, 0, 500};
    a->tick.dt_s = 0.1;
    assert_int_equal(cb_bots_set_interactables(a->bots, crates, 2, NULL), CB_OK);
    return arena_add(a, class_name, post, 0);
}

static shares watch_for_half_an_hour(const char *class_name)
{
    enum { TICKS = 18000 };
    arena a;
    const cb_bot_id bot = open_patrol(&a, class_name);
    shares s = {0};
    const long calls = a.game.calls;
    for (int i = 0; i < TICKS; i++) {
        arena_step(&a);
        const cb_bot_info info = arena_info(&a, bot);
        const cb_vec3 at = info.body.position;
        s.by_perch += is_by(at, perches, 2) / (double)TICKS;
        s.by_crate += is_by(at, crates, 2) / (double)TICKS;
        s.by_mast += is_by(at, &mast, 1) / (double)TICKS;
        s.paused += !info.is_going / (double)TICKS;
        s.paused_by_perch += (!info.is_going && is_by(at, perches, 2)) / (double)TICKS;
        s.farthest_m = fmax(s.farthest_m, cb_distance(at, post));
    }
    assert_int_equal(a.game.calls, calls);
    arena_close(&a);
    print_message("%s: %.1f%% by a perch (%.1f%% paused), %.1f%% by a crate, %.1f%% by the mast\n",
                  class_name, 100 * s.by_perch, 100 * s.paused_by_perch, 100 * s.by_crate,
                  100 * s.by_mast);
    return s;
}

TEST(test_patrols_favour_perches_and_interactables)
{
    const shares with = watch_for_half_an_hour("guard"),
                 without = watch_for_half_an_hour("aimless");
    assert_true(with.by_perch > 2 * without.by_perch);
    assert_true(with.paused_by_perch > 2 * without.paused_by_perch);
    assert_true(with.by_crate > 2 * without.by_crate);
    assert_true(with.by_mast < 1.5 * without.by_mast);
    assert_true(without.farthest_m > 10 && without.farthest_m < 12.5 && with.farthest_m < 12.5);
    assert_true(without.paused > 0.2 && without.paused < 0.5);
}

static double distance_to_way(cb_vec3 from, cb_vec3 to, cb_vec3 place)
{
    double least_m = INFINITY;
    for (int i = 0; i <= 100; i++) {
        least_m = fmin(least_m, cb_level_distance(cb_lerp(from, to, i / 100.0), place));
    }
    return least_m;
}

// With an overwhelming weight, a stop that is not at a perch is chosen only for passing one.
TEST(test_patrols_favour_ways_that_only_pass_a_perch)
{
    arena a;
    const cb_bot_id bot = open_patrol(&a, "passer");
    int passing = 0, idle = 0;
    for (int i = 0; i < 18000; i++) {
        const cb_bot_info before = arena_info(&a, bot);
        arena_step(&a);
        const cb_bot_info now = arena_info(&a, bot);
        if (now.is_going && !before.is_going && !is_by(now.destination, perches, 2)) {
            const cb_vec3 from = before.body.position;
            const bool passes = distance_to_way(from, now.destination, perches[0]) < 3.1 ||
                                distance_to_way(from, now.destination, perches[1]) < 3.1;
            passing += passes;
            idle += !passes;
        }
    }
    assert_that(passing >= 5 && idle <= 1, "%d ways pass a perch, and %d do not", passing, idle);
    arena_close(&a);
}

TEST(test_nobody_makes_for_a_stop_that_is_taken)
{
    arena a;
    const cb_bot_id bot = open_patrol(&a, "guard");
    const cb_bot_id sentry = arena_add(&a, "sentry", crates[0], 0);
    for (int i = 0; i < 600; i++) {
        arena_run(&a, 1);
        const cb_bot_info info = arena_info(&a, bot);
        const cb_vec3 taken = arena_info(&a, sentry).body.position;
        assert_true(!info.is_going || cb_distance(info.destination, taken) > 1);
    }
    arena_close(&a);
}

TEST(test_the_post_is_where_a_script_leaves_a_bot)
{
    arena a;
    const cb_bot_id bot = open_patrol(&a, "aimless");
    const cb_vec3 new_post = {10, 0, 18};
    arena_command(&a, bot, (cb_bot_command){.kind = CB_COMMAND_GO_TO, .point = new_post});
    assert_non_null(arena_await(&a, CB_EVENT_COMMAND_DONE, 30));
    for (int i = 0; i < 20; i++) {
        arena_run(&a, 3);
        assert_true(cb_distance(arena_info(&a, bot).body.position, new_post) < 13);
    }
    arena_close(&a);
}

TEST(test_a_teleport_moves_the_post)
{
    arena a;
    const cb_bot_id bot = open_patrol(&a, "aimless");
    const cb_body body = {.position = {20, 0, 20}};
    while (!arena_info(&a, bot).is_going) {
        arena_step(&a);
    }
    assert_int_equal(cb_bots_place(a.bots, bot, &body), CB_OK);
    for (int i = 0; i < 20; i++) {
        arena_run(&a, 3);
        assert_true(cb_distance(arena_info(&a, bot).body.position, body.position) < 13);
    }
    arena_close(&a);
}

TEST(test_a_patrol_and_a_search_ride_a_moving_platform)
{
    arena a;
    cb_platform_id truck;
    cb_pose pose = {.position = {0, 1, 100}};
    arena_open(&a, NULL);
    a.tick.dt_s = 0.05;
    assert_int_equal(cb_platform_add(a.world, "truck", &pose, &truck, NULL), CB_OK);
    arena_step(&a);
    const cb_bot_id bot = arena_add(&a, "guard", pose.position, 0);
    double least_x = 0, most_x = 0, nearest_m = INFINITY;
    for (int i = 0; i < 2400; i++) {
        pose.position.x += 10 * a.tick.dt_s;
        assert_int_equal(cb_platform_set_pose(a.world, truck, &pose), CB_OK);
        if (i == 2200) {
            cb_bots_report_noise(a.bots, cb_add(pose.position, (cb_vec3){6, 0, 2}), 30);
        }
        arena_step(&a);
        const cb_vec3 at = cb_sub(arena_info(&a, bot).body.position, pose.position);
        least_x = fmin(least_x, at.x);
        most_x = fmax(most_x, at.x);
        nearest_m =
            fmin(nearest_m, i > 2200 ? cb_level_distance(at, (cb_vec3){6, 0, 2}) : INFINITY);
    }
    assert_true(least_x > -8 && least_x < -4 && most_x > 4 && most_x < 8);
    assert_true(nearest_m < 1.6);
    arena_close(&a);
}

TEST(test_a_flier_searches_from_above_and_returns_to_hover)
{
    arena a;
    arena_open(&a, NULL);
    a.tick.player.position = (cb_vec3){0, 0, 500};
    const cb_vec3 station = {-4, 5, 0};
    const cb_bot_id bot = arena_add(&a, "drone", station, 0);
    assert_int_equal(cb_bots_report_noise(a.bots, (cb_vec3){4, 0, 2}, 20), CB_OK);
    arena_run(&a, 8);
    assert_true(cb_distance(arena_info(&a, bot).body.position, (cb_vec3){4, 3, 2}) < 1.6);
    arena_run(&a, 20);
    assert_true(cb_distance(arena_info(&a, bot).body.position, station) < 0.5);
    assert_string_equal(arena_info(&a, bot).behaviour, "idle");
    arena_close(&a);
}

TEST(test_bad_interactables_are_refused)
{
    static const cb_vec3 many[257], bad[] = {{0, 0, 0}, {0, NAN, 0}};
    arena a;
    cb_error error;
    arena_open(&a, NULL);
    assert_int_equal(cb_bots_set_interactables(a.bots, many, 257, &error), CB_ERR_NO_ROOM);
    assert_int_equal(cb_bots_set_interactables(a.bots, NULL, 1, &error), CB_ERR_ARGUMENT);
    assert_int_equal(cb_bots_set_interactables(a.bots, bad, 2, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "interactable 1");
    assert_int_equal(cb_bots_set_interactables(a.bots, NULL, 0, &error), CB_OK);
    arena_close(&a);
}

static int bake(void **state)
{
    const int failed = scratch_enter(state);
    arena_bake(classes, poles, "markup,svo");
    return failed;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_patrols_favour_perches_and_interactables),
        cmocka_unit_test(test_patrols_favour_ways_that_only_pass_a_perch),
        cmocka_unit_test(test_nobody_makes_for_a_stop_that_is_taken),
        cmocka_unit_test(test_the_post_is_where_a_script_leaves_a_bot),
        cmocka_unit_test(test_a_teleport_moves_the_post),
        cmocka_unit_test(test_a_patrol_and_a_search_ride_a_moving_platform),
        cmocka_unit_test(test_a_flier_searches_from_above_and_returns_to_hover),
        cmocka_unit_test(test_bad_interactables_are_refused),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}
