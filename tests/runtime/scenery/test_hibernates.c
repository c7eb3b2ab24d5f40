// Hibernates against the scene that they came from, and against a scan of all of it.
#include "base/random.h"
#include "builders/scene/scene.h"
#include "runtime/scenery/hibernates/format.h"
#include "tests/runtime/scenery/viewer.h"
#include "tests/support/command.h"

enum { PROP_COUNT = 900, ROUNDS = 40 };

static cb_vec3 random_point(uint64_t *seed, double reach)
{
    const double x = cb_random_between(seed, -reach, reach),
                 y = cb_random_between(seed, -reach, reach);
    return (cb_vec3){x, y / 8, cb_random_between(seed, -reach, reach)};
}

// Boxes in two colours over four districts. Every third is turned inside a prefab that is then
// stretched, which shears it, and every fifth is mirrored.
static void bake_props(cb_scene *scene)
{
    cb_writer text = {0};
    uint64_t seed = 7;
    cb_writer_format(
        &text,
        "{'version': 1, 'prefabs': {'leaning': {'objects': [{'type': 'box', 'size': [1, 4, 2], "
        "'rotation': [0.3, 0.1, 0.4, 0.8]}]}}, 'objects': [");
    for (int i = 0; i < PROP_COUNT; i++) {
        const cb_vec3 at = random_point(&seed, 200), turn = random_point(&seed, 1);
        cb_writer_format(
            &text,
            "%s{%s, 'lod': 'hibernate', 'position': [%g, %g, %g], 'rotation': [%g, %g, %g, 0.5], "
            "'scale': [%g, 1, %g], 'color': [%d, 0, 0]}",
            i ? "," : "",
            i % 3 ? "'type': 'box', 'size': [2, 9, 0.1]" : "'type': 'prefab', 'prefab': 'leaning'",
            at.x, at.y, at.z, turn.x, turn.y, turn.z, i % 5 ? 1.5 : -3.0,
            cb_random_between(&seed, 0.1, 6), i % 2);
    }
    cb_writer_format(&text, "]}");
    write_scene("scene.json", (const char *)text.data);
    cb_writer_free(&text);
    bake_products("scene.json", "world", "art,hibernates");
    cb_error error;
    assert_ok(cb_scene_load("scene.json", &(cb_scene_options){0}, scene, &error), error);
}

static cb_vec3 corner_of(const cb_transform *box, int corner)
{
    return cb_transform_point(
        box, (cb_vec3){(corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5});
}

// How far a box is inside the view: negative if all its corners are outside one plane.
static double depth_in_view(const cb_transform *box, const cb_hibernate_view *view)
{
    double least = view->far_m - cb_distance(box->origin, view->eye);
    for (const double *p = view->planes; p < view->planes + 4 * (size_t)view->plane_count; p += 4) {
        const cb_vec3 normal = {p[0], p[1], p[2]};
        double most = -INFINITY;
        for (int corner = 0; corner < 8; corner++) {
            most = CB_MAX(most, cb_dot(normal, cb_sub(corner_of(box, corner), view->eye)) + p[3]);
        }
        least = CB_MIN(least, most / cb_length(normal));
    }
    return least;
}

static uint32_t times_listed(const viewer *self, const cb_transform *box, cb_vec3 eye)
{
    uint32_t times = 0;
    for (uint32_t i = 0; i < self->list.instance_count; i++) {
        const cb_art_instance *instance = &self->instances[i];
        if (fabs(instance->rows[0][3] + eye.x - box->origin.x) > 0.01) {
            continue;
        }
        const cb_transform found = transform_of_art(instance, eye);
        const double bound_m =
            0.01 + 0.0034 * (cb_length(box->x) + cb_length(box->y) + cb_length(box->z)) / 2;
        bool same = true;
        for (int corner = 0; corner < 8; corner++) {
            same &= cb_distance(corner_of(&found, corner), corner_of(box, corner)) <= bound_m;
        }
        times += same;
    }
    return times;
}

static void check_draws(const viewer *self)
{
    uint32_t next = 0;
    assert_true(self->list.draw_count <= 4); // Two colours, mirrored or not.
    for (const cb_hibernate_draw *draw = self->draws; draw < self->draws + self->list.draw_count;
         draw++) {
        cb_art_batch info = {.struct_size = sizeof info};
        assert_int_equal(cb_art_get_batch(self->world, draw->zone, draw->batch, &info), CB_OK);
        assert_int_equal(info.index_count, 36);
        assert_int_equal(draw->first_instance, next);
        for (; next < draw->first_instance + draw->instance_count; next++) {
            const cb_transform found = transform_of_art(&self->instances[next], (cb_vec3){0});
            assert_int_equal(cb_transform_determinant(&found) < 0, info.mirrored);
        }
    }
    assert_int_equal(next, self->list.instance_count);
}

TEST(culling_lists_what_a_scan_of_the_scene_finds)
{
    cb_scene scene = {0};
    bake_props(&scene);
    viewer *self = viewer_create(open_world("world"), (cb_hibernates_def){0});
    assert_int_equal(viewer_move(self, (cb_vec3){0, 1e4, 0}), CB_OK);
    assert_int_equal(viewer_cull(self, (cb_hibernate_view){0}), PROP_COUNT);
    uint64_t seed = 1;
    uint32_t total = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        double planes[4 * 6];
        for (size_t i = 0; i < CB_COUNT_OF(planes); i++) {
            planes[i] =
                i % 4 < 3 ? cb_random_between(&seed, -2, 2) : cb_random_between(&seed, -20, 200);
        }
        cb_hibernate_view view = {
            .plane_count = round % 7, .planes = planes, .eye = random_point(&seed, 200)};
        view.far_m = cb_random_between(&seed, 20, 500);
        uint32_t unexplained = viewer_cull(self, view);
        total += unexplained;
        check_draws(self);
        for (size_t i = 0; i < scene.instances.count; i++) {
            const cb_transform *box = &scene.instances.items[i].transform;
            const uint32_t times = times_listed(self, box, view.eye);
            const double depth_m = depth_in_view(box, &view);
            assert_that(fabs(depth_m) < 0.05 || times == (depth_m > 0), "round %u, prop %zu", round,
                        i);
            unexplained -= times;
        }
        assert_int_equal(unexplained, 0);
    }
    assert_in_range(total, ROUNDS * PROP_COUNT / 20, ROUNDS * PROP_COUNT / 2);
    viewer_destroy(self);
    cb_scene_free(&scene);
}

static bool is_awake(const viewer *self, cb_vec3 centre)
{
    for (uint32_t i = 0; i < self->awake_count; i++) {
        if (cb_distance(self->awake[i].centre, centre) < 0.01) {
            return true;
        }
    }
    return false;
}

TEST(a_walk_wakes_the_near_ones_and_draws_each_prop_once)
{
    cb_scene scene = {0};
    bake_props(&scene);
    viewer *self =
        viewer_create(open_world("world"), (cb_hibernates_def){.wake_m = 50, .sleep_m = 80});
    bool was_awake[PROP_COUNT] = {0};
    uint64_t seed = 2;
    uint32_t lingering = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const cb_vec3 at = cb_add((cb_vec3){8 * round - 160, 0, 0}, random_point(&seed, 30));
        assert_int_equal(viewer_move(self, at), CB_OK);
        for (size_t i = 0; i < PROP_COUNT; i++) {
            const cb_vec3 centre = scene.instances.items[i].transform.origin;
            const double spare_m = (was_awake[i] ? 80 : 50) - cb_distance(centre, at);
            was_awake[i] = is_awake(self, centre);
            assert_that(fabs(spare_m) < 0.01 || was_awake[i] == (spare_m > 0), "round %d, prop %zu",
                        round, i);
            lingering += was_awake[i] && cb_distance(centre, at) > 50;
        }
        assert_int_equal(viewer_count_drawn(self), PROP_COUNT);
    }
    assert_true(lingering > 100);
    viewer_destroy(self);
    cb_scene_free(&scene);
}

TEST(a_record_keeps_any_matrix_within_its_bound)
{
    uint64_t seed = 3;
    for (int round = 0; round < 20000; round++) {
        cb_art_instance given, found;
        double largest[3] = {0};
        for (int column = 0; column < 3; column++) {
            const double scale = exp2(cb_random_between(&seed, -20, 31));
            for (int row = 0; row < 3; row++) {
                given.rows[row][column] = (float)(scale * cb_random_between(&seed, -1, 1));
                largest[column] = CB_MAX(largest[column], fabsf(given.rows[row][column]));
            }
            given.rows[column][3] =
                (float)(column == 1 ? cb_random_between(&seed, -1e5, 1e5) : round % 1025 / 8.0);
        }
        uint8_t record[CB_RECORD_SIZE];
        cb_record_pack(&given, 128, record);
        cb_record_unpack(record, (cb_vec3){0}, &found);
        for (int i = 0; i < 9; i++) {
            assert_near(found.rows[i / 3][i % 3], given.rows[i / 3][i % 3], largest[i % 3] / 511);
        }
        const cb_vec3 centre = cb_record_centre(record, 128);
        assert_near(centre.x, given.rows[0][3], 128.0 / 32768);
        assert_near(centre.y, given.rows[1][3], 1.0 / 128);
        assert_near(centre.z, given.rows[2][3], 128.0 / 32768);
    }
}

static cb_status check_flock(cb_hibernate_cluster cluster, size_t bytes_cut)
{
    cb_writer bytes = {0};
    cb_flock flock = {.twin = 1, .cluster_count = 1, .record_count = 1};
    cb_flock_write_head(&flock, &bytes);
    cb_cluster_write(&cluster, &bytes);
    cb_writer_put(&bytes, (uint8_t[CB_RECORD_SIZE]){0}, CB_RECORD_SIZE);
    const cb_chunk chunk = {.version = CB_FLOCK_VERSION,
                            .content = {bytes.data, bytes.size - bytes_cut}};
    const cb_status status = cb_flock_check(&chunk, &flock, NULL);
    cb_writer_free(&bytes);
    return status;
}

TEST(a_damaged_flock_is_refused)
{
    for (size_t cut = 0; cut <= 76; cut++) {
        assert_int_equal(check_flock((cb_hibernate_cluster){.end = 1}, cut),
                         cut ? CB_ERR_CORRUPT : CB_OK);
    }
    const cb_hibernate_cluster damaged[] = {{.end = 0},
                                            {.end = 2},
                                            {.end = 1, .batch = 1},
                                            {.end = 1, .min = {1}},
                                            {.end = 1, .half_size = {NAN}}};
    for (size_t i = 0; i < CB_COUNT_OF(damaged); i++) {
        assert_int_equal(check_flock(damaged[i], 0), CB_ERR_CORRUPT);
    }
}

TEST(one_that_is_wider_than_a_tile_stays_art_with_a_warning)
{
    write_scene(
        "scene.json",
        "{'version': 1, 'objects': ["
        "{'type': 'box', 'name': 'cable', 'size': [300, 1, 1], 'lod': 'hibernate'},"
        "{'type': 'box', 'size': [1, 5, 1]}, {'type': 'box', 'size': [1, 5, 1], 'lod': 'base'}]}");
    const char *warning = json_text(citybake(0, "build", "scene.json", "-o", "world", "--only",
                                             "hibernates", "--no-cache", "--json")
                                        ->json,
                                    "warnings.0");
    assert_contains(warning, "cable");
    assert_contains(warning, "wider than a tile");
    assert_near(json_number(citybake(0, "info", "world", "--json")->json, "hibernates.count"), 1,
                0);
    citybake(0, "verify", "world");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(culling_lists_what_a_scan_of_the_scene_finds),
        scratch_test(a_walk_wakes_the_near_ones_and_draws_each_prop_once),
        cmocka_unit_test(a_record_keeps_any_matrix_within_its_bound),
        cmocka_unit_test(a_damaged_flock_is_refused),
        scratch_test(one_that_is_wider_than_a_tile_stays_art_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
