#include "builders/light/trace/space.h"

#include "builders/light/trace/faces.h"

#define WIDEST_COLUMN_M 1.0
enum { CLEARANCE = 3 }; // In levels, above and below a probe.

static double column_m(const cb_light_space *space)
{
    return space->spacing_m / space->split;
}

// Where the columns begin along x or z, in the tile.
static double edge_m(const cb_light_space *space, int32_t first_node, double tile_m)
{
    return cb_light_node_m(first_node - 1, space->spacing_m) - 1.5 * column_m(space) - tile_m;
}

static bool voxelize(const cb_light_input *input, const cb_light_space *space, bool with_surfaces,
                     cb_columns *columns)
{
    cb_voxelizer voxelizer = {.width = (space->end.x - space->first.x + 1) * space->split + 3,
                              .depth = (space->end.z - space->first.z + 1) * space->split + 3};
    const double across = 1 / column_m(space), up = CB_SPACE_LEVELS / space->spacing_m;
    bool ok = true;
    for (size_t f = 0; ok && f < input->near_count; f++) {
        const cb_light_face *face = &input->near[f];
        cb_voxel_face added = {.blocks = with_surfaces && !face->is_lid,
                               .rank = face->solidity.rank};
        for (int i = 0; i < 3; i++) {
            const cb_vec3 p =
                cb_sub(cb_light_corner(face, face->solidity.flipped ? 2 - i : i), space->corner);
            added.corners[i] = (cb_vec3){p.x * across, p.y * up, p.z * across};
        }
        ok = !(added.blocks || added.rank) || cb_voxelizer_add(&voxelizer, &added);
    }
    ok = ok && cb_voxelizer_run(&voxelizer, columns);
    cb_voxelizer_free(&voxelizer);
    return ok;
}

static cb_span_run spans_at(const cb_columns *columns, int32_t x, int32_t z)
{
    const uint32_t *start = &columns->starts[(size_t)z * (size_t)columns->width + (size_t)x];
    return (cb_span_run){columns->spans.items + start[0], columns->spans.items + start[1]};
}

static bool is_floored(const cb_light_space *space)
{
    const int32_t margin = space->split + 1;
    for (int32_t z = margin; z < space->columns.depth - margin; z++) {
        for (int32_t x = margin; x < space->columns.width - margin; x++) {
            const cb_span_run run = spans_at(&space->columns, x, z);
            if (run.begin == run.end) {
                return false;
            }
        }
    }
    return true;
}

bool cb_light_space_make(const cb_light_input *input, cb_light_space *space)
{
    const double spacing_m = input->spacing_m, size_m = input->tile_size_m;
    *space = (cb_light_space){
        .spacing_m = spacing_m,
        .first = {cb_light_first_node(input->tile_x, spacing_m, size_m), 0,
                  cb_light_first_node(input->tile_z, spacing_m, size_m)},
        .end = {cb_light_first_node(input->tile_x + 1, spacing_m, size_m), 0,
                cb_light_first_node(input->tile_z + 1, spacing_m, size_m)},
        .split = (int32_t)CB_MAX(ceil(spacing_m / WIDEST_COLUMN_M), 4),
    };
    space->corner = (cb_vec3){edge_m(space, space->first.x, input->tile_x * size_m), 0,
                              edge_m(space, space->first.z, input->tile_z * size_m)};
    const bool ok = voxelize(input, space, true, &space->columns) &&
                    voxelize(input, space, false, &space->insides);
    space->is_floored = ok && is_floored(space);
    return ok;
}

void cb_light_space_free(cb_light_space *space)
{
    cb_columns_free(&space->columns);
    cb_columns_free(&space->insides);
}

cb_span_run cb_light_space_column(const cb_light_space *space, cb_light_node node, int32_t dx,
                                  int32_t dz)
{
    return spans_at(&space->columns, (node.x - space->first.x + 1) * space->split + 1 + dx,
                    (node.z - space->first.z + 1) * space->split + 1 + dz);
}

// What lies beneath the ground is outside the world.
static bool is_void(const cb_light_space *space, cb_span_run run, const cb_span *above)
{
    return space->is_floored && above == run.begin && above != run.end;
}

// Whether the middle of a column is clear of solids at this level, allowing for rounding.
static bool is_outside(const cb_columns *insides, int32_t x, int32_t z, double level)
{
    const cb_span_run run = spans_at(insides, x, z);
    for (const cb_span *span = run.begin; span < run.end; span++) {
        if (span->low - 1 < level && level < span->high + 1) {
            return false;
        }
    }
    return true;
}

// Columns know only their middles, so a point is outside if it sees a middle that is.
bool cb_light_space_is_free(const cb_light_space *space, const cb_rays *rays, cb_vec3 at)
{
    const double x = floor((at.x - space->corner.x) / column_m(space) - 0.5);
    const double z = floor((at.z - space->corner.z) / column_m(space) - 0.5);
    if (x < 0 || z < 0 || x + 1 >= space->insides.width || z + 1 >= space->insides.depth) {
        return false;
    }
    const double level_m = space->spacing_m / CB_SPACE_LEVELS, climbs[] = {0, 2, -2};
    for (int i = 0; i < 12; i++) {
        const int32_t to_x = (int32_t)x + i % 2, to_z = (int32_t)z + i / 2 % 2;
        const cb_vec3 to = {space->corner.x + (to_x + 0.5) * column_m(space),
                            at.y + climbs[i / 4] * level_m,
                            space->corner.z + (to_z + 0.5) * column_m(space)};
        // A little past the middle, which may lie on a wall.
        const cb_ray sight = cb_light_ray(at, cb_sub(to, at), 1.05);
        if (is_outside(&space->insides, to_x, to_z, to.y / level_m) &&
            !cb_rays_blocked(rays, &sight)) {
            const cb_ray plumb = cb_light_ray(at, (cb_vec3){0, -1, 0}, INFINITY);
            return !space->is_floored || cb_rays_blocked(rays, &plumb);
        }
    }
    return false;
}

// How many levels it is from `level` up to the nearest room in a column: INFINITY if it has none.
static double climb_to_room(const cb_light_space *space, cb_span_run run, double level)
{
    double best = INFINITY;
    for (const cb_span *above = run.begin; above <= run.end; above++) {
        const double low = above == run.begin ? -INFINITY : (double)above[-1].high + CLEARANCE;
        const double high = above == run.end ? INFINITY : (double)above->low - CLEARANCE;
        const double climb = CB_CLAMP(level, low, high) - level;
        if (low <= high && !is_void(space, run, above) && fabs(climb) <= fabs(best)) {
            best = climb;
        }
    }
    return best;
}

bool cb_light_space_find_room(const cb_light_space *space, cb_light_node node, cb_vec3 *at)
{
    const int32_t reach = space->split / 2;
    const double level = (node.y + 0.5) * CB_SPACE_LEVELS;
    cb_vec3 best = {INFINITY, 0, 0}; // In spacings.
    for (int32_t dz = -reach; dz <= reach; dz++) {
        for (int32_t dx = -reach; dx <= reach; dx++) {
            const cb_span_run run = cb_light_space_column(space, node, dx, dz);
            const cb_vec3 move = {(double)dx / space->split,
                                  climb_to_room(space, run, level) / CB_SPACE_LEVELS,
                                  (double)dz / space->split};
            if (move.y >= -0.5 && move.y <= 0.75 && cb_dot(move, move) < cb_dot(best, best)) {
                best = move;
            }
        }
    }
    if (!cb_is_finite(best)) {
        return false;
    }
    const cb_vec3 home = cb_light_node_point(node, space->spacing_m);
    *at = cb_light_snap(node, cb_add(home, cb_scale(best, space->spacing_m)), space->spacing_m);
    return true;
}
