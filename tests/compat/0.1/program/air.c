// Flight, swimming, and casts against triangles.
#include "tour.h"

KEEPS(cb_air_query)
KEEPS(cb_air_mover)
KEEPS(cb_trip_query)
KEEPS(cb_transition)

static const cb_vec3 west = {9, 9, 20}, east = {31, 9, 20};

static cb_status make_query(tour *t, cb_air_query **query)
{
    const SIZED(cb_air_query_def, def, .max_nodes = 4096);
    TRY(cb_air_query_create(t->world, &def, query, &t->error));
    keep_cb_air_query(t, *query);
    return CB_OK;
}

static cb_status fly(tour *t)
{
    cb_air_query *query;
    cb_air_mover *mover;
    TRY(make_query(t, &query));
    TRY(cb_air_mover_create(t->world, NULL, &mover, &t->error));
    keep_cb_air_mover(t, mover);
    uint32_t medium;
    EXPECT(cb_air_test_point(query, AT(20, 8, 20), NULL) == CB_OFF_MESH);
    EXPECT(cb_air_test_point(query, AT(57, -5, 15), &medium) == CB_OK && medium == CB_MEDIUM_WATER);
    SIZED(cb_air_hit, hit, );
    EXPECT(cb_air_cast_sphere(query, west, east, 0.2, &hit) == CB_OK && NEAR(hit.point.x, 15, 1.5));
    cb_vec3 corners[16];
    SIZED(cb_air_path, path, .capacity = 16, .points = corners);
    TRY(cb_air_find_path(query, west, east, &path));
    EXPECT(path.length_m > 24 && path.length_m < 30);
    cb_curve curves[CB_SMOOTH_CAPACITY(16)];
    SIZED(cb_air_smooth_result, smooth, );
    TRY(cb_air_smooth_path(query, NULL, corners, path.count, curves, CB_SMOOTH_CAPACITY(16),
                           &smooth));
    TRY(cb_air_mover_set_path(mover, curves, smooth.curve_count));
    cb_body body = {.position = west, .facing = {1, 0, 0}};
    TRY(cb_air_movers_update(query, &mover, &body, 1, 10));
    EXPECT(NEAR(body.position.x, east.x, 0.3));
    return CB_OK;
}

static cb_status rebuild(tour *t)
{
    cb_air_query *query;
    TRY(make_query(t, &query));
    const cb_air_box box = {.centre = east, .size_m = {4, 2, 2}};
    const SIZED(cb_air_rebuild_def, def, .boxes = &box, .box_count = 1);
    TRY(cb_air_rebuild(t->world, &def, &t->rubble, &t->error));
    TRY(cb_world_update(t->world, &t->error));
    EXPECT(cb_air_test_point(query, east, NULL) == CB_OFF_MESH);
    TRY(cb_air_undo_rebuild(t->world, t->rubble, &t->error));
    t->rubble = 0;
    TRY(cb_world_update(t->world, &t->error));
    EXPECT(cb_air_test_point(query, east, NULL) == CB_OK);
    return CB_OK;
}

static cb_status dive(tour *t)
{
    cb_trip_query *query;
    cb_transition *transition;
    const SIZED(cb_trip_query_def, def, .max_nodes = 4096, .agent = "diver", .max_columns = 256);
    TRY(cb_trip_query_create(t->world, &def, &query, &t->error));
    keep_cb_trip_query(t, query);
    TRY(cb_transition_create(t->world, &transition, &t->error));
    keep_cb_transition(t, transition);
    const SIZED(cb_trip_request, request, .from = {45, 9, 17}, .to = {57, -5, 15});
    cb_vec3 points[16];
    cb_trip_leg legs[4];
    SIZED(cb_trip, trip, .capacity = 16, .leg_capacity = 4, .points = points, .legs = legs);
    TRY(cb_trip_find_path(query, &request, &trip));
    EXPECT(trip.leg_count == 2 && legs[0].transition == CB_TRANSITION_DIVE);
    const cb_vec3 *brink = &points[trip.leg_count > 1 ? legs[1].first_point - 1 : 0];
    cb_body body = {.position = *brink, .facing = legs[0].facing};
    const SIZED(cb_transition_def, plunge, .kind = CB_TRANSITION_DIVE, .to = brink + 1);
    TRY(cb_transition_begin(transition, query, &plunge, &body, NULL, &t->error));
    SIZED(cb_transition_step, step, );
    EXPECT(cb_transition_update(transition, query, &body, 5, &step) == CB_OK &&
           step.medium == CB_MEDIUM_WATER && body.position.y < -1);
    return CB_OK;
}

static cb_status cast(tour *t)
{
    SIZED(cb_collision_hit, hit, );
    EXPECT(cb_collision_cast_ray(t->world, west, east, &hit) == CB_OK &&
           NEAR(hit.point.x, 16, 0.01) && strcmp(hit.material, "brick") == 0);
    EXPECT(cb_collision_cast_sphere(t->world, AT(36, 3, 12), AT(44, 3, 12), 0.5, &hit) == CB_OK &&
           NEAR(hit.position.x, 39.3, 0.02));
    EXPECT(cb_collision_cast_box(t->world, west, east, AT(1, 1, 1), NULL, &hit) == CB_OK &&
           NEAR(hit.position.x, 15, 0.01));
    bool clear;
    EXPECT(cb_collision_test_sight(t->world, AT(2, 1, 14), AT(50, 1, 14), &clear) == CB_OK &&
           clear);
    const SIZED(cb_pin_def, def, .from = {12, 8, 20});
    SIZED(cb_pin, pin, );
    EXPECT(cb_pin_find(t->world, &def, &pin) == CB_OK && pin.found && NEAR(pin.point.x, 16, 0.1));
    return CB_OK;
}

const tour_leg tour_air[] = {
    {"flight", fly}, {"rebuilds", rebuild}, {"trips", dive}, {"collision", cast}, {NULL, NULL}};
