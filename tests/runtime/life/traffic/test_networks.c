// Seeded road networks. CITYBAKE_NETWORKS=N tries N of each kind.
#include "base/random.h"
#include "base/text.h"
#include "tests/runtime/life/traffic/streets.h"

static uint64_t network_count(void)
{
    const char *text = getenv("CITYBAKE_NETWORKS");
    return text ? strtoull(text, NULL, 10) : 4;
}

typedef enum manner { TWO_WAY, ANYTHING } manner;

static void add_road(cb_writer *text, uint64_t *random, manner kind)
{
    const bool is_wild = kind == ANYTHING;
    cb_vec3 at = {cb_random_between(random, -90, 90), 0, cb_random_between(random, -90, 90)};
    double heading = atan2(-at.z, -at.x) + cb_random_between(random, -0.8, 0.8);
    const double curl = cb_random_between(random, -1, 1) * (is_wild ? 0.7 : 0.15);
    const uint32_t count = 2 + cb_random_below(random, 9);
    const double climb = is_wild && cb_random_below(random, 4) == 0 ? 7.0 / count : 0;
    cb_writer_format(text, "%s{'type':'road','points':[", text->size ? "," : "");
    for (uint32_t i = 0; i < count; i++) {
        cb_writer_format(text, "%s[%.2f,%.2f,%.2f]", i ? "," : "", at.x, at.y, at.z);
        const double step_m = cb_random_between(random, is_wild ? 20 : 150, 260) / (count - 1);
        at = cb_add(at, (cb_vec3){step_m * cos(heading), climb, step_m * sin(heading)});
        heading += curl + (is_wild && cb_random_below(random, 6) == 0 ? 1.5 : 0);
    }
    const uint32_t right = 1 + cb_random_below(random, is_wild ? 3 : 2);
    const uint32_t left = is_wild ? cb_random_below(random, 3) : right;
    const double width_m = cb_random_between(random, is_wild ? 2.5 : 3.2, 3.8);
    cb_writer_format(text, "],'lanes':[%u,%u],'lane_width':%.2f", right, left, width_m);
    cb_writer_format(text, ",'speed':%u", 8 + cb_random_below(random, 20));
    cb_writer_format(text, ",'sidewalks':%u", cb_random_below(random, 4));
    cb_writer_format(text, ",'signals':%s", cb_random_below(random, 3) ? "false" : "true");
    const uint32_t act = is_wild ? cb_random_below(random, 8) : 0;
    cb_writer_format(text, act == 1   ? ",'when':{'act':['1']}}"
                           : act == 2 ? ",'when':{'act':['2']}}"
                                      : "}");
}

static void bake_network(uint64_t seed, manner kind)
{
    cb_writer text = {0};
    for (int i = 0; i < (kind == ANYTHING ? 7 : 4); i++) {
        add_road(&text, &seed, kind);
    }
    cb_writer_format(&text, ",{'type':'road','points':[[-300,0,400],[-200,0,400]]}");
    cb_writer_format(&text, ",{'type':'checkpoint','size':[40,4,40],'when':{'act':['2']}}");
    streets_bake((const char *)text.data);
    cb_writer_free(&text);
}

static void disturb(streets *s, uint64_t *random)
{
    cb_vec3 points[2];
    for (int i = 0; i < 2; i++) {
        points[i] = s->count ? s->cars[cb_random_below(random, s->count)].position : (cb_vec3){0};
    }
    const cb_traffic_obstacle wreck = {points[0], 2, 7};
    assert_int_equal(cb_traffic_set_obstacles(s->traffic, &wreck, cb_random_below(random, 2), NULL),
                     CB_OK);
    assert_int_equal(cb_traffic_set_chase(s->traffic, points, cb_random_below(random, 3), 9, NULL),
                     CB_OK);
    streets_set_act(s, cb_random_below(random, 2) ? "1" : "2");
    s->tick.dt_s = cb_random_below(random, 3) ? 0.1 : cb_random_between(random, 0.05, 0.4);
    s->tick.forward.y = cb_random_below(random, 3) ? -1 : 1;
}

TEST(cars_never_overlap_whatever_the_roads_and_whatever_happens)
{
    static streets s;
    for (uint64_t seed = 1; seed <= network_count(); seed++) {
        bake_network(seed, ANYTHING);
        streets_open(&s, 60, seed);
        uint64_t random = seed;
        for (int i = 0; i < 10; i++) {
            streets_run(&s, 15);
            disturb(&s, &random);
        }
        assert_true(s.count > 0);
        streets_close(&s);
    }
}

TEST(crowded_two_way_roads_keep_moving_with_no_car_recycled)
{
    static streets s;
    for (uint64_t seed = 1; seed <= network_count(); seed++) {
        bake_network(seed, TWO_WAY);
        streets_open(&s, 45, seed);
        assert_true(s.count > 10);
        streets_expect_progress(&s, 400, 300);
        streets_close(&s);
    }
}

// Four short one-way sides, each fed by a long road that keeps it full.
TEST(a_ring_of_full_lanes_keeps_turning)
{
    static streets s;
    streets_bake("{'type':'road','lanes':[1,0],'points':[[-200,0,0],[50,0,0]]},"
                 "{'type':'road','lanes':[1,0],'points':[[50,0,-200],[50,0,50]]},"
                 "{'type':'road','lanes':[1,0],'points':[[250,0,50],[0,0,50]]},"
                 "{'type':'road','lanes':[1,0],'points':[[0,0,250],[0,0,0]]}");
    streets_open(&s, 80, 1);
    streets_run(&s, 200);
    double driven_m[STREETS_MAX_CARS] = {0};
    while (s.time_s < 400) {
        streets_tick(&s);
        for (uint32_t i = 0; i < s.count; i++) {
            driven_m[i] += cb_distance(s.cars[i].position, s.before[i].position);
        }
    }
    uint32_t on_ring = 0;
    for (uint32_t i = 0; i < s.count; i++) {
        if (fabs(s.cars[i].position.x - 25) < 27 && fabs(s.cars[i].position.z - 25) < 27) {
            assert_that(driven_m[i] > 50, "a car on the ring went only %.1f m", driven_m[i]);
            on_ring++;
        }
    }
    assert_true(on_ring >= 16 && s.count > on_ring + 8);
    streets_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(cars_never_overlap_whatever_the_roads_and_whatever_happens),
        scratch_test(crowded_two_way_roads_keep_moving_with_no_car_recycled),
        scratch_test(a_ring_of_full_lanes_keeps_turning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
