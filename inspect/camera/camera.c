#include "inspect/camera/camera.h"

#include "base/random.h"
#include "base/status.h"
#include "inspect/camera/shade.h"
#include "inspect/draw/picture.h"

static const cb_sky plain_day = {.struct_size = sizeof(cb_sky),
                                 .color = {0.45F, 0.55F, 0.75F},
                                 .sun_color = {3, 2.8F, 2.5F},
                                 .sun_direction = {-0.48, -0.8, -0.36}};

typedef struct lens {
    cb_vec3 forward;     // Of unit length.
    cb_vec3 right, down; // A pixel's sides, one metre ahead.
    double gain;
} lens;

static lens lens_of(const cb_camera_def *def, const cb_sky *sky)
{
    const cb_vec3 way = cb_sub(def->target, def->eye);
    const cb_vec3 forward = cb_normalise(way);
    const double level = hypot(forward.x, forward.z);
    const cb_vec3 right =
        level > 0 ? (cb_vec3){-forward.z / level, 0, forward.x / level} : (cb_vec3){1, 0, 0};
    const double pixel = 2 * tan(def->fov_degrees * CB_PI / 360) / def->width;
    return (lens){forward, cb_scale(right, pixel), cb_scale(cb_cross(forward, right), pixel),
                  cb_sky_gain(sky) * exp2(def->exposure)};
}

// Samples spread evenly over a pixel whatever their number, the first in its middle: multiples of
// the plastic number's inverse and its square (Roberts, 2018).
static cb_ray ray_through(const cb_camera_def *def, const lens *view, int x, int y, int sample)
{
    const double across = x + fmod(0.5 + sample * 0.7548776662, 1) - def->width / 2.0;
    const double down = y + fmod(0.5 + sample * 0.5698402910, 1) - def->height / 2.0;
    const cb_vec3 way =
        cb_add(view->forward, cb_add(cb_scale(view->right, across), cb_scale(view->down, down)));
    cb_ray ray = {.far = INFINITY};
    cb_vec3_to_floats(cb_normalise(way), ray.direction);
    return ray;
}

static uint8_t srgb_of(double light)
{
    const double curved = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (uint8_t)(255 * curved + 0.5);
}

// Returns how many samples met a surface. Each is tone mapped alone, or a lamp's edge would be
// jagged.
static uint64_t expose_pixel(const cb_camera_def *def, const cb_shading *shading, const lens *view,
                             int x, int y, uint8_t rgb[3])
{
    uint64_t random = cb_scramble((uint64_t)y << 32 | (uint64_t)x), met_count = 0;
    double sums[3] = {0};
    for (int sample = 0; sample < def->samples; sample++) {
        const cb_ray ray = ray_through(def, view, x, y, sample);
        bool met;
        const cb_vec3 light = cb_scale(cb_shade_ray(shading, &ray, &random, &met), view->gain);
        sums[0] += cb_tone_map(light.x);
        sums[1] += cb_tone_map(light.y);
        sums[2] += cb_tone_map(light.z);
        met_count += met;
    }
    for (int k = 0; k < 3; k++) {
        rgb[k] = srgb_of(sums[k] / def->samples);
    }
    return met_count;
}

static cb_status write_picture(const cb_camera_def *def, const cb_shading *shading,
                               const char *path, double *coverage, cb_error *error)
{
    const size_t pixels = (size_t)def->width * (size_t)def->height;
    const cb_picture picture = {def->width, def->height, cb_allocate_raw(NULL, pixels, 3)};
    if (!picture.rgb) {
        return CB_FAIL_MEMORY(error);
    }
    const lens view = lens_of(def, &shading->sky);
    uint64_t met_count = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : met_count)
    for (int y = 0; y < def->height; y++) {
        for (int x = 0; x < def->width; x++) {
            met_count += expose_pixel(def, shading, &view, x, y, cb_picture_at(&picture, x, y));
        }
    }
    *coverage = (double)met_count / (double)pixels / def->samples;
    const cb_status status = cb_picture_write(&picture, path, error);
    free(picture.rgb);
    return status;
}

static cb_status lacks(const char *what, const char *product, cb_error *error)
{
    return CB_FAIL(error, CB_NOT_FOUND,
                   "the world has no %s; if it was built with --only, add %s to that list", what,
                   product);
}

static cb_status set_stage(const cb_world *world, const cb_camera_def *def, float lamps,
                           cb_stage *stage, cb_error *error)
{
    CB_TRY(cb_stage_begin(stage, world, def->eye, lamps, error));
    if (def->subject != CB_SUBJECT_IMPOSTORS) {
        CB_TRY(cb_stage_add_art(stage, error));
        if (stage->instance_count == 0 && def->subject != CB_SUBJECT_BOTH) {
            return lacks(def->is_partial ? "art within --radius" : "art", "art", error);
        }
    }
    if (def->subject == CB_SUBJECT_IMPOSTORS || def->subject == CB_SUBJECT_BOTH) {
        CB_TRY(cb_stage_add_impostors(stage, def->subject == CB_SUBJECT_BOTH, error));
        CB_TRY(cb_stage_add_hibernates(stage, def->subject == CB_SUBJECT_BOTH, error));
        if (!stage->has_distance) {
            return lacks("impostors or hibernates", "impostors", error);
        }
    }
    CB_TRY(cb_stage_add_backdrop(stage, error));
    return cb_rays_finish(stage->rays, error);
}

cb_status cb_camera_render(const cb_world *world, const cb_camera_def *def, const char *path,
                           cb_camera_report *report, cb_error *error)
{
    cb_stage stage;
    cb_shading shading = {&stage, plain_day, .only_grid = def->subject == CB_SUBJECT_LIGHT};
    shading.has_grid = cb_light_get_sky(world, &shading.sky) == CB_OK;
    if (shading.only_grid && !shading.has_grid) {
        return lacks("baked light", "light", error);
    }
    shading.sky = shading.has_grid ? shading.sky : plain_day;
    cb_status status = set_stage(world, def, shading.sky.lamps, &stage, error);
    *report = (cb_camera_report){stage.instance_count, stage.impostor_count, stage.hibernate_count,
                                 .has_light = shading.has_grid};
    if (status == CB_OK) {
        status = write_picture(def, &shading, path, &report->coverage, error);
    }
    cb_stage_free(&stage);
    return status;
}
