#include "inspect/export/air_shapes.h"
#include "inspect/layers/markup.h"
#include "inspect/sources/nav_marks.h"
#include "inspect/totals/markup.h"
#include "inspect/view/tile.h"

enum { FACES, LINES, POINTS, PART_COUNT };

typedef struct sketch {
    const cb_tile_order *order;
    cb_nav_source nav;
    cb_view_part parts[PART_COUNT];
} sketch;

static sketch begin(const cb_tile_order *order)
{
    return (sketch){order, .parts = {{.style = CB_PART_OVERLAY, .origin = order->origin},
                                     {.style = CB_PART_LINES, .origin = order->origin},
                                     {.style = CB_PART_POINTS, .origin = order->origin}}};
}

static void add_line(sketch *s, cb_vec3 a, cb_vec3 b, cb_color color, float opacity)
{
    cb_part_tint(&s->parts[LINES], color, opacity);
    cb_part_corners(&s->parts[LINES], (const cb_vec3[]){a, b}, 2);
}

static void add_point(sketch *s, cb_vec3 at, cb_color color)
{
    cb_part_tint(&s->parts[POINTS], color, 1);
    cb_part_corners(&s->parts[POINTS], &at, 1);
}

static void add_outline(sketch *s, const cb_nav_surface *surface, uint32_t index)
{
    const cb_nav_polygon *polygon = &surface->tile.polygons[index];
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const uint32_t across = polygon->neighbours[i];
        if (across > index) {
            add_line(s, surface->points.items[polygon->corners[i]],
                     surface->points.items[polygon->corners[(i + 1) % polygon->corner_count]],
                     (cb_color){4, 52, 44}, across == CB_NAV_WALL ? 0.9F : 0.22F);
        }
    }
}

static cb_status add_surface(void *user, const cb_nav_surface *surface, cb_error *error)
{
    (void)error;
    sketch *s = user;
    if (surface->tile.tile_x != s->order->x || surface->tile.tile_z != s->order->z) {
        return CB_OK;
    }
    const cb_vec3 *points = surface->points.items;
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const cb_nav_triangle *triangle = &surface->triangles.items[i];
        const uint32_t *at = triangle->corners;
        const bool closed = cb_nav_is_closed(&s->nav, surface, triangle->polygon);
        cb_part_tint(&s->parts[FACES], closed ? CB_COLOR_PATH : cb_area_color(triangle->area),
                     0.5F);
        cb_part_corners(&s->parts[FACES],
                        (const cb_vec3[]){points[at[0]], points[at[1]], points[at[2]]}, 3);
    }
    for (uint32_t i = 0; i < surface->tile.polygon_count; i++) {
        add_outline(s, surface, i);
    }
    return CB_OK;
}

// A link is on the tile of its start. Each end that it can be entered by has a dot.
static void add_links(sketch *s)
{
    for (uint32_t i = 0; i < s->nav.links.link_count; i++) {
        const cb_link_entry *link = &s->nav.links.links[i];
        const cb_link_site *ends[2];
        if (cb_nav_link_ends(&s->nav, link, ends) && ends[0]->tile_x == s->order->x &&
            ends[0]->tile_z == s->order->z) {
            add_line(s, ends[0]->at, ends[1]->at, cb_link_color(link->kind), 1);
            add_point(s, ends[0]->at, cb_link_color(link->kind));
            if (link->both_ways) {
                add_point(s, ends[1]->at, cb_link_color(link->kind));
            }
        }
    }
}

cb_status cb_tile_draw_navmesh(const cb_tile_order *order, cb_writer *answer, cb_error *error)
{
    sketch s = begin(order);
    s.nav = order->exhibit->nav;
    s.nav.agent = order->agent < s.nav.settings.agent_count ? order->agent : 0;
    add_links(&s);
    const cb_box column = cb_tile_order_column(order);
    const cb_status status = cb_nav_source_visit(&s.nav, &column, add_surface, &s, error);
    return cb_parts_end(s.parts, PART_COUNT, status, answer, error);
}

static void add_mark(void *user, const cb_mark *mark)
{
    sketch *s = user;
    const cb_color color = cb_mark_color(mark->kind);
    const cb_vec3 out = cb_scale(mark->normal, 0.1);
    const cb_vec3 a = cb_add(mark->a, out), b = cb_add(mark->b, out);
    if (mark->kind == CB_MARK_WALL) {
        const cb_vec3 c = cb_add(b, mark->rise), d = cb_add(a, mark->rise);
        cb_part_tint(&s->parts[FACES], color, 0.25F);
        cb_part_corners(&s->parts[FACES], (const cb_vec3[]){a, b, c, a, c, d}, 6);
    } else if (mark->kind == CB_MARK_LEDGE) {
        add_line(s, a, b, color, 1);
    } else {
        add_point(s, a, color);
    }
}

cb_status cb_tile_draw_markup(const cb_tile_order *order, cb_writer *answer, cb_error *error)
{
    const cb_store *store = order->exhibit->store;
    sketch s = begin(order);
    cb_status status = CB_OK;
    for (uint32_t i = 0; status == CB_OK && i < store->table.zone_count; i++) {
        const cb_zone_entry *zone = &store->table.zones[i];
        if (zone->role == CB_ZONE_KIND_GAMEPLAY && cb_tile_order_is_near(order, zone, 0)) {
            status = cb_markup_visit_zone(store, i, add_mark, &s, error);
        }
    }
    return cb_parts_end(s.parts, PART_COUNT, status, answer, error);
}

static void add_shape(cb_view_part *part, const cb_shape *shape, cb_color color, float opacity)
{
    const uint32_t first = part->vertex_count;
    for (size_t i = 0; i < shape->points.count; i++) {
        // Level faces would all look alike, so the lower are darker.
        const double shade = 0.85 + 0.25 * atan(shape->points.items[i].y / 6);
        cb_part_tint(part, cb_color_scale(color, (float)shade), opacity);
        cb_part_vertex(part, shape->points.items[i], NULL);
    }
    for (size_t i = 0; i < shape->indices.count; i++) {
        cb_writer_u32(&part->indices, first + shape->indices.items[i]);
    }
}

cb_status cb_tile_draw_octree(const cb_tile_order *order, cb_writer *answer, cb_error *error)
{
    const cb_exhibit *exhibit = order->exhibit;
    const cb_air_settings *settings = &exhibit->air.settings;
    if (settings->agent_count == 0) {
        return CB_OK;
    }
    const cb_air_agent *agent = cb_air_agent_named(settings, exhibit->agents.items[order->agent]);
    cb_air_shapes shapes;
    const cb_status status =
        cb_air_shapes_make(&exhibit->air, agent ? agent : settings->agents,
                           cb_tile_order_column(order), &(cb_air_trace){0}, &shapes, error);
    cb_view_part parts[] = {{.style = CB_PART_SHADED, .origin = order->origin},
                            {.style = CB_PART_OVERLAY, .origin = order->origin},
                            {.style = CB_PART_LINES, .origin = order->origin}};
    if (status == CB_OK) {
        add_shape(&parts[0], &shapes.items[CB_SHAPE_SOLID], (cb_color){150, 156, 172}, 1);
        add_shape(&parts[1], &shapes.items[CB_SHAPE_BLOCKED], (cb_color){240, 150, 70}, 0.18F);
        add_shape(&parts[1], &shapes.items[CB_SHAPE_WATER], CB_COLOR_WATER, 0.4F);
        add_shape(&parts[2], &shapes.items[CB_SHAPE_FREE_LEAVES], CB_COLOR_FREE, 0.07F);
    }
    cb_air_shapes_free(&shapes);
    return cb_parts_end(parts, CB_COUNT_OF(parts), status, answer, error);
}
