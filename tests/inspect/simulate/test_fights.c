// The generated fights, crimes that are fought, and the umpire who judges seeded ones.
#include "tests/inspect/simulate/match.h"
#include "tests/inspect/simulate/umpire.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#define BRAWL "city/scenarios/brawl.json"
#define NORMAL umpire_shipped_limits[1]

static int bake_city(void **state)
{
    scratch_enter(state);
    citybake(0, "generate", "-o", "city", "--tiles", "2x2");
    bake_products("city/city.json", "world", "nav,collision,svo,markup,ai");
    return 0;
}

static void assert_events(const char *scenario, const char *seconds, const char *const *wanted)
{
    const cJSON *run =
        citybake(0, "simulate", "world", scenario, "--json", "--seconds", seconds)->json;
    for (; *wanted; wanted++) {
        assert_true(json_number(json_at(run, "events"), *wanted) > 0);
    }
}

TEST(the_brawl_and_the_stealth_have_all_their_events)
{
    assert_events(BRAWL, "120",
                  (const char *[]){"melee_job", "ranged_job", "job_stolen", "job_cancelled",
                                   "special_attack", "beat_to_the_punch", "reposition", "bot_died",
                                   "states_changed", NULL});
    assert_events("city/scenarios/stealth.json", "150",
                  (const char *[]){"takedown", "body_found", "bot_suspicious", "bot_searching",
                                   "bot_alerted", "bot_calmed", NULL});
}

TEST(the_hunter_has_all_its_events_and_the_player_is_never_blocked)
{
    assert_events(
        "city/scenarios/hunter.json", "150",
        (const char *[]){"takeoff", "dive", "surface", "land", "attack_hit", "evade", NULL});
    assert_null(strstr(citybake(0, "simulate", "world", "city/scenarios/hunter.json")->out,
                       "player_blocked"));
}

TEST(the_swarm_has_all_its_events)
{
    assert_events("city/scenarios/swarm.json", "150",
                  (const char *[]){"task_started", "task_done", "arm_traded", "formation_changed",
                                   "stance_changed", "target_seized", "attack_hit", "arm_died",
                                   NULL});
}

static void begin_judged(match *m, umpire *u, double seconds, umpire_limits limits, uint64_t seed)
{
    cb_vec3 start;
    cb_error error;
    assert_ok(street_start(BRAWL, &start, &error), error);
    char *scenario = umpire_scenario(start, seconds, limits.difficulty, seed);
    assert_ok(match_begin(m, "world", scenario, seed, &error), error);
    assert_ok(umpire_begin(u, &m->game, limits, &error), error);
    free(scenario);
}

// The last is long enough for a bot to starve.
TEST(nobody_fouls_in_seeded_fights)
{
    for (uint64_t i = 0; i < UMPIRE_DIFFICULTIES; i++) {
        match m;
        umpire u;
        cb_error error;
        const umpire_limits limits = umpire_shipped_limits[i];
        const double seconds = i + 1 < UMPIRE_DIFFICULTIES ? 40 : 1.3 * limits.patience_s;
        begin_judged(&m, &u, seconds, limits, 2 * i + 1);
        assert_ok(umpire_watch(&u, &m.game, &error), error);
        assert_that(u.examples.count == 0, "%s", u.examples.items[0]);
        assert_true(u.jobs > 10 && u.hits > 0 && u.places > 10000);
        umpire_end(&u);
        match_end(&m);
    }
}

// Makes the last step look as if the runtime had that fault.
static void tamper(umpire *u, cb_game *game, umpire_foul foul)
{
    umpire_card *first = &u->cards.items[0];
    for (size_t i = 0; i < game->events.count; i++) {
        cb_event *event = &game->events.items[i].details;
        if (foul == FOUL_UNWARNED && event->kind == CB_EVENT_ATTACK_WARNING) {
            event->value += 0.1;
        }
    }
    for (umpire_card *card = first; card < first + u->cards.count; card++) {
        if (foul == FOUL_LEAKED_JOB && *card->info.job) {
            card->info.behaviour = "dead";
        } else if (foul == FOUL_TOO_MANY_JOBS && card < first + 2) {
            card->info.job = "melee";
            card->info.behaviour = "engaged";
            card->grant = GRANT_ORDINARY;
            card->granted_s = game->time_s;
        }
    }
    first->info.body.position.y += foul == FOUL_OFF_MESH ? 2 : 0;
    u->limits.patience_s = foul == FOUL_STARVED ? 5 : u->limits.patience_s;
}

TEST(the_umpire_catches_each_kind_of_foul)
{
    for (umpire_foul foul = 0; foul < FOUL_COUNT; foul++) {
        match m;
        umpire u;
        cb_error error;
        begin_judged(&m, &u, 600, NORMAL, 3);
        while (m.game.time_s < 12) {
            assert_ok(cb_game_step(&m.game, &error), error);
            assert_ok(umpire_look(&u, &m.game, &error), error);
            tamper(&u, &m.game, foul);
            umpire_judge(&u, &m.game);
        }
        for (umpire_foul other = 0; other < FOUL_COUNT; other++) {
            assert_that((u.fouls[other] > 0) == (other == foul), "%s, for %s",
                        umpire_foul_names[other], umpire_foul_names[foul]);
        }
        umpire_end(&u);
        match_end(&m);
    }
}

// Everyone who walks stays on the bed, which is 12 m by 3.4 m, round two corners.
TEST(the_truck_carries_its_fight)
{
    match m;
    cb_error error;
    assert_ok(match_open(&m, "world", "city/scenarios/truck.json", 1, &error), error);
    while (m.game.time_s < 40) {
        assert_ok(match_step(&m, &error), error);
        const cb_actor *truck = &m.game.systems[0].actors.items[0];
        const cb_actors *bots = &m.game.systems[1].actors;
        for (size_t i = 0; i <= bots->count; i++) {
            const cb_vec3 at =
                i < bots->count ? bots->items[i].position : m.game.player.body.position;
            const cb_vec3 way = cb_sub(at, truck->position);
            assert_that((i < bots->count && bots->items[i].kind == 1) ||
                            (fabs(way.x * truck->facing_x + way.z * truck->facing_z) < 6 &&
                             fabs(way.x * truck->facing_z - way.z * truck->facing_x) < 1.7 &&
                             way.y > 1),
                        "%zu is off the truck at %.2f s", i, m.game.time_s);
        }
    }
    assert_true(cb_distance(m.game.player.body.position, m.scenario.player.position) > 15);
    assert_true(match_count(&m, "attack_hit") > 0 && match_count(&m, "bot_died") > 0);
    match_end(&m);
}

TEST(a_crime_brings_its_bots_and_ends_when_they_are_beaten)
{
    write_scene("bots.json",
                "{'version': 1, 'factions': {'gang': {}, 'folk': {'attacks_player': false}},"
                " 'classes': {'thug': {'faction': 'gang'}, 'victim': {'faction': 'folk'}}}");
    write_scene(
        "alley.json",
        "{'version': 1, 'bots': ['bots.json'], 'crimes': {'mugging': {'slots': ["
        " {'role': 'a', 'class': 'thug', 'position': [1, 0, 0]}, {'role': 'b', 'class': 'thug', "
        "'position': [-1, 0, 0]},"
        " {'role': 'c', 'class': 'victim', 'position': [0, 0, 1]}]}},"
        " 'objects': [{'type': 'box', 'size': [40, 1, 40], 'position': [20, -0.5, 20]},"
        " {'type': 'spawn', 'name': 'here', 'asset': 'mugging', 'position': [20, 0, 20]}]}");
    bake_products("alley.json", "alley", "nav,collision,spawns,ai");
    match m;
    cb_error error;
    assert_ok(
        match_begin(&m, "alley",
                    "{'version': 1, 'seconds': 90, 'player': {'position': [20, 0, 26], 'steps': ["
                    " {'type': 'force', 'name': 'here'}, {'type': 'wait', 'seconds': 4}, {'type': "
                    "'fight', 'seconds': 90}]},"
                    " 'director': {'crimes': {'cap': 0, 'seconds': 5}}, 'bots': {}}",
                    1, &error),
        error);
    while (m.game.ticks < m.game.tick_count && !match_count(&m, "crime_ended")) {
        assert_ok(match_step(&m, &error), error);
    }
    assert_int_equal(match_count(&m, "bot_spawned"), 3);
    assert_int_equal(match_count(&m, "bot_died"), 2);
    assert_true(match_count(&m, "crime_beaten") == 1 && match_count(&m, "crime_ended") == 1);
    assert_true(m.game.time_s > 6 && cb_bots_next(m.game.bots, 0) == 0);
    match_end(&m);
}

TEST(an_unknown_class_is_refused_before_the_first_tick)
{
    write_scene("slip.json",
                "{'version': 1, 'seconds': 1, 'player': {'position': [33, 0, 60]}, 'bots': {},\n"
                " 'actions': [{'type': 'spawn', 'time': 50, 'name': 'dockers_mele'}]}");
    match m;
    cb_error error;
    assert_int_equal(match_open(&m, "world", "slip.json", 1, &error), CB_ERR_INPUT);
    assert_contains(error.message, "dockers_mele\"");
    assert_contains(error.message, "slip.json:2");
    match_end(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_brawl_and_the_stealth_have_all_their_events),
        cmocka_unit_test(the_hunter_has_all_its_events_and_the_player_is_never_blocked),
        cmocka_unit_test(the_swarm_has_all_its_events),
        cmocka_unit_test(nobody_fouls_in_seeded_fights),
        cmocka_unit_test(the_umpire_catches_each_kind_of_foul),
        cmocka_unit_test(the_truck_carries_its_fight),
        cmocka_unit_test(a_crime_brings_its_bots_and_ends_when_they_are_beaten),
        cmocka_unit_test(an_unknown_class_is_refused_before_the_first_tick),
    };
    return cmocka_run_group_tests(tests, bake_city, scratch_leave);
}
