#include "inspect/layers/walks.h"

#include "base/status.h"
#include "runtime/life/walks/format.h"
#include "runtime/world.h"

static const cb_color walk = {255, 196, 40}, crossing = {255, 110, 190}, empty = {200, 200, 205};
static const cb_color centre = {40, 30, 20};

static void draw_tile(const cb_canvas *canvas, const cb_walk_tile *tile, bool centre_lines)
{
    const uint8_t *values = cb_world_store(canvas->world)->state_values;
    for (uint32_t i = 0; i < tile->edge_count; i++) {
        const cb_walk_edge *edge = &tile->edges[i];
        const cb_vec3 a = cb_walk_node_point(tile, edge->nodes[0]);
        const cb_vec3 b = cb_walk_node_point(tile, edge->nodes[1]);
        const cb_color color = edge->is_crossing                           ? crossing
                               : cb_walk_edge_density(tile, i, values) > 0 ? walk
                                                                           : empty;
        const double radius = fmax(edge->half_width_m / canvas->view->pixel_m, 0.6 * canvas->unit);
        if (cb_canvas_shows(canvas, a) && (!centre_lines || radius > canvas->unit)) {
            cb_picture_line(
                canvas->map, cb_view_spot(canvas->view, a), cb_view_spot(canvas->view, b),
                centre_lines ? 0.3 * canvas->unit : radius, centre_lines ? centre : color);
        }
    }
}

// A zone that the picture did not need leaves again, so a city of any size fits in memory.
static cb_status draw_zone(const cb_canvas *canvas, uint32_t zone, cb_error *error)
{
    const cb_zones *zones = cb_world_zones(canvas->world);
    const cb_zone_entry *entry = &zones->store->table.zones[zone];
    const cb_spot low = cb_view_spot(canvas->view, entry->bounds.min);
    const cb_spot high = cb_view_spot(canvas->view, entry->bounds.max);
    if (entry->role != CB_ZONE_KIND_GAMEPLAY || high.x < 0 || high.y < 0 ||
        low.x > canvas->map->width || low.y > canvas->map->height) {
        return CB_OK;
    }
    const bool was_wanted = cb_zones_is_wanted(zones, zone);
    CB_TRY(cb_world_load_zone(canvas->world, zone, error));
    CB_TRY(cb_world_update(canvas->world, error));
    const cb_walk_tile *tile = cb_walk_tile_find(zones, entry->tile_x, entry->tile_z);
    if (tile) {
        draw_tile(canvas, tile, false);
        draw_tile(canvas, tile, true);
    }
    return was_wanted ? CB_OK : cb_world_unload_zone(canvas->world, zone, error);
}

static cb_status draw(const cb_canvas *canvas, cb_error *error)
{
    const cb_store *store = cb_world_store(canvas->world);
    CB_TRY(cb_walk_totals_find(store, &(cb_walk_totals){0}, error));
    for (uint32_t zone = 0; zone < store->table.zone_count; zone++) {
        CB_TRY(draw_zone(canvas, zone, error));
    }
    return CB_OK;
}

const cb_layer cb_walks_layer = {
    "walks", draw, {{&walk, "Walk"}, {&crossing, "Crossing"}, {&empty, "Walk with no people"}}};
