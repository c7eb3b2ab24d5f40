#include "inspect/check/shores.h"

#include "base/status.h"

enum { RUN_EDGES = 16 };

#define NONE UINT32_MAX

typedef struct wall {
    uint32_t from, to, piece;
    bool is_taken;
} wall;

typedef struct corner {
    uint32_t leaving; // The wall that starts here, or NONE.
    bool is_entered;
} corner;

typedef struct tracer {
    cb_shores *shores;
    cb_network network;
    double least_loop_m;
    uint32_t chain_count;
    CB_ARRAY(wall) walls; // These two are used again for each tile.
    CB_ARRAY(corner) corners;
} tracer;

static bool list_walls(tracer *self, const cb_nav_tile_data *tile, const uint32_t *pieces)
{
    self->walls.count = 0;
    if (!CB_RESERVE(self->corners, tile->vertex_count)) {
        return false;
    }
    for (uint32_t i = 0; i < tile->vertex_count; i++) {
        self->corners.items[i] = (corner){NONE, false};
    }
    for (uint32_t i = 0; i < tile->polygon_count; i++) {
        const cb_nav_polygon *polygon = &tile->polygons[i];
        for (int edge = 0; edge < polygon->corner_count; edge++) {
            if (polygon->neighbours[edge] != CB_NAV_WALL) {
                continue;
            }
            const uint32_t from = polygon->corners[edge];
            const uint32_t to = polygon->corners[(edge + 1) % polygon->corner_count];
            self->corners.items[from].leaving = (uint32_t)self->walls.count;
            self->corners.items[to].is_entered = true;
            if (!CB_PUSH(self->walls, (wall){from, to, pieces[i], false})) {
                return false;
            }
        }
    }
    return true;
}

static bool follow_chain(tracer *self, const cb_vec3 *points, uint32_t start)
{
    cb_shores *shores = self->shores;
    const size_t first = shores->edges.count;
    double length_m = 0;
    uint32_t at = start;
    while (at != NONE && !self->walls.items[at].is_taken) {
        wall *next = &self->walls.items[at];
        const cb_shore shore = {points[next->from], points[next->to], next->piece,
                                self->chain_count,  (float)length_m,  INFINITY};
        if (cb_shore_length(&shore) > 0 && !CB_PUSH(shores->edges, shore)) {
            return false;
        }
        length_m += cb_shore_length(&shore);
        next->is_taken = true;
        at = self->corners.items[next->to].leaving;
    }
    if (at == start && length_m < self->least_loop_m) {
        shores->edges.count = first;
    }
    for (size_t i = first; at == start && i < shores->edges.count; i++) {
        shores->edges.items[i].loop_m = (float)length_m;
    }
    self->chain_count++;
    return true;
}

// The chains that have a beginning go first. What is left is loops.
static bool follow_chains(tracer *self, const cb_vec3 *points)
{
    for (int loops = 0; loops < 2; loops++) {
        for (uint32_t i = 0; i < self->walls.count; i++) {
            const wall *start = &self->walls.items[i];
            if (!start->is_taken && (loops || !self->corners.items[start->from].is_entered) &&
                !follow_chain(self, points, i)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_runs(cb_shores *shores, cb_shore_tile *tile)
{
    tile->end = shores->edges.count;
    tile->first_run = shores->runs.count;
    for (size_t first = tile->first; first < tile->end; first += RUN_EDGES) {
        cb_shore_run run = {cb_box_empty(), first, CB_MIN(first + RUN_EDGES, tile->end)};
        for (size_t i = first; i < run.end; i++) {
            run.bounds = cb_box_union(run.bounds, cb_shore_bounds(&shores->edges.items[i]));
        }
        if (!CB_PUSH(shores->runs, run)) {
            return false;
        }
    }
    tile->end_run = shores->runs.count;
    return true;
}

static void measure(cb_shores *shores, const cb_nav_surface *surface, const uint32_t *pieces,
                    cb_shore_tile *tile)
{
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const cb_nav_triangle *triangle = &surface->triangles.items[i];
        const uint32_t piece = pieces[triangle->polygon];
        shores->areas_m2[piece] += cb_nav_triangle_area(surface, triangle);
        for (int k = 0; piece == shores->reached && k < 3; k++) {
            tile->reached =
                cb_box_include(tile->reached, surface->points.items[triangle->corners[k]]);
        }
    }
}

static cb_status trace_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    tracer *self = user;
    cb_shores *shores = self->shores;
    const uint32_t *pieces = cb_network_sets(&self->network, &surface->tile);
    if (!pieces) {
        return CB_OK;
    }
    cb_shore_tile tile = {surface->tile.tile_x, surface->tile.tile_z, cb_box_empty(),
                          .first = shores->edges.count};
    measure(shores, surface, pieces, &tile);
    return list_walls(self, &surface->tile, pieces) && follow_chains(self, surface->points.items) &&
                   add_runs(shores, &tile) && CB_PUSH(shores->tiles, tile)
               ? CB_OK
               : CB_FAIL_MEMORY(error);
}

static cb_status trace(tracer *self, const cb_nav_source *source, cb_error *error)
{
    cb_shores *shores = self->shores;
    CB_TRY(cb_network_find(source, NULL, &self->network, error));
    for (size_t i = 0; i < self->network.sets.count; i++) {
        shores->piece_count = CB_MAX(shores->piece_count, self->network.sets.items[i] + (size_t)1);
    }
    shores->tile_size_m = source->settings.tile_size_m;
    shores->reached = self->network.chosen;
    shores->areas_m2 = cb_allocate(NULL, shores->piece_count, sizeof *shores->areas_m2);
    return shores->areas_m2 ? cb_nav_source_visit(source, NULL, trace_tile, self, error)
                            : CB_FAIL_MEMORY(error);
}

cb_status cb_shores_find(const cb_nav_source *source, double least_area_m2, cb_shores *shores,
                         cb_error *error)
{
    tracer self = {.shores = shores, .least_loop_m = 2 * sqrt(CB_PI * least_area_m2)};
    const cb_status status = trace(&self, source, error);
    cb_network_free(&self.network);
    free(self.walls.items);
    free(self.corners.items);
    return status;
}

void cb_shores_free(cb_shores *shores)
{
    free(shores->edges.items);
    free(shores->runs.items);
    free(shores->tiles.items);
    free(shores->areas_m2);
    *shores = (cb_shores){0};
}

static bool add_near(const cb_shores *shores, const cb_shore_run *run, cb_box box,
                     cb_shore_list *list)
{
    for (size_t i = run->first; i < run->end; i++) {
        const cb_shore *shore = &shores->edges.items[i];
        if (cb_boxes_meet(cb_shore_bounds(shore), box) && !CB_PUSH(*list, shore)) {
            return false;
        }
    }
    return true;
}

// The first tile that is not before (x, z).
static size_t find_tile(const cb_shores *shores, double x, double z)
{
    size_t low = 0, high = shores->tiles.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const cb_shore_tile *tile = &shores->tiles.items[middle];
        if (tile->z < z || (tile->z == z && tile->x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool cb_shores_near(const cb_shores *shores, cb_box box, cb_shore_list *list)
{
    const double size_m = shores->tile_size_m;
    const double west = ceil(box.min.x / size_m) - 1, east = floor(box.max.x / size_m);
    list->count = 0;
    for (int64_t z = (int64_t)ceil(box.min.z / size_m) - 1; (double)z * size_m <= box.max.z; z++) {
        const size_t end = find_tile(shores, east + 1, (double)z);
        for (size_t i = find_tile(shores, west, (double)z); i < end; i++) {
            const cb_shore_tile *tile = &shores->tiles.items[i];
            for (size_t k = tile->first_run; k < tile->end_run; k++) {
                const cb_shore_run *run = &shores->runs.items[k];
                if (cb_boxes_meet(run->bounds, box) && !add_near(shores, run, box, list)) {
                    return false;
                }
            }
        }
    }
    return true;
}
