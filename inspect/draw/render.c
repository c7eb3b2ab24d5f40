#include "inspect/draw/render.h"

#include "base/hash.h"
#include "base/status.h"
#include "builders/map/map_format.h"
#include "inspect/layers/layer.h"

// Collision claims the whole of a tile that the scene only touches.
static cb_box within_scene(const cb_table *table, cb_box box)
{
    const cb_box scene = table->source.bounds;
    box.min.x = fmax(box.min.x, scene.min.x);
    box.min.z = fmax(box.min.z, scene.min.z);
    box.max.x = fmin(box.max.x, scene.max.x);
    box.max.z = fmin(box.max.z, scene.max.z);
    return box;
}

cb_box cb_drawn_bounds(const cb_table *table)
{
    cb_box bounds = cb_box_empty();
    for (uint32_t i = 0; i < table->zone_count; i++) {
        const cb_zone_entry *zone = &table->zones[i];
        if (cb_zone_is_wanted(zone, CB_ZONE_MAP, NULL)) {
            bounds = cb_box_union(bounds, zone->bounds);
        } else if (cb_zone_is_wanted(zone, CB_ZONE_GAMEPLAY, NULL)) {
            bounds = cb_box_union(bounds, within_scene(table, zone->bounds));
        }
    }
    return cb_box_is_empty(bounds) ? table->source.bounds : bounds;
}

cb_view cb_view_of(cb_box bounds, const cb_render_def *def)
{
    cb_vec3 centre = def->centre, extent = {2 * def->radius_m, 0, 2 * def->radius_m};
    if (def->radius_m == 0) {
        centre = cb_lerp(bounds.min, bounds.max, 0.5);
        extent = cb_sub(bounds.max, bounds.min);
        // A margin for the coordinates, and for a narrow world, room for the legend.
        const double longer = fmax(fmax(extent.x, extent.z), 1);
        extent.x = fmax(extent.x + longer / 12, longer * 0.4);
        extent.z = fmax(extent.z + longer / 12, longer * 0.15);
    }
    cb_view view = {.pixel_m = fmax(extent.x, extent.z) / def->size};
    view.width = (int)fmin(extent.x / view.pixel_m + 0.5, def->size);
    view.height = (int)fmin(extent.z / view.pixel_m + 0.5, def->size);
    view.left_m = centre.x - view.width * view.pixel_m / 2;
    view.top_m = centre.z - view.height * view.pixel_m / 2;
    return view;
}

static cb_status draw_layers(const cb_render_def *def, const cb_view *view, const cb_picture *map,
                             cb_error *error)
{
    const cb_canvas canvas = {def->world, def, view, map, cb_pen_unit(def)};
    for (size_t i = 0; cb_layer_table[i]; i++) {
        if (def->layers >> i & 1) {
            CB_TRY(cb_layer_table[i]->draw(&canvas, error));
        }
    }
    return CB_OK;
}

static uint64_t hash_of(const cb_picture *picture)
{
    return cb_hash64(picture->rgb, (size_t)picture->width * (size_t)picture->height * 3);
}

cb_status cb_render(const cb_nav_source *source, const cb_render_def *def, const char *path,
                    cb_render_report *report, cb_error *error)
{
    const cb_view view = cb_view_of(cb_drawn_bounds(&source->store->table), def);
    cb_picture picture = {view.width, view.height + cb_annotation_height(def), NULL};
    picture.rgb = calloc((size_t)picture.width * (size_t)picture.height, 3);
    if (!picture.rgb) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_picture map = {view.width, view.height, picture.rgb};
    cb_painted painted = {0};
    cb_status status =
        cb_paint(source, def, &view, def->route ? &def->route->from : NULL, &map, &painted, error);
    const uint64_t bare = painted.anything ? 0 : hash_of(&map);
    status = status == CB_OK ? draw_layers(def, &view, &map, error) : status;
    const bool is_blank = !painted.anything && hash_of(&map) == bare;
    if (status == CB_OK) {
        cb_annotate(source, def, &view, &painted, &picture);
        status = cb_picture_write(&picture, path, error);
    }
    *report = (cb_render_report){view, picture.height, is_blank};
    free(picture.rgb);
    return status;
}
