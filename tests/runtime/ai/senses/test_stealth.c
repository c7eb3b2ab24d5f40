// What bots see and hear, and how they go from unaware to engaged and back.
#include "runtime/points.h"
#include "tests/runtime/ai/arena.h"

// A guard stands at its post, and has no attacks. A statue cannot even turn or walk to speak of.
static const char classes[] =
    "{'factions': {'gang': {}, 'other': {}}, 'classes': {"
    " 'guard': {'faction': 'gang', 'senses': {'sight_m': 20, 'shout_m': 10, 'forget_s': 2,"
    "           'search_s': 4}},"
    " 'statue': {'extends': 'guard', 'body': {'walk_m_s': 0.01, 'run_m_s': 0.01,"
    "            'turn_degrees_s': 1}},"
    " 'keen': {'extends': 'statue', 'senses': {'hearing': 2}},"
    " 'dogged': {'extends': 'guard', 'senses': {'search_s': 30}},"
    " 'crier': {'extends': 'stranger', 'senses': {'shout_m': 20}},"
    " 'stranger': {'extends': 'statue', 'faction': 'other'}}}";

static const cb_vec3 east = {1, 0, 0}, west = {-1, 0, 0}, far_away = {0, 0, 500};

static cb_bot_id add(arena *a, const char *class_name, cb_vec3 at, cb_vec3 facing)
{
    const cb_bot_def def = {.struct_size = sizeof def,
                            .class_name = class_name,
                            .body = {.position = at, .facing = facing}};
    cb_bot_id id;
    assert_int_equal(cb_bots_add(a->bots, &def, &id, NULL), CB_OK);
    return id;
}

static cb_bot_awareness awareness_of(const arena *a, cb_bot_id id)
{
    cb_bot_awareness awareness = {.struct_size = sizeof awareness};
    assert_int_equal(cb_bots_get_awareness(a->bots, id, &awareness), CB_OK);
    return awareness;
}

static void set_player(arena *a, cb_bot_player player)
{
    player.struct_size = sizeof player;
    assert_int_equal(cb_bots_set_player(a->bots, &player, NULL), CB_OK);
}

static const arena_event *await(arena *a, cb_event_kind kind, const char *cause, double seconds)
{
    const arena_event *event = arena_await(a, kind, seconds);
    assert_that(event, "no %s in %g s", cb_event_name(kind), seconds);
    assert_string_equal(event->name, cause);
    return event;
}

static void open_unseen(arena *a)
{
    arena_open(a, NULL);
    a->tick.player.position = far_away;
}

// Of a statue at zero that faces +X. INFINITY if it takes more than 6 s.
static double time_to_notice(cb_vec3 at, cb_bot_player player)
{
    arena a;
    arena_open(&a, NULL);
    add(&a, "statue", (cb_vec3){0}, east);
    a.tick.player.position = at;
    set_player(&a, player);
    const arena_event *alerted = arena_await(&a, CB_EVENT_BOT_ALERTED, 6);
    const double time_s = alerted ? alerted->time_s : INFINITY;
    arena_close(&a);
    return time_s;
}

static bool notices(double x, double y, double z)
{
    return isfinite(time_to_notice((cb_vec3){x, y, z}, (cb_bot_player){0}));
}

TEST(test_sight_is_a_cone_with_a_range)
{
    assert_true(notices(4, 0, 6));    // 56 degrees aside.
    assert_false(notices(2, 0, 6));   // 72.
    assert_false(notices(-5, 0, 0));  // Behind.
    assert_true(notices(11, 0, 15));  // 18.6 m.
    assert_false(notices(13, 0, 16)); // 20.6 m.
}

TEST(test_a_wall_hides)
{
    assert_true(notices(11, 0, 0));
    assert_false(notices(13, 0, 0));
}

TEST(test_bots_seldom_look_up)
{
    assert_true(notices(8, 4, 0));  // 27 degrees up.
    assert_false(notices(6, 4, 0)); // 34.
}

TEST(test_a_bot_senses_what_it_could_touch)
{
    assert_true(notices(-1.2, 0, 0));
    assert_false(notices(-1.8, 0, 0));
}

// The first look comes within 0.2 s.
TEST(test_distance_and_a_perch_slow_noticing_and_hiding_stops_it)
{
    const cb_vec3 near = {5, 0, 0};
    assert_near(time_to_notice(near, (cb_bot_player){0}), 1.1, 0.12);
    assert_near(time_to_notice((cb_vec3){9, 0, 12}, (cb_bot_player){0}), 1 / 0.625 + 0.1, 0.12);
    assert_near(time_to_notice(near, (cb_bot_player){.is_perched = true}), 4.1, 0.12);
    assert_true(isinf(time_to_notice(near, (cb_bot_player){.is_hidden = true})));
}

static void glimpse(arena *a, cb_bot_id bot, cb_vec3 at, double alarm)
{
    a->tick.player.position = at;
    for (int i = 0; i < ARENA_HZ * 2 && awareness_of(a, bot).alarm < alarm; i++) {
        arena_step(a);
    }
    set_player(a, (cb_bot_player){.is_hidden = true});
}

TEST(test_a_glimpse_makes_a_bot_stare_and_then_fades)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id bot = add(&a, "guard", (cb_vec3){0}, east);
    glimpse(&a, bot, (cb_vec3){5, 0, 5}, 0.25);
    assert_int_equal(arena_count(&a, CB_EVENT_BOT_SUSPICIOUS, bot), 1);
    arena_run(&a, 1);
    assert_near(arena_info(&a, bot).body.facing.z, sqrt(0.5), 0.05);
    const double alarm = awareness_of(&a, bot).alarm, since_s = a.time_s;
    assert_near(await(&a, CB_EVENT_BOT_CALMED, "", 5)->time_s - since_s, 0.6 + alarm * 6, 0.15);
    assert_int_equal(arena_count(&a, CB_EVENT_BOT_SEARCHING, 0), 0);
    arena_run(&a, 1);
    assert_true(arena_info(&a, bot).body.facing.x > 0.98);
    arena_close(&a);
}

static double nearest_approach(arena *a, cb_bot_id bot, cb_vec3 place, double seconds)
{
    double least_m = INFINITY;
    for (int i = 0; i < seconds * ARENA_HZ; i++) {
        arena_step(a);
        least_m = fmin(least_m, cb_level_distance(arena_info(a, bot).body.position, place));
    }
    return least_m;
}

TEST(test_a_noise_is_searched_and_the_bot_goes_back_to_its_post)
{
    arena a;
    open_unseen(&a);
    const cb_vec3 noise = {-8, 0, 3};
    const cb_bot_id bot = add(&a, "guard", (cb_vec3){0}, east);
    assert_int_equal(cb_bots_report_noise(a.bots, noise, 10), CB_OK);
    assert_true(cb_distance(await(&a, CB_EVENT_BOT_SUSPICIOUS, "noise", 0.1)->event.at, noise) ==
                0);
    assert_near(await(&a, CB_EVENT_BOT_SEARCHING, "noise", 2)->time_s, 1.5, 0.1);
    assert_true(nearest_approach(&a, bot, noise, 4) < 1.6);
    await(&a, CB_EVENT_BOT_CALMED, "", 4);
    arena_run(&a, 12);
    const cb_bot_info info = arena_info(&a, bot);
    assert_true(cb_length(info.body.position) < 0.5 && info.body.facing.x > 0.98);
    assert_string_equal(info.behaviour, "idle");
    arena_close(&a);
}

TEST(test_a_search_goes_on_round_the_place)
{
    arena a;
    open_unseen(&a);
    const cb_vec3 noise = {-8, 0, 3};
    const cb_bot_id bot = add(&a, "dogged", noise, east);
    assert_int_equal(cb_bots_report_noise(a.bots, noise, 10), CB_OK);
    double farthest_m = 0;
    for (int i = 0; i < 30; i++) {
        arena_run(&a, 1);
        farthest_m = fmax(farthest_m, cb_distance(arena_info(&a, bot).body.position, noise));
    }
    assert_true(farthest_m > 3 && farthest_m < 6);
    arena_close(&a);
}

TEST(test_a_noise_carries_as_far_as_its_radius_times_the_hearing)
{
    arena a;
    open_unseen(&a);
    const cb_bot_id near = add(&a, "statue", (cb_vec3){-4.5, 0, 0}, west);
    const cb_bot_id far = add(&a, "statue", (cb_vec3){5.5, 0, 0}, east);
    const cb_bot_id keen = add(&a, "keen", (cb_vec3){0, 0, 9}, east);
    assert_int_equal(cb_bots_report_noise(a.bots, (cb_vec3){0}, 5), CB_OK);
    arena_step(&a);
    assert_int_equal(awareness_of(&a, near).level, CB_AWARENESS_SUSPICIOUS);
    assert_int_equal(awareness_of(&a, far).level, CB_AWARENESS_UNAWARE);
    assert_int_equal(awareness_of(&a, keen).level, CB_AWARENESS_SUSPICIOUS);
    arena_close(&a);
}

TEST(test_a_searching_bot_looks_higher)
{
    arena a;
    arena_open(&a, NULL);
    add(&a, "statue", (cb_vec3){0}, east);
    a.tick.player.position = (cb_vec3){5, 5, 0};
    assert_int_equal(cb_bots_report_noise(a.bots, (cb_vec3){5, 0, 0}, 10), CB_OK);
    assert_true(await(&a, CB_EVENT_BOT_ALERTED, "sight", 4)->time_s > 1.5);
    arena_close(&a);
}

TEST(test_a_lost_target_is_sought_where_it_was_last_seen)
{
    arena a;
    arena_open(&a, NULL);
    const cb_vec3 last = {8, 0, -3};
    const cb_bot_id bot = add(&a, "guard", (cb_vec3){-2, 0, 0}, east);
    a.tick.player.position = last;
    assert_int_equal(await(&a, CB_EVENT_BOT_ALERTED, "sight", 2)->event.other, CB_BOT_PLAYER);
    assert_true(awareness_of(&a, bot).sees_target);
    a.tick.player.position = (cb_vec3){-20, 0, 20};
    set_player(&a, (cb_bot_player){.is_hidden = true});
    const double lost_s = a.time_s;
    const arena_event *search = await(&a, CB_EVENT_BOT_SEARCHING, "lost", 3);
    assert_near(search->time_s - lost_s, 2, 0.25);
    assert_true(cb_distance(search->event.at, last) == 0);
    assert_int_equal(arena_info(&a, bot).target, 0);
    assert_true(nearest_approach(&a, bot, last, 9) < 1.6);
    arena_run(&a, 4);
    assert_int_equal(awareness_of(&a, bot).level, CB_AWARENESS_UNAWARE);
    arena_close(&a);
}

TEST(test_an_engaged_bot_sees_all_round)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id bot = arena_add(&a, "statue", (cb_vec3){-5, 0, 0}, CB_BOT_PLAYER);
    a.tick.player.position = (cb_vec3){-10, 8, 0};
    arena_run(&a, 4);
    assert_true(awareness_of(&a, bot).sees_target);
    arena_close(&a);
}

TEST(test_a_call_reaches_its_own_faction_nearby_and_is_not_passed_on)
{
    arena a;
    arena_open(&a, NULL);
    a.tick.player.position = (cb_vec3){5, 0, 0};
    add(&a, "statue", (cb_vec3){8, 0, 0}, west);
    const cb_bot_id ally = add(&a, "statue", (cb_vec3){14, 0, 0}, east); // Behind the wall.
    const cb_bot_id stranger = add(&a, "stranger", (cb_vec3){14, 0, 2}, east);
    const cb_bot_id far = add(&a, "statue", (cb_vec3){20, 0, 0}, east);
    arena_add(&a, "crier", (cb_vec3){5, 0, -19}, CB_BOT_PLAYER); // Out of the stranger's earshot.
    const double seen_s = await(&a, CB_EVENT_BOT_ALERTED, "sight", 2)->time_s;
    const arena_event *heard = await(&a, CB_EVENT_BOT_ALERTED, "call", 2);
    assert_int_equal(heard->event.who, ally);
    assert_near(heard->time_s - seen_s, 0.85, 0.13);
    arena_run(&a, 5);
    assert_int_equal(arena_count(&a, CB_EVENT_BOT_SEARCHING, ally), 0);
    assert_int_equal(awareness_of(&a, stranger).level, CB_AWARENESS_UNAWARE);
    assert_int_equal(awareness_of(&a, far).level, CB_AWARENESS_UNAWARE);

    set_player(&a, (cb_bot_player){.is_hidden = true});
    arena_run(&a, 5);
    assert_int_equal(arena_info(&a, ally).target, 0);
    arena_close(&a);
}

TEST(test_a_takedown_alerts_nobody_who_does_not_see_it)
{
    arena a;
    open_unseen(&a);
    const cb_bot_id victim = add(&a, "statue", (cb_vec3){10, 0, 0}, east);
    add(&a, "statue", (cb_vec3){7, 0, 0}, west);
    add(&a, "statue", (cb_vec3){15, 0, 0}, west);  // Behind the wall.
    add(&a, "stranger", (cb_vec3){7, 0, 2}, east); // It sees, and does not care.
    arena_hit(&a, victim, NULL, 1000);
    arena_hit(&a, add(&a, "stranger", (cb_vec3){-20, 0, 20}, east), NULL, 1000);
    assert_int_equal(await(&a, CB_EVENT_TAKEDOWN, "", 0.1)->event.other, CB_BOT_PLAYER);
    arena_run(&a, 4);
    assert_int_equal(arena_count(&a, CB_EVENT_BOT_ALERTED, 0), 0);
    assert_int_equal(arena_count(&a, CB_EVENT_BOT_SUSPICIOUS, 0), 0);
    assert_int_equal(arena_count(&a, CB_EVENT_BOT_SEARCHING, 0), 0);
    arena_close(&a);
}

static uint32_t alerts_after_a_botched_takedown(double finished_after_s)
{
    arena a;
    open_unseen(&a);
    const cb_bot_id victim = add(&a, "statue", (cb_vec3){0}, east);
    const cb_bot_id ally = add(&a, "statue", (cb_vec3){-5, 0, 0}, west);
    arena_hit(&a, victim, NULL, 1);
    await(&a, CB_EVENT_BOT_ALERTED, "hit", 0.1);
    arena_run(&a, finished_after_s);
    arena_hit(&a, victim, NULL, 1000);
    arena_run(&a, 2);
    assert_int_equal(arena_count(&a, CB_EVENT_TAKEDOWN, 0), 0);
    const uint32_t alerts = arena_count(&a, CB_EVENT_BOT_ALERTED, ally);
    arena_close(&a);
    return alerts;
}

TEST(test_a_survivor_calls_unless_it_is_silenced_in_time)
{
    assert_int_equal(alerts_after_a_botched_takedown(0.6), 0);
    assert_int_equal(alerts_after_a_botched_takedown(1.1), 1);
}

TEST(test_a_body_is_found_once_and_the_finder_calls_a_search)
{
    arena a;
    open_unseen(&a);
    const cb_vec3 place = {8, 0, 0};
    const cb_bot_id victim = add(&a, "statue", place, east);
    const cb_bot_id witness = add(&a, "guard", (cb_vec3){0}, east);
    const cb_bot_id ally = add(&a, "guard", (cb_vec3){-3, 0, 0}, west);
    arena_hit(&a, victim, NULL, 1000);
    const arena_event *found = await(&a, CB_EVENT_BODY_FOUND, "", 0.3);
    assert_true(found->event.who == witness && found->event.other == victim);
    const arena_event *called = await(&a, CB_EVENT_BOT_SEARCHING, "call", 1.1);
    assert_true(called->event.who == ally && cb_distance(called->event.at, place) < 0.5);
    arena_run(&a, 15);
    assert_int_equal(arena_count(&a, CB_EVENT_BODY_FOUND, 0), 1);
    assert_int_equal(arena_count(&a, CB_EVENT_BOT_CALMED, 0), 2);
    arena_close(&a);
}

TEST(test_those_who_fell_in_a_fight_are_no_news)
{
    arena a;
    arena_open(&a, NULL);
    const cb_bot_id victim = arena_add(&a, "statue", (cb_vec3){8, 0, 0}, CB_BOT_PLAYER);
    arena_run(&a, 1.5);
    arena_hit(&a, victim, NULL, 1000);
    arena_step(&a);
    a.tick.player.position = far_away;
    add(&a, "statue", (cb_vec3){0}, east);
    arena_run(&a, 1);
    assert_int_equal(arena_count(&a, CB_EVENT_BODY_FOUND, 0), 0);
    arena_close(&a);
}

static cb_status count_cast(void *user, cb_vec3 from, cb_vec3 to, double radius_m,
                            cb_collision_hit *hit)
{
    (void)from, (void)to, (void)radius_m;
    ++*(uint32_t *)user;
    hit->blocked = true;
    return CB_OK;
}

TEST(test_sight_asks_the_games_physics_five_times_a_second_and_evenly)
{
    arena a;
    arena_open(&a, NULL);
    uint32_t casts = 0, total = 0;
    a.tick.cast = count_cast;
    a.tick.user = &casts;
    for (int row = 0; row < 6; row++) {
        for (int column = 0; column < 10; column++) {
            arena_add(&a, "statue", (cb_vec3){-2 - row, 0, column - 5}, 0);
        }
    }
    for (int i = 0; i < 2 * ARENA_HZ; i++) {
        casts = 0;
        arena_step(&a);
        assert_true(casts <= 15);
        total += casts;
    }
    assert_near(total, 60 * 10, 5);
    assert_int_equal(a.event_count, 0);
    arena_close(&a);
}

static void note_circle(void *user, cb_vec3 centre, double radius_m, uint32_t colour)
{
    (void)radius_m, (void)colour;
    *(cb_vec3 *)user = centre;
}

TEST(test_the_dump_and_the_drawing_say_what_roused_a_bot)
{
    arena a;
    open_unseen(&a);
    const cb_bot_id bot = add(&a, "guard", (cb_vec3){0}, east);
    assert_int_equal(cb_bots_report_noise(a.bots, (cb_vec3){3, 0, 4}, 10), CB_OK);
    arena_run(&a, 2);
    char text[2048];
    assert_int_equal(cb_bots_explain(a.bots, bot, text, sizeof text, NULL), CB_OK);
    assert_contains(text, "awareness: searching, alarm 0.50");
    assert_contains(text, "last known: 3.0, 0.0, 4.0 (noise, 2.0 s ago)");
    cb_vec3 centre = {0};
    const cb_bot_drawer drawer = {.struct_size = sizeof drawer,
                                  .layers = CB_DRAW_BOT_SENSES,
                                  .circle = note_circle,
                                  .user = &centre};
    assert_int_equal(cb_bots_draw(a.bots, bot, &drawer), CB_OK);
    assert_true(cb_distance(centre, (cb_vec3){3, 0, 4}) == 0);
    arena_close(&a);
}

static int bake(void **state)
{
    const int failed = scratch_enter(state);
    arena_bake(classes, NULL, NULL);
    return failed;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sight_is_a_cone_with_a_range),
        cmocka_unit_test(test_a_wall_hides),
        cmocka_unit_test(test_bots_seldom_look_up),
        cmocka_unit_test(test_a_bot_senses_what_it_could_touch),
        cmocka_unit_test(test_distance_and_a_perch_slow_noticing_and_hiding_stops_it),
        cmocka_unit_test(test_a_glimpse_makes_a_bot_stare_and_then_fades),
        cmocka_unit_test(test_a_noise_is_searched_and_the_bot_goes_back_to_its_post),
        cmocka_unit_test(test_a_search_goes_on_round_the_place),
        cmocka_unit_test(test_a_noise_carries_as_far_as_its_radius_times_the_hearing),
        cmocka_unit_test(test_a_searching_bot_looks_higher),
        cmocka_unit_test(test_a_lost_target_is_sought_where_it_was_last_seen),
        cmocka_unit_test(test_an_engaged_bot_sees_all_round),
        cmocka_unit_test(test_a_call_reaches_its_own_faction_nearby_and_is_not_passed_on),
        cmocka_unit_test(test_a_takedown_alerts_nobody_who_does_not_see_it),
        cmocka_unit_test(test_a_survivor_calls_unless_it_is_silenced_in_time),
        cmocka_unit_test(test_a_body_is_found_once_and_the_finder_calls_a_search),
        cmocka_unit_test(test_those_who_fell_in_a_fight_are_no_news),
        cmocka_unit_test(test_sight_asks_the_games_physics_five_times_a_second_and_evenly),
        cmocka_unit_test(test_the_dump_and_the_drawing_say_what_roused_a_bot),
    };
    return cmocka_run_group_tests(tests, bake, scratch_leave);
}
