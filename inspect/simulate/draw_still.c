#include "inspect/simulate/draw_still.h"

static const cb_color dark = {14, 16, 22}, white = {255, 255, 255};

// Seen from above, and whatever stands in the way.
static void dim(const cb_picture *map, const cb_still *still, const cb_view *view)
{
    const double spread = tan(still->fov_y_degrees * CB_PI / 360) * still->aspect;
    const cb_spot eye = cb_view_spot(view, still->eye);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            const double ahead = (x - eye.x) * still->forward.x + (y - eye.y) * still->forward.z;
            const double aside = (x - eye.x) * still->forward.z - (y - eye.y) * still->forward.x;
            cb_picture_blend(map, x, y, dark, fabs(aside) < ahead * spread ? 0.5F : 0.7F);
        }
    }
}

static cb_spot offset(cb_spot at, double yaw_degrees, double ahead, double aside)
{
    double sine, cosine;
    cb_sin_cos_degrees(yaw_degrees, &sine, &cosine);
    return (cb_spot){at.x + ahead * sine + aside * cosine, at.y + ahead * cosine - aside * sine};
}

// Stripes from tail to nose fill it, and a dark one across is its windscreen.
static void draw_box(const cb_picture *map, cb_spot at, double yaw, double length, double width,
                     cb_color color)
{
    const int stripes = (int)CB_CLAMP(width, 1, 400);
    const double pen = fmax(width / stripes, 1) * 0.7, half = length / 2 - pen / 2;
    for (int i = 0; i < stripes; i++) {
        const double aside = width * ((i + 0.5) / stripes - 0.5);
        cb_picture_line(map, offset(at, yaw, -half, aside), offset(at, yaw, half, aside), pen,
                        color);
    }
    if (length > 8) {
        cb_picture_line(map, offset(at, yaw, length / 4, -width / 3),
                        offset(at, yaw, length / 4, width / 3), length / 20, dark);
    }
}

static void draw_disc(const cb_picture *map, cb_spot at, double yaw, double radius, cb_color color)
{
    cb_picture_line(map, at, at, radius, color);
    if (radius > 2) {
        cb_picture_line(map, at, offset(at, yaw, 1.8 * radius, 0), radius / 4, color);
    }
}

static void draw_actor(const cb_picture *map, const cb_still_actor *actor,
                       const cb_still_actor *before, const cb_still_group *group,
                       const cb_view *view, int unit)
{
    const cb_spot at = cb_view_spot(view, actor->position);
    const double length = CB_CLAMP(actor->length_m / view->pixel_m, 2 * unit, 1e6);
    if (group->shape == CB_SHAPE_RING) {
        cb_picture_ring(map, at, fmax(length / 2, 5 * unit), 0.8 * unit, group->color);
    } else if (group->shape == CB_SHAPE_BOX) {
        draw_box(map, at, actor->yaw_degrees, length,
                 CB_CLAMP(actor->width_m / view->pixel_m, 0, 1e6), group->color);
    } else if (group->shape == CB_SHAPE_CHAIN) {
        const bool is_joined = before->group == actor->group && before->id == actor->id;
        cb_picture_line(map, is_joined ? cb_view_spot(view, before->position) : at, at, length / 2,
                        group->color);
    } else {
        draw_disc(map, at, actor->yaw_degrees, length / 2, group->color);
    }
}

void cb_draw_still(const cb_picture *map, const cb_render_def *def, const cb_view *view)
{
    const cb_still *still = def->still;
    const int unit = cb_pen_unit(def);
    dim(map, still, view);
    for (size_t i = 0; i < still->actors.count; i++) {
        const cb_still_actor *actor = &still->actors.items[i];
        if (actor->position.y >= def->above_m && actor->position.y <= def->below_m) {
            draw_actor(map, actor, i > 0 ? actor - 1 : actor, &still->groups.items[actor->group],
                       view, unit);
        }
    }
    const cb_spot player = cb_view_spot(view, still->player);
    const double radius = fmax(0.4 / view->pixel_m, 3 * unit);
    cb_picture_line(map, player, player, radius + unit, white);
    cb_picture_line(map, player, player, radius, CB_COLOR_PLAYER);
}
