// Branch and bound, first over boxes of cells and then down each tree.
#include "runtime/air/query.h"

enum { X, Y, Z };

typedef struct block {
    int32_t low[3], high[3]; // In cells, both included.
} block;

// Lengths are in voxels, and distances are squared.
typedef struct search {
    const cb_air *air;
    const cb_octree *tree;
    cb_sieve sieve;
    double at[3];
    double low[3], high[3]; // The bounds of flight, less the inset.
    double best, absent;    // To the best point so far, and to the nearest absent cell.
    double point[3];
    bool found;
} search;

// The distance to what is usable of a box, or INFINITY.
static double approach(const search *s, const double low[3], const double high[3], double point[3])
{
    double distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double from = CB_MAX(low[axis] + CB_AIR_INSET, s->low[axis]);
        const double to = CB_MIN(high[axis] - CB_AIR_INSET, s->high[axis]);
        point[axis] = CB_CLAMP(s->at[axis], from, to);
        const double offset = point[axis] - s->at[axis];
        distance += from <= to ? offset * offset : INFINITY;
    }
    return distance;
}

static double approach_cube(const search *s, const double low[3], double side, double point[3])
{
    return approach(s, low, (double[]){low[X] + side, low[Y] + side, low[Z] + side}, point);
}

// Below a brick, `open` has the voxels of the cube that lies at the brick's lowest corner.
// NOLINTNEXTLINE(misc-no-recursion): six levels at most.
static void enter(search *s, cb_octree_ref ref, uint64_t open, const double low[3], int32_t side)
{
    const uint64_t all = side == 1 ? 1 : side == 2 ? CB_BRICK_OCTANT : UINT64_MAX;
    if (side >= CB_BRICK_SIDE && s->tree) {
        open = ref & CB_OCTREE_LEAF ? ~cb_octree_sift(s->tree, ref, s->sieve) : 1;
    }
    open &= all;
    double point[3];
    const double distance = open ? approach_cube(s, low, side, point) : INFINITY;
    if (!(distance < s->best)) {
        return;
    }
    if (open == all) {
        s->best = distance;
        s->found = true;
        for (int axis = 0; axis < 3; axis++) {
            s->point[axis] = point[axis];
        }
        return;
    }
    const int32_t half = side / 2;
    const int nearest = (s->at[X] >= low[X] + half) | (s->at[Z] >= low[Z] + half) << 1 |
                        (s->at[Y] >= low[Y] + half) << 2;
    for (int i = 0; i < 8; i++) {
        const int child = i ^ nearest;
        const int32_t x = (child & 1) * half;
        const int32_t y = (child >> 2) * half;
        const int32_t z = (child >> 1 & 1) * half;
        const double corner[3] = {low[X] + x, low[Y] + y, low[Z] + z};
        if (side > CB_BRICK_SIDE) {
            enter(s, s->tree->nodes[ref][child], 0, corner, half);
        } else {
            enter(s, ref, open >> (x + z * 4 + y * 16), corner, half);
        }
    }
}

static void enter_cell(search *s, cb_cell_key key, const double low[3], double distance)
{
    const cb_air_cell *cell = cb_air_cell_at(s->air, key);
    s->tree = cell ? cell->tree : NULL;
    if (cell) {
        enter(s, cell->tree->root, 0, low, CB_CELL_VOXELS);
    } else if (cb_air_is_absent(s->air, key)) {
        s->absent = distance;
    } else if (s->sieve.water != CB_SIEVE_SUBMERGED) {
        enter(s, CB_OCTREE_LEAF, UINT64_MAX, low, CB_CELL_VOXELS);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves a side of at most 2^25 cells.
static void enter_block(search *s, block b)
{
    double low[3];
    double high[3];
    int longest = X;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = (double)b.low[axis] * CB_CELL_VOXELS;
        high[axis] = (b.high[axis] + 1.0) * CB_CELL_VOXELS;
        longest = b.high[axis] - b.low[axis] > b.high[longest] - b.low[longest] ? axis : longest;
    }
    double point[3];
    const double distance = approach(s, low, high, point);
    if (!(distance < s->best && distance < s->absent)) {
        return;
    }
    if (b.low[longest] == b.high[longest]) {
        enter_cell(s, (cb_cell_key){b.low[X], b.low[Y], b.low[Z]}, low, distance);
        return;
    }
    block halves[2] = {b, b};
    halves[0].high[longest] = b.low[longest] + (b.high[longest] - b.low[longest]) / 2;
    halves[1].low[longest] = halves[0].high[longest] + 1;
    const int nearer = s->at[longest] >= (double)halves[1].low[longest] * CB_CELL_VOXELS;
    enter_block(s, halves[nearer]);
    enter_block(s, halves[!nearer]);
}

static void run(search *s, double within)
{
    const cb_air *air = s->air;
    const bool wet = s->sieve.water == CB_SIEVE_SUBMERGED; // There is no water beyond the extent.
    const int32_t most = CB_AIR_CELL_LIMIT;
    block b =
        wet ? (block){{air->low.x, air->low.y, air->low.z}, {air->high.x, air->high.y, air->high.z}}
            : (block){{-most, -most, -most}, {most, most, most}};
    for (int axis = 0; axis < 3; axis++) {
        const double inset = CB_MIN(CB_AIR_INSET, (s->high[axis] - s->low[axis]) / 2);
        s->low[axis] += inset;
        s->high[axis] = CB_MAX(s->high[axis] - inset, s->low[axis]);
        const double first = floor(fmax(s->at[axis] - within, s->low[axis]) / CB_CELL_VOXELS);
        const double last = floor(fmin(s->at[axis] + within, s->high[axis]) / CB_CELL_VOXELS);
        if (fmax(first, b.low[axis]) > fmin(last, b.high[axis])) {
            return;
        }
        b.low[axis] = (int32_t)fmax(first, b.low[axis]);
        b.high[axis] = (int32_t)fmin(last, b.high[axis]);
    }
    enter_block(s, b);
}

cb_status cb_air_test(const cb_air *air, cb_sieve sieve, cb_vec3 at)
{
    if (cb_box_distance(air->settings.bounds, at) > 0) {
        return CB_OFF_MESH;
    }
    cb_air_hit hit;
    const cb_status status = cb_air_sweep(air, sieve, at, at, 0, &hit);
    return status == CB_OK && hit.blocked ? CB_OFF_MESH : status;
}

// The inset also moves a point off the faces between open voxels, where it had no need to.
static cb_vec3 straighten(const search *s, cb_vec3 at)
{
    const double voxel_m = s->air->voxel_m;
    const double wanted[3] = {at.x, at.y, at.z};
    double p[3] = {s->point[X] * voxel_m, s->point[Y] * voxel_m, s->point[Z] * voxel_m};
    for (int axis = 0; axis < 3; axis++) {
        const double kept = p[axis];
        p[axis] = wanted[axis];
        if (fabs(s->point[axis] - s->at[axis]) > 2 * CB_AIR_INSET ||
            cb_air_test(s->air, s->sieve, (cb_vec3){p[X], p[Y], p[Z]}) != CB_OK) {
            p[axis] = kept;
        }
    }
    return (cb_vec3){p[X], p[Y], p[Z]};
}

cb_status cb_air_nearest(const cb_air *air, cb_sieve sieve, cb_vec3 at, double within_m,
                         cb_vec3 *point)
{
    const cb_status here = cb_air_test(air, sieve, at);
    if (here == CB_OK) {
        *point = at;
    }
    if (here != CB_OFF_MESH) {
        return here;
    }
    const double scale = 1 / air->voxel_m;
    const cb_box bounds = air->settings.bounds;
    search s = {.air = air,
                .sieve = sieve,
                .at = {at.x * scale, at.y * scale, at.z * scale},
                .low = {bounds.min.x * scale, bounds.min.y * scale, bounds.min.z * scale},
                .high = {bounds.max.x * scale, bounds.max.y * scale, bounds.max.z * scale},
                .best = within_m * scale * within_m * scale,
                .absent = INFINITY};
    run(&s, within_m * scale);
    if (s.absent < s.best) {
        return CB_NOT_LOADED;
    }
    if (!s.found) {
        return CB_OFF_MESH;
    }
    *point = straighten(&s, at);
    return CB_OK;
}
