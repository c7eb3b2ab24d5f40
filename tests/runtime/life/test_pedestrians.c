// quarter_run checks in every tick that nobody is off the mesh, is in a solid, jumps, or comes or
// goes in view, and that nothing is allocated.
#include "base/random.h"
#include "runtime/life/traffic/signal.h"
#include "runtime/life/walks/format.h"
#include "runtime/world.h"
#include "tests/runtime/life/quarter.h"

static const cb_vec3 middle = {0};

static void look(quarter *q, cb_vec3 from, double angle)
{
    q->tick.player.position = from;
    q->tick.eye = cb_add(from, (cb_vec3){0, 2, 0});
    q->tick.forward = (cb_vec3){cos(angle), 0, sin(angle)};
}

static void set_state(quarter *q, const char *name, const char *value)
{
    cb_error error;
    assert_ok(cb_world_set_state(q->world, name, value, &error), error);
}

TEST(people_keep_their_densities_their_side_and_their_distance)
{
    quarter *q = quarter_open((cb_pedestrians_def){.seed = 1});
    quarter_run(q, 5);
    int sides[2] = {0}, hands[2] = {0}, touches = 0, walking = 0;
    for (int step = 0; step < 60; step++) {
        quarter_run(q, 1);
        for (uint32_t i = 0; i < q->all.count; i++) {
            const cb_body *body = &q->all.bodies[i];
            const cb_vec3 at = body->position;
            if (!q->ids[i] || q->all.actions[i] != CB_PEDESTRIAN_WALKS) {
                continue;
            }
            sides[at.x > 0]++;
            walking += cb_length(body->velocity) > 0.7;
            touches += quarter_count(q, at, 0.4) - 1;
            if (fabs(at.x) < 12) {
                const double middle_z = copysign(fabs(at.z) < 24 ? 18.5 : 29.5, at.z);
                hands[(at.z - middle_z) * body->velocity.x > 0]++;
            }
        }
    }
    cb_walk_totals baked;
    assert_int_equal(cb_walk_totals_find(cb_world_store(q->world), &baked, NULL), CB_OK);
    const int all = sides[0] + sides[1];
    assert_near(quarter_count(q, middle, 100), baked.people, 0.1 * baked.people);
    assert_near((double)sides[0] / sides[1], 3, 0.8);
    assert_that(hands[1] > 4 * hands[0], "%d keep right, and %d left", hands[1], hands[0]);
    assert_that(touches < all / 200, "%d of %d overlap", touches, all);
    assert_that(walking > 0.9 * all, "%d of %d get anywhere", walking, all);
    quarter_close(q);
}

TEST(people_cross_only_when_the_cars_have_a_red_light)
{
    quarter *q = quarter_open((cb_pedestrians_def){.seed = 2});
    int waiting = 0, crossing = 0;
    for (int step = 0; step < 160; step++) {
        quarter_run(q, 0.5);
        for (uint32_t i = 0; i < q->all.count; i++) {
            const cb_vec3 at = q->places[i];
            waiting += q->ids[i] && q->all.actions[i] == CB_PEDESTRIAN_WAITS;
            if (q->ids[i] && (fabs(fabs(at.x) - 24) < 2.5 || fabs(fabs(at.z) - 24) < 2.5)) {
                assert_int_equal(q->all.actions[i], CB_PEDESTRIAN_CROSSES);
                const cb_signal signal = cb_signal_at(q->world, at);
                assert_that(cb_signal_light(signal, q->time_s) == CB_TRAFFIC_RED,
                            "one is at (%g, %g), %g s after green", at.x, at.z,
                            cb_signal_age_s(signal, q->time_s));
                crossing++;
            }
        }
    }
    assert_that(waiting > 100 && crossing > 100, "%d wait, and %d cross", waiting, crossing);
    quarter_close(q);
}

TEST(the_nearest_have_the_higher_levels_and_keep_them)
{
    quarter *q = quarter_open((cb_pedestrians_def){.max_simulated = 40, .max_animated = 6});
    look(q, (cb_vec3){-24, 0, 0}, CB_PI / 2);
    uint8_t was[QUARTER_PEOPLE] = {0};
    int changed_at[QUARTER_PEOPLE] = {0}, flickers = 0;
    for (int step = 10; step < 200; step++) {
        quarter_run(q, 0.1);
        int counts[CB_PEDESTRIAN_PROMOTED] = {0};
        double farthest_m = 0, nearest_puppet_m = INFINITY;
        for (uint32_t i = 0; i < q->all.count; i++) {
            const uint8_t level = q->all.levels[i];
            const double distance_m = cb_distance(q->places[i], q->tick.player.position);
            counts[level]++;
            farthest_m = level > CB_PEDESTRIAN_PUPPET ? fmax(farthest_m, distance_m) : farthest_m;
            if (level == CB_PEDESTRIAN_PUPPET) {
                nearest_puppet_m = fmin(nearest_puppet_m, distance_m);
            }
            assert_true(level != CB_PEDESTRIAN_ANIMATED || q->places[i].z > -2);
            if (was[i] && level &&
                (was[i] > CB_PEDESTRIAN_PUPPET) != (level > CB_PEDESTRIAN_PUPPET)) {
                flickers += step - changed_at[i] < 5;
                changed_at[i] = step;
            }
            was[i] = level;
        }
        assert_int_equal(counts[CB_PEDESTRIAN_ANIMATED], 6);
        assert_int_equal(counts[CB_PEDESTRIAN_SIMULATED], 34);
        assert_true(farthest_m < 1.2 * nearest_puppet_m + 2);
    }
    assert_in_range(flickers, 0, 2);
    quarter_close(q);
}

TEST(people_flee_a_danger_and_calm_down)
{
    quarter *q = quarter_open((cb_pedestrians_def){.seed = 3, .max_simulated = 20});
    const cb_vec3 at = {-18.5, 0, 0};
    quarter_run(q, 1);
    const int near = quarter_count(q, at, 14);
    assert_true(near > 3);
    assert_int_equal(cb_pedestrians_add_danger(q->people, at, 14.5, 12), CB_OK);
    quarter_run(q, 0.1);
    assert_in_range(q->events[CB_EVENT_PEDESTRIAN_FLED], near, quarter_count(q, at, 15));
    quarter_run(q, 11);
    assert_int_equal(quarter_count(q, at, 14), 0);
    quarter_run(q, 25);
    assert_true(q->events[CB_EVENT_PEDESTRIAN_CALMED] > 0 && quarter_count(q, at, 14) > 0);
    for (uint32_t i = 0; i < q->all.count; i++) {
        assert_true(!q->ids[i] || q->all.actions[i] != CB_PEDESTRIAN_FLEES);
    }
    quarter_close(q);
}

TEST(people_greet_the_player_and_walk_round_it)
{
    quarter *q = quarter_open((cb_pedestrians_def){.seed = 4, .density_scale = 3});
    look(q, (cb_vec3){-18, 0, 0}, 0);
    for (int step = 0; step < 300; step++) {
        quarter_run(q, 0.1);
        assert_int_equal(quarter_count(q, q->tick.player.position, 0.6), 0);
    }
    const cb_event *event = &q->last[CB_EVENT_PEDESTRIAN_REACTED];
    assert_true(q->events[CB_EVENT_PEDESTRIAN_REACTED] > 0);
    assert_true(cb_distance(event->at, q->tick.player.position) < 7.5);
    assert_contains("wave photo", event->name);
    quarter_close(q);
}

TEST(a_passer_by_takes_a_slot_and_leaves_it)
{
    quarter *q = quarter_open((cb_pedestrians_def){.seed = 5});
    const cb_pedestrian_slot slot = {sizeof slot, 77, {-24, 0, 2}, {0, 0, 5}, 1000};
    assert_int_equal(cb_pedestrians_offer(q->people, &slot, NULL), CB_OK);
    quarter_run(q, 15);
    const cb_event joined = q->last[CB_EVENT_PEDESTRIAN_JOINED];
    assert_true(q->events[CB_EVENT_PEDESTRIAN_JOINED] == 1 && joined.other == 77);
    uint32_t i = 0;
    while (q->ids[i] != joined.who) {
        i++;
    }
    assert_true(cb_distance(q->places[i], slot.position) < 0.4);
    assert_near(q->all.bodies[i].facing.z, 1, 0.01);
    cb_pedestrians_withdraw(q->people, 77);
    look(q, (cb_vec3){-24, 0, -40}, CB_PI / 2);
    quarter_run(q, 6);
    assert_true(q->last[CB_EVENT_PEDESTRIAN_LEFT].who == joined.who && q->ids[i] == joined.who);
    assert_true(fabs(q->places[i].x + 24) > 3.5);
    assert_int_equal(q->events[CB_EVENT_PEDESTRIAN_JOINED], 1);
    quarter_close(q);
}

TEST(passers_by_take_turns_in_a_slot_until_a_danger_comes)
{
    quarter *q = quarter_open((cb_pedestrians_def){.seed = 11});
    const cb_pedestrian_slot slot = {sizeof slot, 1, {-17.5, 0, 2}, .stay_s = 2};
    assert_int_equal(cb_pedestrians_offer(q->people, &slot, NULL), CB_OK);
    while (q->events[CB_EVENT_PEDESTRIAN_JOINED] < 3 && q->time_s < 60) {
        quarter_run(q, 0.1);
    }
    assert_int_equal(q->events[CB_EVENT_PEDESTRIAN_LEFT], 2);
    assert_int_equal(cb_pedestrians_add_danger(q->people, slot.position, 5, 10), CB_OK);
    quarter_run(q, 9);
    assert_int_equal(q->events[CB_EVENT_PEDESTRIAN_LEFT], 3);
    assert_int_equal(quarter_count(q, slot.position, 5), 0);
    quarter_close(q);
}

TEST(the_game_borrows_a_body_and_gives_it_back_anywhere)
{
    quarter *q = quarter_open((cb_pedestrians_def){.seed = 6, .max_promoted = 2});
    quarter_run(q, 1);
    const cb_vec3 places[] = {{-24, 1, 5}, {0, 12, 0}}; // Above the road, and on a roof.
    cb_pedestrian_id ids[3];
    cb_body body;
    assert_int_equal(cb_pedestrians_promote(q->people, middle, 5, 0, ids, NULL), CB_NOT_FOUND);
    for (int k = 0; k < 3; k++) {
        assert_int_equal(
            cb_pedestrians_promote(q->people, middle, 50, CB_PROMOTE_TO_AMBUSH, &ids[k], &body),
            k < 2 ? CB_OK : CB_ERR_NO_ROOM);
    }
    cb_pedestrians_restart(q->people);
    q->is_cut = true;
    quarter_run(q, 1);
    assert_int_equal(q->events[CB_EVENT_PEDESTRIAN_PROMOTED], 2);
    assert_string_equal(q->last[CB_EVENT_PEDESTRIAN_PROMOTED].name, "ambush");
    assert_int_equal(quarter_count(q, body.position, 0), 1);
    for (int k = 0; k < 2; k++) {
        body.position = places[k];
        assert_int_equal(cb_pedestrians_demote(q->people, ids[k], &body), CB_OK);
        assert_int_equal(cb_pedestrians_place(q->people, ids[k], &body), CB_NOT_FOUND);
    }
    q->is_cut = q->is_lenient = true;
    quarter_run(q, 0.5);
    q->is_lenient = false;
    quarter_run(q, 6);
    assert_int_equal(q->events[CB_EVENT_PEDESTRIAN_DEMOTED], 2);
    assert_int_equal(quarter_count(q, places[0], 3) + quarter_count(q, places[1], 10), 0);
    quarter_close(q);
}

TEST(people_leave_what_closes_on_them_and_then_keep_out)
{
    quarter *q = quarter_open((cb_pedestrians_def){.seed = 7, .max_simulated = 100});
    quarter_run(q, 1);
    uint64_t seed = 7;
    for (int i = 0; i < 24; i++) {
        const cb_cutout_def def = {
            .struct_size = sizeof def,
            .centre = {cb_random_between(&seed, -31, -17), 1, cb_random_between(&seed, -60, 60)},
            .size_m = {cb_random_between(&seed, 0.2, 4), 2, cb_random_between(&seed, 0.2, 2)},
            .yaw_degrees = cb_random_between(&seed, 0, 180)};
        assert_int_equal(cb_cutout_add(q->world, &def, NULL, NULL), CB_OK);
    }
    assert_int_equal(cb_region_set_open(q->world, "gate", false), CB_OK);
    q->is_lenient = true;
    quarter_run(q, 8);
    q->is_lenient = false;
    q->tick.dt_s = 1.0 / 30;
    quarter_run(q, 15);
    q->tick.dt_s = 1;
    quarter_run(q, 60);
    assert_int_equal(quarter_count(q, (cb_vec3){0, 0, -18.5}, 1.9), 0);
    quarter_close(q);
}

TEST(people_outlast_states_zones_and_reloads)
{
    quarter *q = quarter_open((cb_pedestrians_def){.seed = 8, .density_scale = 2});
    look(q, (cb_vec3){-60, 0, 24}, 0);
    quarter_run(q, 1);
    set_state(q, "act", "2");
    q->has_kiosk = q->is_cut = true;
    quarter_run(q, 4);
    for (uint32_t zone = 0; zone < cb_world_zone_count(q->world); zone += 2) {
        (void)cb_world_unload_zone(q->world, zone, NULL);
    }
    quarter_run(q, 4);
    assert_int_equal(cb_world_load_near(q->world, middle, INFINITY, NULL), CB_OK);
    quarter_run(q, 2);
    quarter_bake("{'type':'box','size':[1,0.8,1],'position':[-40,0.4,29.5]},");
    assert_int_equal(cb_world_reload(q->world, NULL), CB_OK);
    q->is_cut = true;
    quarter_run(q, 2);
    assert_true(quarter_count(q, middle, 100) > 150);
    set_state(q, "time", "night");
    quarter_run(q, 4);
    assert_true(quarter_count(q, middle, 100) > 0);
    q->tick.forward = (cb_vec3){0};
    quarter_run(q, 1);
    assert_int_equal(quarter_count(q, middle, 100), 0);
    quarter_close(q);
}

// The player circles the middle block at 16 m/s, and the camera spins.
static double roam(uint64_t seed, uint32_t batch)
{
    quarter *q = quarter_open((cb_pedestrians_def){
        .seed = seed, .max_people = 80, .max_simulated = 30, .radius_m = 12, .density_scale = 3});
    q->batch = batch;
    double sum = 0;
    for (int step = 0; step < 200; step++) {
        const double x = 40 * cos(step * 0.05), z = 40 * sin(step * 0.05);
        const double scale = 24 / fmax(fabs(x), fabs(z));
        look(q, (cb_vec3){x * scale, 0, z * scale}, step * 0.11);
        q->tick.dt_s = cb_random_between(&seed, 0.01, 0.3);
        if (step % 50 == 20) {
            assert_int_equal(cb_pedestrians_add_danger(q->people, q->tick.eye, 10, 0), CB_OK);
        }
        quarter_run(q, q->tick.dt_s);
        for (uint32_t i = 0; i < q->all.count; i++) {
            sum += q->ids[i] ? q->places[i].x * i + q->places[i].z * q->all.looks[i] : 0;
        }
    }
    assert_true(q->arrivals > 120 && q->departures > 40);
    quarter_close(q);
    return sum;
}

TEST(a_run_depends_on_its_seed_and_not_on_its_batches)
{
    const double whole = roam(9, 0);
    assert_true(roam(9, 7) == whole && roam(10, 0) != whole);
}

TEST(misuse_is_refused_and_failed_creation_leaks_nothing)
{
    quarter *q = quarter_open((cb_pedestrians_def){0});
    cb_pedestrians *other;
    cb_error error;
    const cb_pedestrians_def def = {.struct_size = sizeof def, .radius_m = 1e6};
    assert_int_equal(cb_pedestrians_create(q->world, &def, &other, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "radius_m");
    cb_status status = CB_ERR_MEMORY;
    for (int call = 0; status == CB_ERR_MEMORY; call++) {
        q->game.failing_call = q->game.calls + call;
        status = cb_pedestrians_create(q->world, NULL, &other, &error);
    }
    q->game.failing_call = -1;
    assert_int_equal(status, CB_OK);
    cb_pedestrians_destroy(other);
    uint32_t count;
    assert_int_equal(cb_pedestrians_add_danger(q->people, middle, NAN, 1), CB_ERR_ARGUMENT);
    assert_int_equal(cb_pedestrians_end(q->people), CB_ERR_ARGUMENT);
    assert_ok(cb_pedestrians_begin(q->people, &q->tick, &count, &error), error);
    assert_int_equal(cb_pedestrians_move(q->people, count, 1), CB_ERR_ARGUMENT);
    assert_int_equal(cb_pedestrians_tick(q->people, &q->tick, &error), CB_ERR_ARGUMENT);
    quarter_close(q);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_keep_their_densities_their_side_and_their_distance),
        cmocka_unit_test(people_cross_only_when_the_cars_have_a_red_light),
        cmocka_unit_test(the_nearest_have_the_higher_levels_and_keep_them),
        cmocka_unit_test(people_flee_a_danger_and_calm_down),
        cmocka_unit_test(people_greet_the_player_and_walk_round_it),
        cmocka_unit_test(a_passer_by_takes_a_slot_and_leaves_it),
        cmocka_unit_test(passers_by_take_turns_in_a_slot_until_a_danger_comes),
        cmocka_unit_test(the_game_borrows_a_body_and_gives_it_back_anywhere),
        cmocka_unit_test(people_leave_what_closes_on_them_and_then_keep_out),
        cmocka_unit_test(a_run_depends_on_its_seed_and_not_on_its_batches),
        cmocka_unit_test(misuse_is_refused_and_failed_creation_leaks_nothing),
        cmocka_unit_test(people_outlast_states_zones_and_reloads), // Last, since it bakes again.
    };
    return cmocka_run_group_tests(tests, quarter_setup, scratch_leave);
}
