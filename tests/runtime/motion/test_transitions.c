// Running transitions, alone and between the real movers.
#include "tests/runtime/motion/coast.h"

#define TICK_S (1.0 / 30)

// A roof at 3 m over x < -30, and a wall on the land at z = 10.
static const cb_box SHORE[] = {
    COAST_LAND, COAST_BED, {{-40, 3, -20}, {-30, 3.1, 20}}, {{-20, 0, 10}, {-10, 8, 10.05}}};

// Two metres of run-up, a leap, and a climb.
static const cb_root_key LEAP_KEYS[] = {
    {0, {0, 0, 0}}, {1, {0, 0, 2}}, {2, {0, 3, 4}}, {3, {0, 5, 7}}};
static const cb_root_motion LEAP = {sizeof LEAP, 4, LEAP_KEYS, .release_s = 0.9, .switch_s = 2};
static const cb_root_key FLARE_KEYS[] = {{0, {0, 0, 0}}, {1, {0, -4, 4}}, {2, {0, -4, 6}}};
static const cb_root_motion FLARE = {sizeof FLARE, 3, FLARE_KEYS, .release_s = 0.2, .switch_s = 1};
static const cb_vec3 EAST = {1, 0, 0}, SOUTH = {0, 0, 1};

static bool veto_all(void *user, cb_transition_kind kind, cb_vec3 from, cb_vec3 to)
{
    (void)user, (void)kind, (void)from, (void)to;
    return true;
}

static cb_transition_refusal refusal_of(coast *c, cb_transition_def def, cb_vec3 at, cb_vec3 facing)
{
    def.struct_size = sizeof def;
    const cb_body body = {.position = at, .facing = facing};
    cb_transition_refusal refusal;
    cb_error error;
    const cb_status status = cb_transition_begin(NULL, c->query, &def, &body, &refusal, &error);
    assert_int_equal(status, refusal ? CB_UNREACHABLE : CB_OK);
    if (refusal) {
        assert_contains(error.message, cb_transition_name(def.kind));
    }
    return refusal;
}

static cb_transition *start(coast *c, cb_transition_def def, const cb_body *body)
{
    def.struct_size = sizeof def;
    cb_transition *transition = NULL;
    cb_error error;
    assert_ok(cb_transition_create(c->world, &transition, &error), error);
    assert_ok(cb_transition_begin(transition, c->query, &def, body, NULL, &error), error);
    return transition;
}

static cb_status tick(coast *c, cb_transition *t, cb_body *body, cb_transition_step *step)
{
    step->struct_size = sizeof *step;
    const cb_status status = cb_transition_update(t, c->query, body, TICK_S, step);
    coast_check_clear(c, body->position);
    return status;
}

TEST(each_refusal_says_why)
{
    coast *c = COAST_BAKE(SHORE, COAST_SEA);
    coast_be(c, "duck");
    const cb_vec3 open = {-20, 0, 0}, over_sea = {20, 2, 0};
    cb_transition_def def = {.kind = CB_TRANSITION_TAKE_OFF, .motion = &LEAP};
    assert_int_equal(refusal_of(c, def, open, EAST), CB_REFUSAL_NONE);
    assert_int_equal(refusal_of(c, def, over_sea, EAST), CB_REFUSAL_START);
    assert_int_equal(refusal_of(c, def, (cb_vec3){-1.5, 0, 0}, EAST), CB_REFUSAL_EDGE);
    assert_int_equal(refusal_of(c, def, (cb_vec3){-35, 0, 0}, SOUTH), CB_REFUSAL_BLOCKED);
    assert_int_equal(refusal_of(c, def, (cb_vec3){-15, 0, 5}, SOUTH), CB_REFUSAL_BLOCKED);
    assert_int_equal(refusal_of(c, def, (cb_vec3){-15, 0, 3}, SOUTH), CB_REFUSAL_DESTINATION);
    def.to = &over_sea;
    assert_int_equal(refusal_of(c, def, open, EAST), CB_REFUSAL_TOO_FAR);
    def = (cb_transition_def){.kind = CB_TRANSITION_TAKE_OFF, .veto = veto_all};
    assert_int_equal(refusal_of(c, def, open, EAST), CB_REFUSAL_VETO);
    def = (cb_transition_def){.kind = CB_TRANSITION_LANDING};
    assert_int_equal(refusal_of(c, def, over_sea, EAST), CB_REFUSAL_DESTINATION);
    def = (cb_transition_def){.kind = CB_TRANSITION_DIVE, .to = &(cb_vec3){20, -1.1, 0}};
    assert_int_equal(refusal_of(c, def, over_sea, EAST), CB_REFUSAL_SHALLOW);
    def.to = &(cb_vec3){20, -3, 0};
    assert_int_equal(refusal_of(c, def, over_sea, EAST), CB_REFUSAL_NONE);
    coast_be(c, "bird");
    assert_int_equal(refusal_of(c, def, over_sea, EAST), CB_REFUSAL_MEDIUM);

    cb_error error;
    cb_root_motion late = LEAP;
    late.release_s = 2.5;
    assert_int_equal(cb_trip_set_root_motion(c->query, def.kind, &late, &error), CB_ERR_ARGUMENT);
    assert_contains(error.message, "release_s");
    coast_free(c);
}

TEST(events_come_on_time_and_the_warp_spares_the_run_up)
{
    coast *c = COAST_BAKE(SHORE, COAST_SEA);
    coast_be(c, "crow");
    const cb_vec3 to = {-11, 7, 2};
    cb_body body = {.position = {-20, 0, 0}, .facing = EAST};
    cb_transition *t = start(
        c, (cb_transition_def){.kind = CB_TRANSITION_TAKE_OFF, .motion = &LEAP, .to = &to}, &body);
    cb_transition_step step;
    uint32_t events = 0;
    for (cb_status status = CB_PENDING; status == CB_PENDING;) {
        status = tick(c, t, &body, &step);
        assert_int_equal(step.events & events, 0);
        events |= step.events;
        assert_int_equal(!!(events & CB_STEP_RELEASED), step.time_s > 0.9);
        assert_int_equal(!!(events & CB_STEP_SWITCHED), step.time_s >= 2);
        assert_int_equal(step.medium, step.time_s >= 2 ? CB_MEDIUM_AIR : CB_MEDIUM_GROUND);
        assert_int_equal(step.clamped, step.time_s <= 0.9 || step.time_s >= 2);
        if (step.time_s <= 0.9) {
            assert_near(cb_distance(body.position, (cb_vec3){-20 + 2 * step.time_s, 0, 0}), 0,
                        0.11);
        }
    }
    assert_int_equal(events, CB_STEP_RELEASED | CB_STEP_SWITCHED | CB_STEP_ENDED);
    assert_near(cb_distance(body.position, to), 0, 1e-9);
    assert_true(body.velocity.x > 0 && body.velocity.y > 0);
    assert_int_equal(tick(c, t, &body, &step), CB_NOT_FOUND);
    cb_transition_destroy(t);
    coast_free(c);
}

TEST(an_interruption_at_any_tick_leaves_the_body_where_a_mover_can_hold_it)
{
    coast *c = COAST_BAKE(SHORE, COAST_SEA);
    coast_be(c, "duck");
    const struct {
        cb_transition_def def;
        cb_vec3 from;
    } cases[] = {{{.kind = CB_TRANSITION_TAKE_OFF, .motion = &LEAP}, {-20, 0, 0}},
                 {{.kind = CB_TRANSITION_LANDING, .motion = &FLARE}, {-20, 4, 0}},
                 {{.kind = CB_TRANSITION_DIVE}, {20, 0.7, 0}},
                 {{.kind = CB_TRANSITION_WADE_IN, .to = &(cb_vec3){2, -2, 0}}, {-1, 0, 0}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int ticks = 0; ticks < 59; ticks++) {
            cb_body body = {.position = cases[i].from, .facing = EAST};
            cb_transition *t = start(c, cases[i].def, &body);
            cb_transition_step step = {0};
            cb_status status = CB_PENDING;
            for (int n = 0; status == CB_PENDING; n++) {
                assert_int_equal(n == ticks ? cb_transition_interrupt(t) : CB_OK, CB_OK);
                status = tick(c, t, &body, &step);
            }
            assert_true(status == CB_OK && step.clamped && (step.cut_short || ticks > 15));
            uint32_t medium = CB_MEDIUM_GROUND;
            if (step.medium == CB_MEDIUM_GROUND) {
                assert_near(body.position.y, 0, 0.11);
            } else {
                assert_int_equal(
                    cb_air_test_point(cb_trip_query_air(c->query), body.position, &medium), CB_OK);
            }
            assert_int_equal(step.medium, medium);
            cb_transition_destroy(t);
        }
    }
    coast_free(c);
}

TEST(it_turns_back_when_the_way_closes)
{
    coast *c = COAST_BAKE(SHORE, COAST_SEA);
    coast_be(c, "crow");
    cb_body body = {.position = {-20, 0, 0}, .facing = EAST};
    cb_transition *t =
        start(c, (cb_transition_def){.kind = CB_TRANSITION_TAKE_OFF, .motion = &LEAP}, &body);
    cb_transition_step step;
    do {
        assert_int_equal(tick(c, t, &body, &step), CB_PENDING);
    } while (step.time_s < 1.1);
    const cb_air_box wall = {{-14, 5, 0}, {0.1, 10, 10}, 0};
    const cb_air_rebuild_def def = {.struct_size = sizeof def, .boxes = &wall, .box_count = 1};
    assert_int_equal(cb_air_rebuild(c->world, &def, NULL, NULL), CB_OK);
    assert_int_equal(cb_world_update(c->world, NULL), CB_OK);
    cb_status status = tick(c, t, &body, &step);
    assert_true(step.events & CB_STEP_BLOCKED);
    while (status == CB_PENDING) {
        status = tick(c, t, &body, &step);
    }
    assert_true(status == CB_OK && step.cut_short && step.medium == CB_MEDIUM_GROUND);
    assert_near(body.position.x, -18.2, 0.1);
    cb_transition_destroy(t);
    coast_free(c);
}

typedef struct creature {
    coast *c;
    cb_crowd *crowd;
    cb_air_mover *mover;
    cb_body body;
} creature;

// The crowd runs in every tick, as it would in a game.
static void end_tick(creature *self, cb_vec3 before)
{
    assert_int_equal(cb_crowd_begin(self->crowd, &self->body, 1, TICK_S), CB_OK);
    assert_int_equal(cb_crowd_move(self->crowd, cb_trip_query_ground(self->c->query), 0, 1), CB_OK);
    assert_true(cb_distance(before, self->body.position) < 13 * TICK_S);
    for (int i = 0; i <= 4; i++) {
        coast_check_clear(self->c, cb_lerp(before, self->body.position, i / 4.0));
    }
}

static void walk_to(creature *self, cb_vec3 target)
{
    const cb_ground_intent intent = {
        .struct_size = sizeof intent, .kind = CB_GROUND_TARGET, .vector = target};
    assert_int_equal(cb_crowd_steer(self->crowd, 0, &intent), CB_OK);
    for (int n = 0; cb_distance(self->body.position, target) > 0.2; n++) {
        assert_true(n < 3000);
        end_tick(self, self->body.position);
    }
}

static void fly_along(creature *self, cb_vec3 *corners, size_t count)
{
    cb_air_query *query = cb_trip_query_air(self->c->query);
    cb_curve curves[64];
    cb_air_smooth_result result = {.struct_size = sizeof result};
    assert_int_equal(cb_air_smooth_path(query, NULL, corners, count, curves, 64, &result), CB_OK);
    assert_int_equal(cb_air_mover_set_path(self->mover, curves, result.curve_count), CB_OK);
    cb_air_mover_info state = {.struct_size = sizeof state};
    for (int n = 0; !state.arrived; n++) {
        const cb_vec3 before = self->body.position;
        assert_int_equal(cb_air_movers_update(query, &self->mover, &self->body, 1, TICK_S), CB_OK);
        assert_int_equal(cb_air_mover_get_info(self->mover, &state), CB_OK);
        assert_true(n < 3000 && state.status == CB_OK);
        end_tick(self, before);
    }
}

static void cross(creature *self, uint32_t leg)
{
    coast *c = self->c;
    const cb_vec3 to = coast_entry(c, leg);
    const cb_transition_def def = {.kind = c->legs[leg].transition,
                                   .to = &to,
                                   .facing = c->legs[leg].facing,
                                   .air_mover = self->mover,
                                   .crowd = self->crowd};
    cb_transition *t = start(c, def, &self->body);
    cb_transition_step step;
    for (cb_status status = CB_PENDING; status == CB_PENDING;) {
        const cb_vec3 before = self->body.position;
        status = tick(c, t, &self->body, &step);
        end_tick(self, before);
        cb_ground_mover_info info = {.struct_size = sizeof info};
        assert_int_equal(cb_crowd_get_info(self->crowd, 0, &info), CB_OK);
        assert_int_equal(info.clamped, step.clamped && step.medium == CB_MEDIUM_GROUND);
    }
    assert_int_equal(step.medium, c->legs[leg + 1].medium);
    cb_transition_destroy(t);
}

TEST(a_creature_walks_flies_swims_under_a_wall_and_lands_on_an_island)
{
    static const cb_box boxes[] = {COAST_LAND,
                                   COAST_BED,
                                   {{-40, 2.5, -20}, {-25, 3, 20}},
                                   {{-12, 0, -20}, {-11.9, 7, 20}},
                                   {{12, -5, -20}, {13, 31, 20}},
                                   {{26, -12, -20}, {40, 4, 20}}};
    const cb_vec3 from = {-35, 0, 5}, to = {37, 4, -6};
    creature self = {COAST_BAKE(boxes, COAST_SEA), .body = {.position = from, .facing = SOUTH}};
    coast *c = self.c;
    coast_be(c, "duck");
    cb_error error;
    assert_ok(cb_trip_set_root_motion(c->query, CB_TRANSITION_TAKE_OFF, &LEAP, &error), error);
    assert_ok(cb_trip_set_root_motion(c->query, CB_TRANSITION_LANDING, &FLARE, &error), error);
    assert_int_equal(coast_go(c, from, to), CB_OK);
    assert_string_equal(c->story, "ground take_off air dive water surfacing air landing ground");
    const cb_ground_mover_def walker = {.struct_size = sizeof walker, .agent = "duck"};
    assert_ok(cb_crowd_create(c->world, NULL, &self.crowd, &error), error);
    assert_ok(cb_crowd_add(self.crowd, 0, &walker, &error), error);
    assert_ok(cb_air_mover_create(c->world, NULL, &self.mover, &error), error);
    for (uint32_t i = 0; i < c->trip.leg_count; i++) {
        const cb_trip_leg *leg = &c->legs[i];
        for (uint32_t k = 0; leg->medium == CB_MEDIUM_GROUND && k < leg->point_count; k++) {
            walk_to(&self, c->points[leg->first_point + k]);
        }
        if (leg->medium != CB_MEDIUM_GROUND) {
            fly_along(&self, c->points + leg->first_point, leg->point_count);
        }
        if (leg->transition) {
            cross(&self, i);
        }
    }
    assert_near(cb_distance(self.body.position, to), 0, 0.3);
    cb_air_mover_destroy(self.mover);
    cb_crowd_destroy(self.crowd);
    coast_free(c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_refusal_says_why),
        scratch_test(events_come_on_time_and_the_warp_spares_the_run_up),
        scratch_test(an_interruption_at_any_tick_leaves_the_body_where_a_mover_can_hold_it),
        scratch_test(it_turns_back_when_the_way_closes),
        scratch_test(a_creature_walks_flies_swims_under_a_wall_and_lands_on_an_island),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
