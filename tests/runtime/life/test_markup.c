// Queries against a scan of every mark, absent zones, states, reloads, damage, and pinning.
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "runtime/life/markup/format.h"
#include "tests/runtime/republish.h"

enum { MOST_MARKS = 2048, SAMPLES = 12 };

static cb_world *bake_towers(void)
{
    cb_writer text = {0};
    cb_writer_format(&text, "{'version':1,'settings':{'tile_size':32},'objects':["
                            "{'type':'box','size':[150,1,150],'position':[0,-0.5,0]}");
    uint64_t seed = 3;
    for (int i = 0; i < 25; i++) {
        const uint32_t height = 4 + cb_random_below(&seed, 25), yaw = cb_random_below(&seed, 90);
        cb_writer_format(&text, ",{'type':'box','size':[%d,%u,11],'position':[%d,%g,%d],'yaw':%u}",
                         4 + i, height, i % 5 * 24 - 48, height / 2.0, i / 5 * 24 - 48, yaw);
    }
    cb_writer_format(&text, "]}");
    write_scene("scene.json", (const char *)text.data);
    cb_writer_free(&text);
    bake_products("scene.json", "world", "markup");
    return open_world("world");
}

static cb_vec3 random_point(uint64_t *seed, double half_m, double low, double high)
{
    const double x = cb_random_between(seed, -half_m, half_m);
    const double y = cb_random_between(seed, low, high);
    return (cb_vec3){x, y, cb_random_between(seed, -half_m, half_m)};
}

static cb_vec3 point_of(const cb_mark *mark, double s, double t)
{
    return cb_add(cb_lerp(mark->a, mark->b, s), cb_scale(mark->rise, t));
}

// A ternary search along each side, which shares nothing with the library's projection.
static double distance_to(const cb_mark *mark, cb_vec3 at)
{
    double shares[2] = {0, 0};
    for (int side = 0; side < 2; side++) {
        double low = 0, high = 1;
        for (int i = 0; i < 30; i++) {
            const double a = (2 * low + high) / 3, b = (low + 2 * high) / 3;
            const bool is_lower = cb_distance(point_of(mark, side ? 0 : a, side ? a : 0), at) <
                                  cb_distance(point_of(mark, side ? 0 : b, side ? b : 0), at);
            *(is_lower ? &high : &low) = is_lower ? b : a;
        }
        shares[side] = low;
    }
    return cb_distance(point_of(mark, shares[0], shares[1]), at);
}

static bool is_mark(void *user, const cb_mark *mark)
{
    return mark->id == ((const cb_mark *)user)->id;
}

static double chord_to(cb_vec3 point, cb_vec3 from, cb_vec3 axis)
{
    return cb_distance(cb_scale(cb_sub(point, from), 1 / cb_distance(point, from)), axis);
}

// What the cone makes of one mark alone, which no sample of it may better.
static double cone_cost(const cb_world *world, cb_mark_filter filter, const cb_mark_cone *cone,
                        cb_mark mark)
{
    const double widest = 2 * sin(cone->half_angle_degrees * CB_PI / 360);
    filter.accept = is_mark;
    filter.user = &mark;
    cb_mark best;
    bool found;
    assert_int_equal(cb_markup_find_best(world, &filter, cone, &best, &found), CB_OK);
    if (mark.kind == CB_MARK_WALL && cb_dot(cb_sub(filter.centre, mark.a), mark.normal) <= 0) {
        assert_false(found);
        return INFINITY;
    }
    const double chord = found ? chord_to(best.point, filter.centre, cone->direction) : widest;
    for (int s = 0; s <= SAMPLES; s++) {
        for (int t = 0; t <= (mark.kind == CB_MARK_WALL ? SAMPLES : 0); t++) {
            const cb_vec3 p = point_of(&mark, (double)s / SAMPLES, (double)t / SAMPLES);
            assert_true(cb_distance(p, filter.centre) > filter.radius_m ||
                        chord_to(p, filter.centre, cone->direction) > chord - 1e-3);
        }
    }
    if (!found) {
        return INFINITY;
    }
    assert_true(distance_to(&mark, best.point) < 0.01 && best.distance_m < filter.radius_m + 1e-6);
    return chord / widest + fabs(best.distance_m - cone->ideal_distance_m) / filter.radius_m;
}

TEST(test_queries_equal_a_full_scan)
{
    static cb_mark all[MOST_MARKS];
    cb_world *world = bake_towers();
    size_t total, count, aimed = 0;
    assert_int_equal(cb_markup_find(world,
                                    &(cb_mark_filter){sizeof(cb_mark_filter), .radius_m = INFINITY},
                                    all, MOST_MARKS, &total),
                     CB_OK);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 96; i++) {
        const cb_mark_filter filter = {sizeof filter, i % 16, random_point(&seed, 70, 0, 35),
                                       .radius_m = 8 + i % 37, .min_drop_m = i % 5 ? 0 : 12.5};
        const cb_vec3 way = random_point(&seed, 1, -1, 0.5);
        const cb_mark_cone cone = {sizeof cone, cb_normalise(way), 10 + i, i % 3 * 9};
        size_t wanted = 0;
        double nearest_m = INFINITY, least_cost = INFINITY;
        for (const cb_mark *m = all; m < all + total; m++) {
            const bool passes =
                (!filter.kinds || filter.kinds >> m->kind & 1) && m->drop_m >= filter.min_drop_m;
            const double distance_m = passes ? distance_to(m, filter.centre) : INFINITY;
            if (distance_m <= filter.radius_m) {
                wanted++;
                nearest_m = fmin(nearest_m, distance_m);
                least_cost = fmin(least_cost, cone_cost(world, filter, &cone, *m));
            }
        }
        assert_int_equal(cb_markup_find(world, &filter, NULL, 0, &count),
                         wanted ? CB_ERR_NO_ROOM : CB_OK);
        assert_int_equal(count, wanted);
        cb_mark mark;
        bool found;
        assert_int_equal(cb_markup_find_nearest(world, &filter, &mark, &found), CB_OK);
        assert_true(found ? fabs(mark.distance_m - nearest_m) < 1e-3 : wanted == 0);
        assert_int_equal(cb_markup_find_best(world, &filter, &cone, &mark, &found), CB_OK);
        assert_true(found ? cone_cost(world, filter, &cone, mark) <= least_cost + 1e-6
                          : isinf(least_cost));
        aimed += found;
    }
    assert_true(aimed > 30);
    cb_world_close(world);
}

#define POLE(x) "{'type':'box','size':[0.2,6,0.2],'position':[" #x ",3,8]"

// The x of the nearest perch, or -1.
static double nearest_perch(const cb_world *world, double x, cb_status status)
{
    const cb_mark_filter filter = {sizeof filter, 1U << CB_MARK_PERCH, {x, 6, 8}, .radius_m = 99};
    cb_mark mark;
    bool found;
    assert_int_equal(cb_markup_find_nearest(world, &filter, &mark, &found), status);
    return found ? mark.point.x : -1;
}

TEST(test_answers_follow_zones_states_and_reloads)
{
    static const char *const states = "'states':{'act':['1','2']},";
    republish("markup", states,
              THREE_SLABS POLE(4) ",'when':{'act':['1']}}," POLE(12) "}," POLE(40) "},");
    game self = {.failing_call = -1};
    cb_error error;
    cb_world *world = republished_open(&self);
    assert_near(nearest_perch(world, 0, CB_NOT_LOADED), -1, 0);
    uint32_t zone;
    assert_ok(cb_world_find_zone(world, "gameplay/0,0", &zone, &error), error);
    assert_ok(cb_world_load_zone(world, zone, &error), error);
    assert_ok(cb_world_update(world, &error), error);
    assert_near(nearest_perch(world, 0, CB_OK), 4, 1e-9);
    assert_near(nearest_perch(world, 30, CB_NOT_LOADED), 12, 1e-9);
    assert_ok(cb_world_set_state(world, "act", "2", &error), error);
    assert_ok(cb_world_update(world, &error), error);
    assert_near(nearest_perch(world, 0, CB_OK), 12, 1e-9);

    republish("markup", states, THREE_SLABS POLE(9) "},");
    assert_ok(cb_world_reload(world, &error), error);
    assert_near(nearest_perch(world, 30, CB_OK), 9, 1e-9);
    assert_near(nearest_perch(world, NAN, CB_ERR_ARGUMENT), -1, 0);
    republish("nav", states, THREE_SLABS);
    assert_ok(cb_world_reload(world, &error), error);
    assert_near(nearest_perch(world, 0, CB_NOT_FOUND), -1, 0);
    cb_world_close(world);
}

TEST(test_a_damaged_chunk_is_refused_or_gives_finite_marks)
{
    const cb_mark wall = {.a = {1, 2, 3}, .b = {9, 2, 3}, .rise = {0, 5, 0}, .normal = {0, 0, 1}};
    const cb_packed_mark one = cb_mark_pack(&wall, (cb_vec3){0}), marks[] = {one, one, one, one};
    cb_writer bytes = {0};
    cb_mark_tile_write((cb_vec3){0}, marks, (uint32_t[]){1, 1, 1, 1}, &bytes);
    for (size_t i = 0; i < bytes.size * 8; i++) {
        cb_chunk chunk = {.version = CB_MARKUP_VERSION, .content = {bytes.data, i / 8}};
        cb_mark_tile *tile = NULL;
        assert_int_equal(cb_mark_tile_read(&chunk, NULL, &tile, NULL), CB_ERR_CORRUPT);
        chunk.content.size = bytes.size;
        bytes.data[i / 8] ^= (uint8_t)(1U << i % 8);
        const cb_status status = cb_mark_tile_read(&chunk, NULL, &tile, NULL);
        assert_true(status == CB_OK || (status == CB_ERR_CORRUPT && i >= 192));
        for (uint32_t k = 0; tile && k < tile->group_count; k++) {
            assert_true(cb_is_finite(tile->groups[k].bounds.max));
        }
        cb_release(NULL, tile);
        bytes.data[i / 8] ^= (uint8_t)(1U << i % 8);
    }
    cb_writer_free(&bytes);
}

static cb_pin pin_from(const cb_world *world, cb_pin_def def, cb_status status)
{
    cb_pin pin = {.struct_size = sizeof pin};
    def.struct_size = sizeof def;
    assert_int_equal(cb_pin_find(world, &def, &pin), status);
    return pin;
}

// The game's physics: one endless wall at x = 2.
static cb_status cast_at_plane(void *user, cb_vec3 from, cb_vec3 to, double radius_m,
                               cb_collision_hit *hit)
{
    (void)user, (void)radius_m;
    hit->blocked = from.x < 2 && to.x >= 2;
    hit->point = hit->position =
        hit->blocked ? cb_lerp(from, to, (2 - from.x) / (to.x - from.x)) : to;
    hit->distance_m = cb_distance(from, hit->point);
    hit->normal = (cb_vec3){-1, 0, 0};
    return CB_OK;
}

// Nearer than the wall, which is 8 m off, stand a pole, a slope and a sign too small for a body.
TEST(test_a_body_is_pinned_to_the_nearest_wall_that_holds_it)
{
    write_scene(
        "scene.json",
        "{'version':1,'objects':[{'type':'box','size':[2,20,30],'position':[59,10,50],'yaw':20},"
        "{'type':'box','size':[0.3,20,0.3],'position':[50,10,52]},"
        "{'type':'box','size':[3,1,0.2],'position':[50,10,47]},"
        "{'type':'box','size':[1,9,9],'position':[45,10,50],'rotation':[0,0,0.26,0.97]}]}");
    bake_products("scene.json", "world", "collision");
    cb_world *world = open_world("world");
    const cb_pin_def def = {.from = {50, 10, 50}};
    const cb_pin pin = pin_from(world, def, CB_OK);
    assert_true(pin.found);
    assert_near(pin.distance_m, 9 * cos(CB_PI / 9) - 1, 1e-3);
    assert_near(pin.normal.x, -cos(CB_PI / 9), 1e-3);
    assert_false(pin_from(world, (cb_pin_def){.from = def.from, .radius_m = 7}, CB_OK).found);
    assert_true(pin_from(world, (cb_pin_def){.from = def.from, .lean_degrees = 40}, CB_OK).point.x <
                50);
    assert_near(pin_from(world, (cb_pin_def){.from = def.from, .height_m = 0.5}, CB_OK).distance_m,
                2.9, 1e-3);
    pin_from(world, (cb_pin_def){.radius_m = -1}, CB_ERR_ARGUMENT);
    assert_int_equal(cb_world_unload_zone(world, 0, NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    assert_false(pin_from(world, def, CB_NOT_LOADED).found);
    cb_world_close(world);
    assert_near(pin_from(NULL, (cb_pin_def){.cast = cast_at_plane}, CB_OK).distance_m, 2, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(test_queries_equal_a_full_scan),
        scratch_test(test_answers_follow_zones_states_and_reloads),
        cmocka_unit_test(test_a_damaged_chunk_is_refused_or_gives_finite_marks),
        scratch_test(test_a_body_is_pinned_to_the_nearest_wall_that_holds_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
