#include "runtime/ground/nav_shapes.h"

#include "base/status.h"

static uint32_t next_corner(const cb_nav_polygon *polygon, int k)
{
    return polygon->corners[k + 1 < polygon->corner_count ? k + 1 : 0];
}

static bool is_convex(const cb_nav_tile_data *tile, const cb_nav_polygon *polygon)
{
    int64_t area = 0;
    for (int k = 0; k < polygon->corner_count; k++) {
        const cb_nav_vertex a = tile->vertices[polygon->corners[k]];
        const cb_nav_vertex b = tile->vertices[next_corner(polygon, k)];
        for (int other = 0; other < polygon->corner_count; other++) {
            const cb_nav_vertex c = tile->vertices[polygon->corners[other]];
            const int64_t turn = cb_nav_turn(a, b, c);
            if (turn < 0 || (other != k && c.x == a.x && c.z == a.z)) {
                return false;
            }
            area += turn;
        }
    }
    return area > 0;
}

static bool is_on_a_side(cb_nav_vertex a, cb_nav_vertex b, int32_t side)
{
    return (a.x == b.x && (a.x == 0 || a.x == side)) || (a.z == b.z && (a.z == 0 || a.z == side));
}

static bool edge_is_sound(const cb_nav_tile_data *tile, uint32_t index, int k, int32_t side)
{
    const cb_nav_polygon *polygon = &tile->polygons[index];
    const uint32_t from = polygon->corners[k], to = next_corner(polygon, k);
    if (polygon->neighbours[k] >= CB_NAV_SEAM) {
        return polygon->neighbours[k] == CB_NAV_WALL ||
               is_on_a_side(tile->vertices[from], tile->vertices[to], side);
    }
    const cb_nav_polygon *other = &tile->polygons[polygon->neighbours[k]];
    for (int j = 0; j < other->corner_count; j++) {
        if (other->corners[j] == to && next_corner(other, j) == from) {
            return other->neighbours[j] == index;
        }
    }
    return false;
}

static bool detail_is_sound(const cb_nav_tile_data *tile, const cb_nav_polygon *polygon)
{
    const int count = polygon->corner_count + polygon->detail_vertex_count;
    const cb_nav_detail_triangle *triangles =
        tile->detail_triangles + polygon->first_detail_triangle;
    int outer_edges = 0;
    for (int i = 0; i < polygon->detail_triangle_count; i++) {
        const uint8_t *corners = triangles[i].corners;
        if (corners[0] >= count || corners[1] >= count || corners[2] >= count) {
            return false;
        }
        outer_edges |= triangles[i].outer_edges;
    }
    // Detour follows a null pointer if it finds no edge of the outline.
    return polygon->detail_triangle_count == 0
               ? polygon->detail_vertex_count == 0
               : outer_edges > 0 && outer_edges < 8 && count <= UINT8_MAX;
}

cb_status cb_nav_check_shapes(const cb_nav_tile_data *tile, uint32_t tile_cells, cb_error *error)
{
    for (uint32_t i = 0; i < tile->polygon_count; i++) {
        const cb_nav_polygon *polygon = &tile->polygons[i];
        const char *fault = is_convex(tile, polygon) ? NULL : "is not convex";
        for (int k = 0; k < polygon->corner_count && !fault; k++) {
            fault = edge_is_sound(tile, i, k, (int32_t)tile_cells) ? NULL : "has a false neighbour";
        }
        if (!fault && !detail_is_sound(tile, polygon)) {
            fault = "has damaged height detail";
        }
        if (fault) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "polygon %u %s", i, fault);
        }
    }
    return CB_OK;
}
