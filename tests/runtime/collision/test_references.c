// Casts through seeded scenes, beside Embree and beside exact distances to every triangle.
#include "tests/runtime/collision/jumble.h"
#include "tests/runtime/collision/placed.h"
#include "tests/svo/distance.h"

#define TOLERANCE_M 1e-4

static const cb_vec3 centres[] = {{0, 0, 0}, {5831002.25, 1500, -4511003.5}};

typedef struct trial {
    cb_world *world;
    placed_faces placed;
    uint64_t seed;
} trial;

static void begin(trial *self, size_t index)
{
    self->seed = 100 + index;
    write_jumble(index, centres[index]);
    self->world = bake_collision();
    cb_error error;
    assert_ok(placed_faces_load("scene.json", centres[index], &self->placed, &error), error);
}

static void end(trial *self)
{
    placed_faces_free(&self->placed);
    cb_world_close(self->world);
}

static cb_vec3 random_place(trial *self)
{
    const cb_vec3 at = random_vector(&self->seed, 1.1 * JUMBLE_REACH_M);
    return cb_add(self->placed.origin, (cb_vec3){at.x, at.y / 4, at.z});
}

// One in three runs along an axis.
static cb_vec3 random_end(trial *self, cb_vec3 from, int round)
{
    const cb_vec3 to = random_place(self);
    const cb_vec3 straight[] = {
        {to.x, from.y, from.z}, {from.x, to.y, from.z}, {from.x, from.y, to.z}};
    return round % 9 < 3 ? straight[round % 9] : to;
}

// Where Embree's floats and our skin may rightly differ: on an edge of some triangle.
static bool is_on_an_edge(const trial *self, cb_vec3 at)
{
    for (size_t i = 0; i < 3 * self->placed.faces.count; i++) {
        const cb_vec3 *corners = self->placed.faces.items[i / 3].corners;
        const cb_vec3 edge = cb_sub(corners[(i + 1) % 3], corners[i % 3]);
        const double share = cb_dot(cb_sub(at, corners[i % 3]), edge) / cb_dot(edge, edge);
        if (cb_distance(at, cb_add(corners[i % 3], cb_scale(edge, CB_CLAMP(share, 0, 1)))) <
            TOLERANCE_M) {
            return true;
        }
    }
    return false;
}

static bool agrees(const trial *self, const cb_collision_hit *hit, const cb_face *face,
                   double distance_m, cb_vec3 way)
{
    if (!face || !hit->blocked) {
        return !face && !hit->blocked;
    }
    cb_vec3 normal = cb_triangle_normal(face->corners[0], face->corners[1], face->corners[2]);
    normal = cb_scale(normal, (cb_dot(normal, way) < 0 ? 1 : -1) / cb_length(normal));
    const double slant = fabs(cb_dot(normal, way)) / cb_length(way);
    return fabs(hit->distance_m - distance_m) * slant < TOLERANCE_M &&
           cb_distance(hit->normal, normal) < 1e-3 &&
           exact_point_distance(face->corners, hit->point) < TOLERANCE_M &&
           strcmp(hit->material, self->placed.scene.materials.items[face->material].name) == 0;
}

TEST(test_rays_meet_what_embree_meets)
{
    for (size_t index = 0; index < CB_COUNT_OF(centres); index++) {
        trial self;
        begin(&self, index);
        int hits = 0, excused = 0;
        for (int round = 0; round < 30000; round++) {
            const cb_vec3 from = random_place(&self), to = random_end(&self, from, round);
            cb_collision_hit hit = {.struct_size = sizeof hit};
            bool clear;
            assert_int_equal(cb_collision_cast_ray(self.world, from, to, &hit), CB_OK);
            assert_int_equal(cb_collision_test_sight(self.world, from, to, &clear), CB_OK);
            double distance_m;
            const cb_face *face = embree_cast(&self.placed, from, to, &distance_m);
            hits += hit.blocked;
            if (clear == hit.blocked || !agrees(&self, &hit, face, distance_m, cb_sub(to, from))) {
                const double from_ends_m = CB_MIN(hit.distance_m, cb_distance(hit.point, to));
                assert_that(hit.blocked ? from_ends_m < 0.01 || is_on_an_edge(&self, hit.point)
                                        : distance_m < 0.01,
                            "ray %d: %.6f m, and Embree's %.6f m", round, hit.distance_m,
                            distance_m);
                excused++;
            }
        }
        assert_in_range(hits, 6000, 24000);
        assert_in_range(excused, 0, 15);
        end(&self);
    }
}

// A sphere, or with no radius a box.
typedef struct shape {
    double radius_m;
    cb_vec3 half;
    double rotation[4];
    cb_transform frame;
} shape;

// From the triangle to the shape less `inset_m`. It is zero or less where they overlap.
static double gap(const shape *body, cb_vec3 centre, const cb_vec3 corners[3], double inset_m)
{
    cb_vec3 local[3];
    for (int i = 0; i < 3; i++) {
        const cb_vec3 v = cb_sub(corners[i], centre);
        local[i] =
            (cb_vec3){cb_dot(v, body->frame.x), cb_dot(v, body->frame.y), cb_dot(v, body->frame.z)};
    }
    if (body->radius_m > 0) {
        return exact_point_distance(local, (cb_vec3){0}) - body->radius_m + inset_m;
    }
    const cb_vec3 half = cb_sub(body->half, (cb_vec3){inset_m, inset_m, inset_m});
    return exact_box_distance(local, (cb_box){cb_scale(half, -1), half});
}

// No step is longer than the gap, so none can pass through the triangle. The gap is convex along
// the way, so once it grows it never shrinks.
static bool passes(const shape *body, cb_vec3 from, cb_vec3 to, const cb_vec3 corners[3])
{
    const double length_m = cb_distance(from, to);
    double last_m = INFINITY;
    for (double come_m = 0; come_m < length_m;) {
        const double gap_m = gap(body, cb_lerp(from, to, come_m / length_m), corners, TOLERANCE_M);
        if (gap_m < 1e-6 || gap_m >= last_m) {
            return gap_m >= 1e-6;
        }
        come_m += last_m = gap_m;
    }
    return true;
}

static void check_hit(const trial *self, const shape *body, cb_vec3 from,
                      const cb_collision_hit *hit)
{
    const cb_vec3 freed = cb_add(hit->position, cb_scale(hit->normal, hit->depth_m + 0.01));
    const double reach_m = body->radius_m + cb_length(body->half) + 0.01;
    const double length_m = cb_distance(from, hit->position);
    bool touches = false;
    for (size_t i = 0; i < self->placed.faces.count; i++) {
        const cb_vec3 *corners = self->placed.faces.items[i].corners;
        const double size_m =
            cb_distance(corners[0], corners[1]) + cb_distance(corners[0], corners[2]);
        if (cb_distance(corners[0], from) + cb_distance(corners[0], hit->position) >
            length_m + 2 * (reach_m + size_m)) {
            continue;
        }
        assert_true(passes(body, from, hit->position, corners));
        touches |= hit->blocked && exact_point_distance(corners, hit->point) < TOLERANCE_M &&
                   gap(body, hit->position, corners, 0) < TOLERANCE_M &&
                   fabs(gap(body, freed, corners, 0) - 0.01) < 2 * TOLERANCE_M;
    }
    assert_true(touches == hit->blocked);
}

static shape random_shape(uint64_t *seed, bool is_box)
{
    const cb_vec3 size = random_vector(seed, 1.2), turn = random_vector(seed, 1);
    shape body = {.rotation = {0, 0, 0, 1}};
    if (!is_box) {
        body.radius_m = 0.01 + fabs(size.x);
    } else {
        body.half = (cb_vec3){0.01 + fabs(size.x), 0.01 + fabs(size.y), 0.01 + fabs(size.z)};
        if (cb_random_below(seed, 4) > 0) {
            memcpy(body.rotation, (double[]){turn.x, turn.y, turn.z, 0.4}, sizeof body.rotation);
        }
    }
    body.frame = cb_transform_from_parts((cb_vec3){1, 1, 1}, body.rotation, (cb_vec3){0});
    return body;
}

static void try_shapes(bool is_box, int rounds)
{
    for (size_t index = 0; index < CB_COUNT_OF(centres); index++) {
        trial self;
        begin(&self, index);
        int stopped = 0, overlapping = 0;
        for (int round = 0; round < rounds; round++) {
            const shape body = random_shape(&self.seed, is_box);
            const cb_vec3 from = random_place(&self);
            const cb_vec3 to = cb_lerp(from, random_end(&self, from, round), 0.5);
            cb_collision_hit hit = {.struct_size = sizeof hit};
            assert_int_equal(
                is_box ? cb_collision_cast_box(self.world, from, to, body.half, body.rotation, &hit)
                       : cb_collision_cast_sphere(self.world, from, to, body.radius_m, &hit),
                CB_OK);
            assert_near(cb_distance(from, hit.position), hit.distance_m, 1e-6);
            assert_true(hit.blocked || cb_distance(hit.position, to) == 0);
            check_hit(&self, &body, from, &hit);
            stopped += hit.blocked && hit.depth_m == 0;
            overlapping += hit.depth_m > 0;
        }
        assert_true(stopped > rounds / 10 && overlapping > rounds / 20);
        end(&self);
    }
}

TEST(test_spheres_stop_at_their_first_touch)
{
    try_shapes(false, 1500);
}

TEST(test_boxes_stop_at_their_first_touch)
{
    try_shapes(true, 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_rays_meet_what_embree_meets),
        scratch_test(test_spheres_stop_at_their_first_touch),
        scratch_test(test_boxes_stop_at_their_first_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
