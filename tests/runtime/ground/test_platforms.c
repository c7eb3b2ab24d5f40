// Queries on platforms that are turned, tilted and moving, and the platforms' own lives.
#include "base/random.h"
#include "runtime/ground/fleet.h"
#include "runtime/world.h"
#include "streaming/bundle.h"
#include "tests/runtime/harbour.h"
#include "tests/support/game.h"

#define assert_at(point, wanted, within_m) assert_near(cb_distance(point, wanted), 0, within_m)

static cb_platform_id platform_at(harbour *h, cb_vec3 at)
{
    cb_platform_id platform;
    assert_int_equal(cb_nav_find_platform(h->query, at, &platform), CB_OK);
    return platform;
}

static cb_status nearest(harbour *h, cb_vec3 at, cb_vec3 *point)
{
    return cb_nav_find_nearest(h->query, at, 2, point);
}

TEST(a_turned_platform_is_walked_in_world_space)
{
    harbour h;
    harbour_open(&h, 0);
    cb_vec3 point;
    assert_int_equal(nearest(&h, (cb_vec3){6, 0, 0}, &point), CB_OFF_MESH); // No part of the city.

    // A quarter turn takes the ferry's +X to -Z.
    const cb_platform_id ferry = harbour_add(&h, "ferry", (cb_pose){{100, 5, 0}, {0, 1, 0, 1}});
    const cb_vec3 fore = {100, 5, -8}, aft = {100, 5, 8};
    assert_int_equal(cb_platform_to_world(h.world, ferry, (cb_vec3){8, 0, 0}, &point), CB_OK);
    assert_at(point, fore, 1e-9);
    assert_int_equal(nearest(&h, (cb_vec3){108, 5, 0}, &point), CB_OFF_MESH);
    assert_int_equal(harbour_path(&h, fore, aft), CB_OK);
    assert_near(h.path.length_m, 2 * hypot(5.5, 1.5) + 5, HARBOUR_SLACK_M);
    assert_near(fabs(h.points[1].x - 100), 1.5, HARBOUR_SLACK_M);

    cb_nav_hit hit = {.struct_size = sizeof hit};
    assert_int_equal(cb_nav_cast_ray(h.query, fore, aft, &hit), CB_OK);
    assert_true(hit.blocked);
    assert_at(hit.point, ((cb_vec3){100, 5, -2.5}), HARBOUR_SLACK_M);
    assert_at(hit.normal, ((cb_vec3){0, 0, -1}), 0.2); // The outline is simplified.
    harbour_close(&h);
}

TEST(the_nearer_of_platform_and_city_wins)
{
    harbour h;
    harbour_open(&h, 0);
    const cb_platform_id ferry = harbour_add(&h, "ferry", pose_at(20, 1.5, 0));
    assert_int_equal(platform_at(&h, (cb_vec3){26, 0.6, 0}), 0);
    assert_int_equal(platform_at(&h, (cb_vec3){26, 1.0, 0}), ferry);
    assert_int_equal(platform_at(&h, (cb_vec3){26, 1.5, 5}), 0);
    assert_int_equal(harbour_path(&h, (cb_vec3){26, 1.5, 0}, (cb_vec3){26, 0, 0}), CB_UNREACHABLE);

    harbour_move(&h, ferry, pose_at(20, 0, 0));
    assert_int_equal(platform_at(&h, (cb_vec3){26, 0.3, 0}), ferry);

    // Those who stand on it need no zone.
    for (uint32_t zone = 0; zone < cb_world_zone_count(h.world); zone++) {
        cb_world_unload_zone(h.world, zone, NULL);
    }
    harbour_update(&h);
    assert_int_equal(harbour_path(&h, (cb_vec3){26, 0, 0}, (cb_vec3){14, 0, 0}), CB_OK);
    cb_vec3 point;
    assert_int_equal(nearest(&h, (cb_vec3){26, 0, 4}, &point), CB_NOT_LOADED);
    harbour_close(&h);
}

TEST(a_path_follows_the_ground_of_a_platform_on_its_side)
{
    harbour h;
    harbour_open(&h, CB_NAV_FOLLOW_GROUND);
    harbour_add(&h, "barge", (cb_pose){{0, 100, 0}, {1, 0, 0, 1}}); // Its +Y is the world's +Z.
    assert_int_equal(harbour_path(&h, (cb_vec3){-10, 100, 0}, (cb_vec3){10, 100, 0}), CB_OK);
    double highest = 0;
    for (uint32_t i = 0; i < h.path.count; i++) {
        assert_near(h.points[i].y, 100, 1e-6);
        highest = fmax(highest, h.points[i].z);
    }
    assert_near(highest, 2, 0.6);
    harbour_close(&h);
}

typedef struct answers {
    cb_status statuses[4];
    bool is_over_mesh;
    cb_vec3 nearest, random, corners[64];
    cb_nav_hit hit;
    cb_nav_path path;
} answers;

static void ask(harbour *h, cb_vec3 from, cb_vec3 to, uint64_t seed, answers *a)
{
    *a = (answers){.hit = {.struct_size = sizeof a->hit}};
    a->statuses[0] = nearest(h, from, &a->nearest);
    a->is_over_mesh =
        a->statuses[0] == CB_OK && hypot(a->nearest.x - from.x, a->nearest.z - from.z) < 0.02;
    a->statuses[1] = cb_nav_cast_ray(h->query, from, to, &a->hit);
    a->statuses[2] = cb_nav_find_random_point(h->query, from, 5, &seed, &a->random);
    a->statuses[3] = harbour_path(h, from, to);
    a->path = h->path;
    memcpy(a->corners, h->points, sizeof a->corners);
}

static void assert_carried(const answers *rest, const answers *posed, const cb_transform *t)
{
    const double within_m = 1e-3;
    assert_memory_equal(rest->statuses, posed->statuses, sizeof rest->statuses);
    if (rest->statuses[0] == CB_OK) {
        assert_at(posed->nearest, cb_transform_point(t, rest->nearest), within_m);
        assert_at(posed->hit.point, cb_transform_point(t, rest->hit.point), within_m);
        assert_at(posed->hit.normal, cb_transform_vector(t, rest->hit.normal), within_m);
    }
    // From a point off the mesh, rounding chooses among the polygons that share the nearest vertex,
    // and so the order in which they are drawn from.
    if (rest->is_over_mesh) {
        assert_at(posed->random, cb_transform_point(t, rest->random), within_m);
    }
    assert_int_equal(posed->path.count, rest->path.count);
    assert_near(posed->path.cost, rest->path.cost, within_m);
    for (uint32_t i = 0; i < rest->path.count; i++) {
        assert_at(posed->corners[i], cb_transform_point(t, rest->corners[i]), within_m);
    }
}

static cb_vec3 draw_point(uint64_t *seed, cb_vec3 half)
{
    const double x = cb_random_between(seed, -1, 1), y = cb_random_between(seed, -1, 1);
    return (cb_vec3){x * half.x, y * half.y, cb_random_between(seed, -1, 1) * half.z};
}

TEST(answers_in_any_pose_are_those_at_rest_carried_along)
{
    harbour h;
    harbour_open(&h, CB_NAV_FOLLOW_GROUND);
    const cb_vec3 berth = {0, 64, 0}, half = {22, 1.5, 8};
    const cb_platform_id barge = harbour_add(&h, "barge", pose_at(0, 0, 0));
    const uint64_t epoch = harbour_epoch(&h);
    uint64_t seed = 4;
    int paths = 0, draws = 0;
    for (int i = 0; i < 1000; i++) {
        const cb_vec3 from = cb_add(berth, draw_point(&seed, half));
        const cb_vec3 to = cb_add(berth, draw_point(&seed, half));
        answers rest, posed;
        harbour_move(&h, barge, (cb_pose){.position = berth});
        ask(&h, from, to, (uint64_t)i, &rest);

        const cb_vec3 axis = draw_point(&seed, (cb_vec3){1, 1, 1});
        cb_pose pose = {draw_point(&seed, (cb_vec3){1e5, 50, 1e5}), {axis.x, axis.y, axis.z, 0.5}};
        pose.position.y += 200;
        cb_transform t = cb_transform_from_parts((cb_vec3){1, 1, 1}, pose.rotation, pose.position);
        t.origin = cb_transform_point(&t, cb_scale(berth, -1));
        harbour_move(&h, barge, pose);
        ask(&h, cb_transform_point(&t, from), cb_transform_point(&t, to), (uint64_t)i, &posed);
        assert_carried(&rest, &posed, &t);
        draws += rest.is_over_mesh;
        paths += rest.statuses[3] == CB_OK;
    }
    assert_in_range(draws, 300, 999);
    assert_in_range(paths, 300, 999);
    assert_int_equal(harbour_epoch(&h), epoch);
    harbour_close(&h);
}

TEST(changes_wait_for_the_update_and_an_id_never_returns)
{
    harbour h;
    harbour_open(&h, 0);
    cb_platform_id ids[100];
    cb_vec3 point;
    for (int i = 0; i < 100; i++) {
        const cb_pose pose = pose_at(0, 10.0 * (i + 1), 0);
        assert_int_equal(cb_platform_add(h.world, "ferry", &pose, &ids[i], NULL), CB_OK);
    }
    assert_int_equal(nearest(&h, (cb_vec3){6, 10, 0}, &point), CB_OFF_MESH);
    harbour_update(&h);
    for (int i = 0; i < 100; i++) {
        assert_int_equal(platform_at(&h, (cb_vec3){6, 10.0 * (i + 1), 0}), ids[i]);
    }

    const cb_pose away = pose_at(50, 10, 0);
    assert_int_equal(cb_platform_set_pose(h.world, ids[0], &away), CB_OK);
    assert_int_equal(cb_platform_remove(h.world, ids[1]), CB_OK);
    assert_int_equal(platform_at(&h, (cb_vec3){6, 10, 0}), ids[0]);
    assert_int_equal(platform_at(&h, (cb_vec3){6, 20, 0}), ids[1]);
    harbour_update(&h);
    assert_int_equal(cb_platform_to_local(h.world, ids[0], (cb_vec3){56, 10, 0}, &point), CB_OK);
    assert_at(point, ((cb_vec3){6, 0, 0}), 0);
    assert_int_equal(nearest(&h, (cb_vec3){6, 20, 0}, &point), CB_OFF_MESH);
    assert_int_not_equal(harbour_add(&h, "barge", pose_at(0, 20, 0)), ids[1]);
    assert_int_equal(cb_platform_set_pose(h.world, ids[1], &away), CB_NOT_FOUND);
    harbour_close(&h);
}

TEST(a_platform_follows_the_states)
{
    harbour h;
    harbour_open(&h, 0);
    const cb_vec3 fore = {8, 50, 0}, aft = {-8, 50, 0};
    cb_platform_id ferry;
    const cb_pose pose = pose_at(0, 50, 0);
    assert_int_equal(cb_platform_add(h.world, "ferry", &pose, &ferry, NULL), CB_OK);
    harbour_set(&h, "cargo", "deck");
    assert_int_equal(harbour_path(&h, fore, aft), CB_UNREACHABLE);
    harbour_set(&h, "cargo", "none");
    assert_int_equal(harbour_path(&h, fore, aft), CB_OK);
    harbour_close(&h);
}

TEST(wrong_calls_are_refused)
{
    harbour h;
    harbour_open(&h, 0);
    cb_platform_id ferry;
    cb_error error;
    cb_pose pose = pose_at(0, 0, 0);
    assert_int_equal(cb_platform_add(h.world, "fery", &pose, &ferry, &error), CB_NOT_FOUND);
    assert_contains(error.message, "\"fery\"");
    assert_int_equal(cb_platform_add(h.world, "ferry", NULL, &ferry, &error), CB_ERR_ARGUMENT);
    ferry = harbour_add(&h, "ferry", pose);
    for (int i = 0; i < 4; i++) {
        pose = pose_at(0, 9, 0);
        pose.rotation[i] = NAN;
        assert_int_equal(cb_platform_set_pose(h.world, ferry, &pose), CB_ERR_ARGUMENT);
    }
    pose = pose_at(INFINITY, 0, 0);
    assert_int_equal(cb_platform_set_pose(h.world, ferry, &pose), CB_ERR_ARGUMENT);
    assert_int_equal(cb_platform_set_dock(h.world, ferry, "port", true), CB_NOT_FOUND);
    const cb_platform_id strangers[] = {0, ferry + 1, ferry + 1000, ferry + (1ULL << 32),
                                        UINT64_MAX};
    for (size_t i = 0; i < sizeof strangers / sizeof strangers[0]; i++) {
        assert_int_equal(cb_platform_remove(h.world, strangers[i]), CB_NOT_FOUND);
    }
    harbour_move(&h, ferry, (cb_pose){.rotation = {0, 1e-300, 0, 0}});
    assert_int_equal(platform_at(&h, (cb_vec3){6, 0, 0}), ferry);
    harbour_close(&h);
}

// Takes up where an earlier call failed.
static cb_status launch(game *self, harbour *h, cb_platform_id *ferry)
{
    const cb_pose pose = pose_at(0, 50, 0);
    cb_status status = h->world ? CB_OK : game_open_world(self, &h->world);
    if (status == CB_OK && !*ferry) {
        status = cb_platform_add(h->world, "ferry", &pose, ferry, NULL);
    }
    status = status == CB_OK ? cb_world_set_state(h->world, "cargo", "deck", NULL) : status;
    return status == CB_OK ? cb_world_update(h->world, NULL) : status;
}

TEST(any_failed_allocation_can_be_retried_and_moving_needs_none)
{
    harbour_bake();
    int failing_call = 0;
    for (bool failed = true; failed; failing_call++) {
        game self = {.failing_call = failing_call};
        harbour h = {0};
        cb_platform_id ferry = 0;
        const cb_status status = launch(&self, &h, &ferry);
        failed = self.calls > failing_call;
        assert_true(failed ? status == CB_ERR_MEMORY || status == CB_ERR_IO : status == CB_OK);
        self.failing_call = -1;
        assert_int_equal(launch(&self, &h, &ferry), CB_OK);
        const cb_nav_query_def def = {.struct_size = sizeof def, .max_nodes = 1024};
        assert_int_equal(cb_nav_query_create(h.world, &def, &h.query, NULL), CB_OK);

        const int calls = self.calls;
        harbour_dock(&h, ferry, NULL, true);
        harbour_move(&h, ferry, pose_at(0, 60, 0));
        assert_int_equal(harbour_path(&h, (cb_vec3){5, 60, 0}, (cb_vec3){-8, 60, 0}), CB_OK);
        assert_int_equal(harbour_path(&h, (cb_vec3){8, 60, 0}, (cb_vec3){5, 60, 0}),
                         CB_UNREACHABLE);
        assert_int_equal(self.calls, calls);
        harbour_close(&h);
        assert_int_equal(self.held, 0);
    }
    assert_true(failing_call > 100);
}

TEST(a_chunk_that_is_cut_short_is_refused)
{
    harbour h;
    harbour_open(&h, 0);
    cb_chunk whole;
    assert_int_equal(cb_store_unpack(cb_world_store(h.world), CB_CHUNK_NAV_PLATFORMS, &whole, NULL),
                     CB_OK);
    cb_chunk chunk = whole;
    for (chunk.content.size = 0; chunk.content.size <= whole.content.size; chunk.content.size++) {
        cb_platform_table table;
        assert_int_equal(cb_platform_table_read(&chunk, 2, UINT32_MAX, NULL, &table, NULL),
                         chunk.content.size < whole.content.size ? CB_ERR_CORRUPT : CB_OK);
        cb_platform_table_free(NULL, &table);
    }
    cb_chunk_free(NULL, &whole);
    harbour_close(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_turned_platform_is_walked_in_world_space),
        scratch_test(the_nearer_of_platform_and_city_wins),
        scratch_test(a_path_follows_the_ground_of_a_platform_on_its_side),
        scratch_test(answers_in_any_pose_are_those_at_rest_carried_along),
        scratch_test(changes_wait_for_the_update_and_an_id_never_returns),
        scratch_test(a_platform_follows_the_states),
        scratch_test(wrong_calls_are_refused),
        scratch_test(any_failed_allocation_can_be_retried_and_moving_needs_none),
        scratch_test(a_chunk_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
