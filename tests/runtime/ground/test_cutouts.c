// Cut-outs on hand-made meshes, whose agent has a radius of 0.5 m and whose cells are 1 m wide.
#include "tests/runtime/ground/cut_checks.h"
#include "tests/runtime/ground/field.h"
#include "tests/support/game.h"

#define RADIUS_M 0.5
#define EXCESS_M 0.2

static const cb_box square = {{0, 0, 0}, {24, 0, 24}};

static field_def open_ground(uint64_t seed)
{
    return (field_def){3, 3, 8, .fine = seed % 3 == 0, .seed = seed};
}

static void update(field *f)
{
    assert_int_equal(cb_ground_update(f->ground, NULL), CB_OK);
}

static cb_cutout_id add(field *f, cb_cutout_def def)
{
    cb_cutout_id id;
    assert_int_equal(cb_cutouts_add(f->ground, &def, &id, NULL), CB_OK);
    return id;
}

static double least_gap(const cb_cutout_def *defs, size_t count, cb_vec3 a, cb_vec3 b)
{
    double gap = INFINITY;
    for (size_t i = 0; i < count; i++) {
        gap = fmin(gap, cutout_gap(&defs[i], a, b));
    }
    return gap;
}

static cb_vec3 pick_clear(const field_def *def, const cb_cutout_def *defs, size_t count,
                          uint64_t *seed)
{
    for (;;) {
        const cb_vec3 at = field_pick(def, seed);
        if (least_gap(defs, count, at, at) > RADIUS_M + 2 * EXCESS_M) {
            return at;
        }
    }
}

TEST(paths_keep_the_radius_and_are_the_shortest_that_do)
{
    int detours = 0, refusals = 0;
    for (uint64_t round = 1; round <= 60; round++) {
        uint64_t seed = round;
        const field_def def = open_ground(round);
        field *f = field_make(&def);
        cb_cutout_def defs[16];
        const size_t count = CB_COUNT_OF(defs);
        cutouts_scatter(defs, count, square, &seed);
        for (size_t i = 0; i < count; i++) {
            add(f, defs[i]);
        }
        update(f);
        for (int i = 0; i < 5; i++) {
            const cb_vec3 from = pick_clear(&def, defs, count, &seed);
            const cb_vec3 to = pick_clear(&def, defs, count, &seed);
            const cb_status status = field_path(f, from, to);
            assert_true(status == CB_OK || status == CB_UNREACHABLE);
            const double length_m = status == CB_OK ? f->path.length_m : INFINITY;
            assert_true(length_m >= cutouts_shortest(defs, count, 0.47, square, from, to) - 0.01);
            assert_true(length_m <=
                        cutouts_shortest(defs, count, RADIUS_M + EXCESS_M, square, from, to) +
                            0.01);
            for (uint32_t k = 1; status == CB_OK && k < f->path.count; k++) {
                assert_true(least_gap(defs, count, f->points[k - 1], f->points[k]) >= RADIUS_M);
            }
            detours += status == CB_OK && f->path.count > 2;
            refusals += status != CB_OK;
        }
        field_free(f);
    }
    assert_true(detours > 100 && refusals > 0);
}

TEST(paths_cross_borders_between_areas_that_are_cut)
{
    int found = 0;
    for (uint64_t round = 1; round <= 40; round++) {
        uint64_t seed = round;
        field_def def = open_ground(round);
        def.shapes[def.shape_count++] = (field_shape){0, 9, 24, 14, .road = true};
        field *f = field_make(&def);
        cb_cutout_def defs[14];
        const size_t count = CB_COUNT_OF(defs);
        cutouts_scatter(defs, count, square, &seed);
        for (size_t i = 0; i < count; i++) {
            add(f, defs[i]);
        }
        update(f);
        for (int i = 0; i < 20; i++) {
            const cb_vec3 from = pick_clear(&def, defs, count, &seed);
            const cb_vec3 to = pick_clear(&def, defs, count, &seed);
            assert_int_equal(cb_nav_set_area_cost(f->query, "road", 1), CB_OK);
            const cb_status status = field_path(f, from, to);
            const double shortest_m = f->path.length_m;
            assert_int_equal(cb_nav_set_area_cost(f->query, "road", 3), CB_OK);
            assert_int_equal(field_path(f, from, to), status);
            for (uint32_t k = 1; status == CB_OK && k < f->path.count; k++) {
                assert_true(least_gap(defs, count, f->points[k - 1], f->points[k]) >= RADIUS_M);
            }
            assert_true(status != CB_OK ||
                        (f->path.cost >= shortest_m - 1e-6 && f->path.cost <= 3.1 * shortest_m));
            found += status == CB_OK && f->path.cost > shortest_m + 1;
        }
        field_free(f);
    }
    assert_true(found > 200);
}

static int hill(int x, int z)
{
    return 2 * x + z;
}

TEST(crowded_cuts_are_sound_whatever_their_order_and_leave_no_trace)
{
    for (uint64_t round = 1; round <= 40; round++) {
        uint64_t seed = round;
        field_def def = open_ground(round);
        def.height = round % 2 ? hill : NULL;
        field_scatter(&def, 6);
        field *f = field_make(&def), *g = field_make(&def);
        const uint64_t baked = ground_fingerprint(f->ground);
        cb_cutout_def defs[30];
        cb_cutout_id ids[CB_COUNT_OF(defs)];
        cutouts_scatter(defs, CB_COUNT_OF(defs), (cb_box){{-2, 0, -2}, {26, 3, 26}}, &seed);
        field_unload(g, 4);
        for (size_t i = 0; i < CB_COUNT_OF(defs); i++) {
            ids[i] = add(f, defs[i]);
            const cb_cutout_def last = defs[CB_COUNT_OF(defs) - 1 - i];
            cb_cutout_def elsewhere = last;
            elsewhere.centre.x += 9;
            const cb_cutout_id id = add(g, elsewhere);
            update(g);
            assert_int_equal(cb_cutouts_move(g->ground, id, last.centre, last.yaw_degrees), CB_OK);
        }
        assert_int_equal(ground_fingerprint(f->ground), baked);
        assert_int_equal(field_load(g, 4), CB_OK);
        update(f);
        update(g);
        check_cut_ground(f->ground);
        assert_int_equal(ground_fingerprint(g->ground), ground_fingerprint(f->ground));
        for (size_t i = 0; i < CB_COUNT_OF(defs); i++) {
            assert_int_equal(cb_cutouts_remove(f->ground, ids[i]), CB_OK);
            update(f);
        }
        assert_int_equal(ground_fingerprint(f->ground), baked);
        field_free(f);
        field_free(g);
    }
}

TEST(the_area_removed_is_that_of_the_grown_shape)
{
    const field_def def = open_ground(1);
    field *f = field_make(&def);
    const cb_vec3 middle = {12.3, 1, 15.9};
    const cb_cutout_def defs[] = {cutout_box(middle, (cb_vec3){9, 2, 4}, 25),
                                  cutout_cylinder(middle, 5, 2)};
    const double areas[] = {9 * 4 + 26 * RADIUS_M + CB_PI / 4, CB_PI * 5.5 * 5.5};
    for (int i = 0; i < 2; i++) {
        const cb_cutout_id id = add(f, defs[i]);
        update(f);
        assert_near(24 * 24 - ground_area_m2(f->ground), areas[i] * 1.015, areas[i] * 0.015);
        assert_int_equal(cb_cutouts_remove(f->ground, id), CB_OK);
    }
    add(f, cutout_cylinder((cb_vec3){9e5, 0, 0}, 1e6, 2));
    update(f);
    assert_near(ground_area_m2(f->ground), 0, 0);
    assert_int_equal(field_path(f, (cb_vec3){1, 0, 1}, middle), CB_OFF_MESH);
    field_free(f);
}

TEST(nothing_leaks_between_shapes_whose_margins_touch)
{
    const field_def def = open_ground(2);
    for (int degrees = -40; degrees <= 40; degrees += 2) {
        field *f = field_make(&def);
        const double turn = degrees * CB_PI / 180;
        for (int i = -10; i <= 10; i++) {
            const cb_vec3 at = {12 + 2 * i * cos(turn), 1, 12 - 2 * i * sin(turn)};
            add(f, i % 3 ? cutout_box(at, (cb_vec3){1, 2, 0.01}, degrees)
                         : cutout_cylinder(at, 0.5, 2));
        }
        update(f);
        assert_int_equal(field_path(f, (cb_vec3){12, 0, 1}, (cb_vec3){12, 0, 23}), CB_UNREACHABLE);
        field_free(f);
    }
}

TEST(nearest_points_rays_and_random_points_keep_out)
{
    for (int sloping = 0; sloping < 2; sloping++) {
        field_def def = open_ground(4);
        def.height = sloping ? hill : NULL;
        field *f = field_make(&def);
        const cb_cutout_def box = cutout_box((cb_vec3){12, 0, 12}, (cb_vec3){8, 40, 4}, 30);
        add(f, box);
        update(f);
        uint64_t seed = 1;
        for (int i = 0; i < 200; i++) {
            cb_vec3 at = field_pick(&def, &seed), point;
            at.y = sloping * (0.2 * at.x + 0.1 * at.z);
            assert_int_equal(cb_nav_find_nearest(f->query, at, 5, &point), CB_OK);
            assert_true(cutout_gap(&box, point, point) >= RADIUS_M);
            assert_true(cb_distance(at, point) < 1e-6 ||
                        cutout_gap(&box, point, point) <= RADIUS_M + EXCESS_M);
            assert_true(cb_distance(at, point) < 1e-6 ||
                        cutout_gap(&box, at, at) <= RADIUS_M + EXCESS_M);

            cb_nav_hit hit = {.struct_size = sizeof hit};
            assert_int_equal(cb_nav_cast_ray(f->query, point, box.centre, &hit), CB_OK);
            assert_true(hit.blocked);
            assert_near(cutout_gap(&box, point, hit.point), RADIUS_M + EXCESS_M / 2, EXCESS_M / 2);

            assert_int_equal(cb_nav_find_random_point(f->query, point, 6, &seed, &point), CB_OK);
            assert_true(cutout_gap(&box, point, point) >= RADIUS_M);
        }
        field_free(f);
    }
}

TEST(ids_outlive_neither_removal_nor_a_restore_that_lacks_them)
{
    const field_def def = open_ground(5);
    field *f = field_make(&def), *g = field_make(&def);
    const cb_cutout_def post = cutout_cylinder((cb_vec3){8, 1, 8}, 1, 2);
    const cb_cutout_id first = add(f, post);
    assert_int_equal(cb_cutouts_remove(f->ground, first), CB_OK);
    const cb_cutout_id second = add(f, post);
    assert_int_equal(cb_cutouts_remove(f->ground, first), CB_NOT_FOUND);
    assert_int_equal(cb_cutouts_move(f->ground, 0, post.centre, 0), CB_NOT_FOUND);
    assert_int_equal(cb_cutouts_move(f->ground, second, (cb_vec3){NAN, 0, 0}, 0), CB_ERR_ARGUMENT);
    update(f);
    const uint64_t epoch = f->ground->epoch;
    assert_int_equal(cb_cutouts_move(f->ground, second, post.centre, 0), CB_OK);
    update(f);
    assert_int_equal(f->ground->epoch, epoch);

    const cb_cutout_id lost = add(g, cutout_cylinder((cb_vec3){20, 1, 20}, 1, 2));
    update(g);
    const cb_cutout saved[] = {{.id = second, .def = post}, {.id = second, .def = post}};
    assert_int_equal(cb_cutouts_restore(g->ground, saved, 2, NULL), CB_ERR_ARGUMENT);
    assert_int_equal(cb_cutouts_restore(g->ground, saved, 1, NULL), CB_OK);
    update(g);
    assert_int_equal(ground_fingerprint(g->ground), ground_fingerprint(f->ground));
    assert_int_equal(cb_cutouts_remove(g->ground, lost), CB_NOT_FOUND);
    assert_int_equal(cb_cutouts_remove(g->ground, second), CB_OK);
    assert_int_not_equal(add(g, post), second);
    field_free(f);
    field_free(g);
}

TEST(each_failed_allocation_leaves_the_old_mesh_and_the_change_waiting)
{
    field *f = field_bake(&(field_def){2, 2, 8, .seed = 1});
    game ledger = {.failing_call = -1};
    const cb_allocator allocator = {sizeof allocator, game_allocate, game_release, &ledger};
    assert_int_equal(field_open(f, &allocator), CB_OK);
    const cb_cutout_id id = add(f, cutout_box((cb_vec3){3, 1, 8}, (cb_vec3){2, 2, 4}, 10));
    for (size_t slot = 0; slot < f->count; slot++) {
        int failing = 0;
        do {
            ledger.failing_call = ledger.calls + failing++;
        } while (field_load(f, slot) == CB_ERR_MEMORY);
    }
    ledger.failing_call = -1;
    check_cut_ground(f->ground);
    const uint64_t before = ground_fingerprint(f->ground);
    assert_int_equal(cb_cutouts_move(f->ground, id, (cb_vec3){8, 1, 3}, 70), CB_OK);
    int failures = 0;
    for (;; failures++) {
        ledger.failing_call = ledger.calls + failures;
        if (cb_ground_update(f->ground, NULL) == CB_OK) {
            break;
        }
        assert_int_equal(ground_fingerprint(f->ground), before);
    }
    assert_true(failures > 10);
    check_cut_ground(f->ground);
    field_close(f);
    assert_int_equal(ledger.held, 0);
    field_free(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_keep_the_radius_and_are_the_shortest_that_do),
        cmocka_unit_test(paths_cross_borders_between_areas_that_are_cut),
        cmocka_unit_test(crowded_cuts_are_sound_whatever_their_order_and_leave_no_trace),
        cmocka_unit_test(the_area_removed_is_that_of_the_grown_shape),
        cmocka_unit_test(nothing_leaks_between_shapes_whose_margins_touch),
        cmocka_unit_test(nearest_points_rays_and_random_points_keep_out),
        cmocka_unit_test(ids_outlive_neither_removal_nor_a_restore_that_lacks_them),
        cmocka_unit_test(each_failed_allocation_leaves_the_old_mesh_and_the_change_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
