#include "builders/impostors/likeness.h"

#include "builders/impostors/footprint.h"

enum { SIDE = CB_LIKENESS_PIXELS, AREA = SIDE * SIDE };
#define DEPTH_TOLERANCE 0.1 // Of the building's mean side.
#define DEPTH_WEIGHT 0.3    // What a depth that is wrong by so much costs, beside a missing pixel.

static cb_transform lens_of(int view, cb_box box)
{
    static const double pitches[CB_LIKENESS_VIEWS] = {3, 40, 12, 3, 55, 3, 25};
    double sine, cosine, rise, run;
    cb_sin_cos_degrees(5 + 360.0 * view / CB_LIKENESS_VIEWS, &sine, &cosine);
    cb_sin_cos_degrees(pitches[view], &rise, &run);
    cb_transform lens = {{cosine, -sine * rise, -sine * run},
                         {0, run, -rise},
                         {-sine, -cosine * rise, -cosine * run},
                         {0, 0, 0}};
    const cb_box seen = cb_transform_box(&lens, box);
    const double across = SIDE / (seen.max.x - seen.min.x), up = SIDE / (seen.max.y - seen.min.y);
    const cb_transform fit = {
        {across, 0, 0}, {0, up, 0}, {0, 0, 1}, {-seen.min.x * across, -seen.min.y * up, 0}};
    return cb_transform_compose(&fit, &lens);
}

static int first_pixel_from(double at)
{
    return (int)CB_CLAMP(at + 0.5, 0, SIDE);
}

static void draw(const cb_transform *lens, const cb_vec3 corners[3], bool front_only, float *depths)
{
    cb_vec3 p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = cb_transform_point(lens, corners[i]);
    }
    const cb_vec3 normal = cb_corners_normal(p);
    if (normal.z == 0 || (front_only && normal.z < 0)) {
        return;
    }
    const cb_box box = cb_triangle_box(p);
    const double slope_x = -normal.x / normal.z, slope_y = -normal.y / normal.z;
    for (int y = first_pixel_from(box.min.y), end = first_pixel_from(box.max.y); y < end; y++) {
        double left = INFINITY, right = -INFINITY;
        for (int i = 0; i < 3; i++) {
            const cb_vec3 a = p[i], b = p[(i + 1) % 3];
            if ((a.y < y + 0.5) != (b.y < y + 0.5)) {
                const double x = a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y);
                left = CB_MIN(left, x);
                right = CB_MAX(right, x);
            }
        }
        const double row_depth = p[0].z + slope_y * (y + 0.5 - p[0].y) + slope_x * (0.5 - p[0].x);
        for (int x = first_pixel_from(left), stop = first_pixel_from(right); x < stop; x++) {
            const float depth = (float)(row_depth + slope_x * x);
            depths[y * SIDE + x] = CB_MIN(depths[y * SIDE + x], depth);
        }
    }
}

static void clear(float *depths)
{
    for (int i = 0; i < AREA; i++) {
        depths[i] = INFINITY;
    }
}

void cb_likeness_begin(cb_likeness *likeness, const cb_loose_triangles *source, bool is_open)
{
    const cb_vec3 size = cb_sub(source->box.max, source->box.min);
    likeness->tolerance_m = (float)(DEPTH_TOLERANCE * (size.x + size.y + size.z) / 3);
    for (int i = 0; i < CB_LIKENESS_VIEWS; i++) {
        cb_depth_view *view = &likeness->views[i];
        view->lens = lens_of(i, source->box);
        clear(view->depths);
        for (size_t t = 0; t < source->count; t++) {
            draw(&view->lens, source->corners + 3 * t, is_open, view->depths);
        }
    }
}

double cb_likeness_of(const cb_likeness *likeness, const cb_vec3 *vertices, const uint32_t *indices,
                      size_t index_count)
{
    double covered = 0, wrong = 0;
    for (int i = 0; i < CB_LIKENESS_VIEWS; i++) {
        const cb_depth_view *view = &likeness->views[i];
        float depths[AREA];
        clear(depths);
        for (const uint32_t *t = indices; t < indices + index_count; t += 3) {
            draw(&view->lens, (cb_vec3[]){vertices[t[0]], vertices[t[1]], vertices[t[2]]}, true,
                 depths);
        }
        for (int p = 0; p < AREA; p++) {
            const bool has = depths[p] < INFINITY, wants = view->depths[p] < INFINITY;
            covered += has || wants;
            if (has && wants) {
                const float off = fabsf(depths[p] - view->depths[p]) / likeness->tolerance_m;
                wrong += DEPTH_WEIGHT * CB_MIN(off, 1);
            } else {
                wrong += has != wants;
            }
        }
    }
    return covered > 0 ? 1 - wrong / covered : 1;
}
