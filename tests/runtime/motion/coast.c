#include "tests/runtime/motion/coast.h"

#include "base/text.h"

#include <stdio.h>

static void add_object(char *text, size_t size, const char *type, cb_box box)
{
    const cb_vec3 middle = cb_lerp(box.min, box.max, 0.5), extent = cb_sub(box.max, box.min);
    const size_t used = strlen(text);
    (void)snprintf(text + used, size - used,
                   "%s{'type': '%s', 'position': [%.9g, %.9g, %.9g], 'size': [%.9g, %.9g, %.9g]}",
                   used ? ", " : "", type, middle.x, middle.y, middle.z, extent.x, extent.y,
                   extent.z);
}

coast *coast_bake(const cb_box *boxes, size_t count, cb_box water)
{
    char objects[4096] = "";
    for (size_t i = 0; i < count; i++) {
        add_object(objects, sizeof objects, "box", boxes[i]);
    }
    if (!cb_box_is_empty(water)) {
        add_object(objects, sizeof objects, "water", water);
    }
    char *text = cb_format(
        "{'version': 1, 'settings': {'tile_size': 64,"
        " 'flight_bounds': [[-40, -13, -20], [40, 30, 20]]}, 'agents': {"
        " 'walker': {'radius': 0.5}, 'bird': {'radius': 0.5, 'media': ['air']},"
        " 'fish': {'radius': 0.5, 'media': ['water']},"
        " 'crow': {'radius': 0.5, 'media': ['ground', 'air']},"
        " 'diver': {'radius': 0.5, 'media': ['air', 'water']},"
        " 'frog': {'radius': 0.5, 'media': ['ground', 'water']},"
        " 'duck': {'radius': 0.5, 'media': ['ground', 'air', 'water']}}, 'objects': [%s]}",
        objects);
    assert_that(text, "out of memory");
    write_scene("scene.json", text);
    free(text);
    bake_products("scene.json", "world", "nav,svo");
    coast *c = calloc(1, sizeof *c);
    assert_that(c, "out of memory");
    *c = (coast){.world = open_world("world"), .boxes = boxes, .box_count = count};
    return c;
}

void coast_free(coast *c)
{
    cb_trip_query_destroy(c->query);
    cb_world_close(c->world);
    free(c);
}

void coast_be(coast *c, const char *agent)
{
    cb_trip_query_destroy(c->query);
    const cb_trip_query_def def = {.struct_size = sizeof def, .agent = agent};
    cb_error error;
    assert_ok(cb_trip_query_create(c->world, &def, &c->query, &error), error);
}

cb_vec3 coast_exit(const coast *c, uint32_t leg)
{
    return c->points[c->legs[leg + 1].first_point - 1];
}

cb_vec3 coast_entry(const coast *c, uint32_t leg)
{
    return c->points[c->legs[leg + 1].first_point];
}

static void check_clear(const coast *c, cb_vec3 root, double slack_m)
{
    cb_vec3 centre = root;
    for (size_t i = 0; i < c->box_count; i++) {
        const cb_box box = c->boxes[i];
        const cb_vec3 under = {root.x, box.max.y, root.z};
        if (cb_box_distance(box, under) < COAST_RADIUS_M && root.y > box.max.y - 0.11) {
            centre.y = CB_MAX(centre.y, box.max.y + COAST_RADIUS_M);
        }
    }
    for (size_t i = 0; i < c->box_count; i++) {
        assert_that(cb_box_distance(c->boxes[i], centre) > COAST_RADIUS_M - slack_m,
                    "(%g, %g, %g) touches box %zu", root.x, root.y, root.z, i);
    }
}

void coast_check_clear(const coast *c, cb_vec3 root)
{
    check_clear(c, root, 1e-6);
}

static void check_leg(coast *c, uint32_t index)
{
    const cb_trip_leg *leg = &c->legs[index];
    const cb_vec3 *points = c->points + leg->first_point;
    // The navmesh's outline rounds a corner only to within a cell.
    const double slack_m = leg->medium == CB_MEDIUM_GROUND ? 0.2 : 1e-6;
    for (uint32_t i = 1; i < leg->point_count; i++) {
        for (int k = 0; k <= 200; k++) {
            check_clear(c, cb_lerp(points[i - 1], points[i], k / 200.0), slack_m);
        }
    }
    const size_t used = strlen(c->story);
    (void)snprintf(c->story + used, sizeof c->story - used, leg->transition ? "%s %s " : "%s",
                   cb_medium_name(leg->medium), cb_transition_name(leg->transition));
    if (!leg->transition) {
        return;
    }
    const cb_vec3 to = coast_entry(c, index);
    cb_body body = {.position = coast_exit(c, index), .facing = leg->facing};
    const cb_transition_def def = {.struct_size = sizeof def, .kind = leg->transition, .to = &to};
    cb_transition *transition = NULL;
    cb_error error;
    assert_ok(cb_transition_create(c->world, &transition, &error), error);
    assert_ok(cb_transition_begin(transition, c->query, &def, &body, NULL, &error), error);
    while (cb_transition_update(transition, c->query, &body, 0.02, NULL) == CB_PENDING) {
        coast_check_clear(c, body.position);
    }
    assert_near(cb_distance(body.position, to), 0, 1e-3);
    cb_transition_destroy(transition);
}

cb_status coast_ask(coast *c, cb_trip_request request)
{
    request.struct_size = sizeof request;
    c->trip = (cb_trip){.struct_size = sizeof c->trip,
                        .points = c->points,
                        .capacity = sizeof c->points / sizeof *c->points,
                        .legs = c->legs,
                        .leg_capacity = sizeof c->legs / sizeof *c->legs};
    c->story[0] = '\0';
    const cb_status status = cb_trip_find_path(c->query, &request, &c->trip);
    for (uint32_t i = 0; status == CB_OK && i < c->trip.leg_count; i++) {
        check_leg(c, i);
    }
    return status;
}

cb_status coast_go(coast *c, cb_vec3 from, cb_vec3 to)
{
    return coast_ask(c, (cb_trip_request){.from = from, .to = to});
}
