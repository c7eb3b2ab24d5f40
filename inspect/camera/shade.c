#include "inspect/camera/shade.h"

#include "base/random.h"

#define HAZE_M 9000.0    // Over this distance, all but 1/e of a surface's light turns to haze.
#define SUN_RADIUS 0.008 // In radians.

static cb_vec3 times(cb_vec3 a, cb_vec3 b)
{
    return (cb_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static double luminance(cb_vec3 color)
{
    return cb_dot(color, (cb_vec3){0.2126, 0.7152, 0.0722});
}

static double fifth_power(double x)
{
    return x * x * x * x * x;
}

// The sky that lights the world is one colour. To be looked at, it deepens towards the zenith, and
// takes the sun's colour at the horizon and around the sun.
static cb_vec3 sky_along(const cb_sky *sky, cb_vec3 direction)
{
    const cb_vec3 color = cb_vec3_of_floats(sky->color);
    const double peak = CB_MAX(color.x, CB_MAX(color.y, color.z));
    const cb_vec3 zenith = cb_scale(times(color, color), peak > 0 ? 0.55 / peak : 0);
    const double lowness = fifth_power(1 - CB_CLAMP(1.6 * direction.y, 0, 1));
    const double sunward = 0.5 - 0.5 * cb_dot(direction, sky->sun_direction);
    const double near_sun = fifth_power(sunward), at_sun = fifth_power(fifth_power(near_sun));
    const double glow = lowness * (0.05 + 0.3 * near_sun) + 0.3 * at_sun;
    return cb_add(cb_lerp(zenith, color, lowness),
                  cb_scale(cb_vec3_of_floats(sky->sun_color), glow));
}

static cb_vec3 beyond(const cb_sky *sky, cb_vec3 direction)
{
    const bool is_sun =
        direction.y > 0 && cb_dot(direction, sky->sun_direction) < SUN_RADIUS * SUN_RADIUS / 2 - 1;
    const double dimming = 1 + 0.6 * CB_MAX(4 * CB_MIN(direction.y, 0), -1);
    return cb_add(cb_scale(sky_along(sky, direction), dimming),
                  cb_scale(cb_vec3_of_floats(sky->sun_color), is_sun ? 10 : 0));
}

typedef struct spot {
    cb_rays_surface surface;
    cb_vec3 normal; // For shading.
    cb_vec3 albedo, emission;
    double reflectance;
    bool on_impostor;
} spot;

static cb_vec3 smooth_normal(const cb_stage *stage, const cb_rays_hit *hit,
                             const cb_rays_surface *surface)
{
    const cb_vec3 flat = cb_vec3_of_floats(surface->normal);
    if (surface->tag == 0) {
        return flat;
    }
    const cb_corner_normals *normals = &stage->normals.items[surface->tag - 1];
    const double weights[3] = {1 - hit->u - hit->v, hit->u, hit->v};
    cb_vec3 own = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        own = cb_add(own, cb_scale(cb_vec3_of_floats(normals->corners[i]), weights[i]));
    }
    const cb_transform t = cb_rays_transform_of(stage->rays, hit);
    const cb_transform cofactors = {
        .x = cb_cross(t.y, t.z), .y = cb_cross(t.z, t.x), .z = cb_cross(t.x, t.y)};
    const cb_vec3 normal = cb_transform_vector(&cofactors, own);
    const double agreement = cb_dot(normal, flat);
    return agreement != 0 ? cb_normalise(cb_scale(normal, agreement)) : flat;
}

// Between the four nearest texels, as a GPU filters. Without a texture it is `otherwise`.
static cb_vec3 filtered(const cb_image *texture, const float uv[2], double otherwise)
{
    if (!texture) {
        return (cb_vec3){otherwise, otherwise, otherwise};
    }
    const double x = (double)uv[0] * texture->width - 0.5,
                 y = (double)uv[1] * texture->height - 0.5;
    const double left = floor(x), top = floor(y);
    cb_vec3 texels[2][2];
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            float rgba[4];
            cb_rays_texel(texture, (float)((left + column + 0.5) / texture->width),
                          (float)((top + row + 0.5) / texture->height), rgba);
            texels[row][column] = cb_vec3_of_floats(rgba);
        }
    }
    return cb_lerp(cb_lerp(texels[0][0], texels[0][1], x - left),
                   cb_lerp(texels[1][0], texels[1][1], x - left), y - top);
}

static spot spot_at(const cb_stage *stage, const cb_ray *ray, const cb_rays_hit *hit)
{
    const cb_rays_face *face = cb_rays_face_of(stage->rays, hit);
    const cb_rays_material *base = face->material;
    const cb_stage_material *material = (const cb_stage_material *)base;
    float uv[2];
    cb_rays_uv_on(face, hit->u, hit->v, uv);
    spot at = {cb_rays_surface_at(stage->rays, ray, hit), .on_impostor = material->is_impostor};
    at.normal = smooth_normal(stage, hit, &at.surface);
    at.albedo = times(cb_vec3_of_floats(base->color), filtered(base->texture, uv, 1));
    at.emission =
        cb_add(times(cb_vec3_of_floats(base->emission), filtered(base->emission_texture, uv, 1)),
               cb_scale(filtered(material->lamp_texture, uv, 0), material->lamp_scale));
    at.reflectance = filtered(material->reflectance_texture, uv, base->reflectance).y;
    return at;
}

static cb_vec3 ambient_on(const cb_shading *shading, const spot *at)
{
    if (!shading->has_grid) {
        return cb_scale(cb_vec3_of_floats(shading->sky.color), 0.65 + 0.35 * at->normal.y);
    }
    const cb_stage *stage = shading->stage;
    const cb_vec3 facing = cb_vec3_of_floats(at->surface.normal);
    const cb_vec3 point = cb_add(stage->origin, cb_vec3_of_floats(at->surface.position));
    // An impostor may lie just within the walls that it stands for, where the grid is black.
    const double clearance_m = at->on_impostor ? 1 : 0;
    cb_light_cube cube = {0};
    cb_light_sample(stage->world, cb_add(point, cb_scale(facing, clearance_m)), &facing, &cube);
    float color[3];
    cb_light_cube_shade(&cube, at->normal, color);
    return cb_vec3_of_floats(color);
}

static cb_ray ray_from(const spot *at, cb_vec3 direction)
{
    float floats[3];
    cb_vec3_to_floats(direction, floats);
    return cb_ray_leaving(&at->surface, floats);
}

// Irradiance over pi, as the grid gives it.
static cb_vec3 sunlight_on(const cb_shading *shading, const spot *at, uint64_t *random)
{
    const cb_vec3 color = cb_vec3_of_floats(shading->sky.sun_color), none = {0, 0, 0};
    const double cosine = -cb_dot(at->normal, shading->sky.sun_direction);
    if (cosine <= 0 || luminance(color) == 0) {
        return none;
    }
    cb_vec3 spread;
    spread.x = cb_random_between(random, -SUN_RADIUS, SUN_RADIUS);
    spread.y = cb_random_between(random, -SUN_RADIUS, SUN_RADIUS);
    spread.z = cb_random_between(random, -SUN_RADIUS, SUN_RADIUS);
    const cb_ray ray = ray_from(at, cb_sub(cb_scale(spread, 0.5), shading->sky.sun_direction));
    return cb_rays_blocked(shading->stage->rays, &ray) ? none : cb_scale(color, cosine / CB_PI);
}

static cb_vec3 mirrored(const spot *at, cb_vec3 direction)
{
    return cb_sub(direction, cb_scale(at->normal, 2 * cb_dot(direction, at->normal)));
}

// What leaves the spot against `direction`, if `reflected` is what a mirror there would show.
static cb_vec3 light_of(const cb_shading *shading, const spot *at, cb_vec3 direction,
                        cb_vec3 reflected, uint64_t *random)
{
    const cb_vec3 matte =
        times(at->albedo, cb_add(ambient_on(shading, at), sunlight_on(shading, at, random)));
    // Schlick's Fresnel term, held down for what is hardly reflective at all. Seen head on, the
    // reflection takes on some of the surface's colour, as in coated glass.
    const double grazing = fifth_power(1 - fabs(cb_dot(direction, at->normal)));
    const double share =
        at->reflectance + (CB_MIN(5 * at->reflectance, 1) - at->reflectance) * grazing;
    const cb_vec3 tint = cb_lerp(at->albedo, (cb_vec3){1, 1, 1}, 0.35 + 0.65 * grazing);
    return cb_add(cb_lerp(matte, times(tint, reflected), share), at->emission);
}

static cb_vec3 through_haze(const cb_sky *sky, cb_vec3 direction, double distance_m, cb_vec3 light)
{
    return cb_lerp(sky_along(sky, direction), light, exp(-distance_m / HAZE_M));
}

// A mirror that is seen in a mirror shows only the sky.
static cb_vec3 reflection(const cb_shading *shading, const spot *at, cb_vec3 direction,
                          uint64_t *random)
{
    const cb_ray ray = ray_from(at, direction);
    cb_rays_hit hit;
    if (!cb_rays_first(shading->stage->rays, &ray, &hit)) {
        return beyond(&shading->sky, direction);
    }
    const spot seen = spot_at(shading->stage, &ray, &hit);
    const cb_vec3 sky = sky_along(&shading->sky, mirrored(&seen, direction));
    return through_haze(&shading->sky, direction, hit.distance,
                        light_of(shading, &seen, direction, sky, random));
}

cb_vec3 cb_shade_ray(const cb_shading *shading, const cb_ray *ray, uint64_t *random, bool *met)
{
    const cb_vec3 direction = cb_vec3_of_floats(ray->direction);
    cb_rays_hit hit;
    *met = cb_rays_first(shading->stage->rays, ray, &hit);
    if (!*met) {
        return beyond(&shading->sky, direction);
    }
    const spot at = spot_at(shading->stage, ray, &hit);
    if (shading->only_grid) {
        return ambient_on(shading, &at);
    }
    const cb_vec3 reflected = at.reflectance > 0
                                  ? reflection(shading, &at, mirrored(&at, direction), random)
                                  : (cb_vec3){0, 0, 0};
    return through_haze(&shading->sky, direction, hit.distance,
                        light_of(shading, &at, direction, reflected, random));
}

double cb_sky_gain(const cb_sky *sky)
{
    const double light = luminance(cb_vec3_of_floats(sky->color)) +
                         luminance(cb_vec3_of_floats(sky->sun_color)) / (2 * CB_PI);
    return light >= 1 ? 1 / light : light > 0 ? pow(CB_MAX(light, 0.01), -0.3) : 1;
}

// Narkowicz's fit of the ACES film curve (2016).
double cb_tone_map(double light)
{
    const double x = 0.8 * light;
    return x > 0 ? fmin(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1) : 0;
}
