#include "inspect/layers/sites.h"

#include "base/status.h"
#include "citybake/spawns.h"
#include "inspect/sources/site_faults.h"
#include "runtime/life/spawns/tree.h"

#include <string.h>

static const cb_color crime = {226, 32, 48}, vignette = {30, 96, 255}, other = {150, 60, 220};
static const cb_color off = {255, 226, 0}, dark = {10, 10, 14}, white = {255, 255, 255};

// A close view has room for the names.
#define NAMED_PIXEL_M 0.15

static void draw_dot(const cb_canvas *canvas, cb_vec3 point, double radius, cb_color color)
{
    const cb_spot at = cb_view_spot(canvas->view, point);
    cb_picture_line(canvas->map, at, at, radius + 0.6 * canvas->unit, white);
    cb_picture_line(canvas->map, at, at, radius, color);
}

static void draw_name(const cb_canvas *canvas, cb_vec3 point, const char *name)
{
    const cb_spot at = cb_view_spot(canvas->view, point);
    const cb_picture *map = canvas->map;
    const int unit = canvas->unit;
    if (canvas->view->pixel_m * unit <= 2 * NAMED_PIXEL_M && at.x >= 0 && at.x < map->width &&
        at.y >= 0 && at.y < map->height) {
        const int x = (int)at.x + 8 * unit, y = (int)at.y - 14 * unit;
        cb_picture_fill(map, x - unit, y - unit, cb_text_width(name, unit) + 2 * unit,
                        (CB_TEXT_HEIGHT + 2) * unit, dark);
        cb_picture_text(map, x, y, unit, name, white);
    }
}

static void draw_site(const cb_canvas *canvas, uint32_t site, const cb_spawn_info *info)
{
    const cb_color color = strcmp(info->kind, "crime") == 0      ? crime
                           : strcmp(info->kind, "vignette") == 0 ? vignette
                                                                 : other;
    const double radius = info->radius_m / canvas->view->pixel_m + 2 * canvas->unit;
    draw_name(canvas, info->at, info->name);
    if (radius < 7 * canvas->unit) {
        draw_dot(canvas, info->at, 2.2 * canvas->unit, color);
        return;
    }
    cb_picture_ring(canvas->map, cb_view_spot(canvas->view, info->at), radius, 0.6 * canvas->unit,
                    color);
    cb_spawn_slot slot = {.struct_size = sizeof slot};
    for (uint32_t i = 0; cb_spawn_get_slot(canvas->world, site, i, &slot) == CB_OK; i++) {
        draw_dot(canvas, slot.at, fmax(0.25 / canvas->view->pixel_m, canvas->unit), color);
    }
}

static cb_status draw(const cb_canvas *canvas, cb_error *error)
{
    CB_TRY(cb_world_require_spawns(canvas->world, error));
    cb_spawn_info info = {.struct_size = sizeof info};
    for (uint32_t i = 0; i < cb_spawns_count(canvas->world); i++) {
        if (cb_spawn_get_info(canvas->world, i, &info) == CB_OK && info.is_on &&
            cb_canvas_shows(canvas, info.at)) {
            draw_site(canvas, i, &info);
        }
    }
    cb_world_faults faults = {0};
    const cb_status status = cb_world_faults_read(canvas->world, &faults, error);
    for (size_t i = 0; status == CB_OK && i < faults.list.count; i++) {
        const cb_site_fault *fault = &faults.list.items[i];
        if (cb_site_fault_holds(canvas->world, fault) && cb_canvas_shows(canvas, fault->at)) {
            draw_name(canvas, fault->at, fault->name);
            draw_dot(canvas, fault->at, 3 * canvas->unit, off);
        }
    }
    cb_world_faults_free(&faults);
    return status;
}

const cb_layer cb_sites_layer = {"sites",
                                 draw,
                                 {{&crime, "Crime"},
                                  {&vignette, "Vignette"},
                                  {&other, "Other site"},
                                  {&off, "Site that is off"}}};
