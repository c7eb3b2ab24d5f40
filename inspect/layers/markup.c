#include "inspect/layers/markup.h"

#include "base/status.h"
#include "inspect/totals/markup.h"
#include "runtime/life/markup/index.h"
#include "runtime/world.h"

static const cb_color colors[CB_MARK_KINDS] = {[CB_MARK_LEDGE] = {255, 214, 0},
                                               [CB_MARK_PERCH] = {235, 30, 50},
                                               [CB_MARK_SWING] = {20, 60, 255},
                                               [CB_MARK_WALL] = {225, 60, 235}};

cb_color cb_mark_color(cb_mark_kind kind)
{
    return colors[kind];
}

typedef struct pass {
    const cb_canvas *canvas;
    bool draws_points; // They go over the lines.
} pass;

// Walls and swing points share their places with ledges, so they stand a little to the open side.
static void draw_mark(void *user, const cb_mark *mark)
{
    const pass *self = user;
    const cb_canvas *canvas = self->canvas;
    const bool is_point = mark->kind == CB_MARK_PERCH || mark->kind == CB_MARK_SWING;
    const cb_box bounds = cb_mark_bounds(mark);
    if (is_point != self->draws_points || bounds.max.y < canvas->def->above_m ||
        bounds.min.y > canvas->def->below_m) {
        return;
    }
    const double pen =
        canvas->unit * CB_CLAMP(0.25 / (canvas->view->pixel_m * canvas->unit), 0.3, 0.7);
    const double out = mark->kind == CB_MARK_WALL ? 2.2 : mark->kind == CB_MARK_SWING ? 4 : 0;
    const cb_vec3 shift = cb_scale(mark->normal, out * pen * canvas->view->pixel_m);
    cb_picture_line(canvas->map, cb_view_spot(canvas->view, cb_add(mark->a, shift)),
                    cb_view_spot(canvas->view, cb_add(mark->b, shift)), is_point ? 2.5 * pen : pen,
                    colors[mark->kind]);
}

static cb_status draw_tiles(pass self, cb_error *error)
{
    const cb_canvas *canvas = self.canvas;
    const cb_zones *zones = cb_world_zones(canvas->world);
    for (uint32_t i = 0; i < zones->markup->count; i++) {
        const cb_markup_entry *entry = &zones->markup->entries[i];
        const cb_spot low = cb_view_spot(canvas->view, entry->all.min);
        const cb_spot high = cb_view_spot(canvas->view, entry->all.max);
        if (high.x >= 0 && high.y >= 0 && low.x <= canvas->map->width &&
            low.y <= canvas->map->height) {
            CB_TRY(cb_markup_visit_zone(zones->store, entry->zone, draw_mark, &self, error));
        }
    }
    return CB_OK;
}

static cb_status draw(const cb_canvas *canvas, cb_error *error)
{
    CB_TRY(cb_markup_require(cb_world_zones(canvas->world), error));
    CB_TRY(draw_tiles((pass){canvas, false}, error));
    return draw_tiles((pass){canvas, true}, error);
}

const cb_layer cb_markup_layer = {"markup",
                                  draw,
                                  {{&colors[CB_MARK_LEDGE], "Ledge"},
                                   {&colors[CB_MARK_PERCH], "Perch"},
                                   {&colors[CB_MARK_SWING], "Swing point"},
                                   {&colors[CB_MARK_WALL], "Wall to run on"}}};
