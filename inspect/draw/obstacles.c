#include "inspect/draw/obstacles.h"

static int pixel_at(double offset_m, double pixel_m, int count)
{
    return (int)CB_CLAMP(offset_m / pixel_m, 0, count);
}

static void draw_box(const cb_picture *map, const cb_view *view, const cb_cutout_def *box,
                     double radius_m)
{
    const double pixel_m = view->pixel_m;
    const double reach_m = hypot(box->size_m.x, box->size_m.z) / 2 + radius_m + 2 * pixel_m;
    const double x_m = box->centre.x - view->left_m, z_m = box->centre.z - view->top_m;
    const int left = pixel_at(x_m - reach_m, pixel_m, map->width);
    const int right = pixel_at(x_m + reach_m, pixel_m, map->width);
    const int bottom = pixel_at(z_m + reach_m, pixel_m, map->height);
    double sine, cosine;
    cb_sin_cos_degrees(box->yaw_degrees, &sine, &cosine);
    for (int y = pixel_at(z_m - reach_m, pixel_m, map->height); y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const double dx = (x + 0.5) * pixel_m - x_m, dz = (y + 0.5) * pixel_m - z_m;
            const double gap_m = hypot(fmax(fabs(dx * cosine - dz * sine) - box->size_m.x / 2, 0),
                                       fmax(fabs(dx * sine + dz * cosine) - box->size_m.z / 2, 0));
            const double body = CB_CLAMP(1 - gap_m / pixel_m, 0, 1);
            const double band = CB_CLAMP(0.5 + (radius_m - gap_m) / pixel_m, 0, 1);
            cb_picture_blend(map, x, y, CB_COLOR_OBSTACLE, (float)fmax(body, 0.45 * band));
        }
    }
}

void cb_draw_obstacles(const cb_picture *map, const cb_render_def *def, const cb_view *view,
                       double radius_m)
{
    for (size_t i = 0; i < def->obstacle_count; i++) {
        const cb_cutout_def *box = &def->obstacles[i];
        if (box->centre.y + box->size_m.y / 2 >= def->above_m &&
            box->centre.y - box->size_m.y / 2 <= def->below_m) {
            draw_box(map, view, box, radius_m);
        }
    }
}
