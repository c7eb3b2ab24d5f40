#include "inspect/export/air_shapes.h"

#include "base/bits.h"
#include "base/status.h"

#include <string.h>

enum { SIDE = CB_CELL_VOXELS, MOST_POINTS = 8000000 };

typedef struct shaper {
    const cb_air_source *source;
    cb_sieve blocked;
    cb_box within;
    cb_air_shapes *shapes;
    bool failed;
    // Of the cell in hand.
    const cb_air_source_cell *cell;
    int low[3], high[3]; // The voxels that meet `within`, the ends left out.
    cb_plane taken, voxels, faces;
} shaper;

static void add_part(shaper *s, cb_shape *shape, const cb_vec3 *points, size_t point_count,
                     const uint8_t *indices, size_t index_count)
{
    const uint32_t first = (uint32_t)shape->points.count;
    for (size_t i = 0; i < point_count; i++) {
        s->failed |= !CB_PUSH(shape->points, points[i]);
    }
    for (size_t i = 0; i < index_count; i++) {
        s->failed |= !CB_PUSH(shape->indices, first + indices[i]);
    }
}

static void add_wire_box(shaper *s, cb_shape *shape, cb_box box)
{
    static const uint8_t edges[] = {0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3,
                                    4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7};
    cb_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (cb_vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                               i & 4 ? box.max.z : box.min.z};
    }
    add_part(s, shape, corners, 8, edges, CB_COUNT_OF(edges));
}

static void add_polyline(shaper *s, cb_shape *shape, const cb_polyline *line)
{
    for (uint32_t i = 0; line->count > 1 && i < line->count; i++) {
        s->failed |= !CB_PUSH(shape->points, line->items[i]);
        s->failed |= i > 0 && !(CB_PUSH(shape->indices, i - 1) && CB_PUSH(shape->indices, i));
    }
}

// Where the faces across an axis point. In their plane, u is the next axis and v the one after.
typedef struct facing {
    int axis;
    bool positive;
} facing;

static void add_quad(shaper *s, cb_shape *shape, facing way, int layer, const int u[2],
                     const int v[2])
{
    static const uint8_t triangles[2][6] = {{0, 3, 1, 0, 2, 3}, {0, 1, 3, 0, 3, 2}};
    cb_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        double at[3];
        at[way.axis] = layer + way.positive;
        at[(way.axis + 1) % 3] = u[i & 1];
        at[(way.axis + 2) % 3] = v[i >> 1];
        corners[i] =
            cb_add(s->cell->box.min, cb_scale((cb_vec3){at[0], at[1], at[2]}, s->source->voxel_m));
    }
    add_part(s, shape, corners, 4, triangles[way.positive], 6);
}

// The voxels of a row whose neighbour that way is clear, or in another cell.
static uint64_t exposed(const cb_plane *voxels, facing way, int y, int z)
{
    const uint64_t row = voxels->rows[y][z];
    if (way.axis == 0) {
        return row & ~(way.positive ? row >> 1 : row << 1);
    }
    *(way.axis == 1 ? &y : &z) += way.positive ? 1 : -1;
    return y < 0 || z < 0 || y == SIDE || z == SIDE ? row : row & ~voxels->rows[y][z];
}

// Takes rectangles out of a layer's rows until it is empty, each as wide and then as long as it
// can.
static void add_layer(shaper *s, cb_shape *shape, facing way, int layer)
{
    uint64_t *rows = s->faces.rows[layer];
    for (int v = 0; v < SIDE; v++) {
        while (rows[v]) {
            const uint64_t past = rows[v] + (rows[v] & (0 - rows[v])), run = rows[v] & ~past;
            const int u[2] = {(int)cb_lowest_bit(run), past ? (int)cb_lowest_bit(past) : SIDE};
            int end = v;
            for (; end < SIDE && (rows[end] & run) == run; end++) {
                rows[end] &= ~run;
            }
            add_quad(s, shape, way, layer, u, (const int[]){v, end});
        }
    }
}

static void add_faces(shaper *s, cb_shape *shape, facing way)
{
    for (int y = 0; y < SIDE; y++) {
        for (int z = 0; z < SIDE; z++) {
            for (uint64_t bits = exposed(&s->voxels, way, y, z); bits; bits &= bits - 1) {
                const int at[3] = {(int)cb_lowest_bit(bits), y, z};
                s->faces.rows[at[way.axis]][at[(way.axis + 2) % 3]] |= (uint64_t)1
                                                                       << at[(way.axis + 1) % 3];
            }
        }
    }
    for (int layer = 0; layer < SIDE; layer++) {
        add_layer(s, shape, way, layer);
    }
}

static uint64_t bits_below(int count)
{
    return count == SIDE ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

// The surface of the sieve's closed voxels, less those that an earlier shape has taken.
static void add_surface(shaper *s, int shape, cb_sieve sieve)
{
    cb_octree_read_plane(s->cell->tree, sieve, &s->voxels);
    const uint64_t wanted = bits_below(s->high[0]) & ~bits_below(s->low[0]);
    for (int y = 0; y < SIDE; y++) {
        for (int z = 0; z < SIDE; z++) {
            const bool in = y >= s->low[1] && y < s->high[1] && z >= s->low[2] && z < s->high[2];
            s->voxels.rows[y][z] &= in ? wanted & ~s->taken.rows[y][z] : 0;
        }
    }
    cb_plane_include(&s->taken, &s->voxels);
    for (int i = 0; i < 6; i++) {
        add_faces(s, &s->shapes->items[shape], (facing){i / 2, i % 2 == 1});
    }
}

static void add_leaf(void *user, cb_octree_cube cube)
{
    shaper *s = user;
    const int at[3] = {cube.x, cube.y, cube.z};
    bool wanted = cube.closed != UINT64_MAX;
    for (int i = 0; i < 3; i++) {
        wanted = wanted && at[i] < s->high[i] && at[i] + cube.side > s->low[i];
    }
    if (wanted) {
        add_wire_box(s, &s->shapes->items[CB_SHAPE_FREE_LEAVES],
                     cb_air_cube_box(s->source, s->cell, cube));
    }
}

static void find_range(shaper *s)
{
    const cb_vec3 low = cb_sub(s->within.min, s->cell->box.min);
    const cb_vec3 high = cb_sub(s->within.max, s->cell->box.min);
    const double lows[] = {low.x, low.y, low.z}, highs[] = {high.x, high.y, high.z};
    for (int i = 0; i < 3; i++) {
        const double first = floor(lows[i] / s->source->voxel_m);
        const double end = fmax(ceil(highs[i] / s->source->voxel_m), first + 1);
        s->low[i] = (int)CB_CLAMP(first, 0, SIDE);
        s->high[i] = (int)CB_CLAMP(end, 0, SIDE);
    }
}

static cb_status add_cell(void *user, const cb_air_source_cell *cell, cb_error *error)
{
    shaper *s = user;
    s->cell = cell;
    find_range(s);
    memset(&s->taken, 0, sizeof s->taken);
    add_surface(s, CB_SHAPE_SOLID, (cb_sieve){.plane = CB_OCTREE_SOLID});
    add_surface(s, CB_SHAPE_BLOCKED, s->blocked);
    add_surface(s, CB_SHAPE_WATER, (cb_sieve){.plane = CB_OCTREE_WET});
    cb_octree_walk(cell->tree, s->blocked, add_leaf, s);
    size_t points = 0;
    for (int i = 0; i < CB_AIR_SHAPE_COUNT; i++) {
        points += s->shapes->items[i].points.count;
    }
    if (points > MOST_POINTS) {
        return CB_FAIL(
            error, CB_ERR_INPUT,
            "that much of the octree takes over %d million vertices; narrow it with --at "
            "and --radius, --slice, or --above and --below",
            MOST_POINTS / 1000000);
    }
    return s->failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

static void add_trace(shaper *s, const cb_air_trace *trace)
{
    cb_shape *shapes = s->shapes->items;
    for (size_t i = 0; i < trace->expanded.count; i++) {
        add_wire_box(s, &shapes[CB_SHAPE_EXPANDED], trace->expanded.items[i]);
    }
    add_polyline(s, &shapes[CB_SHAPE_RAW_PATH], &trace->raw);
    add_polyline(s, &shapes[CB_SHAPE_PULLED_PATH], &trace->corners);
    add_polyline(s, &shapes[CB_SHAPE_SMOOTH_PATH], &trace->smooth);
}

cb_status cb_air_shapes_make(const cb_air_source *source, const cb_air_agent *agent, cb_box within,
                             const cb_air_trace *trace, cb_air_shapes *shapes, cb_error *error)
{
    *shapes = (cb_air_shapes){{
        [CB_SHAPE_SOLID] = {"solid", CB_COLOR_SOLID, .lines = false},
        [CB_SHAPE_BLOCKED] = {"blocked", CB_COLOR_BLOCKED, .lines = false},
        [CB_SHAPE_WATER] = {"water", CB_COLOR_WATER, .lines = false},
        [CB_SHAPE_FREE_LEAVES] = {"free_leaves", CB_COLOR_FREE, .lines = true},
        [CB_SHAPE_EXPANDED] = {"expanded_nodes", CB_COLOR_EXPANDED, .lines = true},
        [CB_SHAPE_RAW_PATH] = {"raw_path", CB_COLOR_RAW_PATH, .lines = true},
        [CB_SHAPE_PULLED_PATH] = {"pulled_path", CB_COLOR_PULLED_PATH, .lines = true},
        [CB_SHAPE_SMOOTH_PATH] = {"smooth_path", CB_COLOR_PATH, .lines = true},
    }};
    shaper *s = calloc(1, sizeof *s);
    if (!s) {
        return CB_FAIL_MEMORY(error);
    }
    s->source = source;
    s->blocked.plane = (uint8_t)(CB_OCTREE_BLOCKED + agent->radius);
    s->within = within;
    s->shapes = shapes;
    cb_status status = cb_air_source_visit(source, &within, add_cell, s, error);
    if (status == CB_OK) {
        add_trace(s, trace);
        status = s->failed ? CB_FAIL_MEMORY(error) : CB_OK;
    }
    free(s);
    return status;
}

void cb_air_shapes_free(cb_air_shapes *shapes)
{
    for (int i = 0; i < CB_AIR_SHAPE_COUNT; i++) {
        free(shapes->items[i].points.items);
        free(shapes->items[i].indices.items);
    }
}
