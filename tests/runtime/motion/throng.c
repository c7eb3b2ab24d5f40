#include "tests/runtime/motion/throng.h"

// The mesh keeps the agent's radius from walls, less what simplifying its outline takes.
#define WALL_GAP_M 0.1

void throng_open(throng *t, site s)
{
    const char *trails = getenv("CB_TEST_TRAILS");
    const cb_crowd_def def = {.struct_size = sizeof def, .max_movers = THRONG_MOST};
    *t = (throng){.site = s, .trails = trails ? fopen(trails, "a") : NULL};
    cb_nav_query_destroy(s.query); // For one that has the defaults.
    assert_int_equal(cb_nav_query_create(s.world, NULL, &t->site.query, NULL), CB_OK);
    assert_int_equal(cb_crowd_create(s.world, &def, &t->crowd, NULL), CB_OK);
}

void throng_open_yard(throng *t, const cb_box *boxes, uint32_t count)
{
    char objects[8192] = SITE_GROUND;
    for (uint32_t i = 0; i < count; i++) {
        const cb_vec3 at = cb_lerp(boxes[i].min, boxes[i].max, 0.5);
        const cb_vec3 size = cb_sub(boxes[i].max, boxes[i].min);
        const size_t used = strlen(objects);
        snprintf(objects + used, sizeof objects - used,
                 "{'type': 'box', 'position': [%f, %f, %f], 'size': [%f, %f, %f]},", at.x, at.y,
                 at.z, size.x, size.y, size.z);
    }
    throng_open(t, site_bake("'settings': {'tile_size': 16},", objects));
    for (; t->box_count < count; t->box_count++) {
        t->boxes[t->box_count] = boxes[t->box_count];
    }
}

void throng_close(throng *t)
{
    for (uint32_t i = 0; i < t->count; i++) {
        cb_follower_destroy(t->followers[i]);
    }
    if (t->trails) {
        fputc('\n', t->trails);
        fclose(t->trails);
    }
    cb_crowd_destroy(t->crowd);
    site_close(&t->site);
}

uint32_t throng_add(throng *t, cb_vec3 at, cb_ground_mover_def def)
{
    cb_error error;
    def.struct_size = sizeof def;
    def.radius_m = def.radius_m > 0 ? def.radius_m : 0.3;
    assert_ok(cb_crowd_add(t->crowd, t->count, &def, &error), error);
    t->bodies[t->count] = (cb_body){.position = at, .facing = {1, 0, 0}};
    t->radii_m[t->count] = def.radius_m;
    return t->count++;
}

void throng_steer(throng *t, uint32_t index, uint32_t kind, cb_vec3 vector)
{
    const cb_ground_intent intent = {.struct_size = sizeof intent, .kind = kind, .vector = vector};
    assert_int_equal(cb_crowd_steer(t->crowd, index, &intent), CB_OK);
}

void throng_send(throng *t, uint32_t index, cb_vec3 goal)
{
    if (!t->followers[index]) {
        assert_int_equal(cb_follower_create(t->site.world, NULL, &t->followers[index], NULL),
                         CB_OK);
    }
    t->steps[index] = (cb_follower_step){.struct_size = sizeof t->steps[index]};
    assert_int_equal(cb_follower_set_goal(t->followers[index], t->site.query, goal), CB_OK);
}

cb_ground_mover_info throng_info(const throng *t, uint32_t index)
{
    cb_ground_mover_info info = {.struct_size = sizeof info};
    assert_int_equal(cb_crowd_get_info(t->crowd, index, &info), CB_OK);
    return info;
}

// Narrows a segment's span to the part of it that lies between two planes.
static void clip(double from, double to, double low, double high, double span[2])
{
    if (from == to) {
        span[1] = from < low || from > high ? -1 : span[1];
        return;
    }
    const double a = (low - from) / (to - from), b = (high - from) / (to - from);
    span[0] = fmax(span[0], fmin(a, b));
    span[1] = fmin(span[1], fmax(a, b));
}

static void check_step(const throng *t, uint32_t index, cb_vec3 from, double gap_m)
{
    const cb_vec3 to = t->bodies[index].position;
    for (uint32_t i = 0; i < t->box_count; i++) {
        const cb_box box = t->boxes[i];
        double span[2] = {0, 1};
        clip(from.x, to.x, box.min.x, box.max.x, span);
        clip(from.z, to.z, box.min.z, box.max.z, span);
        assert_that(span[0] > span[1] && cb_box_distance(box, to) > gap_m,
                    "mover %u meets box %u on its way to (%f, %f)", index, i, to.x, to.z);
    }
    for (uint32_t i = 0; i < index && !t->may_overlap; i++) {
        const double apart_m = cb_distance(t->bodies[i].position, to);
        assert_that(apart_m >= t->radii_m[i] + t->radii_m[index] - THRONG_OVERLAP_M,
                    "movers %u and %u are %f m apart", i, index, apart_m);
    }
}

void throng_tick(throng *t, double dt_s)
{
    cb_vec3 before[THRONG_MOST];
    const uint32_t count = t->count;
    assert_int_equal(cb_world_update(t->site.world, NULL), CB_OK);
    assert_int_equal(cb_crowd_begin(t->crowd, t->bodies, count, dt_s), CB_OK);
    for (uint32_t i = 0; i < count; i++) {
        before[i] = t->bodies[i].position;
        if (t->followers[i]) {
            cb_follower_update(t->followers[i], t->site.query, before[i], &t->steps[i]);
            assert_int_equal(cb_crowd_follow(t->crowd, i, &t->steps[i]), CB_OK);
        }
    }
    assert_int_equal(cb_crowd_move(t->crowd, t->site.query, 0, count), CB_OK);
    for (uint32_t i = 0; i < count; i++) {
        check_step(t, i, before[i], WALL_GAP_M);
        if (t->trails) {
            const cb_vec3 at = t->bodies[i].position;
            fprintf(t->trails, "%u %f %f %f\n", i, at.x, at.z, t->radii_m[i]);
        }
    }
}

void throng_run(throng *t, double seconds)
{
    for (long i = lround(seconds / THRONG_TICK_S); i > 0; i--) {
        throng_tick(t, THRONG_TICK_S);
    }
}

double throng_arrive(throng *t, double limit_s, double dt_s)
{
    for (int ticks = 1;; ticks++) {
        throng_tick(t, dt_s);
        uint32_t late = 0;
        while (late < t->count && throng_info(t, late).arrived) {
            late++;
        }
        if (late == t->count) {
            return ticks * dt_s;
        }
        assert_that(ticks * dt_s < limit_s, "mover %u is still at (%f, %f)", late,
                    t->bodies[late].position.x, t->bodies[late].position.z);
    }
}
