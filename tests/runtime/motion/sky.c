#include "tests/runtime/motion/sky.h"

#include "base/text.h"
#include "tests/support/poses.h"

cb_world *sky_bake(const char *objects)
{
    char *text = cb_format(
        "{'version': 1, 'states': {'gate': ['open', 'shut']},"
        " 'settings': {'tile_size': 64, 'flight_bounds': [[-500, 0, -500], [500, 120, 500]]},"
        " 'agents': {'bird': {'radius': 0.5, 'media': ['air']},"
        "  'diver': {'radius': 0.5, 'media': ['air', 'water']},"
        "  'gnat': {'radius': 0.1, 'media': ['air']}, 'minnow': {'radius': 0.1, 'media': "
        "['water']},"
        "  'dragon': {'radius': 1.7, 'media': ['air']}, 'whale': {'radius': 1.7, 'media': "
        "['water']}},"
        " 'objects': [%s]}",
        objects);
    assert_that(text, "out of memory");
    write_scene("scene.json", text);
    free(text);
    bake_products("scene.json", "world", "svo");
    return open_world("world");
}

cb_air_query *sky_query(const cb_world *world, const char *agent)
{
    const cb_air_query_def def = {.struct_size = sizeof def, .agent = agent};
    cb_air_query *query = NULL;
    cb_error error;
    assert_ok(cb_air_query_create(world, &def, &query, &error), error);
    return query;
}

sky_path sky_smooth(cb_air_query *query, cb_air_smooth_def def, const cb_vec3 *corners,
                    size_t count)
{
    sky_path path = {.result.struct_size = sizeof path.result};
    def.struct_size = sizeof def;
    assert_int_equal(
        cb_air_smooth_path(query, &def, corners, count, path.curves, SKY_CURVES, &path.result),
        CB_OK);
    return path;
}

cb_air_mover_def sky_limits(void)
{
    return (cb_air_mover_def){.struct_size = sizeof(cb_air_mover_def),
                              .max_curves = SKY_CURVES,
                              .max_speed_m_s = 12,
                              .least_glide_speed_m_s = 4,
                              .water_speed_scale = 0.5,
                              .acceleration_m_s2 = 10,
                              .turn_degrees_s = 180,
                              .turn_acceleration_degrees_s2 = 720};
}

sky_pilot sky_pilot_create(const cb_world *world, cb_air_query *query, cb_air_mover_def def,
                           cb_air_mode mode, cb_body body)
{
    sky_pilot pilot = {.query = query, .def = def, .body = body, .tick_s = 1.0 / 60};
    pilot.state.struct_size = sizeof pilot.state;
    cb_error error;
    assert_ok(cb_air_mover_create(world, &def, &pilot.mover, &error), error);
    assert_int_equal(cb_air_mover_set_mode(pilot.mover, mode), CB_OK);
    return pilot;
}

void sky_send(sky_pilot *pilot, const cb_vec3 *corners, size_t count)
{
    const cb_air_smooth_def def = {.heading = pilot->body.velocity, .keep_corners = true};
    const sky_path path = sky_smooth(pilot->query, def, corners, count);
    assert_int_equal(cb_air_mover_set_path(pilot->mover, path.curves, path.result.curve_count),
                     CB_OK);
    assert_int_equal(cb_air_mover_get_info(pilot->mover, &pilot->state), CB_OK);
}

void sky_tick(sky_pilot *pilot)
{
    const cb_body *body = &pilot->body, *before = &pilot->before;
    const cb_air_mover_def *def = &pilot->def;
    const double tick_s = pilot->tick_s;
    pilot->before = pilot->body;
    assert_int_equal(cb_air_movers_update(pilot->query, &pilot->mover, &pilot->body, 1, tick_s),
                     CB_OK);
    assert_int_equal(cb_air_mover_get_info(pilot->mover, &pilot->state), CB_OK);
    pilot->time_s += tick_s;

    const double scale = pilot->state.in_water ? def->water_speed_scale : 1;
    const double speed = cb_length(body->velocity);
    const double force = cb_distance(body->velocity, before->velocity) / tick_s;
    const cb_vec3 moved = cb_sub(body->position, before->position);
    assert_that(!pilot->state.stopped_by_clamp, "clamped at %.2f s", pilot->time_s);
    assert_that(force <= def->acceleration_m_s2 + 1e-6, "%.6f m/s2 at %.2f s", force,
                pilot->time_s);
    assert_that(speed <= def->max_speed_m_s * scale + 1e-6, "%.6f m/s", speed);
    assert_near(cb_distance(moved, cb_scale(body->velocity, tick_s)), 0, 1e-9);
    assert_near(cb_length(body->facing), 1, 1e-9);
    assert_true(degrees_between(body->facing, before->facing) <=
                sqrt(2) * def->turn_degrees_s * tick_s);
    if (pilot->state.mode == CB_AIR_GLIDE) {
        const double slip = degrees_between(body->facing, body->velocity);
        assert_that(speed >= def->least_glide_speed_m_s * scale - 1e-6, "glides at %.4f", speed);
        assert_that(slip <= 6, "faces %.2f degrees off at %.2f s", slip, pilot->time_s);
    }
}

void sky_fly_for(sky_pilot *pilot, double seconds)
{
    for (const double end_s = pilot->time_s + seconds; pilot->time_s < end_s - 1e-9;) {
        sky_tick(pilot);
    }
}
