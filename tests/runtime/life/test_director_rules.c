#include "tests/runtime/life/plaza.h"

#define NONE ((cb_director_pace){0})
#define ONE ((cb_director_pace){.cap = 1})

static int bake(void **state)
{
    scratch_enter(state);
    plaza_bake(false);
    return 0;
}

// Waits for a start, and ends that incident at once.
static cb_event deal(plaza *p, cb_event_kind kind, double within_s)
{
    const cb_event event = plaza_await(p, kind, within_s);
    cb_director_end(p->director, event.who);
    return event;
}

static void look(plaza *p, double x, double z)
{
    p->tick.eye = (cb_vec3){0, 1.7, 0};
    p->tick.forward = (cb_vec3){x, 0, z};
    p->tick.fov_y_degrees = 20;
}

static void forbid(plaza *p, cb_spawn_subject subject, const char *name)
{
    assert_int_equal(cb_director_forbid(p->director, subject, name, true), CB_OK);
}

static int count_incidents(const plaza *p)
{
    cb_incident incident = {.struct_size = sizeof incident};
    uint32_t count = 0;
    while (cb_director_get_incident(p->director, count, &incident)) {
        count++;
    }
    return (int)count;
}

TEST(test_picks_among_the_unseen_match_their_weights)
{
    enum { PICKS = 9000 };
    static const char *const names[] = {"nap-b", "chat-a", "bare"};
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 1, NONE, ONE);
    look(&p, 1, 1);
    int counts[3] = {0};
    for (int i = 0; i < PICKS; i++) {
        const char *name = deal(&p, CB_EVENT_VIGNETTE_STARTED, 5).name;
        for (int j = 0; j < 3; j++) {
            counts[j] += strcmp(name, names[j]) == 0;
        }
    }
    assert_int_equal(counts[0] + counts[1] + counts[2], PICKS);
    double chi_squared = 0;
    for (int j = 0; j < 3; j++) {
        const double expected = PICKS * (j + 2) / 9.0;
        chi_squared += (counts[j] - expected) * (counts[j] - expected) / expected;
    }
    // A fair deal passes 999 times in 1,000, with two degrees of freedom.
    assert_that(chi_squared < 13.8, "chi squared is %g", chi_squared);
    plaza_close(&p);
}

TEST(test_only_the_band_is_used)
{
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 2, ONE, NONE);
    // heist-e is 6 m away, mug-s 23, mug-n 26 and scam-w 34.
    p.tick.player.position = (cb_vec3){14, 0, 2};
    for (int i = 0; i < 20; i++) {
        assert_string_equal(deal(&p, CB_EVENT_CRIME_STARTED, 1).name, "mug-s");
    }
    plaza_close(&p);
}

TEST(test_a_site_in_the_picture_is_used_only_behind_a_wall)
{
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 3, (cb_director_pace){.cap = 2}, NONE);
    forbid(&p, CB_SUBJECT_ASSET, "heist");
    forbid(&p, CB_SUBJECT_ASSET, "scam");
    forbid(&p, CB_SUBJECT_SITE, "mug-s");
    look(&p, 0, -1);
    p.tick.eye.y = 12; // Over the wall.
    p.tick.forward.y = -0.6;
    assert_int_equal(plaza_await(&p, CB_EVENT_CRIME_STARTED, 20).who, 0);
    look(&p, 0, -1);
    assert_string_equal(plaza_await(&p, CB_EVENT_CRIME_STARTED, 2).name, "mug-n");
    plaza_close(&p);
}

TEST(test_a_pick_that_comes_into_view_waits_and_then_gives_up)
{
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 4, ONE, NONE);
    forbid(&p, CB_SUBJECT_FACTION, "gang");
    plaza_step(&p);
    assert_int_equal(count_incidents(&p), 1);
    look(&p, -1, 0);
    assert_int_equal(plaza_await(&p, CB_EVENT_CRIME_STARTED, 9).who, 0);
    assert_true(plaza_await(&p, CB_EVENT_INCIDENT_DROPPED, 2).value == CB_ENDING_TIMED_OUT);
    plaza_close(&p);
}

// Physics in which a ray gets through only if it ends within 0.3 m of a point.
static cb_status cast_with_a_gap(void *user, cb_vec3 from, cb_vec3 to, double radius_m,
                                 cb_collision_hit *hit)
{
    (void)from, (void)radius_m;
    hit->blocked = cb_distance(to, *(const cb_vec3 *)user) > 0.3;
    return CB_OK;
}

TEST(test_a_glimpse_of_one_actor_or_prop_is_enough_to_be_seen)
{
    cb_vec3 gaps[] = {{2, 1.8, -20}, {0.5, 1, -19.5}, {0, 9, 0}}; // A head, a corner, the sky.
    for (int i = 0; i < 3; i++) {
        plaza p;
        plaza_open(&p, false);
        plaza_direct(&p, 3, ONE, NONE);
        p.tick.player.position.z = -40;
        look(&p, 0, -1);
        p.tick.cast = cast_with_a_gap;
        p.tick.user = &gaps[i];
        assert_string_equal(plaza_await(&p, CB_EVENT_CRIME_STARTED, 5).name, i < 2 ? "" : "mug-n");
        plaza_close(&p);
    }
}

TEST(test_a_pick_is_dropped_if_the_player_comes_too_near_or_it_is_banned)
{
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 4, ONE, NONE);
    forbid(&p, CB_SUBJECT_FACTION, "gang");
    plaza_step(&p);
    p.tick.player.position.x = -11;
    assert_true(plaza_await(&p, CB_EVENT_INCIDENT_DROPPED, 0.5).value == CB_ENDING_PLAYER_LEFT);
    plaza_await(&p, CB_EVENT_LOST, 1);
    p.tick.player.position.x = 0;
    plaza_step(&p);
    forbid(&p, CB_SUBJECT_ASSET, "scam");
    assert_string_equal(plaza_await(&p, CB_EVENT_INCIDENT_DROPPED, 0.5).name, "scam-w");
    plaza_close(&p);
}

TEST(test_an_asset_with_a_cooldown_is_not_picked_while_it_is_under_way)
{
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 4, (cb_director_pace){.cap = 2}, NONE);
    forbid(&p, CB_SUBJECT_ASSET, "mug");
    forbid(&p, CB_SUBJECT_ASSET, "scam");
    plaza_stage(&p, "heist-far");
    assert_int_equal(plaza_await(&p, CB_EVENT_CRIME_STARTED, 10).who, 0);
    plaza_close(&p);
}

// With one site allowed, the time from one start to the next.
static double gap_s(cb_director_pace pace, const char *site)
{
    static const char *const sites[] = {"mug-n", "mug-s", "heist-e", "scam-w"};
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 5, pace, NONE);
    for (int i = 0; i < 4; i++) {
        cb_director_forbid(p.director, CB_SUBJECT_SITE, sites[i], strcmp(sites[i], site) != 0);
    }
    assert_string_equal(deal(&p, CB_EVENT_CRIME_STARTED, 2).name, site);
    const double first_s = p.clock_s;
    assert_string_equal(deal(&p, CB_EVENT_CRIME_STARTED, 100).name, site);
    const double second_s = p.clock_s;
    plaza_close(&p);
    return second_s - first_s;
}

TEST(test_each_cooldown_holds_for_its_time)
{
    // An ending takes a step, and so does a start.
    assert_near(gap_s(ONE, "mug-s"), 1, 0);
    assert_near(gap_s(ONE, "heist-e"), 31, 0);
    assert_near(gap_s(ONE, "scam-w"), 51, 0);
    assert_near(gap_s((cb_director_pace){.cap = 1, .cooldown_s = 7}, "mug-s"), 7.5, 0);
    assert_near(gap_s((cb_director_pace){.cap = 1, .no_repeats = 1, .forget_s = 12}, "mug-s"), 12.5,
                0);
}

TEST(test_the_last_assets_are_not_repeated)
{
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 6, NONE, (cb_director_pace){.cap = 1, .no_repeats = 2});
    char last = 0, before_last = 0; // The three assets' sites begin with three letters.
    for (int i = 0; i < 100; i++) {
        const char letter = *deal(&p, CB_EVENT_VIGNETTE_STARTED, 1).name;
        assert_true(letter && letter != last && letter != before_last);
        before_last = last;
        last = letter;
    }
    plaza_close(&p);
}

TEST(test_the_caps_hold_and_no_two_share_their_ground)
{
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 7, (cb_director_pace){.cap = 3}, NONE);
    plaza_await(&p, CB_EVENT_LOST, 20);
    assert_int_equal(count_incidents(&p), 3);
    plaza_direct(&p, 7, NONE, (cb_director_pace){.cap = 9});
    plaza_await(&p, CB_EVENT_LOST, 20);
    assert_int_equal(count_incidents(&p), 4);
    plaza_close(&p);
}

TEST(test_nothing_starts_without_ground_or_in_a_pause)
{
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 8, ONE, ONE);
    p.tick.dt_s = 0;
    plaza_await(&p, CB_EVENT_LOST, 5);
    assert_int_equal(count_incidents(&p), 0);
    p.tick.dt_s = PLAZA_STEP_S;
    for (uint32_t zone = 0; zone < cb_world_zone_count(p.world); zone++) {
        cb_world_unload_zone(p.world, zone, NULL);
    }
    plaza_await(&p, CB_EVENT_LOST, 5);
    assert_int_equal(count_incidents(&p), 0);
    plaza_close(&p);
}

TEST(test_force_overrides_the_rules_and_a_ban_can_be_lifted)
{
    plaza p;
    plaza_open(&p, false);
    plaza_direct(&p, 9, ONE, NONE);
    forbid(&p, CB_SUBJECT_KIND, "crime");
    assert_int_equal(cb_director_forbid(p.director, CB_SUBJECT_ASSET, "mugs", true), CB_NOT_FOUND);
    assert_int_equal(plaza_await(&p, CB_EVENT_CRIME_STARTED, 10).who, 0);
    look(&p, 1, 0);
    p.tick.player.position.x = 500;
    const uint64_t id = plaza_stage(&p, "heist-e");
    assert_int_equal(cb_director_force(p.director, "heist-e", NULL, NULL), CB_ERR_NO_ROOM);
    assert_int_equal(cb_director_force(p.director, "heist-w", NULL, NULL), CB_NOT_FOUND);
    assert_int_equal(plaza_await(&p, CB_EVENT_CRIME_ENDED, 20).who, 0);
    p.tick.player.position.x = 0;
    assert_int_equal(cb_director_end(p.director, id), CB_OK);
    assert_int_equal(cb_director_forbid(p.director, CB_SUBJECT_KIND, "crime", false), CB_OK);
    assert_int_not_equal(plaza_await(&p, CB_EVENT_CRIME_STARTED, 2).who, 0);
    assert_int_equal(cb_director_end(p.director, id), CB_NOT_FOUND);
    plaza_close(&p);
}

TEST(test_a_bad_def_is_refused)
{
    plaza p;
    plaza_open(&p, true);
    cb_error error;
    assert_int_equal(cb_director_create(p.world, NULL, &p.director, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "streamer");
    const cb_director_pace pace = {sizeof pace, .far_m = 30};
    const cb_director_def def = {sizeof def, .streamer = p.streamer, .crimes = &pace};
    assert_int_equal(cb_director_create(p.world, &def, &p.director, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "for crimes are 40, 30 and 45");
    plaza_close(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_picks_among_the_unseen_match_their_weights),
        cmocka_unit_test(test_only_the_band_is_used),
        cmocka_unit_test(test_a_site_in_the_picture_is_used_only_behind_a_wall),
        cmocka_unit_test(test_a_pick_that_comes_into_view_waits_and_then_gives_up),
        cmocka_unit_test(test_a_glimpse_of_one_actor_or_prop_is_enough_to_be_seen),
        cmocka_unit_test(test_a_pick_is_dropped_if_the_player_comes_too_near_or_it_is_banned),
        cmocka_unit_test(test_an_asset_with_a_cooldown_is_not_picked_while_it_is_under_way),
        cmocka_unit_test(test_each_cooldown_holds_for_its_time),
        cmocka_unit_test(test_the_last_assets_are_not_repeated),
        cmocka_unit_test(test_the_caps_hold_and_no_two_share_their_ground),
        cmocka_unit_test(test_nothing_starts_without_ground_or_in_a_pause),
        cmocka_unit_test(test_force_overrides_the_rules_and_a_ban_can_be_lifted),
        cmocka_unit_test(test_a_bad_def_is_refused),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}
