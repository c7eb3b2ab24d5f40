#include "base/random.h"
#include "runtime/behaviour/event_queue.h"
#include "runtime/behaviour/moment.h"
#include "tests/support/bake.h"
#include "tests/support/check.h"

static cb_moment moment_of(const cb_world *world, cb_tick tick)
{
    cb_moment moment;
    cb_error error;
    tick.struct_size = sizeof tick;
    assert_ok(cb_moment_read(&moment, world, &tick, &error), error);
    return moment;
}

TEST(test_a_point_is_framed_where_it_projects_into_the_picture)
{
    const cb_vec3 eye = {5e6, 30, -7};
    const cb_moment moment = moment_of(
        NULL, (cb_tick){.eye = eye, .forward = {3, 0, 0}, .fov_y_degrees = 90, .aspect = 2});
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const cb_vec3 p = {cb_random_between(&seed, -9, 9), cb_random_between(&seed, -9, 9),
                           cb_random_between(&seed, -9, 9)};
        assert_int_equal(cb_moment_frames(&moment, cb_add(eye, p), 0),
                         fabs(p.y) < p.x && fabs(p.z) < 2 * p.x);
    }
    const cb_vec3 above = cb_add(eye, (cb_vec3){10, 12, 0}); // The top is sqrt(2) from it.
    assert_false(cb_moment_frames(&moment, above, 1.41));
    assert_true(cb_moment_frames(&moment, above, 1.42));
}

TEST(test_a_camera_may_look_straight_down_or_be_absent)
{
    const cb_moment down = moment_of(NULL, (cb_tick){.forward = {0, -1, 0}});
    assert_true(cb_moment_frames(&down, (cb_vec3){9, -10, 0}, 0));
    assert_false(cb_moment_frames(&down, (cb_vec3){0, -10, 9}, 0));
    const cb_moment none = moment_of(NULL, (cb_tick){0});
    assert_false(cb_moment_frames(&none, (cb_vec3){0}, 100));
}

// From the origin, three posts each cover one point of a body at z = 40, and a long wall covers
// another body at a slant.
TEST(test_a_body_is_hidden_by_one_thing_and_not_by_a_row_of_posts)
{
    write_scene("scene.json", "{'version': 1, 'objects': ["
                              "{'type': 'box', 'size': [0.05, 4, 0.05], 'position': [-0.1, 0, 10]},"
                              "{'type': 'box', 'size': [0.05, 4, 0.05], 'position': [0, 0, 20]},"
                              "{'type': 'box', 'size': [0.05, 4, 0.05], 'position': [0.3, 0, 30]},"
                              "{'type': 'box', 'size': [1, 4, 60], 'position': [2.5, 0, 30]}]}");
    bake_products("scene.json", "world", "collision");
    cb_world *world = open_world("world");
    const cb_moment moment = moment_of(world, (cb_tick){.forward.z = 1});
    const cb_vec3 ahead[] = {{-0.4, 0, 40}, {0, 0, 40}, {0.4, 0, 40}};
    const cb_vec3 aside[] = {{3.6, 0, 40}, {4, 0, 40}, {4.4, 0, 40}};
    for (int i = 0; i < 3; i++) {
        assert_true(cb_moment_is_blocked(&moment, moment.tick.eye, ahead[i]));
    }
    assert_false(cb_moment_hides(&moment, ahead, 3));
    assert_true(cb_moment_hides(&moment, aside, 3));
    cb_world_close(world);
}

TEST(test_a_bad_tick_is_refused_by_name)
{
    const struct {
        cb_tick tick;
        const char *named;
    } cases[] = {{{.dt_s = NAN}, "dt_s"},
                 {{.dt_s = 2}, "dt_s"},
                 {{.player.velocity.y = INFINITY}, "player"},
                 {{.forward.x = NAN}, "camera"},
                 {{.fov_y_degrees = 180}, "fov_y_degrees"},
                 {{.aspect = -1}, "aspect"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cb_tick tick = cases[i].tick;
        tick.struct_size = sizeof tick;
        cb_moment moment;
        cb_error error;
        assert_int_equal(cb_moment_read(&moment, NULL, &tick, &error), CB_ERR_ARGUMENT);
        assert_contains(error.message, cases[i].named);
    }
}

static cb_status cast_in_the_open(void *user, cb_vec3 from, cb_vec3 to, double radius_m,
                                  cb_collision_hit *hit)
{
    *(double *)user = radius_m;
    hit->distance_m = cb_distance(from, to);
    return CB_OK;
}

TEST(test_the_games_physics_stands_in_for_the_baked_collision)
{
    write_scene("scene.json", "{'version': 1, 'objects': [{'type': 'box', 'size': [2, 9, 9]}]}");
    bake_products("scene.json", "world", "collision");
    cb_world *world = open_world("world");
    const cb_vec3 from = {-5, 0, 0}, to = {5, 0, 0};
    cb_collision_hit hit;

    const cb_moment baked = moment_of(world, (cb_tick){0});
    assert_true(cb_moment_is_blocked(&baked, from, to));
    assert_int_equal(cb_moment_cast(&baked, from, to, 0.5, &hit), CB_OK);
    assert_near(hit.distance_m, 3.5, 0.01);

    double radius_m = 0;
    const cb_moment own = moment_of(world, (cb_tick){.cast = cast_in_the_open, .user = &radius_m});
    assert_false(cb_moment_is_blocked(&own, from, to));
    assert_int_equal(cb_moment_cast(&own, from, to, 0.5, &hit), CB_OK);
    assert_near(hit.distance_m, 10, 0);
    assert_near(radius_m, 0.5, 0);
    cb_world_close(world);
}

TEST(test_events_come_in_order_and_a_loss_is_told)
{
    cb_event_queue queue;
    assert_true(cb_event_queue_init(&queue, NULL, 3));
    cb_event_queue_add(&queue, (cb_event){.who = 99});
    cb_event_queue_begin(&queue);
    for (uint64_t i = 0; i < 5; i++) {
        cb_event_queue_add(&queue, (cb_event){.who = i});
    }
    cb_event event = {0};
    assert_false(cb_event_queue_take(&queue, &event));
    event.struct_size = sizeof event;
    assert_true(cb_event_queue_take(&queue, &event));
    assert_string_equal(cb_event_name(event.kind), "lost");
    assert_near(event.value, 3, 0);
    for (uint64_t i = 2; i < 5; i++) {
        assert_true(cb_event_queue_take(&queue, &event));
        assert_int_equal(event.who, i);
        assert_string_equal(event.name, "");
    }
    assert_false(cb_event_queue_take(&queue, &event));
    cb_event_queue_free(&queue, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_point_is_framed_where_it_projects_into_the_picture),
        cmocka_unit_test(test_a_camera_may_look_straight_down_or_be_absent),
        scratch_test(test_a_body_is_hidden_by_one_thing_and_not_by_a_row_of_posts),
        cmocka_unit_test(test_a_bad_tick_is_refused_by_name),
        scratch_test(test_the_games_physics_stands_in_for_the_baked_collision),
        cmocka_unit_test(test_events_come_in_order_and_a_loss_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
