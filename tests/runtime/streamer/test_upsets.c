// Faults and changes of state. The model checks each update for a zone in the wrong state.
#include "base/random.h"
#include "tests/runtime/streamer/model.h"

static const uint32_t by_time[] = {MODEL_DAY, MODEL_NIGHT};
static const uint32_t by_mission[] = {MODEL_IN_MISSION, MODEL_NO_MISSION};

static void vary(model *city, uint32_t zone, const uint32_t whens[2])
{
    city->zones[zone].facts.whens = whens;
    city->zones[zone].facts.variant_count = 2;
}

static uint32_t add_overlay(model *city, int x, int z, uint32_t when)
{
    const uint32_t zone = model_add_to_tile(city, CB_ROLE_BASE, x, z, 2 * MODEL_MB);
    city->zones[zone].facts.when = when;
    return zone;
}

static void set_time(model *city, const char *value)
{
    assert_int_equal(cb_streamer_set_state(city->streamer, "time", value, NULL), CB_OK);
}

TEST(a_passing_fault_is_retried_in_silence)
{
    model *city = model_create();
    city->zones[model_tile(8, 8)].failing_reads = 2;
    city->zones[model_tile(8, 8)].failing_decodes = 1;
    model_start(city, (cb_streamer_def){0});
    model_stand(city, 8, 8, 8);
    assert_int_equal(cb_streamer_check_place(city->streamer, city->position), CB_OK);
    assert_int_equal(model_stats(city).retries, 3);
    assert_int_equal(city->events[CB_STREAM_FAILED], 0);
    model_destroy(city);
}

TEST(a_lasting_fault_backs_off_is_reported_once_and_can_mend)
{
    model *city = model_create();
    model_zone *bad = &city->zones[model_tile(8, 8)];
    bad->failing_reads = 1000;
    model_start(city, (cb_streamer_def){.max_tiles = 9});
    model_stand(city, 8, 8, 20);
    for (int i = 0; i < 7; i++) {
        assert_true(bad->failed_at_s[i + 1] - bad->failed_at_s[i] >= 0.1 * (1 << i));
    }
    assert_int_equal(city->events[CB_STREAM_FAILED], 1);
    assert_int_equal(city->troubled_zone, model_tile(8, 8));
    assert_int_equal(model_stats(city).resident_tiles, 8);
    assert_int_equal(cb_streamer_check_place(city->streamer, city->position), CB_ERR_IO);
    bad->failing_reads = 0;
    model_stand(city, 8, 8, 8);
    assert_int_equal(cb_streamer_check_place(city->streamer, city->position), CB_OK);
    model_destroy(city);
}

TEST(a_slow_zone_is_reported_and_lets_the_others_by)
{
    model *city = model_create();
    city->zones[model_tile(8, 8)].delay_s = 1.5; // For each of 20 pieces.
    model_start(city, (cb_streamer_def){.max_tiles = 9});
    model_stand(city, 8, 8, 16);
    assert_int_equal(city->events[CB_STREAM_SLOW], 1);
    assert_int_equal(model_stats(city).resident_tiles, 8);
    model_stand(city, 8, 8, 40);
    assert_int_equal(model_stats(city).resident_tiles, 9);
    model_destroy(city);
}

TEST(variants_and_overlays_turn_together_with_no_gap)
{
    model *city = model_create();
    const uint32_t day = add_overlay(city, 8, 8, MODEL_DAY),
                   night = add_overlay(city, 8, 8, MODEL_NIGHT);
    vary(city, model_tile(8, 8), by_time);
    vary(city, model_tile(9, 8), by_time);
    model_start(city, (cb_streamer_def){.max_tiles = 9});
    model_stand(city, 8, 8, 8);
    assert_int_equal(city->zones[night].bytes_read, 0);
    set_time(city, "night");
    for (int frame = 0; frame < 120; frame++) {
        assert_int_equal(model_move(city, 0, 0, MODEL_FRAME_S), 0);
        assert_true(city->zones[day].resident != city->zones[night].resident);
        assert_int_equal(city->events[CB_STREAM_STATES], city->values[MODEL_TIME]);
    }
    assert_int_equal(city->values[MODEL_TIME], 1);
    assert_int_equal(city->zones[model_tile(7, 8)].bytes_read, 20 * MODEL_MB);
    assert_int_equal(cb_streamer_set_state(city->streamer, "time", "tea", NULL), CB_NOT_FOUND);
    model_destroy(city);
}

TEST(a_zone_that_cannot_turn_leaves_and_the_state_changes)
{
    model *city = model_create();
    vary(city, model_tile(8, 8), by_time);
    model_start(city, (cb_streamer_def){.max_tiles = 9});
    model_stand(city, 8, 8, 8);
    city->zones[model_tile(8, 8)].failing_reads = 1000;
    set_time(city, "night");
    model_stand(city, 8, 8, 2);
    assert_int_equal(city->values[MODEL_TIME], 1);
    assert_int_equal(model_stats(city).resident_tiles, 8);
    model_destroy(city);
}

TEST(a_mission_that_a_save_brings_or_takes_is_followed)
{
    model *city = model_create();
    const uint32_t mission = model_add(city, CB_ROLE_SCRIPT, MODEL_MB);
    city->zones[mission].facts.state = MODEL_MISSION;
    model_start(city, (cb_streamer_def){.max_tiles = 9});
    for (uint8_t on = 1, round = 0; round < 2; round++, on = 0) {
        city->values[MODEL_MISSION] = on;
        city->zones[mission].resident = on;
        city->bytes = on ? city->bytes + MODEL_MB : city->bytes - MODEL_MB;
        model_stand(city, 8, 8, 8);
        assert_int_equal(cb_streamer_check_zone(city->streamer, mission),
                         on ? CB_OK : CB_NOT_LOADED);
        assert_int_equal(model_stats(city).used_bytes, city->bytes);
    }
    assert_int_equal(city->zones[mission].bytes_read, 0);
    model_destroy(city);
}

// A change of state throws its load away and the next must wait, so only its state's aim is left.
TEST(a_mission_that_is_released_before_its_tiles_are_ready_never_begins)
{
    for (int frames = 0; frames < 20; frames++) {
        model *city = model_create();
        const uint32_t mission = model_add(city, CB_ROLE_SCRIPT, MODEL_MB);
        city->zones[mission].facts.state = MODEL_MISSION;
        vary(city, mission, by_time);
        vary(city, model_tile(8, 8), by_mission);
        model_start(city, (cb_streamer_def){.max_tiles = 9});
        model_stand(city, 8, 8, 8);
        assert_int_equal(cb_streamer_request(city->streamer, mission), CB_OK);
        model_stand(city, 8, 8, 0.2);
        assert_true(city->zones[mission].bytes_read == MODEL_MB && !city->zones[mission].resident);
        city->zones[mission].failing_reads = 1;
        set_time(city, "night");
        model_stand(city, 8, 8, frames * MODEL_FRAME_S);
        assert_int_equal(cb_streamer_release(city->streamer, mission), CB_OK);
        model_stand(city, 8, 8, 4);
        assert_false(city->values[MODEL_MISSION] || city->zones[mission].resident);
        model_destroy(city);
    }
}

static void upset(model *city, uint64_t *seed, uint32_t mission, uint32_t interior)
{
    cb_streamer *streamer = city->streamer;
    const int x = 6 + (int)cb_random_below(seed, 5), z = 6 + (int)cb_random_below(seed, 5);
    const bool on = cb_random_below(seed, 2);
    switch (cb_random_below(seed, 6)) {
    case 0:
        set_time(city, on ? "night" : "day");
        break;
    case 1:
        (on ? cb_streamer_request : cb_streamer_release)(streamer, mission);
        break;
    case 2:
        assert_int_equal(on && x == 6 ? cb_streamer_enter_interior(streamer, interior)
                                      : cb_streamer_leave_interior(streamer),
                         CB_OK);
        break;
    case 3:
        city->zones[cb_random_below(seed, 2) ? mission : model_tile(x, z)].failing_reads =
            on ? 5 : 1;
        break;
    default:
        city->position = model_centre(x, z);
    }
    const double speed = cb_random_between(seed, -30, 30);
    model_move(city, speed, 0, cb_random_between(seed, 0, on ? 0.1 : 3));
    model_move(city, -speed, 0, 0.05);
}

TEST(any_order_of_upsets_keeps_the_limits_and_comes_to_rest)
{
    for (uint64_t run = 0; run < 12; run++) {
        uint64_t seed = run;
        model *city = model_create();
        const uint32_t asset = model_add(city, CB_ROLE_ASSET, 9 * MODEL_MB);
        const uint32_t mission = model_add(city, CB_ROLE_SCRIPT, 7 * MODEL_MB);
        const uint32_t interior = model_add(city, CB_ROLE_SCRIPT, 40 * MODEL_MB);
        city->zones[mission].facts.state = MODEL_MISSION;
        for (int i = 0; i < 49; i++) {
            const int x = 5 + i % 7, z = 5 + i / 7;
            cb_stream_zone *facts = &city->zones[model_tile(x, z)].facts;
            facts->stored_bytes = (1 + cb_random_below(&seed, 8)) * MODEL_MB;
            facts->needs = &asset;
            facts->need_count = i % 3 == 0;
            facts->joins = true;
            vary(city, model_tile(x, z), i % 2 ? by_time : by_mission);
            add_overlay(city, x, z, MODEL_DAY + cb_random_below(&seed, 2));
            model_add_to_tile(city, CB_ROLE_DETAIL, x, z, 4 * MODEL_MB);
        }
        model_start(
            city, (cb_streamer_def){.max_tiles = 12, .budget_bytes = (245 + 20 * run) * MODEL_MB});
        city->position = model_centre(8, 8);
        for (int i = 0; i < 60; i++) {
            upset(city, &seed, mission, interior);
        }
        cb_streamer_leave_interior(city->streamer);
        cb_streamer_request(city->streamer, mission);
        set_time(city, "night");
        model_stand(city, 8, 8, 30);
        assert_int_equal(cb_streamer_check_place(city->streamer, city->position), CB_OK);
        assert_true(city->values[MODEL_TIME] == 1 && city->zones[mission].resident);
        assert_int_equal(model_stats(city).pending_zones, 0);
        assert_int_equal(model_stats(city).used_bytes, city->bytes);
        model_destroy(city);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_passing_fault_is_retried_in_silence),
        cmocka_unit_test(a_lasting_fault_backs_off_is_reported_once_and_can_mend),
        cmocka_unit_test(a_slow_zone_is_reported_and_lets_the_others_by),
        cmocka_unit_test(variants_and_overlays_turn_together_with_no_gap),
        cmocka_unit_test(a_zone_that_cannot_turn_leaves_and_the_state_changes),
        cmocka_unit_test(a_mission_that_a_save_brings_or_takes_is_followed),
        cmocka_unit_test(a_mission_that_is_released_before_its_tiles_are_ready_never_begins),
        cmocka_unit_test(any_order_of_upsets_keeps_the_limits_and_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
