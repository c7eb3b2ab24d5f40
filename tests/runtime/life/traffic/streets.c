#include "tests/runtime/life/traffic/streets.h"

#include "base/text.h"
#include "tests/support/bake.h"

void streets_bake(const char *objects)
{
    cb_writer text = {0};
    cb_writer_format(&text, "{'version':1,'states':{'act':['1','2']},'objects':[%s]}", objects);
    write_scene("scene.json", (const char *)text.data);
    bake_products("scene.json", "world", "lanes");
    cb_writer_free(&text);
}

void streets_open(streets *self, double cars_per_km, uint64_t seed)
{
    cb_error error;
    *self =
        (streets){.tick = {.struct_size = sizeof(cb_tick), .dt_s = 0.1, .player.position.y = 50}};
    const cb_world_def world = {
        .struct_size = sizeof world, .path = "world", .flags = CB_WORLD_RELOADABLE};
    assert_ok(cb_world_open(&world, &self->world, &error), error);
    const cb_traffic_def def = {sizeof def, STREETS_MAX_CARS, seed, .radius_m = 2000,
                                .cars_per_km = cars_per_km};
    assert_ok(cb_traffic_create(self->world, &def, &self->traffic, &error), error);
    streets_tick(self);
    self->tick.eye.y = 5000;
    self->tick.forward.y = -1;
}

void streets_close(streets *self)
{
    cb_traffic_destroy(self->traffic);
    cb_world_close(self->world);
}

static void corners_of(const cb_car *car, double corners[4][2])
{
    const double flat = hypot(car->facing.x, car->facing.z);
    const double x = car->facing.x / flat, z = car->facing.z / flat;
    for (int i = 0; i < 4; i++) {
        const double ahead = (i < 2 ? 0.5 : -0.5) * car->length_m;
        const double aside = (i == 1 || i == 2 ? 0.5 : -0.5) * car->width_m;
        corners[i][0] = car->position.x + x * ahead - z * aside;
        corners[i][1] = car->position.z + z * ahead + x * aside;
    }
}

// Whether all of `b` lies outside one edge of `a`.
static bool is_outside(const cb_car *a, const cb_car *b)
{
    double own[4][2], other[4][2];
    corners_of(a, own);
    corners_of(b, other);
    for (int i = 0; i < 4; i++) {
        const double *p = own[i], *q = own[(i + 1) % 4];
        int outside = 0;
        for (int k = 0; k < 4; k++) {
            outside +=
                (q[0] - p[0]) * (other[k][1] - p[1]) - (q[1] - p[1]) * (other[k][0] - p[0]) < 0;
        }
        if (outside == 4) {
            return true;
        }
    }
    return false;
}

static void check_apart(const streets *self, const cb_car *a, const cb_car *b)
{
    const cb_vec3 gap = cb_sub(a->position, b->position);
    assert_that(gap.x * gap.x + gap.z * gap.z > 36 || fabs(gap.y) > 2 || is_outside(a, b) ||
                    is_outside(b, a),
                "at %.1f s, cars at %.2f,%.2f and %.2f,%.2f overlap", self->time_s, a->position.x,
                a->position.z, b->position.x, b->position.z);
}

const cb_car *streets_before(const streets *self, uint32_t index)
{
    for (uint32_t i = 0; i < self->before_count; i++) {
        const cb_car *car = &self->before[(index + i) % self->before_count];
        if (car->id == self->cars[index].id) {
            return car;
        }
    }
    return NULL;
}

void streets_tick(streets *self)
{
    cb_error error;
    assert_ok(cb_traffic_tick(self->traffic, &self->tick, &error), error);
    self->time_s += self->tick.dt_s;
    memcpy(self->before, self->cars, self->count * sizeof(cb_car));
    self->before_count = self->count;
    cb_car car = {.struct_size = sizeof car};
    for (self->count = 0; cb_traffic_get_car(self->traffic, self->count, &car); self->count++) {
        self->cars[self->count] = car;
        for (uint32_t i = 0; i < self->count; i++) {
            check_apart(self, &self->cars[i], &car);
        }
        const cb_car *was = streets_before(self, self->count);
        assert_that(!was || cb_distance(was->position, car.position) <=
                                (2 * fmax(car.speed_m_s, was->speed_m_s) + 3 * self->tick.dt_s) *
                                    self->tick.dt_s,
                    "a car jumps to %.2f,%.2f", car.position.x, car.position.z);
    }
    for (cb_event event = {.struct_size = sizeof event}; cb_traffic_poll(self->traffic, &event);) {
        assert_int_equal(event.kind, CB_EVENT_CAR_STOPPED);
        self->stops[(int)event.value]++;
        self->last_stop = event;
    }
}

void streets_run(streets *self, double seconds)
{
    for (const double end_s = self->time_s + seconds; self->time_s < end_s;) {
        streets_tick(self);
    }
}

void streets_set_act(streets *self, const char *act)
{
    switch_state(self->world, "act", act);
}

void streets_expect_progress(streets *self, double seconds, double patience_s)
{
    double stood_s[STREETS_MAX_CARS] = {0};
    for (const double end_s = self->time_s + seconds; self->time_s < end_s;) {
        streets_tick(self);
        assert_int_equal(self->count, self->before_count);
        for (uint32_t i = 0; i < self->count; i++) {
            const cb_car *car = &self->cars[i];
            const bool stands = cb_distance(car->position, self->before[i].position) < 0.01;
            stood_s[i] = stands ? stood_s[i] + self->tick.dt_s : 0;
            assert_that(stood_s[i] < patience_s,
                        "at %.0f s, the car at %.1f,%.1f is stuck, held by %d", self->time_s,
                        car->position.x, car->position.z, car->hold);
        }
    }
}
