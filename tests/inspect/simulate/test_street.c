// All the systems together in a small generated city, and the referee who judges them.
#include "inspect/simulate/still.h"
#include "tests/inspect/simulate/match.h"
#include "tests/support/bake.h"
#include "tests/support/command.h"

#define STREET "city/scenarios/street.json"

static int bake_city(void **state)
{
    scratch_enter(state);
    citybake(0, "generate", "-o", "city", "--tiles", "2x2");
    bake_products("city/city.json", "world", "spawns,collision");
    return 0;
}

static cb_vec3 start(void)
{
    cb_vec3 place;
    cb_error error;
    assert_ok(street_start(STREET, &place, &error), error);
    return place;
}

TEST(the_street_has_all_its_events)
{
    const cJSON *events = json_at(
        citybake(0, "simulate", "world", STREET, "--json", "--seconds", "30")->json, "events");
    static const char *const wanted[] = {"crime_started",      "vignette_started",
                                         "pedestrian_fled",    "pedestrian_promoted",
                                         "pedestrian_demoted", "car_stopped"};
    for (size_t i = 0; i < CB_COUNT_OF(wanted); i++) {
        assert_true(json_number(events, wanted[i]) > 0);
    }
}

TEST(the_hash_follows_the_seed_and_the_trace_holds_every_actor)
{
    char *scenario = soak_scenario(start(), 2);
    match m;
    cb_error error;
    assert_ok(match_begin(&m, "world", scenario, 5, &error), error);
    assert_ok(match_play(&m, NULL, &error), error);
    const command_result *run =
        citybake(0, "simulate", "world", "match.json", "--json", "--seed", "6");
    assert_int_not_equal(strtoull(json_text(run->json, "hash"), NULL, 16), m.game.hash);
    run = citybake(0, "simulate", "world", "match.json", "--json", "--seed", "5", "--trace",
                   "t.jsonl");
    assert_int_equal(strtoull(json_text(run->json, "hash"), NULL, 16), m.game.hash);

    cb_still still;
    assert_ok(cb_still_read("t.jsonl", 2, &still, &error), error);
    size_t next = m.game.dangers.count;
    for (const cb_game_system *s = m.game.systems; s < m.game.systems + m.game.system_count; s++) {
        for (uint32_t kind = 0; kind < s->row->kind_count; kind++) {
            for (const cb_actor *a = s->actors.items; a && a < s->actors.items + s->actors.count;
                 a++) {
                if (a->kind == kind) {
                    assert_true(next < still.actors.count);
                    const cb_still_actor *read = &still.actors.items[next++];
                    assert_near(cb_distance(read->position, a->position), 0, 0.01);
                    assert_string_equal(still.groups.items[read->group].state,
                                        s->row->kinds[kind].states[a->state].name);
                }
            }
        }
    }
    assert_true(next == still.actors.count && next > 50);
    cb_still_free(&still);
    match_end(&m);
    free(scenario);
}

TEST(nobody_breaks_a_rule_in_a_short_soak)
{
    char *scenario = soak_scenario(start(), 45);
    match m;
    referee watcher;
    cb_error error;
    assert_ok(match_begin(&m, "world", scenario, 1, &error), error);
    assert_ok(referee_begin(&watcher, "world", 10, &error), error);
    assert_ok(match_play(&m, &watcher, &error), error);
    assert_that(watcher.examples.count == 0, "%s", watcher.examples.items[0]);
    assert_true(watcher.checks > 10000 && watcher.departures > 10);
    referee_end(&watcher);
    match_end(&m);
    free(scenario);
}

// The world is a floor with a pillar at its middle, and the camera looks at that along +Z.
TEST(the_referee_catches_each_kind_of_fault)
{
    write_scene("yard.json", "{'version': 1, 'objects': [{'type': 'box', 'size': [60, 1, 60], "
                             "'position': [30, -0.5, 30]},"
                             " {'type': 'box', 'size': [1, 4, 1], 'position': [30, 2, 30]}]}");
    bake_products("yard.json", "yard", "nav,collision");
    static const struct cb_actor_state states[] = {{"acts", 0}, {NULL, 0}};
    static const cb_actor_kind kinds[] = {{"pedestrian", CB_SHAPE_DISC, 1, states},
                                          {"car", CB_SHAPE_BOX, 0, states}};
#define PERSON(id, x, z)                                                                           \
    {                                                                                              \
        id, 0, 0, {x, 0, z}, 0, 1, 0, 0                                                            \
    }
#define CAR(id, x, z, east)                                                                        \
    {                                                                                              \
        id, 1, 0, {x, 0, z}, east, 1 - (east), 4, 2                                                \
    }
    struct {
        cb_actor before[2], after[2];
        int fault;
    } plays[] = {
        {{PERSON(1, 30, 35), CAR(2, 9, 9, 0)}, {CAR(2, 9, 9, 0), CAR(3, 12.1, 9, 1)}, FAULT_COUNT},
        {{PERSON(1, 30, 35), CAR(2, 9, 9, 0)},
         {CAR(2, 9, 9, 0), CAR(3, 11.9, 9, 1)},
         FAULT_CARS_OVERLAP},
        {{PERSON(1, 30, 35), PERSON(2, 9, 9)},
         {PERSON(2, 9, 9), PERSON(3, 33, 35)},
         FAULT_APPEARED},
        {{PERSON(1, 33, 35), PERSON(2, 9, 9)},
         {PERSON(2, 9, 9), PERSON(3, 30, 35)},
         FAULT_VANISHED},
        {{PERSON(1, 5, 5), PERSON(2, 9, 9)}, {PERSON(1, 5, 5), PERSON(2, 9, 29)}, FAULT_JUMPED},
        {{PERSON(1, 5, 5), PERSON(2, 1, 9)}, {PERSON(1, 5, 5), PERSON(2, 0.2, 9)}, FAULT_OFF_MESH},
        {{PERSON(1, 5, 5), PERSON(2, 28, 30)},
         {PERSON(1, 5, 5), PERSON(2, 32, 30)},
         FAULT_IN_SOLID}};
    for (size_t i = 0; i < CB_COUNT_OF(plays); i++) {
        referee watcher;
        cb_error error;
        assert_ok(referee_begin(&watcher, "yard", 1, &error), error);
        cb_game game = {
            .world = watcher.world,
            .systems = {{.row = &(cb_system){.kinds = kinds}, .actors = {plays[i].before, 2, 2}}},
            .system_count = 1,
            .tick = {.dt_s = 1,
                     .eye = {30, 2, 20},
                     .forward = {0, 0, 1},
                     .fov_y_degrees = 60,
                     .aspect = 1},
            .is_cut = true};
        assert_ok(referee_watch(&watcher, &game, &error), error);
        game.is_cut = false;
        game.systems[0].actors.items = plays[i].after;
        assert_ok(referee_watch(&watcher, &game, &error), error);
        for (int fault = 0; fault < FAULT_COUNT; fault++) {
            assert_that(watcher.faults[fault] == (fault == plays[i].fault), "play %zu: %s", i,
                        referee_fault_names[fault]);
        }
        referee_end(&watcher);
    }
}

TEST(picks_match_their_weights)
{
    write_scene("weighed.json", weighed_scene);
    bake_products("weighed.json", "weighed", "spawns");
    uint64_t picks[WEIGHED_SITES] = {0};
    cb_error error;
    assert_ok(count_picks("weighed", 300, 1, picks, &error), error);
    assert_true(picks[WEIGHED_SITES - 1] > 150);
    assert_true(picks_chi_square(picks) < CHI_SQUARE_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_street_has_all_its_events),
        cmocka_unit_test(the_hash_follows_the_seed_and_the_trace_holds_every_actor),
        cmocka_unit_test(nobody_breaks_a_rule_in_a_short_soak),
        cmocka_unit_test(the_referee_catches_each_kind_of_fault),
        cmocka_unit_test(picks_match_their_weights),
    };
    return cmocka_run_group_tests(tests, bake_city, scratch_leave);
}
