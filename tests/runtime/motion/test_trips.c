// Paths that walk, fly and swim.
#include "base/random.h"
#include "tests/runtime/motion/coast.h"
#include "tests/support/game.h"

#define FIELD                                                                                      \
    {                                                                                              \
        {-40, -1, -20},                                                                            \
        {                                                                                          \
            40, 0, 20                                                                              \
        }                                                                                          \
    }

#define assert_trip(c, from, to, wanted)                                                           \
    do {                                                                                           \
        assert_int_equal(coast_go(c, from, to), CB_OK);                                            \
        assert_string_equal((c)->story, wanted);                                                   \
    } while (0)

static const cb_vec3 WEST = {-30, 0, 0}, EAST = {30, 0, 0}, SKY = {-20, 20, 0}, DEEP = {20, -8, 0};
static const cb_box SHORE[] = {COAST_LAND, COAST_BED};

TEST(each_agent_crosses_by_the_transitions_that_it_has)
{
    coast *c = COAST_BAKE(SHORE, COAST_SEA);
    coast_be(c, "duck");
    assert_trip(c, WEST, DEEP, "ground take_off air dive water");
    assert_trip(c, DEEP, WEST, "water surfacing air landing ground");
    coast_be(c, "frog");
    assert_trip(c, WEST, DEEP, "ground wade_in water");
    assert_trip(c, DEEP, WEST, "water wade_out ground");
    assert_int_equal(coast_go(c, WEST, SKY), CB_OFF_MESH);
    coast_be(c, "diver");
    assert_trip(c, SKY, DEEP, "air dive water");
    assert_true(c->trip.length_m < 1.1 * cb_distance(SKY, DEEP));
    coast_be(c, "crow");
    assert_trip(c, WEST, SKY, "ground take_off air");
    assert_trip(c, WEST, ((cb_vec3){-5, 0, 5}), "ground");
    assert_int_equal(coast_go(c, WEST, DEEP), CB_OFF_MESH);
    coast_free(c);
}

TEST(it_flies_over_what_it_cannot_walk_round_and_costs_say_how_far)
{
    static const cb_box boxes[] = {FIELD, {{-0.2, 0, -20}, {0.2, 6, 20}}};
    coast *c = COAST_BAKE(boxes, cb_box_empty());
    coast_be(c, "walker");
    assert_int_equal(coast_go(c, WEST, EAST), CB_UNREACHABLE);
    coast_be(c, "crow");
    assert_int_equal(cb_trip_set_medium_cost(c->query, CB_MEDIUM_AIR, 4), CB_OK);
    assert_trip(c, WEST, EAST, "ground take_off air landing ground");
    assert_true(coast_exit(c, 0).x > -6 && coast_entry(c, 1).x < 6);
    assert_int_equal(cb_trip_set_medium_cost(c->query, CB_MEDIUM_AIR, 0.25), CB_OK);
    assert_trip(c, WEST, EAST, "ground take_off air landing ground");
    assert_true(coast_exit(c, 0).x < -28 && coast_entry(c, 1).x > 28);
    assert_near(c->trip.cost, 10 + 0.25 * c->trip.length_m, 3);
    assert_int_equal(cb_trip_set_transition_cost(c->query, CB_TRANSITION_LANDING, INFINITY), CB_OK);
    assert_int_equal(coast_go(c, WEST, EAST), CB_UNREACHABLE);
    coast_free(c);
}

TEST(it_flies_where_the_way_round_costs_more)
{
    static const cb_box boxes[] = {FIELD, {{-0.2, 0, -20}, {0.2, 3, 17}}};
    const cb_vec3 from = {-6, 0, -15}, to = {6, 0, -15};
    coast *c = COAST_BAKE(boxes, cb_box_empty());
    coast_be(c, "crow");
    assert_trip(c, from, to, "ground take_off air landing ground");
    assert_int_equal(cb_trip_set_transition_cost(c->query, CB_TRANSITION_TAKE_OFF, 60), CB_OK);
    assert_trip(c, from, to, "ground");
    coast_free(c);
}

TEST(it_leaves_a_low_room_by_the_door_before_it_takes_off)
{
    static const cb_box boxes[] = {FIELD,
                                   {{-10, 2.4, -10}, {10, 2.6, 10}},
                                   {{9.8, 0, -10}, {10, 2.4, 10}},
                                   {{-10, 0, -10}, {10, 2.4, -9.8}},
                                   {{-10, 0, 9.8}, {10, 2.4, 10}},
                                   {{-10, 0, -10}, {-9.8, 2.4, -0.9}},
                                   {{-10, 0, 0.9}, {-9.8, 2.4, 10}}};
    coast *c = COAST_BAKE(boxes, cb_box_empty());
    coast_be(c, "crow");
    const cb_vec3 inside = {7, 0, 0}, over = {30, 20, 0};
    assert_trip(c, inside, over, "ground take_off air");
    assert_true(coast_exit(c, 0).x < -10.5);
    assert_true(cb_distance(coast_exit(c, 0), (cb_vec3){-10, 0, 0}) < 4);
    assert_trip(c, over, inside, "air landing ground");
    assert_true(cb_distance(coast_entry(c, 0), (cb_vec3){-10, 0, 0}) < 4);
    coast_free(c);
}

TEST(it_dives_where_the_water_is_deep_enough)
{
    static const cb_box boxes[] = {COAST_LAND, COAST_BED, {{0, -4, -20}, {30, -1.8, 20}}};
    coast *c = COAST_BAKE(boxes, COAST_SEA);
    coast_be(c, "diver");
    assert_trip(c, ((cb_vec3){5, 10, 0}), ((cb_vec3){5, -8, 0}), "air dive water");
    assert_true(coast_entry(c, 0).x > 30.5 && coast_entry(c, 0).x < 34);
    assert_true(coast_entry(c, 0).y < COAST_SEA.max.y - COAST_RADIUS_M);
    coast_free(c);
}

TEST(it_passes_under_a_wall_and_surfaces_beyond)
{
    static const cb_box boxes[] = {COAST_LAND, COAST_BED, {{20, -5, -20}, {21, 31, 20}}};
    const cb_vec3 beyond = {35, 15, 10};
    coast *c = COAST_BAKE(boxes, COAST_SEA);
    coast_be(c, "diver");
    assert_trip(c, SKY, beyond, "air dive water surfacing air");
    coast_be(c, "bird");
    assert_int_equal(coast_go(c, SKY, beyond), CB_UNREACHABLE);
    coast_be(c, "crow");
    assert_int_equal(coast_go(c, WEST, beyond), CB_UNREACHABLE);
    coast_be(c, "duck");
    const cb_trip_request dry = {
        .from = WEST, .to = beyond, .media = CB_MEDIUM_GROUND | CB_MEDIUM_AIR};
    assert_int_equal(coast_ask(c, dry), CB_UNREACHABLE);
    assert_trip(c, WEST, beyond, "ground take_off air dive water surfacing air");
    coast_free(c);
}

TEST(an_amphibian_wades_in_at_the_gap_in_a_fence)
{
    static const cb_box boxes[] = {COAST_LAND, COAST_BED, {{-0.1, 0, -20}, {0, 1.2, 13}}};
    coast *c = COAST_BAKE(boxes, COAST_SEA);
    coast_be(c, "frog");
    assert_trip(c, WEST, DEEP, "ground wade_in water");
    assert_true(coast_exit(c, 0).z > 13);
    coast_free(c);
}

TEST(an_amphibian_wades_through_shallows_but_does_not_leap_from_a_cliff)
{
    static const cb_box beach[] = {
        COAST_LAND, COAST_BED, {{0, -12, -20}, {18, -1, 20}}, {{18, -12, -20}, {22, -3.6, 20}}};
    const cb_vec3 offshore = {30, -8, 0};
    coast *c = COAST_BAKE(beach, COAST_SEA);
    coast_be(c, "frog");
    assert_trip(c, WEST, offshore, "ground wade_in water");
    assert_trip(c, offshore, WEST, "water wade_out ground");
    coast_free(c);

    static const cb_box cliff[] = {{{-40, -13, -20}, {0, 12, 20}}, COAST_BED};
    c = COAST_BAKE(cliff, COAST_SEA);
    coast_be(c, "frog");
    assert_int_equal(coast_go(c, (cb_vec3){-30, 12, 0}, offshore), CB_UNREACHABLE);
    coast_free(c);
}

static bool veto_south_of(void *user, cb_transition_kind kind, cb_vec3 from, cb_vec3 to)
{
    return kind == CB_TRANSITION_DIVE && CB_MIN(from.z, to.z) < *(const double *)user;
}

TEST(a_veto_moves_a_transition_or_ends_the_trip)
{
    coast *c = COAST_BAKE(SHORE, COAST_SEA);
    coast_be(c, "diver");
    double limit = 17;
    const cb_trip_request request = {
        .from = SKY, .to = DEEP, .veto = veto_south_of, .user = &limit};
    assert_int_equal(coast_ask(c, request), CB_OK);
    assert_true(coast_exit(c, 0).z >= 17);
    limit = 100;
    assert_int_equal(coast_ask(c, request), CB_UNREACHABLE);

    cb_trip_query_destroy(c->query);
    const cb_trip_query_def def = {.struct_size = sizeof def, .agent = "diver", .max_columns = 50};
    assert_int_equal(cb_trip_query_create(c->world, &def, &c->query, NULL), CB_OK);
    assert_int_equal(coast_ask(c, request), CB_OUT_OF_BUDGET);
    coast_free(c);
}

TEST(a_sealed_room_is_settled_without_searching_the_world)
{
    static const cb_box boxes[] = {FIELD,
                                   {{27, 6, -3}, {33, 6.2, 3}},
                                   {{27, 0, -3}, {27.2, 6, 3}},
                                   {{32.8, 0, -3}, {33, 6, 3}},
                                   {{27, 0, -3}, {33, 6, -2.8}},
                                   {{27, 0, 2.8}, {33, 6, 3}}};
    coast *c = COAST_BAKE(boxes, cb_box_empty());
    coast_be(c, "crow");
    assert_int_equal(coast_go(c, WEST, EAST), CB_UNREACHABLE);
    assert_true(c->trip.columns < 80 * 40 / 2);
    coast_free(c);
}

TEST(an_absent_zone_is_not_called_unreachable)
{
    coast *c = COAST_BAKE(SHORE, COAST_SEA);
    coast_be(c, "duck");
    for (uint32_t i = 0; i < cb_world_zone_count(c->world); i++) {
        cb_zone_info info = {.struct_size = sizeof info};
        assert_int_equal(cb_world_get_zone_info(c->world, i, &info), CB_OK);
        if (info.max.x > 20) {
            assert_int_equal(cb_world_unload_zone(c->world, i, NULL), CB_OK);
        }
    }
    assert_int_equal(cb_world_update(c->world, NULL), CB_OK);
    assert_int_equal(coast_go(c, WEST, DEEP), CB_NOT_LOADED);
    assert_trip(c, WEST, SKY, "ground take_off air");
    coast_free(c);
}

TEST(it_says_what_room_it_needs_and_allocates_nothing)
{
    coast_free(COAST_BAKE(SHORE, COAST_SEA));
    game host = {.failing_call = -1};
    cb_world *world = NULL;
    assert_int_equal(game_open_world(&host, &world), CB_OK);
    assert_int_equal(cb_world_load_near(world, WEST, INFINITY, NULL), CB_OK);
    assert_int_equal(cb_world_update(world, NULL), CB_OK);
    const cb_trip_query_def def = {.struct_size = sizeof def, .agent = "duck"};
    cb_trip_query *query = NULL;
    cb_status status = CB_ERR_MEMORY;
    for (int n = 0; status == CB_ERR_MEMORY; n++) {
        host.failing_call = host.calls + n;
        status = cb_trip_query_create(world, &def, &query, NULL);
    }
    assert_int_equal(status, CB_OK);
    const int calls = host.calls;
    cb_trip_request request = {.struct_size = sizeof request, .from = WEST, .to = DEEP};
    cb_vec3 points[64];
    cb_trip trip = {.struct_size = sizeof trip, .points = points, .capacity = 3};
    assert_int_equal(cb_trip_find_path(query, &request, &trip), CB_ERR_NO_ROOM);
    assert_in_range(trip.count, 4, 64);
    trip.capacity = trip.count;
    assert_int_equal(cb_trip_find_path(query, &request, &trip), CB_OK);
    assert_int_equal(trip.count, trip.capacity);
    assert_int_equal(trip.leg_count, 3);
    request.to.x = NAN;
    assert_int_equal(cb_trip_find_path(query, &request, &trip), CB_ERR_ARGUMENT);
    assert_int_equal(host.calls, calls);
    cb_trip_query_destroy(query);
    cb_world_close(world);
    assert_int_equal(host.held, 0);
}

static bool is_in(uint32_t medium, cb_vec3 at)
{
    const bool wet = at.x > 0 && at.y < COAST_SEA.max.y;
    return wet == (medium == CB_MEDIUM_WATER);
}

static void check_media(const coast *c, uint32_t media)
{
    assert_true(c->trip.leg_count == 1 || (media & (media - 1)));
    for (const cb_trip_leg *leg = c->legs; leg < c->legs + c->trip.leg_count; leg++) {
        assert_true(leg->medium & media);
        const cb_vec3 *points = c->points + leg->first_point;
        for (uint32_t i = 1; i < leg->point_count; i++) {
            for (int k = 0; k <= 50; k++) {
                assert_true(is_in(leg->medium, cb_lerp(points[i - 1], points[i], k / 50.0)));
            }
        }
    }
}

TEST(no_agent_enters_a_medium_that_it_lacks)
{
    static const char *const AGENTS[] = {NULL,     "bird", "fish", "diver",
                                         "walker", "crow", "frog", "duck"};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        uint64_t random = seed;
        cb_box boxes[10] = {COAST_LAND, COAST_BED};
        for (int i = 2; i < 10; i++) {
            const cb_vec3 at = {cb_random_between(&random, -38, 30), -12,
                                cb_random_between(&random, -19, 12)};
            boxes[i] = (cb_box){at,
                                {at.x + cb_random_between(&random, 1, 8), 3 + 2 * i,
                                 at.z + cb_random_between(&random, 1, 8)}};
        }
        coast *c = COAST_BAKE(boxes, COAST_SEA);
        for (uint32_t media = 1; media < 8; media++) {
            coast_be(c, AGENTS[media]);
            int found = 0;
            for (int i = 0; i < 60; i++) {
                cb_vec3 ends[2];
                for (int k = 0; k < 2; k++) {
                    ends[k].x = cb_random_between(&random, -39, 39);
                    ends[k].y = cb_random_between(&random, ends[k].x < 0 ? -1 : -10, 3);
                    ends[k].z = cb_random_between(&random, -19, 19);
                }
                if (coast_go(c, ends[0], ends[1]) == CB_OK) {
                    check_media(c, media);
                    found++;
                }
            }
            assert_that(found > 0, "seed %d gave %s no path", (int)seed, AGENTS[media]);
        }
        coast_free(c);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_agent_crosses_by_the_transitions_that_it_has),
        scratch_test(it_flies_over_what_it_cannot_walk_round_and_costs_say_how_far),
        scratch_test(it_flies_where_the_way_round_costs_more),
        scratch_test(it_leaves_a_low_room_by_the_door_before_it_takes_off),
        scratch_test(it_dives_where_the_water_is_deep_enough),
        scratch_test(it_passes_under_a_wall_and_surfaces_beyond),
        scratch_test(an_amphibian_wades_in_at_the_gap_in_a_fence),
        scratch_test(an_amphibian_wades_through_shallows_but_does_not_leap_from_a_cliff),
        scratch_test(a_veto_moves_a_transition_or_ends_the_trip),
        scratch_test(a_sealed_room_is_settled_without_searching_the_world),
        scratch_test(an_absent_zone_is_not_called_unreachable),
        scratch_test(it_says_what_room_it_needs_and_allocates_nothing),
        scratch_test(no_agent_enters_a_medium_that_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
