#include "runtime/ground/surface.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/status.h"

#include <string.h>

// Detour falls back on the nearest flagged edge for a point outside a polygon, and reads through
// NULL if there is none. The nearest of all the edges is the same one, so flag them all.
enum { EVERY_EDGE = 0x15 };

static void measure_patch(const cb_nav_tile_data *data, const cb_nav_polygon *polygon,
                          cb_patch *patch)
{
    patch->low = INT32_MAX;
    patch->high = INT32_MIN;
    const uint32_t corners = polygon->corner_count;
    for (uint32_t i = 0; i < corners + polygon->detail_vertex_count; i++) {
        const int32_t y = i < corners
                              ? data->vertices[polygon->corners[i]].y
                              : data->detail_vertices[polygon->first_detail_vertex + i - corners].y;
        patch->low = CB_MIN(patch->low, y);
        patch->high = CB_MAX(patch->high, y);
    }
}

static int compare_keys(const void *a, const void *b)
{
    return CB_COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static bool sort_patches(const cb_allocator *allocator, cb_surface *surface, uint32_t count)
{
    int64_t *keys = cb_allocate(allocator, count, sizeof *keys);
    if (!keys) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = surface->patches[i].low * (INT64_C(1) << 32) + i;
    }
    cb_sort_in_place(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < count; i++) {
        surface->order[i] = (uint32_t)keys[i];
    }
    cb_release(allocator, keys);
    return true;
}

// Gives each patch its piece, and counts the pieces.
static uint32_t share_out(cb_surface *surface, uint32_t count)
{
    uint32_t pieces = 0, index = 0;
    int64_t base = 0;
    for (uint32_t i = 0; i < count; i++) {
        cb_patch *patch = &surface->patches[surface->order[i]];
        if (i == 0 || index == CB_DETOUR_MAX_POLYGONS ||
            patch->high - base > CB_DETOUR_MAX_EXTENT) {
            pieces++;
            index = 0;
            base = patch->low;
        }
        patch->piece = pieces - 1;
        patch->index = index++;
    }
    return pieces;
}

static uint32_t triangle_count(const cb_nav_polygon *polygon)
{
    return polygon->detail_triangle_count ? polygon->detail_triangle_count
                                          : polygon->corner_count - 2U;
}

static void add_detail_vertex(cb_detour_source *source, cb_nav_vertex at, float steps, int32_t base)
{
    float *to = &source->detail_vertices[3 * source->detail_vertex_count++];
    to[0] = (float)at.x / steps;
    to[1] = (float)(at.y - base);
    to[2] = (float)at.z / steps;
    for (int i = 0; i < 3; i++) {
        source->extent[i] = CB_MAX(source->extent[i], to[i] + 1);
    }
}

// Detour is told of no neighbours, since the graph holds them.
static void add_polygon(cb_detour_source *source, const cb_nav_tile_data *data,
                        const cb_nav_polygon *polygon, int32_t base)
{
    const uint32_t index = source->polygon_count++;
    uint16_t *corners = &source->polygons[2 * CB_DETOUR_CORNERS * index];
    unsigned int *detail = &source->details[4 * index];
    source->flags[index] = 1;
    detail[0] = source->detail_vertex_count;
    detail[1] = (unsigned int)polygon->corner_count + polygon->detail_vertex_count;
    detail[2] = source->triangle_count;
    detail[3] = triangle_count(polygon);
    for (uint32_t i = 0; i < 2 * CB_DETOUR_CORNERS; i++) {
        corners[i] = CB_DETOUR_NO_CORNER;
    }
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const cb_nav_vertex at = data->vertices[polygon->corners[i]];
        uint16_t *to = &source->vertices[3 * source->vertex_count];
        to[0] = (uint16_t)at.x;
        to[1] = (uint16_t)(at.y - base);
        to[2] = (uint16_t)at.z;
        corners[i] = (uint16_t)source->vertex_count++;
        add_detail_vertex(source, at, 1, base);
    }
    for (uint32_t i = 0; i < polygon->detail_vertex_count; i++) {
        add_detail_vertex(source, data->detail_vertices[polygon->first_detail_vertex + i],
                          CB_NAV_DETAIL_STEPS, base);
    }
    for (uint32_t i = 0; i < triangle_count(polygon); i++) {
        const uint8_t fan[3] = {0, (uint8_t)(i + 1), (uint8_t)(i + 2)};
        const uint8_t *from =
            polygon->detail_triangle_count
                ? data->detail_triangles[polygon->first_detail_triangle + i].corners
                : fan;
        uint8_t *to = &source->triangles[4 * source->triangle_count++];
        memcpy(to, from, 3);
        to[3] = EVERY_EDGE;
    }
}

static bool make_piece(const cb_allocator *allocator, const cb_nav_tile_data *data, size_t count,
                       cb_surface_piece *piece)
{
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < count; i++) {
        const cb_nav_polygon *polygon = &data->polygons[piece->patches[i]];
        vertices += (size_t)polygon->corner_count + polygon->detail_vertex_count;
        triangles += triangle_count(polygon);
    }
    cb_detour_source source = {
        .vertices = cb_allocate(allocator, count * CB_DETOUR_CORNERS, 3 * sizeof(uint16_t)),
        .polygons = cb_allocate(allocator, count * CB_DETOUR_CORNERS, 2 * sizeof(uint16_t)),
        .details = cb_allocate(allocator, count, 4 * sizeof(unsigned int)),
        .detail_vertices = cb_allocate(allocator, vertices, 3 * sizeof(float)),
        .triangles = cb_allocate(allocator, triangles, 4),
        .flags = cb_allocate(allocator, count, sizeof(uint16_t)),
        .areas = cb_allocate(allocator, count, 1)};
    void *const arrays[] = {source.vertices,  source.polygons, source.details,        source.flags,
                            source.triangles, source.areas,    source.detail_vertices};
    if (source.vertices && source.polygons && source.details && source.detail_vertices &&
        source.triangles && source.flags && source.areas) {
        for (size_t i = 0; i < count; i++) {
            add_polygon(&source, data, &data->polygons[piece->patches[i]], piece->base);
        }
        piece->detour = cb_detour_create(allocator, &source);
    }
    for (size_t i = 0; i < CB_COUNT_OF(arrays); i++) {
        cb_release(allocator, arrays[i]);
    }
    return piece->detour != NULL;
}

static bool make_pieces(const cb_allocator *allocator, const cb_nav_tile_data *data,
                        cb_surface *surface)
{
    const uint32_t count = share_out(surface, data->polygon_count);
    surface->pieces = cb_allocate(allocator, count, sizeof *surface->pieces);
    if (!surface->pieces) {
        return false;
    }
    surface->piece_count = count;
    for (uint32_t i = 0, first = 0; i < count; i++) {
        uint32_t end = first + 1;
        while (end < data->polygon_count && surface->patches[surface->order[end]].piece == i) {
            end++;
        }
        cb_surface_piece *piece = &surface->pieces[i];
        piece->patches = &surface->order[first];
        piece->base = surface->patches[piece->patches[0]].low;
        if (!make_piece(allocator, data, end - first, piece)) {
            return false;
        }
        first = end;
    }
    return true;
}

cb_status cb_surface_build(const cb_allocator *allocator, const cb_nav_settings *settings,
                           const cb_nav_tile_data *data, cb_surface *surface, cb_error *error)
{
    const double cells = settings->tile_cells;
    *surface = (cb_surface){
        .origin = {data->tile_x * cells, data->tile_z * cells},
        .cell_m = settings->tile_size_m / cells,
        .cell_height_m = settings->cell_height_m,
        .patches = cb_allocate(allocator, data->polygon_count, sizeof *surface->patches),
        .order = cb_allocate(allocator, data->polygon_count, sizeof *surface->order)};
    if (!surface->patches || !surface->order) {
        return CB_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < data->polygon_count; i++) {
        cb_patch *patch = &surface->patches[i];
        measure_patch(data, &data->polygons[i], patch);
        if ((int64_t)patch->high - patch->low > CB_DETOUR_MAX_EXTENT) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "polygon %u spans more than %d cell heights", i,
                           CB_DETOUR_MAX_EXTENT);
        }
    }
    if (!sort_patches(allocator, surface, data->polygon_count) ||
        !make_pieces(allocator, data, surface)) {
        return CB_FAIL_MEMORY(error);
    }
    return CB_OK;
}

void cb_surface_free(const cb_allocator *allocator, cb_surface *surface)
{
    for (uint32_t i = 0; i < surface->piece_count; i++) {
        cb_detour_destroy(allocator, surface->pieces[i].detour);
    }
    cb_release(allocator, surface->pieces);
    cb_release(allocator, surface->order);
    cb_release(allocator, surface->patches);
    *surface = (cb_surface){0};
}

static cb_flat from_above(const float corner[3])
{
    return (cb_flat){corner[0], corner[2]};
}

// Both are in the piece's own units. Detour has them too, but its answers' last bits depend on
// whether it was compiled with fused multiplies, as it is for ARM.
static bool height_inside(const cb_detour_piece *piece, uint32_t polygon, cb_flat at, double *y)
{
    const float *corners[3];
    for (uint32_t i = 0; cb_detour_triangle(piece, polygon, i, corners); i++) {
        const cb_flat a = from_above(corners[0]), b = from_above(corners[1]),
                      c = from_above(corners[2]);
        const double whole = cb_flat_side(a, b, c);
        const double of_b = cb_flat_side(a, at, c), of_c = cb_flat_side(a, b, at);
        if (whole != 0 && of_b * whole >= 0 && of_c * whole >= 0 &&
            fabs(of_b + of_c) <= fabs(whole)) {
            const double low = corners[0][1];
            *y = low + (of_b * (corners[1][1] - low) + of_c * (corners[2][1] - low)) / whole;
            return true;
        }
    }
    return false;
}

static double height_on_nearest_edge(const cb_detour_piece *piece, uint32_t polygon, cb_flat at)
{
    double least = INFINITY, y = 0;
    const float *corners[3];
    for (uint32_t i = 0; cb_detour_triangle(piece, polygon, i, corners); i++) {
        for (int edge = 0; edge < 3; edge++) {
            const float *from = corners[edge], *to = corners[(edge + 1) % 3];
            const cb_flat way = cb_flat_sub(from_above(to), from_above(from));
            const cb_flat offset = cb_flat_sub(at, from_above(from));
            const double reach = cb_flat_dot(offset, way), whole = cb_flat_dot(way, way);
            const double t = reach <= 0 ? 0 : reach >= whole ? 1 : reach / whole;
            const cb_flat gap = cb_flat_along(offset, way, -t);
            if (cb_flat_dot(gap, gap) < least) {
                least = cb_flat_dot(gap, gap);
                y = from[1] + t * (to[1] - from[1]);
            }
        }
    }
    return y;
}

double cb_surface_height(const cb_surface *surface, uint32_t patch, cb_flat at)
{
    const cb_patch *found = &surface->patches[patch];
    if (found->low == found->high) {
        return found->low * surface->cell_height_m;
    }
    const cb_surface_piece *piece = &surface->pieces[found->piece];
    const cb_flat local = cb_flat_sub(at, surface->origin);
    double y;
    if (!height_inside(piece->detour, found->index, local, &y)) {
        y = height_on_nearest_edge(piece->detour, found->index, local);
    }
    return (piece->base + y) * surface->cell_height_m;
}

typedef struct relay {
    const uint32_t *patches;
    void (*visit)(void *user, uint32_t patch);
    void *user;
} relay;

static void relay_visit(void *user, uint32_t polygon)
{
    const relay *to = user;
    to->visit(to->user, to->patches[polygon]);
}

// Anything beyond a piece will do for what lies far beyond it, and this fits a float.
static float near_piece(double value)
{
    return (float)CB_CLAMP(value, -1.0, 2.0 * CB_DETOUR_MAX_EXTENT);
}

void cb_surface_visit(const cb_surface *surface, cb_vec3 centre, double radius_m,
                      void (*visit)(void *user, uint32_t patch), void *user)
{
    const double units[3] = {surface->cell_m, surface->cell_height_m, surface->cell_m};
    const double at[3] = {centre.x, centre.y, centre.z};
    for (uint32_t i = 0; i < surface->piece_count; i++) {
        const cb_surface_piece *piece = &surface->pieces[i];
        const double corner[3] = {surface->origin.x, piece->base, surface->origin.z};
        float low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = near_piece((at[axis] - radius_m) / units[axis] - corner[axis] - 0.5);
            high[axis] = near_piece((at[axis] + radius_m) / units[axis] - corner[axis] + 0.5);
        }
        relay to = {piece->patches, visit, user};
        cb_detour_visit(piece->detour, low, high, relay_visit, &to);
    }
}

bool cb_surface_triangle(const cb_surface *surface, uint32_t patch, uint32_t triangle,
                         cb_vec3 corners[3])
{
    const cb_patch *found = &surface->patches[patch];
    const cb_surface_piece *piece = &surface->pieces[found->piece];
    const float *local[3];
    if (!cb_detour_triangle(piece->detour, found->index, triangle, local)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        corners[i] = (cb_vec3){(surface->origin.x + local[i][0]) * surface->cell_m,
                               ((double)piece->base + local[i][1]) * surface->cell_height_m,
                               (surface->origin.z + local[i][2]) * surface->cell_m};
    }
    return true;
}
