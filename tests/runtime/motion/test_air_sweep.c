// Sweeps agents along smoothed paths and real trajectories, against the source triangles.
#include "base/random.h"
#include "tests/runtime/motion/sky.h"

#include <stdio.h>

enum { SEEDS = 3, FLIGHTS = 12, WALLS = 26, SHARDS = 60, TRIANGLES = 2 * WALLS + SHARDS };

#define SURFACE_Y 20.3

typedef struct course {
    cb_vec3 triangles[TRIANGLES][3];
    uint64_t seed, random;
    cb_world *world;
    int flights, bent_paths;
    double glide_s, told_to_glide_s, least_gap_m;
} course;

static double point_to_segment(cb_vec3 p, cb_vec3 a, cb_vec3 b)
{
    const cb_vec3 ab = cb_sub(b, a);
    const double t = cb_dot(ab, ab) > 0 ? cb_dot(cb_sub(p, a), ab) / cb_dot(ab, ab) : 0;
    return cb_distance(p, cb_lerp(a, b, CB_CLAMP(t, 0, 1)));
}

// The nearest points are at an end of one, or else where the common normal meets both.
static double segment_to_segment(cb_vec3 p, cb_vec3 q, cb_vec3 a, cb_vec3 b)
{
    double least = fmin(fmin(point_to_segment(p, a, b), point_to_segment(q, a, b)),
                        fmin(point_to_segment(a, p, q), point_to_segment(b, p, q)));
    const cb_vec3 normal = cb_cross(cb_sub(q, p), cb_sub(b, a));
    if (cb_dot(normal, normal) > 0) {
        const double t =
            cb_dot(cb_cross(cb_sub(a, p), cb_sub(b, a)), normal) / cb_dot(normal, normal);
        least = fmin(least, point_to_segment(cb_lerp(p, q, CB_CLAMP(t, 0, 1)), a, b));
    }
    return least;
}

static bool is_over(cb_vec3 p, const cb_vec3 corners[3], cb_vec3 normal)
{
    bool over = true;
    for (int i = 0; i < 3; i++) {
        over &= cb_dot(cb_triangle_normal(corners[i], corners[(i + 1) % 3], p), normal) >= 0;
    }
    return over;
}

static double segment_to_triangle(cb_vec3 p, cb_vec3 q, const cb_vec3 corners[3])
{
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    const double from = cb_dot(cb_sub(p, corners[0]), normal) / cb_length(normal);
    const double to = cb_dot(cb_sub(q, corners[0]), normal) / cb_length(normal);
    if (from * to < 0 && is_over(cb_lerp(p, q, from / (from - to)), corners, normal)) {
        return 0;
    }
    double least = fmin(is_over(p, corners, normal) ? fabs(from) : INFINITY,
                        is_over(q, corners, normal) ? fabs(to) : INFINITY);
    for (int i = 0; i < 3; i++) {
        least = fmin(least, segment_to_segment(p, q, corners[i], corners[(i + 1) % 3]));
    }
    return least;
}

static bool is_far(cb_vec3 p, const cb_vec3 corners[3], double far_m)
{
    const cb_box box = cb_box_include((cb_box){corners[0], corners[0]}, corners[1]);
    return cb_box_distance(cb_box_include(box, corners[2]), p) > far_m;
}

static void sweep(course *self, cb_vec3 from, cb_vec3 to, double radius_m, bool swims)
{
    const double far_m = radius_m + 1 + cb_distance(from, to);
    for (int i = 0; i < TRIANGLES; i++) {
        if (!is_far(from, self->triangles[i], far_m)) {
            const double gap_m = segment_to_triangle(from, to, self->triangles[i]) - radius_m;
            assert_that(gap_m > 0, "seed %d, flight %d: %.4f m into triangle %d", (int)self->seed,
                        self->flights, -gap_m, i);
            self->least_gap_m = fmin(self->least_gap_m, gap_m);
        }
    }
    const bool over_pool = to.x > -64 && to.x < 128 && to.z > -64 && to.z < 128;
    assert_int_equal(over_pool && to.y < SURFACE_Y, swims);
}

// Every point of the curve is within the control points' distance of the chord.
static void sweep_curve(course *self, cb_curve curve, double radius_m, bool swims)
{
    const cb_vec3 *p = curve.points;
    const double bulge_m =
        fmax(point_to_segment(p[1], p[0], p[3]), point_to_segment(p[2], p[0], p[3]));
    if (bulge_m < 1e-3) {
        sweep(self, p[0], p[3], radius_m + bulge_m, swims);
        return;
    }
    const cb_vec3 a = cb_lerp(p[0], p[1], 0.5), b = cb_lerp(p[1], p[2], 0.5);
    const cb_vec3 c = cb_lerp(p[2], p[3], 0.5), ab = cb_lerp(a, b, 0.5), bc = cb_lerp(b, c, 0.5);
    sweep_curve(self, (cb_curve){{p[0], a, ab, cb_lerp(ab, bc, 0.5)}}, radius_m, swims);
    sweep_curve(self, (cb_curve){{cb_lerp(ab, bc, 0.5), bc, c, p[3]}}, radius_m, swims);
}

static cb_vec3 random_point(course *self, cb_vec3 low, cb_vec3 high)
{
    const double x = cb_random_between(&self->random, low.x, high.x);
    const double y = cb_random_between(&self->random, low.y, high.y);
    return (cb_vec3){x, y, cb_random_between(&self->random, low.z, high.z)};
}

static cb_vec3 random_offset(course *self, double x, double y)
{
    return random_point(self, (cb_vec3){-x, -y, -x}, (cb_vec3){x, y, x});
}

// Leaning walls and loose shards, none of any thickness, standing in a pool.
static void build_course(course *self)
{
    cb_vec3(*next)[3] = self->triangles;
    for (int i = 0; i < WALLS; i++) {
        const cb_vec3 foot = random_point(self, (cb_vec3){0, -2, 0}, (cb_vec3){64, 6, 64});
        const cb_vec3 along = random_offset(self, 14, 0);
        const cb_vec3 top = cb_add(cb_add(foot, (cb_vec3){0, 42, 0}), random_offset(self, 6, 6));
        memcpy(next++, (cb_vec3[]){foot, cb_add(foot, along), top}, sizeof *next);
        memcpy(next++, (cb_vec3[]){top, cb_add(foot, along), cb_add(top, along)}, sizeof *next);
    }
    for (int i = 0; i < SHARDS; i++, next++) {
        const cb_vec3 centre = random_point(self, (cb_vec3){0}, (cb_vec3){64, 44, 64});
        for (int k = 0; k < 3; k++) {
            (*next)[k] = cb_add(centre, random_offset(self, 7, 4));
        }
    }
    FILE *file = fopen("course.obj", "w");
    assert_that(file, "cannot write course.obj");
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        const cb_vec3 p = self->triangles[i / 3][i % 3];
        fprintf(file, "v %.9g %.9g %.9g\n%s", p.x, p.y, p.z, i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    assert_int_equal(fclose(file), 0);
    self->world =
        sky_bake("{'type': 'mesh', 'file': 'course.obj', 'solid': false},"
                 "{'type': 'water', 'size': [192, 24.3, 192], 'position': [32, 8.15, 32]}");
}

static uint32_t random_path(course *self, cb_air_query *query, bool swims, cb_vec3 *corners)
{
    const cb_vec3 low = {0, swims ? 1 : 22, 0}, high = {64, swims ? 18 : 38, 64};
    cb_air_path path = {.struct_size = sizeof path, .capacity = SKY_CORNERS, .points = corners};
    for (int i = 0; i < 100; i++) {
        const cb_vec3 from = random_point(self, low, high), to = random_point(self, low, high);
        if (cb_air_find_path(query, from, to, &path) == CB_OK) {
            return path.count;
        }
    }
    fail_msg("seed %d has no paths", (int)self->seed);
    return 0;
}

// The fastest that it can be going that way, and still stop.
static double safe_speed(cb_air_query *query, cb_vec3 at, cb_vec3 way, cb_air_mover_def def,
                         double top)
{
    cb_air_hit hit = {.struct_size = sizeof hit};
    const double stopping_m = top * top / (2 * def.acceleration_m_s2);
    assert_int_equal(cb_air_cast_agent(query, 0, at, cb_add(at, cb_scale(way, stopping_m)), &hit),
                     CB_OK);
    return top * sqrt(hit.fraction) * 0.99;
}

static void fly_once(course *self, cb_air_query *query, double radius_m, bool swims)
{
    static const double ticks_s[] = {1.0 / 144, 1.0 / 60, 1.0 / 30, 0.1, 0}; // Zero is uneven.
    const double tick_s = ticks_s[self->flights % 5];
    const cb_air_mode mode = (cb_air_mode)(self->flights % 2);
    cb_air_mover_def def = sky_limits();
    def.max_speed_m_s = cb_random_between(&self->random, 8, 30);
    def.acceleration_m_s2 = cb_random_between(&self->random, 5, 25);

    cb_vec3 corners[SKY_CORNERS];
    const uint32_t count = random_path(self, query, swims, corners);
    cb_vec3 way = random_offset(self, 1, 0.3);
    way = cb_normalise(way);
    const sky_path path = sky_smooth(query, (cb_air_smooth_def){.heading = way}, corners, count);
    for (uint32_t i = 0; i < path.result.curve_count; i++) {
        sweep_curve(self, path.curves[i], radius_m, swims);
    }

    const double speed = safe_speed(query, corners[0], way, def, def.max_speed_m_s / (1 + swims));
    const cb_body body = {corners[0], cb_scale(way, speed), way};
    sky_pilot pilot = sky_pilot_create(self->world, query, def, mode, body);
    if (self->flights % 3 == 2) { // The taut path, which grazes every corner.
        cb_curve legs[SKY_CORNERS];
        for (uint32_t i = 0; i + 1 < count; i++) {
            legs[i] = sky_smooth(query, (cb_air_smooth_def){0}, corners + i, 2).curves[0];
        }
        assert_int_equal(cb_air_mover_set_path(pilot.mover, legs, count - 1), CB_OK);
    } else {
        assert_int_equal(cb_air_mover_set_path(pilot.mover, path.curves, path.result.curve_count),
                         CB_OK);
    }
    double arrived_s = INFINITY;
    while (pilot.time_s < arrived_s + 3) {
        const bool had_arrived = pilot.state.arrived;
        pilot.tick_s = tick_s > 0 ? tick_s : cb_random_between(&self->random, 0.005, 0.1);
        sky_tick(&pilot);
        sweep(self, pilot.before.position, pilot.body.position, radius_m, swims);
        assert_that(pilot.state.status == CB_OK && pilot.time_s < 20 + path.result.length_m,
                    "seed %d, flight %d: %s, with %.2f m to go after %.1f s", (int)self->seed,
                    self->flights, cb_status_name(pilot.state.status), pilot.state.remaining_m,
                    pilot.time_s);
        if (pilot.state.arrived && !had_arrived) {
            arrived_s = pilot.time_s;
            assert_true(point_to_segment(corners[count - 1], pilot.before.position,
                                         pilot.body.position) <= 0.25);
        }
        self->told_to_glide_s += mode == CB_AIR_GLIDE ? pilot.tick_s : 0;
        self->glide_s += pilot.state.mode == CB_AIR_GLIDE ? pilot.tick_s : 0;
    }
    self->bent_paths += count > 2;
    self->flights++;
    cb_air_mover_destroy(pilot.mover);
}

TEST(the_distance_is_exact)
{
    const cb_vec3 corners[3] = {{0, 0, 0}, {4, 0, 0}, {0, 0, 4}};
    assert_near(segment_to_triangle((cb_vec3){1, 5, 1}, (cb_vec3){1, -5, 1}, corners), 0, 0);
    assert_near(segment_to_triangle((cb_vec3){1, 5, 1}, (cb_vec3){1, 2, 1}, corners), 2, 1e-12);
    assert_near(segment_to_triangle((cb_vec3){3, 5, 3}, (cb_vec3){3, -4, 3}, corners), sqrt(2),
                1e-12);
}

TEST(nothing_is_touched_and_all_arrive)
{
    static const struct {
        const char *name;
        double radius_m;
        bool swims;
    } agents[] = {{"gnat", 0.1, false},
                  {"bird", 0.5, false},
                  {"dragon", 1.7, false},
                  {"minnow", 0.1, true},
                  {"whale", 1.7, true}};
    course self = {.least_gap_m = INFINITY};
    for (self.seed = 1; self.seed <= SEEDS; self.seed++) {
        self.random = self.seed;
        build_course(&self);
        for (size_t i = 0; i < sizeof agents / sizeof *agents; i++) {
            cb_air_query *query = sky_query(self.world, agents[i].name);
            for (int k = 0; k < FLIGHTS; k++) {
                fly_once(&self, query, agents[i].radius_m, agents[i].swims);
            }
            cb_air_query_destroy(query);
        }
        cb_world_close(self.world);
    }

    // The course must be tight enough to test something, and gliders must not just hover round it.
    assert_true(self.bent_paths > self.flights / 2 && self.least_gap_m < 0.2);
    assert_true(self.glide_s > self.told_to_glide_s / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_distance_is_exact),
        scratch_test(nothing_is_touched_and_all_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
