// A fan of rays finds walls, and more rays try a body against each that is nearer than the best.
#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "citybake/markup.h"
#include "runtime/behaviour/moment.h"
#include "runtime/points.h"

#define STAND_OFF_M 0.4 // Must be clear in front of the whole body.
#define RELIEF_M 0.3    // How far the wall may stray from its plane.

enum { HEADINGS = 32 };

typedef struct hunt {
    cb_pin_def def;
    cb_moment moment;
    double most_normal_y;
    cb_pin best;
    double absent_m; // The distance to the nearest absent zone that a ray met.
    cb_status failure;
} hunt;

static bool hits(hunt *self, cb_vec3 from, cb_vec3 to, cb_collision_hit *hit)
{
    const cb_status status = cb_moment_cast(&self->moment, from, to, 0, hit);
    if (status == CB_NOT_LOADED) {
        self->absent_m = CB_MIN(self->absent_m, cb_distance(hit->position, self->def.from));
    } else if (status != CB_OK) {
        self->failure = status;
    }
    return status == CB_OK && hit->blocked;
}

static bool hits_wall(hunt *self, cb_vec3 from, cb_vec3 to, cb_collision_hit *hit)
{
    return hits(self, from, to, hit) && fabs(hit->normal.y) <= self->most_normal_y;
}

// At the corners and sides of the body, there is air in front and wall behind.
static bool has_room(hunt *self, cb_vec3 point, cb_vec3 normal)
{
    cb_vec3 right = {normal.z, 0, -normal.x};
    right = cb_normalise(right);
    const cb_vec3 up = cb_cross(normal, right);
    const cb_vec3 middle = cb_add(point, cb_scale(normal, STAND_OFF_M));
    cb_collision_hit hit;
    if (hits(self, cb_lerp(point, middle, 0.01), middle, &hit)) {
        return false;
    }
    static const int outline[][2] = {{-1, -1}, {1, 1}, {1, -1}, {-1, 1},
                                     {0, -1},  {0, 1}, {-1, 0}, {1, 0}};
    for (size_t i = 0; i < CB_COUNT_OF(outline); i++) {
        const cb_vec3 front =
            cb_add(middle, cb_add(cb_scale(right, outline[i][0] * self->def.width_m / 2),
                                  cb_scale(up, outline[i][1] * self->def.height_m / 2)));
        if (!hits(self, front, cb_sub(front, cb_scale(normal, STAND_OFF_M + RELIEF_M)), &hit) ||
            hit.distance_m < STAND_OFF_M - RELIEF_M || hits(self, middle, front, &hit)) {
            return false;
        }
    }
    return true;
}

static void try_spot(hunt *self, const cb_collision_hit *hit)
{
    const double distance_m = cb_distance(hit->point, self->def.from);
    if (distance_m < self->best.distance_m - 1e-6 && has_room(self, hit->point, hit->normal)) {
        self->best = (cb_pin){sizeof self->best, true, hit->point, hit->normal, distance_m};
    }
}

// A wall's nearest point lies along its normal, so that is tried first. The ray runs a little past
// the best, since it meets a wall aslant.
static void try_ray(hunt *self, cb_vec3 direction)
{
    const cb_vec3 from = self->def.from;
    const double reach_m = self->best.distance_m * 1.05;
    cb_collision_hit hit, square;
    if (!hits_wall(self, from, cb_add(from, cb_scale(direction, reach_m)), &hit)) {
        return;
    }
    if (hits_wall(self, from, cb_sub(from, cb_scale(hit.normal, reach_m)), &square)) {
        try_spot(self, &square);
    }
    try_spot(self, &hit);
}

static bool take(double *value, double fallback, double most)
{
    *value = *value == 0 ? fallback : *value;
    return *value > 0 && *value <= most;
}

cb_status cb_pin_find(const cb_world *world, const cb_pin_def *def, cb_pin *pin)
{
    hunt self = {.absent_m = INFINITY};
    cb_pin_def *d = &self.def;
    CB_TRY(cb_def_read(d, sizeof *d, def, "cb_pin_def", NULL));
    if (!def || !(world || d->cast) || !cb_point_is_sane(d->from) || !take(&d->radius_m, 15, 1e4) ||
        !take(&d->width_m, 1.2, 100) || !take(&d->height_m, 2, 100) ||
        !take(&d->lean_degrees, 15, 60)) {
        return CB_ERR_ARGUMENT;
    }
    self.moment = (cb_moment){.world = world, .tick = {.cast = d->cast, .user = d->user}};
    self.best.distance_m = d->radius_m;
    double rise, run, sine, cosine;
    cb_sin_cos_degrees(d->lean_degrees, &self.most_normal_y, &cosine);
    static const double pitches[] = {0, -15, 15, -35, 35, -60};
    for (size_t i = 0; i < CB_COUNT_OF(pitches); i++) {
        cb_sin_cos_degrees(pitches[i], &rise, &run);
        for (int k = 0; k < HEADINGS && self.failure == CB_OK; k++) {
            cb_sin_cos_degrees(360.0 * (k + 0.5 * (double)(i % 2)) / HEADINGS, &sine, &cosine);
            try_ray(&self, (cb_vec3){sine * run, rise, cosine * run});
        }
    }
    const bool is_unsure = self.absent_m < self.best.distance_m;
    self.best = self.best.found && self.failure == CB_OK ? self.best : (cb_pin){0};
    CB_TRY(cb_def_write(pin, &self.best, sizeof self.best));
    return self.failure == CB_OK && is_unsure ? CB_NOT_LOADED : self.failure;
}
