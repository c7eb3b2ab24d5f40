#include "tests/bench/path_tracer.h"

#include "base/random.h"
#include "base/status.h"

// Of the lamps, for the paths from one point.
typedef struct aiming {
    const path_tracer *tracer;
    double *sums; // Before each lamp, and after the last: the chance of choosing an earlier one.
    uint64_t seed;
} aiming;

static bool add_face(path_tracer *self, const cb_rays_face *face)
{
    path_tracer_lamp lamp = {.face = self->face_count++};
    for (int i = 0; i < 3; i++) {
        lamp.corners[i] = cb_vec3_of_floats(face->corners[i]);
        lamp.power += face->material ? face->material->emission[i] : 0;
    }
    lamp.area =
        cb_length(cb_triangle_normal(lamp.corners[0], lamp.corners[1], lamp.corners[2])) / 2;
    lamp.power *= lamp.area;
    return cb_rays_add(self->rays, face) && (!(lamp.power > 0) || CB_PUSH(self->lamps, lamp));
}

static cb_status add_instance(path_tracer *self, const cb_instance *instance, cb_error *error)
{
    const cb_scene *scene = self->palette.scene;
    const cb_mesh *mesh = &scene->meshes.items[instance->mesh].mesh;
    for (uint32_t i = 0; i < mesh->triangles.count - mesh->lid_count; i++) {
        cb_rays_face face;
        CB_TRY(cb_rays_palette_face(&self->palette, instance, i, self->origin, &face, error));
        face.tag = instance->is_water_volume ||
                   scene->materials.items[cb_material_of_triangle(scene, instance, i)].water;
        if (!add_face(self, &face)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

cb_status path_tracer_open(const cb_scene *scene, const uint8_t *values, path_tracer *self,
                           cb_error *error)
{
    *self = (path_tracer){.palette = {.scene = scene, .lighting = cb_scene_lighting(scene, values)},
                          .origin = cb_lerp(scene->bounds.min, scene->bounds.max, 0.5)};
    CB_TRY(cb_rays_create(&self->rays, error));
    for (size_t i = 0; i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        if ((instance->affects & CB_AFFECTS_LIGHT) &&
            cb_scene_condition_holds(scene, instance->condition, values)) {
            CB_TRY(add_instance(self, instance, error));
        }
    }
    return cb_rays_finish(self->rays, error);
}

void path_tracer_close(path_tracer *self)
{
    cb_rays_destroy(self->rays);
    cb_rays_palette_free(&self->palette);
    free(self->lamps.items);
}

// A point of the unit sphere, plus the normal, has the cosine distribution about it.
static void scatter(const float normal[3], double u, double v, float direction[3])
{
    const double y = 1 - 2 * u, ring = sqrt(1 - y * y), turn = 2 * CB_PI * v;
    const double on_sphere[3] = {ring * cos(turn), y, ring * sin(turn)};
    for (int i = 0; i < 3; i++) {
        direction[i] = (float)(normal[i] + 0.9999 * on_sphere[i]);
    }
}

// The part of the sun's irradiance that a surface gets.
static double sunshine(const path_tracer *self, const cb_rays_surface *surface)
{
    const cb_vec3 way = self->palette.lighting->sun_direction;
    const float *n = surface->normal, to_sun[3] = {(float)-way.x, (float)-way.y, (float)-way.z};
    const double cosine = -cb_dot(way, (cb_vec3){n[0], n[1], n[2]});
    const cb_ray ray = cb_ray_leaving(surface, to_sun);
    return cosine > 0 && !cb_rays_blocked(self->rays, &ray) ? cosine : 0;
}

// Lamps are chosen by their power over their squared distance from the point.
static void weigh_lamps(aiming *aim, cb_vec3 from)
{
    const size_t count = aim->tracer->lamps.count;
    for (size_t i = 0; i < count; i++) {
        const path_tracer_lamp *lamp = &aim->tracer->lamps.items[i];
        const cb_vec3 way = cb_sub(cb_lerp(lamp->corners[0], lamp->corners[1], 0.5), from);
        aim->sums[i + 1] = aim->sums[i] + lamp->power / (cb_dot(way, way) + lamp->area + 1);
    }
    for (size_t i = 1; i <= count; i++) {
        aim->sums[i] /= aim->sums[count];
    }
}

static int compare_lamps(const void *face, const void *lamp)
{
    return CB_COMPARE(*(const uint32_t *)face, ((const path_tracer_lamp *)lamp)->face);
}

// How densely aimed rays go to this hit, over how densely scattered ones do.
static double aimed_odds(const aiming *aim, const cb_ray *ray, cb_vec3 normal,
                         const cb_rays_hit *hit, const cb_rays_surface *surface)
{
    const path_tracer *self = aim->tracer;
    const path_tracer_lamp *lamp = self->lamps.count == 0
                                       ? NULL
                                       : bsearch(&hit->face, self->lamps.items, self->lamps.count,
                                                 sizeof *lamp, compare_lamps);
    if (!lamp) {
        return 0;
    }
    const double *sums = &aim->sums[lamp - self->lamps.items];
    const cb_vec3 way = cb_scale(cb_vec3_of_floats(ray->direction), hit->distance);
    const double cosines =
        fabs(cb_dot(way, normal) * cb_dot(way, cb_vec3_of_floats(surface->normal)));
    return cosines > 0
               ? CB_PI * (sums[1] - sums[0]) * pow(cb_dot(way, way), 2) / (lamp->area * cosines)
               : INFINITY;
}

// Aims from the ray's origin at the lamp that `choice`, from 0 to 1, stands for. Aimed and
// scattered rays share a lamp's light by the balance heuristic.
static void aim_at_lamp(aiming *aim, cb_ray ray, cb_vec3 normal, double choice,
                        const double through[3], double sum[3])
{
    const path_tracer *self = aim->tracer;
    if (self->lamps.count == 0) {
        return;
    }
    size_t low = 0;
    for (size_t high = self->lamps.count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(aim->sums[middle] <= choice ? &low : &high) = middle;
    }
    const path_tracer_lamp *lamp = &self->lamps.items[low];
    const cb_vec3 on_edge =
        cb_lerp(lamp->corners[1], lamp->corners[2], cb_random_between(&aim->seed, 0, 1));
    const cb_vec3 at =
        cb_lerp(lamp->corners[0], on_edge, sqrt(cb_random_between(&aim->seed, 0, 1)));
    const cb_vec3 way = cb_sub(at, cb_vec3_of_floats(ray.origin));
    cb_vec3_to_floats(way, ray.direction);
    cb_rays_hit hit;
    if (cb_dot(way, normal) > 0 && cb_rays_first(self->rays, &ray, &hit) &&
        hit.face == lamp->face) {
        const cb_rays_surface surface = cb_rays_surface_at(self->rays, &ray, &hit);
        const double share = 1 / (1 + aimed_odds(aim, &ray, normal, &hit, &surface));
        for (int i = 0; i < 3; i++) {
            sum[i] += through[i] * surface.emission[i] * share;
        }
    }
}

// Adds the radiance that comes back along a ray that was scattered about `normal`. Paths end by
// Russian roulette.
static void follow(aiming *aim, cb_ray ray, cb_vec3 normal, double sum[3])
{
    const path_tracer *self = aim->tracer;
    const cb_lighting *lighting = self->palette.lighting;
    uint64_t *seed = &aim->seed;
    double through[3] = {1, 1, 1};
    for (cb_rays_hit hit; cb_rays_first(self->rays, &ray, &hit);) {
        const cb_rays_surface surface = cb_rays_surface_at(self->rays, &ray, &hit);
        const double share = 1 / (1 + aimed_odds(aim, &ray, normal, &hit, &surface));
        const double sun = sunshine(self, &surface) / CB_PI;
        double most = 0;
        for (int i = 0; i < 3; i++) {
            sum[i] += through[i] * (share * surface.emission[i] +
                                    surface.albedo[i] * sun * lighting->sun_color[i]);
            through[i] *= surface.albedo[i];
            most = CB_MAX(most, through[i]);
        }
        const double survival = CB_MIN(2 * most, 0.95);
        if (cb_random_between(seed, 0, 1) >= survival) {
            return;
        }
        for (int i = 0; i < 3; i++) {
            through[i] /= survival;
        }
        float direction[3];
        const double u = cb_random_between(seed, 0, 1);
        scatter(surface.normal, u, cb_random_between(seed, 0, 1), direction);
        ray = cb_ray_leaving(&surface, direction);
        normal = cb_vec3_of_floats(surface.normal);
        aim_at_lamp(aim, ray, normal, cb_random_between(seed, 0, 1), through, sum);
    }
    for (int i = 0; i < 3; i++) {
        sum[i] += through[i] * lighting->sky[i];
    }
}

cb_light_cube path_tracer_cube(const path_tracer *self, cb_vec3 at, int side, uint64_t seed)
{
    const cb_vec3 from = cb_sub(at, self->origin);
    cb_ray ray = {.origin = {(float)from.x, (float)from.y, (float)from.z}, .far = INFINITY};
    aiming aim = {self, cb_allocate(NULL, self->lamps.count + 1, sizeof *aim.sums),
                  cb_scramble(seed)};
    if (!aim.sums) {
        abort();
    }
    weigh_lamps(&aim, from);
    cb_light_cube cube;
    for (int face = 0; face < 6; face++) {
        float normal[3] = {0};
        normal[face / 2] = face % 2 ? -1 : 1;
        double sum[3] = {0};
        for (int row = 0; row < side; row++) {
            for (int column = 0; column < side; column++) {
                const double u = cb_random_between(&seed, row, row + 1) / side;
                scatter(normal, u, cb_random_between(&seed, column, column + 1) / side,
                        ray.direction);
                follow(&aim, ray, cb_vec3_of_floats(normal), sum);
                const double choice = row * side + column + cb_random_between(&seed, 0, 1);
                aim_at_lamp(&aim, ray, cb_vec3_of_floats(normal), choice / side / side,
                            (double[]){1, 1, 1}, sum);
            }
        }
        for (int i = 0; i < 3; i++) {
            cube.faces[face][i] = (float)(sum[i] / side / side);
        }
    }
    free(aim.sums);
    return cube;
}
