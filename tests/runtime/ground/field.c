#include "tests/runtime/ground/field.h"

#include "base/hash.h"

enum { MAX_TILE_M = 256, HOLE = -1 };

typedef struct mesher {
    const field_def *def;
    int origin[2]; // Of the tile, in the field.
    int lines[2][MAX_TILE_M + 1], line_count[2];
    uint32_t first_vertex; // Of the present storey.
    uint64_t seed;
    CB_ARRAY(cb_nav_vertex) vertices;
    CB_ARRAY(cb_nav_polygon) polygons;
} mesher;

static int area_at(const field_def *def, double x, double z)
{
    for (int i = 0; i < def->shape_count; i++) {
        const field_shape *s = &def->shapes[i];
        const double u = fabs(2 * x - s->x0 - s->x1) / (s->x1 - s->x0);
        const double v = fabs(2 * z - s->z0 - s->z1) / (s->z1 - s->z0);
        if ((s->diamond ? u + v : fmax(u, v)) < 1) {
            return s->road ? 1 : HOLE;
        }
    }
    return 0;
}

static void choose_lines(mesher *m, int axis)
{
    const field_def *def = m->def;
    for (int at = 0; at <= def->tile_m; at++) {
        bool wanted = def->fine || at % def->tile_m == 0 || cb_random_below(&m->seed, 8) == 0;
        for (int i = 0; i < def->shape_count; i++) {
            const field_shape *s = &def->shapes[i];
            const int low[2] = {s->x0 - m->origin[0], s->z0 - m->origin[1]};
            const int high[2] = {s->x1 - m->origin[0], s->z1 - m->origin[1]};
            wanted = wanted || ((at == low[axis] || at == high[axis]) && high[1 - axis] >= 0 &&
                                low[1 - axis] <= def->tile_m);
        }
        if (wanted) {
            m->lines[axis][m->line_count[axis]++] = at;
        }
    }
}

static void add_polygon(mesher *m, const uint32_t *corners, uint8_t count)
{
    cb_nav_polygon polygon = {.corner_count = count};
    double x = m->origin[0], z = m->origin[1];
    for (int i = 0; i < count; i++) {
        polygon.corners[i] = corners[i];
        x += (double)m->vertices.items[corners[i]].x / count;
        z += (double)m->vertices.items[corners[i]].z / count;
    }
    const int area = area_at(m->def, x, z);
    polygon.area = (uint8_t)area;
    assert_that(area == HOLE || CB_PUSH(m->polygons, polygon), "out of memory");
}

// Meshes one rectangle of the grid, or two as a hexagon with corners in line. Returns how many.
static int add_rectangles(mesher *m, int i, int k)
{
    const uint32_t row = (uint32_t)m->line_count[0];
    const uint32_t a = m->first_vertex + (uint32_t)k * row + (uint32_t)i, b = a + row;
    const double x = m->origin[0] + m->lines[0][i + 1], z = m->origin[1] + m->lines[1][k] + 0.5;
    const uint32_t kind = m->def->fine ? (uint32_t)(m->origin[0] + i + m->origin[1] + k) % 2
                                       : cb_random_below(&m->seed, 5);
    if (kind == 0) {
        add_polygon(m, (uint32_t[]){a, b, b + 1}, 3);
        add_polygon(m, (uint32_t[]){a, b + 1, a + 1}, 3);
    } else if (kind == 1) {
        add_polygon(m, (uint32_t[]){a, b, a + 1}, 3);
        add_polygon(m, (uint32_t[]){b, b + 1, a + 1}, 3);
    } else if (kind > 2 && i + 2 < m->line_count[0] &&
               area_at(m->def, x - 0.5, z) == area_at(m->def, x + 0.5, z)) {
        add_polygon(m, (uint32_t[]){a, b, b + 1, b + 2, a + 2, a + 1}, 6);
        return 2;
    } else {
        add_polygon(m, (uint32_t[]){a, b, b + 1, a + 1}, 4);
    }
    return 1;
}

static void add_storey(mesher *m, int base)
{
    m->first_vertex = (uint32_t)m->vertices.count;
    for (int k = 0; k < m->line_count[1]; k++) {
        for (int i = 0; i < m->line_count[0]; i++) {
            const int x = m->lines[0][i], z = m->lines[1][k];
            const int y = m->def->height ? m->def->height(m->origin[0] + x, m->origin[1] + z) : 0;
            assert_that(CB_PUSH(m->vertices, (cb_nav_vertex){x, base + y, z}), "out of memory");
        }
    }
    for (int k = 0; k + 1 < m->line_count[1]; k++) {
        for (int i = 0; i + 1 < m->line_count[0];) {
            i += add_rectangles(m, i, k);
        }
    }
}

// The polygon that has the edge from `b` to `a` is at most two rows of triangles away.
static uint32_t find_neighbour(const mesher *m, size_t index, uint32_t a, uint32_t b)
{
    const size_t span = 2 * (size_t)m->line_count[0] + 2;
    for (size_t i = index > span ? index - span : 0; i < index + span && i < m->polygons.count;
         i++) {
        const cb_nav_polygon *other = &m->polygons.items[i];
        for (int k = 0; k < other->corner_count; k++) {
            if (other->corners[k] == b && other->corners[(k + 1) % other->corner_count] == a) {
                return (uint32_t)i;
            }
        }
    }
    const cb_nav_vertex p = m->vertices.items[a], q = m->vertices.items[b];
    const int side = m->def->tile_m;
    const bool on_side = (p.x == q.x && p.x % side == 0) || (p.z == q.z && p.z % side == 0);
    const double x = m->origin[0] + (p.x + q.x) / 2.0, z = m->origin[1] + (p.z + q.z) / 2.0;
    const bool goes_on = area_at(m->def, x - (q.z - p.z) * 1e-3, z + (q.x - p.x) * 1e-3) != HOLE;
    return on_side && goes_on ? CB_NAV_SEAM : CB_NAV_WALL;
}

static void bake_tile(const field_def *def, int x, int z, cb_ground_slot *slot, cb_writer *chunk)
{
    mesher m = {.def = def,
                .origin = {x * def->tile_m, z * def->tile_m},
                .seed = cb_scramble(def->seed + (uint64_t)(1000 * x + z))};
    choose_lines(&m, 0);
    choose_lines(&m, 1);
    for (int storey = 0; storey < CB_MAX(def->storeys, 1); storey++) {
        add_storey(&m, storey * def->storey_gap);
    }
    for (size_t i = 0; i < m.polygons.count; i++) {
        cb_nav_polygon *p = &m.polygons.items[i];
        for (int k = 0; k < p->corner_count; k++) {
            p->neighbours[k] =
                find_neighbour(&m, i, p->corners[k], p->corners[(k + 1) % p->corner_count]);
        }
    }
    *slot = (cb_ground_slot){def->first_tile + x, def->first_tile + z, cb_box_empty()};
    const cb_vec3 corner = {(double)slot->tile_x * def->tile_m, 0,
                            (double)slot->tile_z * def->tile_m};
    for (size_t i = 0; i < m.vertices.count; i++) {
        const cb_nav_vertex v = m.vertices.items[i];
        slot->bounds = cb_box_include(slot->bounds, cb_add(corner, (cb_vec3){v.x, v.y * 0.1, v.z}));
    }
    uint64_t areas[2] = {cb_hash_text(""), cb_hash_text("road")};
    cb_nav_tile_write(&(cb_nav_tile_data){.tile_x = slot->tile_x,
                                          .tile_z = slot->tile_z,
                                          .area_count = 2,
                                          .vertex_count = (uint32_t)m.vertices.count,
                                          .polygon_count = (uint32_t)m.polygons.count,
                                          .areas = areas,
                                          .vertices = m.vertices.items,
                                          .polygons = m.polygons.items},
                      chunk);
    free(m.vertices.items);
    free(m.polygons.items);
}

field *field_bake(const field_def *def)
{
    field *f = calloc(1, sizeof *f);
    assert_that(f, "out of memory");
    f->count = (size_t)def->tiles_x * (size_t)def->tiles_z;
    f->slots = calloc(f->count, sizeof *f->slots);
    f->chunks = calloc(f->count, sizeof *f->chunks);
    f->tiles = calloc(f->count, sizeof *f->tiles);
    assert_that(f->slots && f->chunks && f->tiles, "out of memory");
    cb_nav_agent agent = {"walker", 0.5, 1.8, 0.5, 45};
    cb_nav_area areas[2] = {{"", 1}, {"road", 1}};
    const cb_nav_settings settings = {def->tile_m, 0.1,    (uint32_t)def->tile_m, 1,
                                      2,           &agent, .areas = areas};
    cb_nav_settings_write(&settings, &f->settings);
    for (int i = 0; i < (int)f->count; i++) {
        bake_tile(def, i % def->tiles_x, i / def->tiles_x, &f->slots[i], &f->chunks[i]);
    }
    return f;
}

cb_status field_open(field *f, const cb_allocator *allocator)
{
    const cb_chunk chunk = {CB_CHUNK_NAV_SETTINGS, CB_NAV_SETTINGS_VERSION, 0,
                            cb_writer_bytes(&f->settings), CB_ALWAYS};
    const cb_status status =
        cb_ground_create(allocator, &chunk, f->slots, f->count, &f->ground, NULL);
    return status == CB_OK ? cb_ground_query_create(f->ground, NULL, &f->query, NULL) : status;
}

cb_status field_load(field *f, size_t slot)
{
    const cb_chunk chunk = {CB_CHUNK_NAV_TILE, CB_NAV_TILE_VERSION, 0,
                            cb_writer_bytes(&f->chunks[slot]), CB_ALWAYS};
    cb_status status = cb_ground_prepare(f->ground, slot, &chunk, &f->tiles[slot], NULL);
    if (status == CB_OK) {
        status = cb_ground_attach(f->ground, slot, &f->tiles[slot], 1, NULL);
    }
    if (status != CB_OK) {
        cb_ground_discard(f->ground, f->tiles[slot]);
        f->tiles[slot] = NULL;
    }
    return status;
}

void field_unload(field *f, size_t slot)
{
    if (f->tiles[slot]) {
        cb_ground_detach(f->ground, slot);
        cb_ground_discard(f->ground, f->tiles[slot]);
        f->tiles[slot] = NULL;
    }
}

void field_close(field *f)
{
    cb_nav_query_destroy(f->query);
    for (size_t i = 0; i < f->count; i++) {
        field_unload(f, i);
    }
    cb_ground_destroy(f->ground);
    f->query = NULL;
    f->ground = NULL;
}

field *field_make(const field_def *def)
{
    field *f = field_bake(def);
    assert_int_equal(field_open(f, NULL), CB_OK);
    for (size_t i = 0; i < f->count; i++) {
        assert_int_equal(field_load(f, i), CB_OK);
    }
    return f;
}

void field_free(field *f)
{
    field_close(f);
    for (size_t i = 0; i < f->count; i++) {
        cb_writer_free(&f->chunks[i]);
    }
    cb_writer_free(&f->settings);
    free(f->slots);
    free(f->chunks);
    free(f->tiles);
    free(f);
}

cb_status field_path(field *f, cb_vec3 from, cb_vec3 to)
{
    f->path = (cb_nav_path){sizeof f->path, .capacity = FIELD_MAX_POINTS, .points = f->points};
    return cb_nav_find_path(f->query, from, to, &f->path);
}
