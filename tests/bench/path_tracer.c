#include "tests/bench/path_tracer.h"

#include "base/random.h"
#include "base/status.h"

static cb_status add_instance(path_tracer *self, const cb_instance *instance, cb_error *error)
{
    const cb_scene *scene = self->palette.scene;
    const cb_mesh *mesh = &scene->meshes.items[instance->mesh].mesh;
    for (uint32_t i = 0; i < mesh->triangles.count - mesh->lid_count; i++) {
        cb_rays_face face;
        CB_TRY(cb_rays_palette_face(&self->palette, instance, i, self->origin, &face, error));
        face.tag = instance->is_water_volume ||
                   scene->materials.items[cb_material_of_triangle(scene, instance, i)].water;
        if (!cb_rays_add(self->rays, &face)) {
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

// Adds the radiance that comes back along the ray. Paths end by Russian roulette.
static void follow(const path_tracer *self, cb_ray ray, uint64_t *seed, double sum[3])
{
    const cb_lighting *lighting = self->palette.lighting;
    double through[3] = {1, 1, 1};
    for (cb_rays_hit hit; cb_rays_first(self->rays, &ray, &hit);) {
        const cb_rays_surface surface = cb_rays_surface_at(self->rays, &ray, &hit);
        const double sun = sunshine(self, &surface) / CB_PI;
        double most = 0;
        for (int i = 0; i < 3; i++) {
            sum[i] += through[i] *
                      (surface.emission[i] + surface.albedo[i] * sun * lighting->sun_color[i]);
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
    }
    for (int i = 0; i < 3; i++) {
        sum[i] += through[i] * lighting->sky[i];
    }
}

cb_light_cube path_tracer_cube(const path_tracer *self, cb_vec3 at, int side, uint64_t seed)
{
    const cb_vec3 from = cb_sub(at, self->origin);
    cb_ray ray = {.origin = {(float)from.x, (float)from.y, (float)from.z}, .far = INFINITY};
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
                follow(self, ray, &seed, sum);
            }
        }
        for (int i = 0; i < 3; i++) {
            cube.faces[face][i] = (float)(sum[i] / side / side);
        }
    }
    return cube;
}
