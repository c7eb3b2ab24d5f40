#include "builders/walks/field.h"

#include "base/status.h"

#include <string.h>

enum { MAX_STEPS = 2048 };

#define SAME_FLOOR_M 0.9

// A polygon's edge on a side of its tile. It runs along X or Z, from `a` up to `b`.
typedef struct seam {
    cb_field_wall line;
    const cb_baked *tile;
} seam;

typedef struct sampler {
    cb_field *field;
    const cb_nav_settings *nav;
    const cb_baked *baked;
    cb_nav_tile_data tile;
    CB_ARRAY(seam) seams;
} sampler;

static uint32_t *column_of(const cb_field *field, int32_t x, int32_t z)
{
    const int32_t width = field->steps + 1 + 2 * CB_FIELD_MARGIN;
    x += CB_FIELD_MARGIN;
    z += CB_FIELD_MARGIN;
    return x < 0 || z < 0 || x >= width || z >= width ? NULL : &field->columns[z * width + x];
}

uint32_t cb_field_column(const cb_field *field, int32_t x, int32_t z)
{
    const uint32_t *column = column_of(field, x, z);
    return column ? *column : CB_NO_SPOT;
}

uint32_t cb_field_find(const cb_field *field, int32_t x, int32_t z, double y, double within_m)
{
    uint32_t found = CB_NO_SPOT;
    for (uint32_t i = cb_field_column(field, x, z); i != CB_NO_SPOT;
         i = field->spots.items[i].next) {
        if (fabs(field->spots.items[i].y - y) <= within_m) {
            within_m = fabs(field->spots.items[i].y - y);
            found = i;
        }
    }
    return found;
}

// A corner or a detail vertex, scaled so that both it and the lattice lie on whole numbers: a step
// is tile_cells * CB_NAV_DETAIL_STEPS long.
static cb_vec3 scaled_vertex(const sampler *self, const cb_nav_polygon *polygon, uint32_t index)
{
    const bool is_corner = index < polygon->corner_count;
    const cb_nav_vertex v =
        is_corner
            ? self->tile.vertices[polygon->corners[index]]
            : self->tile
                  .detail_vertices[polygon->first_detail_vertex + index - polygon->corner_count];
    const double scale = self->field->steps * (is_corner ? (double)CB_NAV_DETAIL_STEPS : 1);
    return (cb_vec3){v.x * scale, v.y * self->nav->cell_height_m, v.z * scale};
}

static double side_of(cb_vec3 a, cb_vec3 b, cb_flat at)
{
    return cb_flat_side((cb_flat){a.x, a.z}, (cb_flat){b.x, b.z}, at);
}

// By the triangle that holds the point best, since detail vertices are rounded.
static double height_at(const sampler *self, const cb_nav_polygon *polygon, cb_flat at)
{
    const uint32_t details = polygon->detail_triangle_count;
    double best = -INFINITY, y = scaled_vertex(self, polygon, 0).y;
    for (uint32_t t = 0; t < (details ? details : polygon->corner_count - 2U) && best < 0; t++) {
        const uint8_t fan[3] = {0, (uint8_t)(t + 1), (uint8_t)(t + 2)};
        const uint8_t *corners =
            details ? self->tile.detail_triangles[polygon->first_detail_triangle + t].corners : fan;
        const cb_vec3 a = scaled_vertex(self, polygon, corners[0]);
        const cb_vec3 b = scaled_vertex(self, polygon, corners[1]);
        const cb_vec3 c = scaled_vertex(self, polygon, corners[2]);
        const double u = side_of(b, c, at), v = side_of(c, a, at), w = side_of(a, b, at);
        const double whole = u + v + w;
        const double fit = whole == 0 ? -INFINITY : CB_MIN(CB_MIN(u / whole, v / whole), w / whole);
        if (fit > best) {
            best = fit;
            y = (u * a.y + v * b.y + w * c.y) / whole;
        }
    }
    return y;
}

static bool add_spot(cb_field *field, int32_t x, int32_t z, double y)
{
    if (cb_field_find(field, x, z, y, SAME_FLOOR_M) != CB_NO_SPOT) {
        return true;
    }
    uint32_t *column = column_of(field, x, z);
    if (!CB_PUSH(field->spots, (cb_field_spot){.x = x, .z = z, .y = (float)y, .next = *column})) {
        return false;
    }
    *column = (uint32_t)field->spots.count - 1;
    return true;
}

static bool polygon_holds(const cb_vec3 *corners, uint32_t count, cb_flat at)
{
    bool inside = true;
    for (uint32_t i = 0, last = count - 1; inside && i < count; last = i++) {
        inside = side_of(corners[last], corners[i], at) >= 0;
    }
    return inside;
}

static bool sample_polygon(const sampler *self, const cb_nav_polygon *polygon)
{
    cb_field *field = self->field;
    const double step = (double)self->nav->tile_cells * CB_NAV_DETAIL_STEPS;
    const int32_t dx = (self->tile.tile_x - field->tile_x) * field->steps;
    const int32_t dz = (self->tile.tile_z - field->tile_z) * field->steps;
    cb_vec3 corners[CB_NAV_MAX_CORNERS];
    cb_box box = cb_box_empty();
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        corners[i] = scaled_vertex(self, polygon, i);
        box = cb_box_include(box, corners[i]);
    }
    const int32_t x0 = CB_MAX((int32_t)ceil(box.min.x / step) + dx, -CB_FIELD_MARGIN);
    const int32_t z0 = CB_MAX((int32_t)ceil(box.min.z / step) + dz, -CB_FIELD_MARGIN);
    const int32_t x1 = CB_MIN((int32_t)(box.max.x / step) + dx, field->steps + CB_FIELD_MARGIN);
    const int32_t z1 = CB_MIN((int32_t)(box.max.z / step) + dz, field->steps + CB_FIELD_MARGIN);
    const bool is_level = box.min.y == box.max.y && polygon->detail_vertex_count == 0;
    for (int32_t z = z0; z <= z1; z++) {
        // It is convex, so only the ends of a row need testing.
        int32_t first = x0, last = x1;
        const double row = (z - dz) * step;
        while (first <= last && !polygon_holds(corners, polygon->corner_count,
                                               (cb_flat){(first - dx) * step, row})) {
            first++;
        }
        while (first < last &&
               !polygon_holds(corners, polygon->corner_count, (cb_flat){(last - dx) * step, row})) {
            last--;
        }
        for (int32_t x = first; x <= last; x++) {
            const cb_flat at = {(x - dx) * step, row};
            if (!add_spot(field, x, z, is_level ? box.min.y : height_at(self, polygon, at))) {
                return false;
            }
        }
    }
    return true;
}

static cb_flat place_of(const sampler *self, cb_nav_vertex vertex)
{
    const double cells = self->nav->tile_cells, cell_m = self->nav->tile_size_m / cells;
    return (cb_flat){((self->tile.tile_x - self->field->tile_x) * cells + vertex.x) * cell_m,
                     ((self->tile.tile_z - self->field->tile_z) * cells + vertex.z) * cell_m};
}

static bool add_edge(sampler *self, const cb_nav_polygon *polygon, uint32_t edge)
{
    const uint32_t across = polygon->neighbours[edge];
    if (across != CB_NAV_WALL && across != CB_NAV_SEAM) {
        return true;
    }
    const cb_nav_vertex p = self->tile.vertices[polygon->corners[edge]];
    const cb_nav_vertex q =
        self->tile.vertices[polygon->corners[(edge + 1) % polygon->corner_count]];
    const bool rises = p.x + p.z < q.x + q.z;
    const cb_field_wall line = {place_of(self, rises ? p : q), place_of(self, rises ? q : p),
                                CB_MIN(p.y, q.y) * self->nav->cell_height_m,
                                CB_MAX(p.y, q.y) * self->nav->cell_height_m};
    const double low = -CB_FIELD_MARGIN * self->field->step_m, high = self->nav->tile_size_m - low;
    if (CB_MAX(line.a.x, line.b.x) < low || CB_MIN(line.a.x, line.b.x) > high ||
        CB_MAX(line.a.z, line.b.z) < low || CB_MIN(line.a.z, line.b.z) > high) {
        return true;
    }
    return across == CB_NAV_WALL ? CB_PUSH(self->field->walls, line)
                                 : CB_PUSH(self->seams, (seam){line, self->baked});
}

static bool seams_face(const seam *a, const seam *b)
{
    return a->tile != b->tile && a->line.low <= b->line.high + SAME_FLOOR_M &&
           b->line.low <= a->line.high + SAME_FLOOR_M &&
           (a->line.a.x == a->line.b.x ? b->line.a.x == a->line.a.x && b->line.b.x == a->line.a.x
                                       : b->line.a.z == a->line.a.z && b->line.b.z == a->line.a.z);
}

static bool is_before(cb_flat a, cb_flat b)
{
    return a.x < b.x || a.z < b.z;
}

// What no edge of the tile beyond covers is a wall.
static bool close_seam(const sampler *self, const seam *own)
{
    cb_field_wall rest = own->line;
    while (is_before(rest.a, rest.b)) {
        const cb_field_wall *next = NULL;
        for (const seam *other = self->seams.items; other < self->seams.items + self->seams.count;
             other++) {
            if (seams_face(own, other) && is_before(rest.a, other->line.b) &&
                is_before(other->line.a, next ? next->a : rest.b)) {
                next = &other->line;
            }
        }
        const cb_field_wall gap = {rest.a, next ? next->a : rest.b, rest.low, rest.high};
        if (is_before(gap.a, gap.b) && !CB_PUSH(self->field->walls, gap)) {
            return false;
        }
        rest.a = next ? next->b : rest.b;
    }
    return true;
}

static cb_status sample_tile(sampler *self, cb_error *error)
{
    CB_TRY(cb_nav_tile_read(&self->baked->chunk, self->nav, NULL, &self->tile, error));
    bool ok = true;
    for (uint32_t p = 0; ok && p < self->tile.polygon_count; p++) {
        const cb_nav_polygon *polygon = &self->tile.polygons[p];
        ok = sample_polygon(self, polygon);
        for (uint32_t edge = 0; ok && edge < polygon->corner_count; edge++) {
            ok = add_edge(self, polygon, edge);
        }
    }
    cb_nav_tile_free(NULL, &self->tile);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_field_sample(const cb_unit *unit, const cb_nav_settings *nav, cb_field *field,
                          cb_error *error)
{
    field->tile_x = unit->tile_x;
    field->tile_z = unit->tile_z;
    field->tile_size_m = nav->tile_size_m;
    field->steps = cb_field_steps(nav->tile_size_m);
    field->step_m = nav->tile_size_m / field->steps;
    const size_t width = (size_t)field->steps + 1 + 2 * (size_t)CB_FIELD_MARGIN;
    field->columns = cb_allocate_raw(NULL, width * width, sizeof *field->columns);
    if (!field->columns || !CB_RESERVE(field->spots, width * width)) {
        return CB_FAIL_MEMORY(error);
    }
    memset(field->columns, 0xFF, width * width * sizeof *field->columns);

    sampler self = {.field = field, .nav = nav};
    cb_status status = CB_OK;
    for (size_t i = 0; status == CB_OK && i < unit->baked_count; i++) {
        self.baked = &unit->baked[i];
        status = sample_tile(&self, error);
    }
    for (size_t i = 0; status == CB_OK && i < self.seams.count; i++) {
        status = close_seam(&self, &self.seams.items[i]) ? CB_OK : CB_FAIL_MEMORY(error);
    }
    free(self.seams.items);
    return status;
}

int32_t cb_field_steps(double tile_size_m)
{
    return (int32_t)CB_MIN(ceil(tile_size_m / CB_FIELD_STEP_M), MAX_STEPS);
}

void cb_field_free(cb_field *field)
{
    free(field->columns);
    free(field->spots.items);
    free(field->walls.items);
}
