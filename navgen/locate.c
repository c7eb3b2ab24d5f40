#include "navgen/locate.h"

// Points are in metres from the tile's corner, which keeps them exact far from the scene's zero.
typedef struct locator {
    const cb_nav_tile_data *tile;
    double cell_m, cell_height_m;
    cb_vec3 point;
    cb_nav_spot best;
} locator;

// Numbered as a detail triangle's corners are.
static cb_vec3 vertex_of(const locator *l, const cb_nav_polygon *polygon, uint32_t index)
{
    const bool is_corner = index < polygon->corner_count;
    const cb_nav_vertex v =
        is_corner
            ? l->tile->vertices[polygon->corners[index]]
            : l->tile
                  ->detail_vertices[polygon->first_detail_vertex + index - polygon->corner_count];
    const double step = is_corner ? l->cell_m : l->cell_m / CB_NAV_DETAIL_STEPS;
    return (cb_vec3){v.x * step, v.y * l->cell_height_m, v.z * step};
}

static void consider(locator *l, uint32_t patch, cb_vec3 at)
{
    const double distance = cb_distance(at, l->point);
    if (distance < l->best.distance_m) {
        l->best = (cb_nav_spot){patch, at, distance};
    }
}

static void consider_triangle(locator *l, uint32_t patch, const cb_vec3 corners[3])
{
    const cb_vec3 normal = cb_triangle_normal(corners[0], corners[1], corners[2]);
    const double area = cb_dot(normal, normal);
    bool faces_point = area > 0;
    for (int i = 0; i < 3; i++) {
        const cb_vec3 edge = cb_sub(corners[(i + 1) % 3], corners[i]);
        const cb_vec3 offset = cb_sub(l->point, corners[i]);
        const double along = cb_dot(offset, edge) / CB_MAX(cb_dot(edge, edge), 1e-30);
        consider(l, patch, cb_add(corners[i], cb_scale(edge, CB_CLAMP(along, 0, 1))));
        faces_point = faces_point && cb_dot(cb_cross(edge, offset), normal) >= 0;
    }
    if (faces_point) {
        const double height = cb_dot(cb_sub(l->point, corners[0]), normal) / area;
        consider(l, patch, cb_sub(l->point, cb_scale(normal, height)));
    }
}

static bool may_be_nearer(const locator *l, const cb_nav_polygon *polygon)
{
    cb_box box = cb_box_empty();
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        box = cb_box_include(box, vertex_of(l, polygon, i));
    }
    const double reach = l->best.distance_m;
    return l->point.x >= box.min.x - reach && l->point.x <= box.max.x + reach &&
           l->point.z >= box.min.z - reach && l->point.z <= box.max.z + reach;
}

static void consider_polygon(locator *l, uint32_t patch)
{
    const cb_nav_polygon *polygon = &l->tile->polygons[patch];
    const bool is_fan = polygon->detail_triangle_count == 0;
    const int count = is_fan ? polygon->corner_count - 2 : polygon->detail_triangle_count;
    for (int i = 0; i < count; i++) {
        const uint8_t fan[3] = {0, (uint8_t)(i + 1), (uint8_t)(i + 2)};
        const uint8_t *index =
            is_fan
                ? fan
                : l->tile->detail_triangles[polygon->first_detail_triangle + (uint32_t)i].corners;
        const cb_vec3 corners[3] = {vertex_of(l, polygon, index[0]),
                                    vertex_of(l, polygon, index[1]),
                                    vertex_of(l, polygon, index[2])};
        consider_triangle(l, patch, corners);
    }
}

bool cb_nav_locate(const cb_nav_tile_data *tile, const cb_nav_grid *grid, cb_vec3 point,
                   double within_m, cb_nav_spot *spot)
{
    const cb_vec3 corner = {tile->tile_x * grid->tile_size_m, 0, tile->tile_z * grid->tile_size_m};
    locator l = {tile,
                 grid->tile_size_m / grid->tile_cells,
                 grid->cell_height_m,
                 cb_sub(point, corner),
                 {UINT32_MAX, .distance_m = within_m + 1e-9}};
    for (uint32_t patch = 0; patch < tile->polygon_count; patch++) {
        if (may_be_nearer(&l, &tile->polygons[patch])) {
            consider_polygon(&l, patch);
        }
    }
    *spot = (cb_nav_spot){l.best.patch, cb_add(corner, l.best.at), l.best.distance_m};
    return spot->patch != UINT32_MAX;
}
